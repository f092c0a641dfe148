"""A death: what there is to share out, and who may follow."""

from ledger.commands.verbs.catch_up import gap_between
from ledger.domain.character import Character
from ledger.domain.events import CharacterCreated
from ledger.domain.sheet import Sheet, item_label
from ledger.views.context import ViewContext, Who
from ledger.views.entry import View
from ledger.views.forms.form_choices import Choices, people, pools_for
from ledger.views.roster import Subject, subject_of
from ledger.views.sheet import shown


class Belonging(View):
    key: str
    label: str
    count: int


class Estate(View):
    character: Subject
    money: dict[str, str]  # as it is shown, by pool
    gear: list[Belonging]
    heirs: Choices | None  # None where there are too many to list
    party: list[str]  # those who would share the money
    has_successor: bool


class Succession(View):
    like: str
    share: int


def estate(context: ViewContext, who: Who) -> Estate:
    character, campaign = context.character(who), context.campaign
    rules, others = character.rules, people(context)
    heirs = others and [one for one in others if one[1] != character.name]
    players = (context.state(campaign.by_name[one[0]]) for one in heirs or ())
    families = rules.pack.items
    return Estate(
        character=subject_of(character),
        money={
            x: shown(Sheet(character), x) for x in pools_for("transfer", rules) if character.pools.get(x, 0) > 0
        },
        gear=[
            Belonging(key=key, label=item_label(copies[0].item, rules), count=len(copies))
            for key, copies in character.items.items()
            if copies and (copies[0].item.kind not in families or families[copies[0].item.kind].carried)
        ],
        heirs=heirs,
        party=[one.name for one in players if one.active and not one.kind],
        has_successor=character.kind is None,
    )


def succession(context: ViewContext, character: Character) -> Succession | None:
    """A share can be given only in play. It is on offer for as long as catching up would give anything."""
    made = context.archive.roster[character.id][0].event
    if not (isinstance(made, CharacterCreated) and made.succeeds and made.share and character.active):
        return None
    model, campaign = context.state(made.succeeds), context.campaign
    if model.name and any(gap_between(character, model, made.share, context.archive, campaign, campaign.rules)):
        return Succession(like=model.name, share=made.share)
    return None
