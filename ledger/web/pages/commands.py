"""Every write from a page: a form, what it would do, and then the deed."""

from typing import Any

from fastapi import Request, Response
from starlette.datastructures import FormData

from ledger.access import Answer, MemberAccess
from ledger.domain import commands as c
from ledger.errors import Forbidden, LedgerError, Misuse, Refusal
from ledger.text import title
from ledger.web.pages.dependencies import Form, Viewing, done, go_to, number_of, routes, text_of
from ledger.web.pages.form_parsing import command_in, form_of, key_of
from ledger.web.pages.forms import Blank, Forms, setting, title_of
from ledger.web.pages.offers import option_for
from ledger.web.render import render
from ledger.web.signin import glance

router = routes()
_ABOUT_THE_FORM = ("nonce", "seen", "preview", "cascade")
_CORRECTIONS = [verb for verb, model in c.COMMANDS.items() if issubclass(model, c.Correction)]
_LINE = Blank("line", "Command", hint="As it is typed in a terminal, without the word ledger", required=True)


def _blanks(access: MemberAccess, form: FormData) -> dict[str, Any]:
    ledger, verb, who = access.ledger, text_of(form, "verb"), text_of(form, "who")
    rules, character = ledger.rules(), ledger.character(who) if who else None
    forms, only = Forms(rules, character, ledger.about().characters), text_of(form, "only")
    blanks, extras = ([_LINE], []) if verb == "line" else (forms.blanks(verb), forms.extras(verb))
    if character and (only in rules.notes or only in rules.pack.choices):
        blanks = [setting(only, character)]
    if verb in ("undo", "redo"):
        extras = [blank for blank in extras if blank.name in ("note", "secret")]
    procedure = rules.pack.procedures.get(verb)
    about = procedure.about if procedure else (c.COMMANDS[verb].__doc__ or "") if verb in c.COMMANDS else ""
    option = option_for(access, character, form) if character and "amends" not in form else None
    if option:  # what is bought has been said; only its choice, if it has one, is left to say
        choices = [(key, rules.label(key)) for key in option.choices or ()]
        blanks = [blank for blank in blanks if blank.name in ("count", "price")]
        if option.choice:
            blanks = [Blank("choice", title(option.choice), "select" if choices else "text", choices)]
    named = {blank.name for blank in (*blanks, *extras)}
    sent = [(name, value) for name, value in form.multi_items() if name not in _ABOUT_THE_FORM]
    return {
        "verb": verb,
        "heading": "Any command" if verb == "line" else title_of(verb),
        "advice": "" if "--" in about else about,
        "character": character,
        "look_first": verb in _CORRECTIONS or verb == "line" or "amends" in form,
        "option": option,
        "blanks": blanks,
        "extras": extras,
        "form": form,
        "sent": sent,
        "unasked": [(name, value) for name, value in sent if name not in named],
    }


def _panel(
    request: Request, access: MemberAccess, form: FormData, preview: bool, notice: LedgerError | None = None
) -> Response:
    """A correction is always tried with its cascade, so that what would go with it is seen before it goes."""
    answer: Answer | None = None
    error: LedgerError | None = None
    try:
        if preview:
            command = command_in(form, access.ledger.rules())
            cascade = {"cascade": True} if isinstance(command, c.Correction) else {}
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
    return render(request, "acting", status, answer=answer, error=error, notice=notice, **_blanks(access, form))


@router.get("/do")
def ask(request: Request, access: Viewing) -> Response:
    form = FormData([*request.query_params.multi_items()])
    return _panel(request, access, form, preview="preview" in form)


@router.get("/amend/{number}")
def amend(request: Request, access: Viewing, number: int) -> Response:
    ledger = access.ledger
    for entry in list(ledger.log(since=number - 1, before=number + 1, everything=True)):
        fields = form_of(entry, ledger.rules(), ledger.repository.campaign.roster)
        return _panel(request, access, FormData([*fields, ("was", entry.summary)]), preview=False)
    raise Refusal("unknown-entry", f"There is no entry {number} to amend.", "Look at the log.")


@router.post("/do")
def do(request: Request, access: Viewing, form: Form) -> Response:
    if "preview" in form:
        return _panel(request, access, form, preview=True)
    try:
        command = command_in(form, access.ledger.rules())
        command.key = command.key or key_of(form)
        if isinstance(command, c.Undo | c.Redo | c.Amend | c.Rewind) and "cascade" in form:
            command.cascade = True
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
            character = access.ledger.character(entry.character)
            making = "/create" if character.phase == "creation" else ""
            return go_to(request, f"/c/{access.shared.id}/characters/{character.id}{making}")
    return None


@router.get("/pulse")
async def pulse(request: Request, id: str) -> Response:
    """Each open page asks once a second. Unlike a stream, that holds none of a browser's few connections."""
    return Response((await glance(request, id))[1], media_type="text/plain")
