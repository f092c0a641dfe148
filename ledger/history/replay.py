"""Which entries stand, in what order, and the sheets that they make."""

from bisect import bisect_left, insort
from collections.abc import Collection, Iterable, Iterator
from heapq import merge
from math import inf
from operator import attrgetter
from typing import Any, Protocol

from msgspec.structs import replace

from ledger.domain.adoption import adopt
from ledger.domain.campaign import Campaign, Era
from ledger.domain.character import Character
from ledger.domain.entry import Entry, Order
from ledger.domain.events import Corrected, SessionBegun
from ledger.domain.evolve import apply
from ledger.domain.judgment import objection
from ledger.errors import Refusal

by_order, _place = attrgetter("order"), attrgetter("place")


class Archive(Protocol):
    """A campaign's entries as they were written, undone ones and all."""

    head: int
    own: list[Entry]
    roster: dict[int, list[Entry]]

    def entries_of(self, character: int) -> list[Entry]: ...
    def revisions(self) -> list[Entry]: ...
    def entry(self, number: int) -> Entry: ...
    def scan(self, first: int = 1, last: int | None = None, backwards: bool = False) -> Iterator[Entry]: ...


def written_about(archive: Archive, who: int | None) -> list[Entry]:
    return (
        [entry for entry in archive.own if entry.character is None] if who is None else archive.entries_of(who)
    )


def removed_by(entries: Iterable[Entry]) -> dict[int, int]:
    """Each undone entry's number, with that of the correction that removed it. The newest mention wins."""
    removed: dict[int, int] = {}
    for entry in entries:
        if type(event := entry.event) is Corrected:
            removed.update(dict.fromkeys(event.removes, entry.number))
            for number in event.restores:
                removed.pop(number, None)
    return removed


def standing(entries: list[Entry], removed: Collection[int] | None = None) -> list[Entry]:
    """The ordinary entries that stand, each in its place."""
    if removed is None:
        removed = removed_by(entries)
    kept = [entry for entry in entries if type(entry.event) is not Corrected and entry.number not in removed]
    return sorted(kept, key=by_order) if any(map(_place, kept)) else kept


def campaign_from(own: list[Entry], before: Order | None = None) -> Campaign:
    """From the campaign's own entries as they were written: all of its story, or what lies `before` a place."""
    campaign, revisions = Campaign(), [entry for entry in own if entry.revises]
    for entry in standing(own, removed_by(revisions)) if revisions else own:
        if before and entry.order >= before:
            break
        campaign.evolve(entry)
    for entry in revisions:
        if type(entry.event) is Corrected and entry.event.keeps and entry.character:
            campaign.kept[entry.character] = campaign.kept.get(entry.character, frozenset()) | {
                *entry.event.keeps
            }
    if any(entry.format > 1 and entry.character is None for entry in revisions):
        old = standing([entry for entry in own if entry.format == 1])
        campaign.old_numbering = [entry.origin for entry in old if type(entry.event) is SessionBegun]
    return campaign


def _renumbered(entries: Iterable[Entry], campaign: Campaign) -> Iterator[Entry]:
    for entry in entries:
        session = campaign.counts_toward(entry)
        yield entry if session == entry.session else replace(entry, session=session)


def with_eras(entries: list[Entry], eras: list[Era]) -> list[Entry | Era]:
    """A character's standing entries, with each change of rules in its place among them."""
    steps: list[Entry | Era] = [*entries]
    for era in eras[1:]:
        insort(steps, era, key=by_order)
    return steps


def advance(character: Character, step: Entry | Era) -> None:
    if type(step) is Entry:
        apply(character, step.event, step.number, step.session)
    elif type(step) is Era:
        adopt(character, step.rules)


class Replay:
    """The one replay iterator: a character's standing entries and changes of rules, in story order.

    Inside the loop, `character` is as the step finds them. The step is applied when the loop goes on,
    or sooner by `advance`. An entry's `session` is the one that it counts toward today.
    The character is changed in place, so copy one that is to be kept.
    """

    def __init__(self, who: int, entries: list[Entry], campaign: Campaign) -> None:
        self.character, self.campaign = Character(who, campaign.eras[0].rules), campaign
        if campaign.old_numbering is not None:
            entries = list(_renumbered(entries, campaign))
        self._steps = with_eras(entries, campaign.eras)
        self._pending: Entry | Era | None = None

    def __iter__(self) -> Iterator[Entry | Era]:
        for step in self._steps:
            self._pending = step
            yield step
            self.advance()

    def advance(self) -> Character:
        """The character as the present step leaves them."""
        if self._pending:
            advance(self.character, self._pending)
            self._pending = None
        return self.character

    def through(self, before: Order | None = None) -> Character:
        """In place of the loop: the character after every step, or after those `before` a place."""
        for step in self._steps[: bisect_left(self._steps, before, key=by_order)] if before else self._steps:
            advance(self.character, step)
        return self.character

    def objection(self, entry: Entry) -> Refusal | None:
        """Why the present step would be refused, or would come out otherwise, if it were made now."""
        return objection(self.character, entry, absent=self.campaign.missed(self.character.id, entry.session))

    def skip(self) -> None:
        self._pending = None


def replay(who: int, entries: list[Entry], campaign: Campaign, before: Order | None = None) -> Character:
    return Replay(who, entries, campaign).through(before)


def replay_together(
    party: Iterable[int], written: Iterable[Entry], revisions: list[Entry], campaign: Campaign
) -> dict[int, Character]:
    """One pass over all that was `written`. Knowing its `revisions` beforehand, it holds no entry for later."""
    eras = campaign.eras
    characters: dict[Any, Character] = {who: Character(who, eras[0].rules) for who in party}
    if campaign.old_numbering is not None:
        written, revisions = _renumbered(written, campaign), list(_renumbered(revisions, campaign))
    removed = removed_by(revisions)
    skipped = {*removed, *(entry.number for entry in revisions)}
    waiting = with_eras(standing(revisions, removed), eras)[::-1]

    def take_those_before(number: float) -> float:
        while waiting and waiting[-1].order[0] < number:
            step = waiting.pop()
            for who in characters if isinstance(step, Era) else characters.keys() & {step.character}:
                advance(characters[who], step)
        return waiting[-1].order[0] if waiting else inf

    due = 0.0
    for entry in written:
        if (number := entry.number) > due:
            due = take_those_before(number)
        if number not in skipped and (character := characters.get(entry.character)):
            apply(character, entry.event, number, entry.session)
    take_those_before(inf)
    return characters


def command_around(archive: Archive, entry: Entry) -> list[Entry]:
    """All the entries of that entry's command."""
    found = [entry]
    for others in (archive.scan(1, entry.number - 1, backwards=True), archive.scan(entry.number + 1)):
        for other in others:
            if other.command != entry.command:
                break
            found.append(other)
    return sorted(found, key=attrgetter("number"))


def between(
    archive: Archive, start: Order, end: Order | None = None, backwards: bool = False
) -> Iterator[Entry]:
    """Everyone's standing entries from `start` up to `end`, in story order, read as they are wanted."""
    revisions = archive.revisions()
    removed = removed_by(revisions)
    placed = standing(revisions, removed)
    ordinary = (
        entry
        for entry in archive.scan(max(start[0], 1), end[0] if end else None, backwards)
        if not entry.revises and entry.number not in removed
    )
    found = merge(ordinary, reversed(placed) if backwards else placed, key=by_order, reverse=backwards)
    return (entry for entry in found if start <= entry.order and (end is None or entry.order < end))
