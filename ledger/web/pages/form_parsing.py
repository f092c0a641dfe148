"""From a filled-in form to a command, and from a command's fields back to a form."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from starlette.datastructures import FormData

from ledger.commands import grammar
from ledger.commands.command import Command
from ledger.commands.fields import Parameter, parameters
from ledger.commands.table import VERBS
from ledger.errors import Misuse, Refusal
from ledger.service import Ledger
from ledger.service.idempotency import digest_of
from ledger.text import slug
from ledger.views.forms.form import model_of
from ledger.views.forms.guided import words_for
from ledger.web.pages.dependencies import text_of, texts_of

Pairs = list[tuple[str, str]]
_WITH_A_CHOICE = ("trait", "holding", "goal")
_RANKED = re.compile(r"(.*?)(?::(.*?))?(?:=([+-]?\d+|RANK))?", re.DOTALL)


def key_of(form: FormData) -> str | None:
    """The script gives each press its own nonce. Without it, one drawing of a form is one request."""
    sent = (f"{name}={value}" for name, value in form.multi_items())
    return f"page-{digest_of(*sent)}" if text_of(form, "nonce") else None


def _words(form: FormData, one: Parameter) -> list[str]:
    words = texts_of(form, "who" if one.mark.acts else one.field)
    if one.mark.kind in _WITH_A_CHOICE:
        rank, choice = text_of(form, "rank") if one.many else "", text_of(form, "choice")
        ending = (f":{choice}" if choice else "") + (f"={rank}" if rank else "")
        words = [word + ending for word in words]
    given = {name: texts_of(form, name) for name in form if name.startswith(f"{one.field}:")}
    for allowance in dict.fromkeys(":".join(name.split(":")[:2]) for name in given):
        words += words_for(allowance, given)
    for name in (name for name in form if name.startswith(f"{one.field}.")):
        value, was = text_of(form, name), f"was.{name}"
        # Only what was changed is sent, or it would put back whatever someone else has changed meanwhile.
        changed = value != text_of(form, was) if was in form else bool(value) or one.mark.kind == "field"
        if changed:
            words.append(f"{name.partition('.')[2]}={value}")
    return words


def fields_in(form: FormData, ledger: Ledger) -> dict[str, Any]:
    verb = text_of(form, "verb")
    if verb not in VERBS and verb not in ledger.rules().pack.procedures:
        raise Misuse("unknown-command", f'"{verb[:40]}" is not a command.', "Reload the page.")
    fields: dict[str, Any] = {} if verb in VERBS else {"procedure": verb}
    for name, one in parameters(model_of(verb)).items():
        if name not in ("key", "dry_run", *fields) and (words := _words(form, one)):
            fields[name] = words if one.many else ",".join(sorted(words) if name == "present" else words)
    return fields


def validated(model: type[Command], fields: Mapping[str, Any]) -> Command:
    """A refusal names the field as the form does."""
    for name, one in parameters(model).items():
        if one.required and name not in fields and one.mark.kind == "field":
            raise Refusal("no-change", "Nothing was changed.")
        if one.required and name not in fields:
            raise Misuse("usage", f"“{one.mark.label}” is not filled in.")
    try:
        return grammar.validated(model, fields)
    except Refusal as refusal:
        for name in model.arguments:
            label = parameters(model)[name].mark.label
            refusal.message = refusal.message.replace(f"{name.upper()}:", f"{label}:")
        raise Refusal(refusal.rule, refusal.message) from None


def command_in(form: FormData, ledger: Ledger) -> Command:
    if not (line := text_of(form, "line")):
        return validated(model_of(text_of(form, "verb")), fields_in(form, ledger))
    command = ledger.parse(line)
    switches = (name for name in ("cascade", "keep") if name in form and name in type(command).model_fields)
    return command.model_copy(update=dict.fromkeys(switches, True))


def words_of(command: Command) -> list[str]:
    """As it would be typed."""
    words = [command.verb]
    for option in grammar.options_of(type(command)).values():
        if option.field in command.model_fields_set and (value := getattr(command, option.field)) is not False:
            values = value if option.many else [value]
            words += [option.flag] if option.switch else [f"{option.flag}={one}" for one in values]
    given = (value for name in command.arguments if (value := getattr(command, name)) is not None)
    return [*words, "--", *(word for one in given for word in (one if isinstance(one, list) else [one]))]


def form_of(verb: str, fields: Mapping[str, Any]) -> Pairs:
    """The inverse of `fields_in`."""
    known, pairs = parameters(model_of(verb)), [("verb", str(fields.get("procedure", verb)))]
    for name, value in fields.items():
        if name != "procedure" and value not in (None, "", []) and value is not False:
            pairs += _controls(known[name], value if known[name].many else [value])
    return pairs


def _controls(one: Parameter, values: list[Any]) -> Iterator[tuple[str, str]]:
    name, kind = "who" if one.mark.acts else one.field, one.mark.kind
    for value in map(str, values):
        key, equals, rest = value.partition("=")
        if kind in ("who", "party", "attendance"):
            yield from ((name, slug(who)) for who in value.split(","))
        elif kind in ("field", "property", "pick") and equals:
            yield f"{name}.{key}", rest
            if kind == "field" and len(values) == 1:
                yield ("only", key)
        elif kind in _WITH_A_CHOICE and len(values) == 1 and (parts := _RANKED.fullmatch(value)):
            named = zip((name, "choice", "rank"), parts.groups(), strict=True)
            yield from ((control, part) for control, part in named if part)
        else:
            yield name, "yes" if one.switch else value
