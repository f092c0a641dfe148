"""What a proposal meant when it was made, kept so that it means the same when the GM comes to it."""

import re
from bisect import bisect_right
from contextlib import nullcontext, suppress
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
from ledger.domain import keys
from ledger.domain.adoption import renames
from ledger.domain.campaign import Campaign, Session
from ledger.domain.membership import Meant, Proposed
from ledger.errors import Misuse, Refusal
from ledger.history.replay import campaign_from
from ledger.rulebook.rules import Rules

_RECORDED = "%Y-%m-%dT%H:%M:%SZ"
_RULEBOOK_WORDS = {
    "trait", "holding", "goal", "item", "owned", "kept", "goods", "pool", "field", "roll", "procedure", "pick",
}  # fmt: skip


def meant_by(resolved: Resolved, outcome: Outcome, own: frozenset[int], state: State) -> Meant:
    command = resolved.command.model_copy(update={"key": None, "dry_run": False})
    resolved = _pinned(replace(resolved, command=command), outcome)
    return _kept(
        resolved, [who for who in outcome.after if who in own], state.archive.head, state.campaign.sessions
    )


def _kept(resolved: Resolved, characters: list[int], head: int, sessions: list[Session]) -> Meant:
    session = sessions[-1].begins if sessions else 0
    return Meant(resolved=as_json(resolved), head=head, session=session, characters=tuple(characters))


def _pinned(resolved: Resolved, outcome: Outcome) -> Resolved:
    """The next rank, and one's newest command, will not be the same ones later."""
    command = resolved.command
    if isinstance(command, Raise) and len(resolved.characters["who"]) == 1:
        rules = outcome.campaign.rules_at(outcome.entries[-1].order)
        words = {keys.trait_and_rank(x, rules)[0]: x.partition("=")[0] for x in command.traits}
        ranks = {x.event.trait: x.event.rank for x in outcome.entries if isinstance(x.event, e.TraitRaised)}
        traits = [f"{words.get(trait, trait)}={rank}" for trait, rank in ranks.items()]
        return replace(resolved, command=command.model_copy(update={"traits": traits}))
    if command.verb not in ("undo", "redo") or resolved.entries:
        return resolved
    cascaded = {dependent.entry.number for dependent in outcome.dependents}
    removed = [entry.number for entry in outcome.removed if entry.number not in cascaded]
    restored = [entry.number for entry in outcome.restored]
    undoing = not restored or (command.verb == "undo" and bool(removed))
    named = grammar.validated(COMMANDS["undo" if undoing else "redo"], command.model_dump())
    return replace(resolved, command=named, entries=tuple(removed if undoing else restored))


def meaning_of(asked: Proposed, state: State) -> Meant:
    return asked.meant or _readings(asked, state)[0]


def is_doubtful(asked: Proposed, state: State) -> bool:
    """Only its words were kept, and a name went from one character to another in that very second."""
    with suppress(Refusal):
        return not asked.meant and len({one.characters for one in _readings(asked, state)}) > 1
    return False


def _readings(asked: Proposed, state: State) -> list[Meant]:
    """Release 0.1.0 kept only the words and the second, so those are read as the campaign stood then."""
    archive, second = state.archive, datetime.fromisoformat(asked.when).astimezone(UTC).strftime(_RECORDED)
    last = max(bisect_right(range(1, archive.head + 1), second, key=lambda n: archive.entry(n).recorded), 1)
    renamings = [x for x in archive.own if x.recorded == second and isinstance(x.event, e.CharacterRenamed)]
    readings: list[Meant] = []
    for head in (entry.number - 1 for entry in renamings):
        with suppress(Refusal):
            readings.append(_read_at(head, asked, state))
    with suppress(Refusal) if readings else nullcontext():
        readings.append(_read_at(last, asked, state))
    return readings


def _read_at(head: int, asked: Proposed, state: State) -> Meant:
    then = _campaign_at(head, state)
    sessions = then.sessions[: asked.session]
    try:
        command = grammar.validated(COMMANDS[asked.verb], asked.command)
    except (KeyError, Misuse):
        message = f"Proposal {asked.id} can no longer be read as a command."
        raise Refusal("unreadable-proposal", message, "Decline it, and have it asked again.") from None
    resolved = resolve(command, replace(state, campaign=then, session=len(sessions)))
    marks = parameters(type(command))
    party = [who for field, some in resolved.characters.items() if marks[field].mark.acts for who in some]
    party += filter(None, (state.archive.entry(number).character for number in resolved.entries))
    return _kept(resolved, list(dict.fromkeys(party)), head, sessions)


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
        kind, value = parameter.mark.kind, getattr(command, field)
        if kind in _RULEBOOK_WORDS and value:
            changes[field] = [translated(x, kind) for x in value] if parameter.many else translated(value, kind)
    return replace(resolved, command=command.model_copy(update=changes))
