"""What the GM can give out at the end of an evening, and to whom."""

from ledger.rulebook.amounts import DOWNTIME
from ledger.views.context import ViewContext
from ledger.views.entry import View
from ledger.views.forms.form import Fields, offered
from ledger.views.forms.form_choices import MOST_LISTED, Choices, pools_for, units_of
from ledger.views.roster import Subject, subject_of
from ledger.views.sessions import SessionView, session_view


class Gift(View):
    """A pool with its units, or one of the GM's procedures with its picks."""

    label: str
    options: Choices


class Evening(View):
    party: list[Subject]
    unlisted: bool
    pools: dict[str, Gift]
    procedures: dict[str, Gift]
    downtime: bool
    grants: bool
    session: SessionView
    begun: str  # when the newest session was entered


def evening(context: ViewContext) -> Evening:
    campaign, rules = context.campaign, context.campaign.rules.for_kind(None)
    fields = Fields(context)
    present = campaign.sessions[-1].event.present if campaign.sessions else None
    players = [who for who in campaign.roster if who not in campaign.kinds]
    listed = set(list(dict.fromkeys([*(present or ()), *reversed(players)]))[:MOST_LISTED])
    party = (context.state(who) for who in context.seen(players) if who in listed)
    return Evening(
        party=[subject_of(one) for one in party if not one.retired],
        unlisted=len(players) > MOST_LISTED,
        pools={
            key: Gift(label=rules.label(key), options=units_of(key, rules)) for key in pools_for("award", rules)
        },
        procedures={
            key: Gift(label=one.about, options=[x for field in fields.picks(key) for x in field.options])
            for key, one in rules.pack.procedures.items()
            if one.by == "gm" and one.phase != "creation"
        },
        downtime=DOWNTIME in rules.pack.pools,
        grants=offered("grant", fields.character),
        session=session_view(context, len(campaign.sessions)),
        begun=context.archive.entry(campaign.sessions[-1].begins).recorded if campaign.sessions else "",
    )
