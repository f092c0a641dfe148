"""Every command from a page: its form, what it would do, and then doing it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import quote, urlencode

from fastapi import Request, Response
from starlette.datastructures import FormData

from ledger.access import Answer, MemberAccess
from ledger.commands import grammar
from ledger.commands.command import Command, Correction
from ledger.commands.fields import Parameter
from ledger.errors import Forbidden, LedgerError, Misuse, Refusal, Unknown
from ledger.hints import Action
from ledger.views.forms.command_form import command_form
from ledger.views.forms.form import model_of
from ledger.views.forms.guided import has_guided_form
from ledger.views.roster import id_of, subject
from ledger.views.writes.amendment import amendment
from ledger.web.hints import PLACEHOLDER
from ledger.web.pages.amending import amend_form, amend_in
from ledger.web.pages.dependencies import Form, Viewing, done, go_to, number_of, routes, text_of
from ledger.web.pages.form_parsing import Pairs, command_in, form_of, key_of
from ledger.web.render import render

router = routes()
_ABOUT_THE_FORM = ("nonce", "seen", "preview", "cascade", "keep")


@dataclass
class Trial:
    answer: Answer | None = None
    error: LedgerError | None = None
    objection: LedgerError | None = None  # from later entries, which the answer takes back or keeps


def _command(form: FormData, access: MemberAccess) -> Command:
    return amend_in(form, access.ledger) if "amends" in form else command_in(form, access.ledger)


def _tried(form: FormData, access: MemberAccess) -> Trial:
    """Where later entries object, it is tried again with them, so that they are seen before they go."""
    trial = Trial()
    try:
        command = _command(form, access).model_copy(update={"dry_run": True})
        try:
            trial.answer = access.do(command.model_copy(update=_with_later_entries(command, None)))
        except Refusal as refusal:
            if refusal.rule != "has-dependents":
                raise
            way = "keep" if command.keep else "cascade"
            trial.answer = access.do(command.model_copy(update=_with_later_entries(command, way)))
            trial.objection = refusal
    except (Refusal, Misuse) as refusal:
        trial.error = refusal
    return trial


def _with_later_entries(command: Command, way: str | None) -> dict[str, bool]:
    return {name: name == way for name in ("cascade", "keep") if name in type(command).model_fields}


def _mends(error: LedgerError | None, verb: str) -> Iterator[tuple[Action, Parameter, str]]:
    """The options that a refusal suggests, each with its value, unless that is for the user to give."""
    options = grammar.options_of(model_of(verb))
    for action in error.help.actions if error else ():
        if (option := options.get(action.words[0])) and option.field not in ("dry_run", "waive"):
            value = "yes" if option.switch else " ".join(action.words[1:2])
            yield action, option, "" if PLACEHOLDER.fullmatch(value) else value


def _panel(
    request: Request, access: MemberAccess, form: FormData, trial: Trial, stale: LedgerError | None = None
) -> Response:
    if isinstance(trial.error, Forbidden) and trial.error.rule in ("not-yours", "private-sheet", "gm-only"):
        raise trial.error
    given, error = {name: text_of(form, name) for name in form}, trial.error
    mends = list(_mends(error, given.get("verb", "")))
    wanted = tuple(option.field for _, option, value in mends if not value)
    view = access.ledger.view(command_form, given, error.rule if error else "", wanted)
    for one in (one for one in (*view.asked_for, *view.extras) if one.name == "who"):
        one.options = [x for x in one.options if access.may_use(access.ledger.view(id_of, x[0]))]
    named = {one.name for one in (*view.asked_for, *view.extras)}
    sent = [(name, value) for name, value in form.multi_items() if name not in _ABOUT_THE_FORM]
    amended = number_of(form, "amends")
    return render(
        request,
        "command",
        problem.http_status if (problem := error or stale) else 200,
        **dict(view, **vars(trial), form=form, sent=sent, stale=stale),
        unasked=[pair for pair in sent if pair[0] not in named] + [x for x in view.fixed if x[0] not in form],
        mends=[
            (action.label or option.mark.label, option.field, value) for action, option, value in mends if value
        ],
        was=amended and access.ledger.view(amendment, amended).entry,
    )


def _suggested(words: list[str], access: MemberAccess) -> Pairs:
    """A hint's command, with its words in capitals left to be filled in."""
    pairs, names = [("verb", words[0])], access.ledger.about().characters
    with suppress(Refusal, Misuse):
        command = grammar.parse(words, access.ledger.rules().pack.procedures)
        blanks = {
            x for word in words for x in (word, *word.split("=")) if PLACEHOLDER.fullmatch(x) and x not in names
        }
        filled = form_of(command.verb, command.model_dump(exclude_unset=True))
        pairs = [(x, value) for x, value in filled if value not in blanks and (x, value) != ("who", "who")]
        if isinstance(command, Correction) and not blanks:
            pairs.append(("preview", "1"))
    return pairs


@router.get("/do")
def ask(request: Request, access: Viewing) -> Response:
    words = request.query_params.getlist("words")
    form = FormData([*(_suggested(words, access) if words else request.query_params.multi_items())])
    verb, who = text_of(form, "verb"), text_of(form, "who")
    if who and access.ledger.view(has_guided_form, verb):
        picks = urlencode({"picks": form.getlist("picks")[:1]}, True)
        sheet = f"/c/{access.shared.id}/characters/{access.ledger.view(subject, who).id}"
        return go_to(request, f"{sheet}/guided/{quote(verb)}?{picks}")
    return _panel(request, access, form, _tried(form, access) if "preview" in form else Trial())


@router.get("/amend/{number}")
def amend(request: Request, access: Viewing, number: int, only: str = "") -> Response:
    try:
        pairs = amend_form(access.ledger.view(amendment, number))
    except (Forbidden, Unknown):
        raise
    except Refusal as refusal:  # it says what can be done instead
        return render(request, "refused", error=refusal)
    if only == "for":
        pairs = [*(pair for pair in pairs if pair[0] != "only"), ("only", only)]
    return _panel(request, access, FormData([*pairs]), Trial())


@router.post("/do")
def do(request: Request, access: Viewing, form: Form) -> Response:
    if "preview" in form:
        return _panel(request, access, form, _tried(form, access))
    try:
        command = _command(form, access)
        command.key = command.key or key_of(form)
        answer = access.do(command, number_of(form, "seen"))
    except (Refusal, Misuse) as refusal:
        if refusal.rule not in ("stale", "has-dependents"):
            return _panel(request, access, form, Trial(error=refusal))
        return _panel(request, access, form, _tried(form, access), refusal if refusal.rule == "stale" else None)
    return done(request, answers=[answer], then=_next_page(access, answer, form))


def _next_page(access: MemberAccess, answer: Answer, form: FormData) -> str | None:
    """A new character leads to their making. Finishing that, or a guided form, leads back to their sheet."""
    for entry in answer.entries[:1] if not answer.dry_run else ():
        if entry.character and ("then" in form or entry.kind in ("character-created", "creation-finished")):
            character = access.ledger.view(subject, entry.character)
            step = f"?{urlencode({'step': text_of(form, 'step')})}" if "step" in form else ""
            making = f"/create{step}" if character.phase == "creation" else ""
            return f"/c/{access.shared.id}/characters/{character.id}{making}"
    return None
