"""What a proposal meant when it was made, kept so that it means the same when the GM comes to it."""

import re
from bisect import bisect_right
from datetime import UTC, datetime
from typing import Any

from msgspec.structs import replace

from ledger.commands import grammar
from ledger.commands.command import Resolved
from ledger.commands.decision import Outcome
from ledger.commands.fields import parameters
from ledger.commands.resolve import as_json, from_json, resolve
from ledger.commands.state import State
from ledger.commands.table import COMMANDS
from ledger.commands.verbs.perform import Perform
from ledger.commands.verbs.raise_ import Raise
from ledger.domain import events as e
from ledger.domain.adoption import renames
from ledger.domain.campaign import Campaign
from ledger.domain.membership import Meant, Proposed
from ledger.history.replay import campaign_from
from ledger.rulebook.rules import Rules

_RULEBOOK_WORDS = {
    "trait", "holding", "goal", "item", "owned", "kept", "goods", "pool", "field", "roll", "procedure", "pick",
}  # fmt: skip


def meant_by(resolved: Resolved, outcome: Outcome, own: frozenset[int], state: State) -> Meant:
    command = resolved.command.model_copy(update={"key": None, "dry_run": False})
    resolved = _pinned(replace(resolved, command=command), outcome)
    return _kept(resolved, [who for who in outcome.after if who in own], state.archive.head, state.campaign)


def _kept(resolved: Resolved, characters: list[int], head: int, campaign: Campaign) -> Meant:
    session = campaign.sessions[-1].begins if campaign.sessions else 0
    return Meant(resolved=as_json(resolved), head=head, session=session, characters=tuple(characters))


def _pinned(resolved: Resolved, outcome: Outcome) -> Resolved:
    """The next rank, and one's newest command, will not be the same ones later."""
    command = resolved.command
    if isinstance(command, Raise) and len(resolved.characters["who"]) == 1:
        ranks = {x.event.trait: x.event.rank for x in outcome.entries if isinstance(x.event, e.TraitRaised)}
        traits = [f"{trait}={rank}" for trait, rank in ranks.items()]
        return replace(resolved, command=command.model_copy(update={"traits": traits or command.traits}))
    if command.verb not in ("undo", "redo") or resolved.entries:
        return resolved
    cascaded = {dependent.entry.number for dependent in outcome.dependents}
    removed = [entry.number for entry in outcome.removed if entry.number not in cascaded]
    restored = [entry.number for entry in outcome.restored]
    undoing = not restored or (command.verb == "undo" and bool(removed))
    named = grammar.validated(COMMANDS["undo" if undoing else "redo"], command.model_dump())
    return replace(resolved, command=named, entries=tuple(removed if undoing else restored))


def meaning_of(asked: Proposed, state: State) -> Meant:
    """Release 0.1.0 kept only the words, so those are read as the campaign stood when they were typed."""
    if asked.meant:
        return asked.meant
    archive = state.archive
    numbers = range(1, archive.head + 1)
    head = max(bisect_right(numbers, _made_at(asked), key=lambda number: archive.entry(number).recorded), 1)
    then = _campaign_at(head, state)
    command = grammar.validated(COMMANDS[asked.verb], asked.command)
    resolved = resolve(command, replace(state, campaign=then, session=len(then.sessions)))
    marks = parameters(type(command))
    party = [who for field, some in resolved.characters.items() if marks[field].mark.acts for who in some]
    party += filter(None, (archive.entry(number).character for number in resolved.entries))
    return _kept(resolved, list(dict.fromkeys(party)), head, then)


def is_doubtful(asked: Proposed, state: State) -> bool:
    """Only its words were kept, and a name changed in that very second: before them, or after?"""
    renamings = (x for x in state.archive.own if isinstance(x.event, e.CharacterRenamed))
    return asked.meant is None and _made_at(asked) in {entry.recorded for entry in renamings}


def _made_at(asked: Proposed) -> str:
    return datetime.fromisoformat(asked.when).astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _campaign_at(head: int, state: State) -> Campaign:
    own = state.archive.own
    return state.campaign if own[-1].number <= head else campaign_from([x for x in own if x.number <= head])


def as_of_today(meant: Meant, state: State) -> Resolved:
    resolved, then = from_json(meant.resolved), _campaign_at(meant.head, state).rules
    if resolved.inner or resolved.session is not None:
        return resolved  # it is judged in the past, by the names of that time
    sessions, rules = state.campaign.sessions, state.rules
    if _counts_by_session(resolved, then):
        resolved = replace(resolved, session=meant.session)
        if (number := resolved.session_in(state.campaign) or 0) < len(sessions):
            rules = state.campaign.rules_at(sessions[number].order)
    return _renamed(resolved, then, renames(then, rules))


def _counts_by_session(resolved: Resolved, rules: Rules) -> bool:
    if not isinstance(command := resolved.command, Perform):
        return False
    procedure = rules.pack.procedures[rules.find(command.procedure, rules.pack.procedures, "procedure")]
    return procedure.attendance or "session" in str(procedure.limit)


def _renamed(resolved: Resolved, then: Rules, names: dict[str, str]) -> Resolved:
    def new(found: re.Match[str]) -> str:
        return names.get(then.spelt(found[0], list(then.names)) or "", found[0])

    def translated(word: str, kind: str) -> str:
        key, equals, value = word.partition("=")
        if kind == "field" and then.spelt(key, then.pack.choices):
            value = re.sub(r".+", new, value)
        return re.sub(r"[^:,]+", new, key) + equals + value

    command, changes = resolved.command, dict[str, Any]()
    for field, parameter in parameters(type(command)).items() if names else ():
        if (kind := parameter.mark.kind) in _RULEBOOK_WORDS and (value := getattr(command, field)):
            changes[field] = [translated(x, kind) for x in value] if parameter.many else translated(value, kind)
    return replace(resolved, command=command.model_copy(update=changes))
