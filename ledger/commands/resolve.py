"""From a command's words to ids, once, going by what each field is."""

from functools import cache
from typing import Any

from msgspec import convert, to_builtins
from msgspec.structs import replace

from ledger.commands import grammar
from ledger.commands.command import Command, Correction, Resolved
from ledger.commands.fields import Is, parameters
from ledger.commands.state import State
from ledger.commands.table import COMMANDS
from ledger.domain import names
from ledger.domain.entry import Entry
from ledger.domain.judge.context import waivable
from ledger.errors import Refusal, Unknown, unknown
from ledger.hints import hint_of, suggest
from ledger.history.points import parse_point, session_number
from ledger.history.replay import replay, standing
from ledger.rulebook.rules import Rules
from ledger.text import slug

_INHERITED = {"note", "secret", "dry_run", "for_session", "waive", "dice", "reroll"}


def resolve(command: Command, state: State, today: State | None = None) -> Resolved:
    """For a command inside an amend, `state` is that of the place that it will take."""
    found, campaign = Resolved(command, {}), state.campaign
    for field, parameter in parameters(type(command)).items():
        if (value := getattr(command, field)) is None or value == []:
            continue
        match parameter.mark.kind:
            case "session" | "rule" if isinstance(command, Correction):
                pass  # they are for the command inside it
            case "session":
                found = replace(found, session=session_number(value, campaign))
            case "rule":
                found = replace(found, waive=_waivers(command, state.rules))
            case "who" | "party":
                session = state.session if found.session is None else found.session
                found.characters[field] = _characters(value, parameter.mark, state, session)
            case "attendance" if value:
                found.characters[field] = _characters(value, parameter.mark, today or state, 0)
            case "entries":
                from ledger.history.corrections.targets import entries_named

                named = entries_named(value if parameter.many else [value], state.archive)
                found = replace(found, entries=tuple(entry.number for entry in named))
            case "point":
                found = replace(found, point=parse_point(value, state.archive, campaign))
            case "command":
                then = _just_before(min(named, key=lambda entry: entry.order), state)
                inner = grammar.parse(value, then.rules.pack.procedures, command.model_dump(include=_INHERITED))
                found = replace(found, inner=resolve(inner, then, state))
    return found


def _characters(words: str, mark: Is, state: State, session: int) -> tuple[int, ...]:
    try:
        if mark.kind == "who":
            return (names.one(words, state.campaign, state.character, retired=mark.retired),)
        return tuple(names.several(words, state.campaign, state.character, session, retired=mark.retired))
    except Unknown as nobody:
        nobody.help = hint_of(nobody.help, mark.advice)
        raise


def _just_before(entry: Entry, state: State) -> State:
    archive, campaign = state.archive, state.campaign
    character = cache(lambda who: replay(who, standing(archive.entries_of(who)), campaign, entry.order))
    return replace(state, character=character, place=entry.order, session=entry.session)


def _waivers(command: Command, rules: Rules) -> tuple[str, ...]:
    asked, known = [slug(part) for word in command.waive for part in word.split(",")], waivable(rules)
    if not command.note.strip():
        message = "A waiver is an exception, so it is recorded with its reason."
        raise Refusal("needs-note", message, suggest("--note", "WHY"))
    for rule in asked:
        if rule == "cannot-afford":
            hint = "Award the points first, or use grant, which has no price."
            raise Refusal("not-waivable", "A waiver sets a rule aside, but the price is still paid.", hint)
        if rule not in known:
            raise unknown("waivable rule", rule, known, "A refusal names its rule in [brackets].")
    return tuple(asked)


def as_json(resolved: Resolved) -> dict[str, Any]:
    """For keeping a command until later, when its words might mean something else."""

    def written(command: Command) -> dict[str, Any]:
        return {"verb": command.verb, "fields": command.model_dump(mode="json", exclude_defaults=True)}

    return dict(to_builtins(resolved, enc_hook=written))


def from_json(kept: dict[str, Any]) -> Resolved:
    return convert(
        kept, Resolved, dec_hook=lambda _, one: grammar.validated(COMMANDS[one["verb"]], one["fields"])
    )
