"""The GM's desk: the evening's bookkeeping, the queue, the members and the settings."""

from collections.abc import Iterator
from typing import Any

from fastapi import Request, Response
from starlette.datastructures import FormData

from ledger.access import Answer, MemberAccess
from ledger.access.membership import Settings
from ledger.commands import grammar
from ledger.domain import commands as c
from ledger.errors import Refusal
from ledger.rulebook.amounts import DOWNTIME
from ledger.rulebook.rules import Rules
from ledger.views.story import session_view
from ledger.web.pages.dependencies import AtDesk, Form, Viewing, done, number_of, routes, text_of, texts_of
from ledger.web.pages.form_parsing import key_of
from ledger.web.pages.forms import Forms, units_of
from ledger.web.pages.paging import MOST_LISTED, page_of
from ledger.web.render import render
from ledger.web.signin import Sweeping, site_url

router = routes()
MOST_JUDGED = 20  # proposals that are tried again for each drawing of the desk


def _awardable(rules: Rules) -> dict[str, list[tuple[str, str]]]:
    keys = sorted(rules.pack.pools, key=lambda key: key != rules.pack.award.pool)
    pools = ((key, rules.pack.pools[key]) for key in keys if key != DOWNTIME)
    return {key: units_of(key, pool, rules) for key, pool in pools if pool.max is None and not pool.closed}


def _gifts(rules: Rules) -> list[str]:
    return [key for key, one in rules.pack.procedures.items() if one.by == "gm" and one.phase != "creation"]


def _tried(access: MemberAccess, proposal: int) -> Answer | Refusal:
    try:
        return access.approve(proposal, dry_run=True)
    except Refusal as refusal:
        return refusal


@router.get("/desk")
def desk(request: Request, access: AtDesk) -> Response:
    ledger = access.ledger
    with ledger.repository.reading():
        rules, waiting, campaign = ledger.rules(), list(access.proposals("waiting")), ledger.repository.campaign
        forms, session = (
            Forms(rules, None, ()),
            session_view(len(campaign.sessions), ledger.handler.presenter()),
        )
        present = campaign.sessions[-1].event.present if campaign.sessions else None
        listed = list(dict.fromkeys([*(present or ()), *reversed(campaign.roster)]))[:MOST_LISTED]
        party = access.among(listed).party().characters
        return render(
            request,
            "desk",
            rules=rules,
            party=party,
            unlisted=len(campaign.roster) > MOST_LISTED,
            session=session,
            today=ledger.clock().date().isoformat(),
            pools=_awardable(rules),
            gifts={key: forms.blanks(key) for key in _gifts(rules)},
            downtime=DOWNTIME in rules.pack.pools,
            grants=forms.blanks("grant") if forms.offered("grant") else [],
            queue=[(one, _tried(access, one.id)) for one in waiting[:MOST_JUDGED]],
            unshown=len(waiting[MOST_JUDGED:]),
        )


def _evening(form: FormData, rules: Rules) -> Iterator[tuple[type[c.Command], dict[str, Any]]]:
    who = ",".join(texts_of(form, "who"))
    if text_of(form, "begin"):
        stated = {name: text_of(form, name) or None for name in ("title", "date", "game_date")}
        yield c.BeginSession, stated | {"present": who or None}
    each = {"who": who, "note": text_of(form, "note")}
    for pool in _awardable(rules):
        if (amount := text_of(form, f"amount.{pool}")).strip("0"):
            yield c.Award, each | {"amount": amount, "pool": text_of(form, f"unit.{pool}") or pool}
    for key in _gifts(rules):
        if key in texts_of(form, "gifts") or texts_of(form, f"picks.{key}"):
            yield c.Perform, each | {"procedure": key, "picks": texts_of(form, f"picks.{key}")}
    if (time := text_of(form, "time")).strip("0"):
        yield c.Downtime, each | {"time": time + text_of(form, "unit") * time[-1].isdecimal()}


@router.post("/desk/evening")
def evening(request: Request, access: AtDesk, form: Form) -> Response:
    asked, key = list(_evening(form, access.ledger.rules())), key_of(form)
    if not asked:
        raise Refusal(
            "no-change", "The form neither begins a session nor gives anything.", "Fill in some of it."
        )
    if any(fields.get("who") == "" for _, fields in asked):
        raise Refusal("nobody", "Nobody is ticked, so there is nobody to give that to.", "Tick who attended.")
    commands = [
        grammar.validated(model, fields | {"key": key and f"{key}/{n}"})
        for n, (model, fields) in enumerate(asked)
    ]
    return done(request, answers=access.do_all(commands))


@router.post("/proposals/{proposal}/approve")
def approve(request: Request, access: AtDesk, proposal: int, form: Form) -> Response:
    return done(request, answers=[access.approve(proposal, seen=number_of(form, "seen"))])


@router.post("/proposals/{proposal}/decline")
def decline(request: Request, access: Viewing, proposal: int, form: Form) -> Response:
    settled = access.decline(proposal, text_of(form, "remark")[: c.MAX_WORD])
    return done(request, f"The proposal is {settled.status}.")


@router.get("/desk/members")
def members(request: Request, access: AtDesk, page: int = 1) -> Response:
    some = page_of(list(access.membership.members.values()), page, MOST_LISTED)
    party = request.state.about.characters[-MOST_LISTED:]
    return render(
        request,
        "members",
        page=some,
        members=[access.shared.view(one, access.membership) for one in some.items],
        party=party,
        characters=[(name, name) for name in party],
        players=[(one.name, one.name) for one in some.items],
        settings=Settings.model_fields,
    )


@router.post("/desk/invite")
def invite(request: Request, access: AtDesk, form: Form) -> Response:
    name, characters = text_of(form, "name"), texts_of(form, "characters")
    response = render(
        request, "invited", invitation=access.shared.invite(name, "gm" in form, characters, site_url(request))
    )
    response.headers["HX-Trigger-After-Swap"] = "sent"
    return response


@router.post("/desk/revoke")
def revoke(request: Request, access: AtDesk, form: Form) -> Response:
    return done(request, f"{access.shared.revoke(text_of(form, 'name'))}'s links and tokens no longer work.")


@router.post("/desk/hand")
def hand(request: Request, access: AtDesk, form: Form) -> Response:
    handed = access.shared.hand(text_of(form, "character"), text_of(form, "to"))
    return done(request, f"{handed.to} now plays {handed.character}.")


@router.post("/desk/settings")
def configure(request: Request, access: AtDesk, form: Form) -> Response:
    access.configure({name: name in form for name in Settings.model_fields})
    return done(request, "The settings are saved.")


@router.get("/desk/audit")
def audit(request: Request, access: AtDesk, ledger: Sweeping) -> Response:
    return render(request, "audit", audit=ledger.audit(), verified=ledger.verify())
