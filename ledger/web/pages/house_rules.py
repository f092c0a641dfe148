"""The Desk's house rules: forms for one rule at a time, and an editor for the whole file."""

from collections.abc import Iterator

from fastapi import Request, Response
from starlette.datastructures import FormData

from ledger.access import MemberAccess
from ledger.access.directory import pack_from
from ledger.commands import grammar
from ledger.commands.command import Command
from ledger.commands.verbs.rules_adopt import Adopt
from ledger.commands.verbs.rules_set import AddToRules, SetRule
from ledger.errors import Conflict, Refusal
from ledger.files import decode
from ledger.service.packs import MAX_BYTES
from ledger.views.packs import rules
from ledger.views.packs.rule_forms import rule_forms
from ledger.views.packs.rule_lists import list_form
from ledger.web.pages.dependencies import AtDesk, Form, done, file_in, number_of, routes, text_of, texts_of
from ledger.web.pages.form_parsing import key_of
from ledger.web.render import render

router = routes()


def pack_in(form: FormData, name: str = "house.toml") -> tuple[str, str]:
    """Its text and its name."""
    if upload := file_in(form):
        file, filename = upload
        return decode(file.read(2 * MAX_BYTES), filename), filename
    if not text_of(form, "rules"):
        raise Refusal("no-file", "No rules were given.", "Choose a file, or type them in.")
    return text_of(form, "rules"), text_of(form, "filename") or name


@router.get("/desk/rules")
def house_rules(request: Request, access: AtDesk) -> Response:
    view, file = access.ledger.view, access.ledger.view(rules.house_file)
    return render(
        request,
        "house-rules",
        pack=rules.summary(access.ledger.rules().pack),
        in_force=view(rules.house_rules),
        adoptions=view(rules.adoptions),
        forms=view(rule_forms),
        text=file.text,
        newest=file.outdated and view(rules.house_file, newest=True).text,
    )


@router.get("/desk/rules/add")
def one_list(request: Request, access: AtDesk, family: str = "", name: str = "", member: str = "") -> Response:
    if family in ("", "FAMILY"):  # a refusal that could not tell which list was meant
        return render(request, "rule-list", lists=access.ledger.view(rule_forms).lists, name=name)
    return render(request, "rule-list", form=access.ledger.view(list_form, family, member or None), name=name)


def _typed(form: FormData) -> Iterator[str]:
    """PATH=VALUE for each field that was changed, so that a page left open reverts nobody's rule."""
    yield from texts_of(form, "word")
    if removed := text_of(form, "remove"):
        yield f"{removed}="
        return
    for name in form:
        part, _, path = name.partition(":")
        if part == "set" and text_of(form, name) != text_of(form, f"was:{path}"):
            yield f"{path}={text_of(form, name)}"
        elif part == "pick" and text_of(form, name):
            yield f"{path}.{text_of(form, name)}={text_of(form, f'amount:{path}') or 1}"


@router.post("/desk/rules/set")
def set_rules(request: Request, access: AtDesk, form: Form) -> Response:
    if not (words := list(_typed(form))):
        raise Refusal("bad-input", "Nothing in the form has been changed.", "Change a value, then preview it.")
    command = grammar.validated(SetRule, {"rules": words, "note": text_of(form, "note")})
    return _previewed_or_done(request, access, form, command, [("word", word) for word in words])


@router.post("/desk/rules/add")
def add_to_rules(request: Request, access: AtDesk, form: Form) -> Response:
    words, named = list(_typed(form)), {name: text_of(form, name) for name in ("family", "name")}
    command = grammar.validated(AddToRules, named | {"details": words, "note": text_of(form, "note")})
    return _previewed_or_done(request, access, form, command, [*named.items(), *(("word", w) for w in words)])


@router.post("/desk/rules")
def adopt(request: Request, access: AtDesk, form: Form) -> Response:
    # Text from the editor has no file to be named after, so the rules keep the name that they have.
    text, name = pack_in(form, f"{access.ledger.rules().pack.name}.toml")
    command = grammar.validated(Adopt, {"pack": pack_from(text, name), "note": text_of(form, "note")})
    return _previewed_or_done(request, access, form, command, [("rules", text), ("filename", name)])


def _previewed_or_done(
    request: Request, access: MemberAccess, form: FormData, command: Command, sent: list[tuple[str, str]]
) -> Response:
    """First a preview. The confirmation brings back what was sent, and the head that it was seen at."""
    key, notice = key_of(form), None
    try:
        if (seen := number_of(form, "seen")) is not None:
            return done(request, answers=[access.do(command.model_copy(update={"key": key}), seen)])
    except Conflict as stale:
        notice = stale
    answer = access.do(command.model_copy(update={"dry_run": True}))
    audit = access.ledger.audit(None, command.pack) if isinstance(command, Adopt) else None
    return render(request, "adopting", answer=answer, audit=audit, sent=sent, note=command.note, notice=notice)
