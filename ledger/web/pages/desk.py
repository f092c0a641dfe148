"""The GM's desk: the evening's bookkeeping, and the queue of proposals."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from fastapi import Request, Response
from starlette.datastructures import FormData

from ledger.access import Answer, MemberAccess
from ledger.commands.table import COMMANDS
from ledger.errors import Refusal
from ledger.text import slug
from ledger.views.forms.evening import Evening, evening
from ledger.views.roster import names_of
from ledger.views.sessions import SessionView
from ledger.web.pages.dependencies import AtDesk, Form, done, routes, text_of, texts_of
from ledger.web.pages.form_parsing import key_of, validated
from ledger.web.render import render

router = routes()
MOST_JUDGED = 20  # proposals that are tried again for each drawing of the desk
AN_EVENING = timedelta(hours=18)  # for so long after a session is begun, the form opens on adding to it


def _tried(access: MemberAccess, proposal: int) -> Answer | Refusal:
    try:
        return access.approve(proposal, dry_run=True)
    except Refusal as refusal:
        return refusal


@router.get("/desk")
def desk(request: Request, access: AtDesk) -> Response:
    ledger, waiting = access.ledger, list(access.proposals("waiting"))
    view = ledger.view(evening)
    return render(
        request,
        "desk",
        under_way=bool(view.begun) and ledger.clock() - datetime.fromisoformat(view.begun) < AN_EVENING,
        today=ledger.clock().date().isoformat(),
        queue=[(one, _tried(access, one.id)) for one in waiting[:MOST_JUDGED]],
        unshown=len(waiting[MOST_JUDGED:]),
        **dict(view),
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
        unit = text_of(form, "unit") if time[-1].isdecimal() else ""
        yield "downtime", each | {"time": time + unit}


def _latecomers(
    form: FormData, access: MemberAccess, session: SessionView
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Whoever is ticked has attended. A session that names nobody has everyone already."""
    if session.present and not text_of(form, "begin"):
        present = dict.fromkeys([*session.present, *access.ledger.view(names_of, texts_of(form, "who"))])
        if len(present) > len(session.present):
            words = ["session", f"--with={','.join(map(slug, present))}"]
            yield "amend", {"entries": f"s{session.number}", "words": words}


@router.post("/desk/evening")
def record_evening(request: Request, access: AtDesk, form: Form) -> Response:
    view, key = access.ledger.view(evening), key_of(form)
    asked = list(_asked(form, view))
    if not texts_of(form, "who") and (view.party or len(asked) > bool(text_of(form, "begin"))):
        raise Refusal("nobody", "Nobody is ticked.", "Tick who attended.")
    # A step's key does not depend on the others, so that a repeat finds it even once the latecomers are in.
    steps = [*(("late", step) for step in _latecomers(form, access, view.session)), *enumerate(asked)]
    if not steps:
        raise Refusal(
            "no-change", "The form neither begins a session nor gives anything.", "Fill in some of it."
        )
    commands = [
        validated(COMMANDS[verb], fields | {"key": key and f"{key}/{n}"}) for n, (verb, fields) in steps
    ]
    return done(request, answers=access.do_all(commands))
