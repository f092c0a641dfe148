"""From a filled-in form to a command."""

from collections.abc import Container
from typing import Any

from starlette.datastructures import FormData

from ledger.commands import grammar
from ledger.commands.command import Command, Correction
from ledger.commands.fields import parameters
from ledger.commands.table import COMMANDS, VERBS
from ledger.errors import Misuse
from ledger.service import Ledger
from ledger.service.idempotency import digest_of
from ledger.views.form import model_of
from ledger.web.pages.dependencies import text_of, texts_of


def key_of(form: FormData) -> str | None:
    """The same form, sent twice from one drawing of a page, is one request."""
    sent = (f"{name}={value}" for name, value in form.multi_items())
    return f"page-{digest_of(*sent)}" if text_of(form, "nonce") else None


def _listed(form: FormData, name: str, notes: Container[str]) -> list[str]:
    rank, choice = text_of(form, "rank"), text_of(form, "choice")
    words = texts_of(form, name)
    if name != "waive":
        words = [word + f":{choice}" * bool(choice) + f"={rank}" * bool(rank) for word in words]
    for key in (dotted.removeprefix(f"{name}.") for dotted in form if dotted.startswith(f"{name}.")):
        value = text_of(form, f"{name}.{key}")
        words += [f"{key}={value}"] if value or (name == "fields" and key in notes) else []
    return words


def _filled_in(form: FormData, ledger: Ledger) -> Command:
    verb, rules = text_of(form, "verb"), ledger.rules()
    if verb not in VERBS and verb not in rules.pack.procedures:
        raise Misuse("unknown-command", f'"{verb[:40]}" is not a command.', "Reload the page.")
    fields: dict[str, Any] = {} if verb in VERBS else {"procedure": verb}
    for name, one in parameters(model_of(verb)).items():
        source = "who" if one.mark.acts else name
        value = _listed(form, name, rules.notes) if one.many else ",".join(texts_of(form, source))
        if value and name not in ("key", "dry_run", "procedure"):
            fields[name] = value
    return grammar.validated(model_of(verb), fields)


def words_of(command: Command) -> list[str]:
    """As it would be typed."""
    words = [command.verb]
    for option in grammar.options_of(type(command)).values():
        if option.field in command.model_fields_set and (value := getattr(command, option.field)) is not False:
            values = value if option.many else [value]
            words += [option.flag] if option.switch else [f"{option.flag}={one}" for one in values]
    given = (getattr(command, name) for name in command.arguments)
    return [*words, "--", *(word for one in given if one for word in (one if isinstance(one, list) else [one]))]


def command_in(form: FormData, ledger: Ledger) -> Command:
    line, amended = text_of(form, "line"), text_of(form, "amends")
    if amended:
        words = grammar.split(line) if line else words_of(_filled_in(form, ledger))
        cascade = "cascade" in form
        return grammar.validated(COMMANDS["amend"], {"entries": amended, "words": words, "cascade": cascade})
    command = ledger.parse(line) if line else _filled_in(form, ledger)
    return (
        command.model_copy(update={"cascade": True})
        if "cascade" in form and isinstance(command, Correction)
        else command
    )
