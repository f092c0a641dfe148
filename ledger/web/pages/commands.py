"""Every write from a page: a form, what it would do, and then doing it."""

from typing import Any

from fastapi import Request, Response
from starlette.datastructures import FormData

from ledger.access import Answer, MemberAccess
from ledger.commands.command import Correction
from ledger.errors import Forbidden, LedgerError, Misuse, Refusal
from ledger.views.amend_form import amend_form
from ledger.views.command_form import command_form
from ledger.views.roster import subject
from ledger.web.pages.dependencies import Form, Viewing, done, go_to, number_of, routes, text_of
from ledger.web.pages.form_parsing import command_in, key_of
from ledger.web.render import render
from ledger.web.signin import current_access

router = routes()
_ABOUT_THE_FORM = ("nonce", "seen", "preview", "cascade")


def _form(access: MemberAccess, form: FormData) -> dict[str, Any]:
    view = access.ledger.view(command_form, {name: text for name in form if (text := text_of(form, name))})
    named = {one.name for one in (*view.asked_for, *view.extras)}
    sent = [(name, value) for name, value in form.multi_items() if name not in _ABOUT_THE_FORM]
    return dict(view, form=form, sent=sent, unasked=[pair for pair in sent if pair[0] not in named])


def _panel(
    request: Request, access: MemberAccess, form: FormData, preview: bool, notice: LedgerError | None = None
) -> Response:
    """A correction is always tried with its cascade, so that what would go with it is seen before it goes."""
    answer: Answer | None = None
    error: LedgerError | None = None
    try:
        if preview:
            command = command_in(form, access.ledger)
            cascade = {"cascade": True} if isinstance(command, Correction) else {}
            answer = access.do(command.model_copy(update={"dry_run": True, **cascade}))
    except Forbidden:
        raise
    except (Refusal, Misuse) as refusal:
        error = refusal
    if notice and notice.rule == "has-dependents":  # the preview shows them, to be confirmed
        notice = None
    elif notice and notice.rule != "stale":
        answer, error, notice = None, notice, None
    status = error.http_status if error else notice.http_status if notice else 200
    return render(request, "command", status, answer=answer, error=error, notice=notice, **_form(access, form))


@router.get("/do")
def ask(request: Request, access: Viewing) -> Response:
    form = FormData([*request.query_params.multi_items()])
    return _panel(request, access, form, preview="preview" in form)


@router.get("/amend/{number}")
def amend(request: Request, access: Viewing, number: int) -> Response:
    ledger = access.ledger
    for entry in list(ledger.log(since=number - 1, before=number + 1, everything=True)):
        fields = ledger.view(amend_form, entry)
        return _panel(request, access, FormData([*fields, ("was", entry.summary)]), preview=False)
    raise Refusal("unknown-entry", f"There is no entry {number} to amend.", "Look at the log.")


@router.post("/do")
def do(request: Request, access: Viewing, form: Form) -> Response:
    if "preview" in form:
        return _panel(request, access, form, preview=True)
    try:
        command = command_in(form, access.ledger)
        command.key = command.key or key_of(form)
        answer = access.do(command, number_of(form, "seen"))
    except Forbidden:
        raise
    except (Refusal, Misuse) as refusal:
        return _panel(request, access, form, preview=True, notice=refusal)
    return _next_page(request, access, answer) or done(request, answers=[answer])


def _next_page(request: Request, access: MemberAccess, answer: Answer) -> Response | None:
    """A new character leads to their making, and a finished one to their sheet."""
    for entry in answer.entries[:1] if not answer.dry_run else ():
        if entry.character and entry.kind in ("character-created", "creation-finished"):
            character = access.ledger.view(subject, entry.character)
            making = "/create" if character.phase == "creation" else ""
            return go_to(request, f"/c/{access.shared.id}/characters/{character.id}{making}")
    return None


@router.get("/pulse")
async def pulse(request: Request, id: str) -> Response:
    """Each open page asks once a second. Unlike a stream, that holds none of a browser's few connections."""
    return Response((await current_access(request, id))[1], media_type="text/plain")
