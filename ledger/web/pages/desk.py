"""The GM's desk: the evening's bookkeeping, and the queue of proposals."""

from collections.abc import Iterator
from typing import Any

from fastapi import Request, Response
from starlette.datastructures import FormData

from ledger.access import Answer, MemberAccess
from ledger.commands import grammar
from ledger.commands.table import COMMANDS
from ledger.errors import Refusal
from ledger.views.evening import Evening, evening
from ledger.views.sessions import session_view
from ledger.web.pages.dependencies import AtDesk, Form, done, routes, text_of, texts_of
from ledger.web.pages.form_parsing import key_of
from ledger.web.render import render

router = routes()
MOST_JUDGED = 20  # proposals that are tried again for each drawing of the desk


def _tried(access: MemberAccess, proposal: int) -> Answer | Refusal:
    try:
        return access.approve(proposal, dry_run=True)
    except Refusal as refusal:
        return refusal


@router.get("/desk")
def desk(request: Request, access: AtDesk) -> Response:
    ledger, waiting = access.ledger, list(access.proposals("waiting"))
    return render(
        request,
        "desk",
        session=ledger.view(session_view, request.state.about.sessions),
        today=ledger.clock().date().isoformat(),
        queue=[(one, _tried(access, one.id)) for one in waiting[:MOST_JUDGED]],
        unshown=len(waiting[MOST_JUDGED:]),
        **dict(ledger.view(evening)),
    )


def _asked(form: FormData, gifts: Evening) -> Iterator[tuple[str, dict[str, Any]]]:
    who = ",".join(texts_of(form, "who"))
    if text_of(form, "begin"):
        stated = {name: text_of(form, name) or None for name in ("title", "date", "game_date")}
        yield "session", stated | {"present": who or None}
    each = {"who": who, "note": text_of(form, "note")}
    for pool in gifts.pools:
        if (amount := text_of(form, f"amount.{pool}")).strip("0"):
            yield "award", each | {"amount": amount, "pool": text_of(form, f"unit.{pool}") or pool}
    for key in gifts.procedures:
        if key in texts_of(form, "gifts") or texts_of(form, f"picks.{key}"):
            yield "perform", each | {"procedure": key, "picks": texts_of(form, f"picks.{key}")}
    if (time := text_of(form, "time")).strip("0"):
        yield "downtime", each | {"time": time + text_of(form, "unit") * time[-1].isdecimal()}


@router.post("/desk/evening")
def record_evening(request: Request, access: AtDesk, form: Form) -> Response:
    asked, key = list(_asked(form, access.ledger.view(evening))), key_of(form)
    if not asked:
        raise Refusal(
            "no-change", "The form neither begins a session nor gives anything.", "Fill in some of it."
        )
    if any(fields.get("who") == "" for _, fields in asked):
        raise Refusal("nobody", "Nobody is ticked, so there is nobody to give that to.", "Tick who attended.")
    commands = [
        grammar.validated(COMMANDS[verb], fields | {"key": key and f"{key}/{n}"})
        for n, (verb, fields) in enumerate(asked)
    ]
    return done(request, answers=access.do_all(commands))
