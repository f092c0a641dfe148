"""From a filled-in form to a command, and from an entry back to the form that would have made it."""

from typing import Any

from starlette.datastructures import FormData

from ledger.commands import grammar
from ledger.domain import commands as c
from ledger.errors import Misuse
from ledger.rulebook.rules import Rules
from ledger.service.handlers import digest_of
from ledger.text import slug
from ledger.views.entry import EntryView
from ledger.web.pages.dependencies import text_of, texts_of


def key_of(form: FormData) -> str | None:
    """The same form, sent twice from one drawing of a page, is one request."""
    sent = (f"{name}={value}" for name, value in form.multi_items())
    return f"page-{digest_of(*sent)}" if text_of(form, "nonce") else None


def _listed(form: FormData, name: str, rules: Rules) -> list[str]:
    rank, choice = text_of(form, "rank"), text_of(form, "choice")
    words = texts_of(form, name)
    if name != "waive":
        words = [word + f":{choice}" * bool(choice) + f"={rank}" * bool(rank) for word in words]
    for key in (dotted.removeprefix(f"{name}.") for dotted in form if dotted.startswith(f"{name}.")):
        value = text_of(form, f"{name}.{key}")
        words += [f"{key}={value}"] if value or (name == "fields" and key in rules.notes) else []
    return words


def _plain(form: FormData, rules: Rules) -> c.Command:
    verb = text_of(form, "verb")
    if verb not in c.COMMANDS and verb not in rules.pack.procedures:
        raise Misuse("unknown-command", f'"{verb[:40]}" is not a command.', "Reload the page.")
    model = c.COMMANDS.get(verb, c.Perform)
    fields: dict[str, Any] = {} if verb in c.COMMANDS else {"procedure": verb}
    for name in model.model_fields.keys() - {"key", "dry_run", "procedure"}:
        many = grammar.is_list(model, name)
        source = "who" if name == "giver" else name
        if value := _listed(form, name, rules) if many else ",".join(texts_of(form, source)):
            fields[name] = value
    return grammar.validated(model, fields)


def words_of(command: c.Command) -> list[str]:
    """As it would be typed."""
    words = [command.verb]
    for option in grammar.options_of(type(command)).values():
        if option.field in command.model_fields_set and (value := getattr(command, option.field)) is not False:
            values = value if option.many else [value]
            words += [option.flag] if option.switch else [f"{option.flag}={one}" for one in values]
    given = (getattr(command, name) for name in command.arguments)
    return [*words, "--", *(word for one in given if one for word in (one if isinstance(one, list) else [one]))]


def command_in(form: FormData, rules: Rules) -> c.Command:
    line, amended = text_of(form, "line"), text_of(form, "amends")
    if amended:
        words = grammar.split(line) if line else words_of(_plain(form, rules))
        return grammar.validated(c.Amend, {"entries": amended, "words": words})
    return grammar.parse(grammar.split(line), rules.pack.procedures) if line else _plain(form, rules)


def form_of(entry: EntryView, rules: Rules, roster: dict[int, str]) -> list[tuple[str, str]]:
    """Where an amend starts from. An entry with no form of its own is amended by a typed command."""
    said = entry.details
    found: dict[str, Any] = {"verb": "line"}
    match entry.kind:
        case "trait-raised":
            found = {"verb": "raise", "traits": said["trait"]}
        case "trait-granted":
            found = {"verb": "grant", "grants": said["trait"], "rank": said["rank"]}
        case "holding-taken":
            found = {"verb": "take", "holdings": said["holding"], "choice": said.get("choice")}
        case "holding-granted":
            found = {"verb": "grant", "grants": said["holding"], "choice": said.get("choice")}
        case "points-awarded" | "points-spent" | "points-lost" | "gauge-changed":
            verb = said.get("how") or {"points-awarded": "award", "points-spent": "spend"}.get(
                entry.kind, "lose"
            )
            coins = pool.coins.items() if (pool := rules.pack.pools.get(said["pool"])) else ()
            unit = next((name for name, coin in coins if coin.worth == 1), said["pool"])
            found = {"verb": verb, "amount": said["amount"], "pool": unit}
        case "downtime-given":
            found = {"verb": "downtime", "time": f"{said['amount']}d"}
        case "item-bought":
            found = {"verb": "buy", "items": said["item"].get("label") or rules.label(said["item"]["key"])}
        case "choice-made":
            found = {"verb": "set", "only": said["choice"], f"fields.{said['choice']}": said["value"]}
        case "character-described":
            found = {"verb": "set", "only": said["field"], f"fields.{said['field']}": said["text"]}
        case "procedure-done" if said["procedure"] in rules.pack.procedures:
            found = {"verb": said["procedure"], "picks": said.get("pick")}
        case "note-made":
            found = {"verb": "note", "text": entry.note}
        case "session-begun":
            found = {"verb": "session", **{name: said.get(name) for name in ("title", "date", "game_date")}}
    found |= {"amends": entry.number, "who": slug(entry.character or ""), "secret": entry.secret and "yes"}
    found |= {} if entry.kind == "note-made" else {"note": entry.note}
    present = [("present", slug(roster[who])) for who in said.get("present", ()) if who in roster]
    return [(name, str(value)) for name, value in found.items() if value] + present
