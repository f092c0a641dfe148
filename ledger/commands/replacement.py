"""What an amend puts in an entry's place: another command's entries, or the same with one thing changed."""

from typing import Any

from msgspec.structs import replace

from ledger.commands.command import Resolved
from ledger.commands.past import at_end_of, for_amend, in_place_of
from ledger.commands.state import State
from ledger.domain import events as e
from ledger.domain.adoption import renames, translated
from ledger.domain.entry import Entry
from ledger.errors import Refusal
from ledger.hints import suggest
from ledger.history.corrections import targets
from ledger.history.corrections.revision import Revision
from ledger.history.replay import by_order


def decide_again(inner: Resolved, named: list[Entry], revision: Revision, state: State) -> dict[int, str]:
    """Decide another choice against the sheets as they stood in that place. Gives its dice's ranges."""
    target, command = targets.make_room(revision, named), inner.command
    sessions = any(isinstance(entry.event, e.SessionBegun) for entry in revision.removes.values())
    if sessions or not command.amends:
        alone = "A session is amended alone, by another session command."
        message = alone if sessions else f"{command.verb} cannot take an entry's place."
        raise Refusal(
            "not-amendable", message, suggest("undo", target.number, label="Undo it"), [target.number]
        )
    then = for_amend(target, inner.session_in(state.campaign), revision, state)
    outcome = command.decide(inner, then)
    revision.added = outcome.entries
    for entry in (
        revision.added if isinstance(target.event, e.RowImported) and then.place == target.order else ()
    ):
        if isinstance(event := entry.event, e.Awarded | e.DowntimeGiven | e.Spent):  # a row keeps its own day
            amount = event.amounts[event.pool]
            fields = {"pool": event.pool, "amount": amount, "amounts": {event.pool: amount}, "source": None}
            entry.event = target.event.model_copy(update=fields)
    return outcome.ranges


def copy_entries(
    resolved: Resolved, named: list[Entry], revision: Revision, state: State
) -> list[tuple[Entry, Entry]]:
    """Each entry with its copy, in the same place or at the end of the session that the command is for."""
    session, campaign = resolved.session_in(state.campaign), state.campaign
    for entry in named:
        targets.check_amendable(revision, entry)
        if session is not None and isinstance(entry.event, e.SessionBegun):
            raise Refusal("not-amendable", "A session is moved by its date.", "Remove it, and enter it again.")
        revision.remove(revision.with_partners([entry]) if session is None else revision.as_one(entry))
    revision.replaces = set(revision.removes)
    originals = sorted(revision.removes.values(), key=by_order)
    numbers = {entry.number: state.archive.head + n for n, entry in enumerate(originals, 1)}
    ends: dict[str | None, State] = {}
    for entry in originals:
        wanted = campaign.counts_toward(entry) if session is None else session
        if wanted == campaign.session_at(entry.order):
            then = in_place_of(entry, revision, state)
        elif (day := _own_day(entry, wanted, state)) in ends:
            then = ends[day]
        else:
            then = ends[day] = at_end_of(wanted, revision, state, day)
        revision.added.append(_copy(entry, numbers, resolved, then))
    return list(zip(originals, revision.added, strict=True))


def _own_day(entry: Entry, session: int, state: State) -> str | None:
    """An imported row keeps its day, where that lies in the session or before the next."""
    days = ["", *(one.day for one in state.campaign.sessions), "9"]
    return (
        entry.day
        if isinstance(entry.event, e.RowImported) and days[session] <= entry.day < days[session + 1]
        else None
    )


def _copy(entry: Entry, numbers: dict[int, int], resolved: Resolved, then: State) -> Entry:
    decision = replace(resolved, characters={"who": (entry.character,)} if entry.character else {}).begin(then)
    decision.party()  # refuses whoever did not exist yet
    decision.next_number = numbers[entry.number]
    event: Any = translated(entry.event, renames(then.campaign.rules_at(entry.order), then.rules))
    return decision.append(entry.character, event, entry.waived or (), entry.partner and numbers[entry.partner])
