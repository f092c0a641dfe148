"""From a command's words to ids, once, going by what each field is."""

from typing import Any

from msgspec import convert, to_builtins
from msgspec.structs import replace

from ledger.commands import grammar
from ledger.commands.command import Command, Correction, Resolved
from ledger.commands.fields import Is, parameters
from ledger.commands.left_out import left_out
from ledger.commands.state import State
from ledger.commands.table import COMMANDS
from ledger.domain import names
from ledger.domain.entry import Entry
from ledger.domain.judge.context import waivable
from ledger.errors import Refusal, Unknown, unknown
from ledger.hints import hint_of, suggest
from ledger.history.points import parse_point, session_number
from ledger.history.replay import by_order
from ledger.rulebook.rules import Rules
from ledger.text import slug

_INHERITED = {"note", "secret", "dry_run", "for_session", "waive", "dice", "reroll"}


def resolve(command: Command, state: State, target: Entry | None = None) -> Resolved:
    """A command inside an amend means what it would have meant in its `target`'s place."""
    found, campaign = Resolved(command, {}), state.campaign
    then = _in_the_past(target, None, state) if target else state
    for field, parameter in parameters(type(command)).items():
        if (value := getattr(command, field)) is None or value == []:
            continue
        match parameter.mark.kind:
            case "session":
                number = session_number(value, campaign)
                found = replace(found, session=number and campaign.sessions[number - 1].begins)
                if command.goes_late and (target or number < state.session):
                    then = _in_the_past(target, number, state)
            case "rule" if not isinstance(command, Correction):  # an amend's are for the command inside it
                found = replace(found, waive=_waivers(command, then.rules))
            case "who" | "party":
                party = found.characters[field] = _characters(value, parameter.mark, then, then.session)
                if remark := left_out(value, party, then):
                    found = replace(found, remarks=(*found.remarks, remark))
            case "attendance" if value:
                found.characters[field] = _characters(value, parameter.mark, state, 0)
            case "entries":
                from ledger.history.corrections.targets import entries_named

                entries, sessions = entries_named(value if parameter.many else [value], state.archive, campaign)
                named = min(entries + sessions, key=by_order)
                found = replace(found, entries=_numbers(entries), sessions=_numbers(sessions))
            case "point":
                found = replace(found, point=parse_point(value, state.archive, campaign))
            case "command":
                procedures = {key for era in campaign.eras for key in era.rules.pack.procedures}
                inner = grammar.parse(value, procedures, command.model_dump(include=_INHERITED))
                found = replace(found, inner=resolve(inner, state, named))
    return found


def _numbers(entries: list[Entry]) -> tuple[int, ...]:
    return tuple(entry.number for entry in entries)


def _in_the_past(target: Entry | None, session: int | None, state: State) -> State:
    from ledger.commands.past import at_end_of, for_amend
    from ledger.history.corrections.revision import Revision

    unchanged = Revision(state.archive, state.campaign, "amend")
    if target:
        return for_amend(target, session, unchanged, state)
    return at_end_of(session or 0, unchanged, state)


def _characters(words: str, mark: Is, state: State, session: int) -> tuple[int, ...]:
    try:
        if mark.kind == "who":
            return (names.one(words, state.campaign, state.character, retired=mark.retired),)
        return tuple(names.several(words, state.campaign, state.character, session, retired=mark.retired))
    except Unknown as nobody:
        nobody.help = hint_of(nobody.help, mark.advice)
        raise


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
