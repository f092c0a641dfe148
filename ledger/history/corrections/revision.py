"""A history as it would be after a correction that has not been written yet."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from ledger.domain import events as e
from ledger.domain.campaign import Campaign
from ledger.domain.character import Character
from ledger.domain.entry import FORMAT, Entry, Order
from ledger.history.replay import (
    Archive,
    Replay,
    campaign_from,
    command_around,
    removed_by,
    replay,
    standing,
    written_about,
)

How = Literal["undo", "redo", "amend", "rewind", "late"]


def courses_in(who: int, entries: list[Entry], campaign: Campaign) -> dict[int, tuple[int, ...]]:
    """Each rank or holding that was trained for, and each of its weeks, with the whole group: itself last."""
    groups: dict[int, tuple[int, ...]] = {}
    if not any(type(entry.event) is e.Trained for entry in entries):
        return groups
    for step in (steps := Replay(who, entries, campaign)):
        event = getattr(step, "event", None)
        if isinstance(step, Entry) and isinstance(event, e.TraitRaised | e.HoldingGained):
            goal = (
                (event.trait, None, event.rank)
                if isinstance(event, e.TraitRaised)
                else (event.holding, event.choice, None)
            )
            if (course := steps.character.courses.get(goal)) and not isinstance(event, e.HoldingGranted):
                group = (*course.entries, step.number)
                groups |= dict.fromkeys(group, group)
    return groups


class Revision:
    def __init__(self, archive: Archive, campaign: Campaign, how: How) -> None:
        self.archive, self.today, self.how = archive, campaign, how
        self.removes: dict[int, Entry] = {}
        self.restores: dict[int, Entry] = {}
        self.replaces: set[int] = set()
        self.keeps: dict[int, Entry] = {}
        self.moved: list[Entry] = []  # they stand as they are, in another session
        self.added: list[Entry] = []
        self._written: dict[int | None, dict[int, Entry]] = {}
        self._removed: dict[int | None, dict[int, int]] = {}
        self._commands: dict[str, list[Entry]] = {}
        self._former_courses: dict[int, dict[int, tuple[int, ...]]] = {}  # by correction
        self._last_words: dict[int | None, dict[int, int]] = {}
        self._courses: dict[int, dict[int, tuple[int, ...]]] = {}

    # As things are

    def written(self, who: int | None) -> dict[int, Entry]:
        if who not in self._written:
            self._written[who] = {entry.number: entry for entry in written_about(self.archive, who)}
        return self._written[who]

    def forget(self, who: int) -> None:
        for cache in (self._written, self._removed, self._courses):
            cache.pop(who, None)

    def removed(self, who: int | None) -> dict[int, int]:
        if who not in self._removed:
            self._removed[who] = removed_by(self.written(who).values())
        return self._removed[who]

    def last_words(self, who: int | None) -> dict[int, int]:
        """Each entry that a correction has mentioned, with the newest to do so."""
        if who not in self._last_words:
            events = (
                (x.number, x.event) for x in self.written(who).values() if isinstance(x.event, e.Corrected)
            )
            self._last_words[who] = {n: by for by, event in events for n in (*event.removes, *event.restores)}
        return self._last_words[who]

    def stands(self, entry: Entry) -> bool:
        return not isinstance(entry.event, e.Corrected) and entry.number not in self.removed(entry.character)

    def present(self, who: int | None) -> list[Entry]:
        return standing(list(self.written(who).values()), self.removed(who))

    def course_of(self, entry: Entry) -> tuple[int, ...]:
        who = entry.character
        if who is None or not isinstance(entry.event, e.TraitRaised | e.HoldingTaken | e.Trained):
            return ()
        if who not in self._courses:
            self._courses[who] = courses_in(who, self.present(who), self.today)
        return self._courses[who].get(entry.number, ())

    def command_of(self, entry: Entry) -> list[Entry]:
        if entry.command not in self._commands:
            self._commands[entry.command] = command_around(self.archive, entry)
        return self._commands[entry.command]

    def as_it_was(self, who: int, correction: int) -> tuple[list[Entry], Campaign]:
        """Their standing entries just before a correction, and the campaign then."""
        then = [x for x in self.written(who).values() if x.number < correction]
        return standing(then), campaign_from([x for x in self.archive.own if x.number < correction])

    def course_when_undone(self, entry: Entry) -> tuple[int, ...]:
        """An undone rank or holding, with the training that it had then."""
        who = entry.character
        if who is None or not isinstance(entry.event, e.TraitRaised | e.HoldingTaken):
            return (entry.number,)
        if (undone_at := self.removed(who)[entry.number]) not in self._former_courses:
            self._former_courses[undone_at] = courses_in(who, *self.as_it_was(who, undone_at))
        return self._former_courses[undone_at].get(entry.number, (entry.number,))

    def with_partners(self, entries: Iterable[Entry]) -> list[Entry]:
        found = list(entries)
        added = {entry.number: entry for entry in self.added} if any(x.partner for x in found) else {}
        return found + [added.get(x.partner) or self.archive.entry(x.partner) for x in found if x.partner]

    def _with_beginning(self, entry: Entry) -> list[Entry]:
        """An imported character is nothing without their opening balance."""
        if isinstance(entry.event, e.BalanceOpened) and not entry.replaces and entry.character:
            return [self.written(entry.character)[entry.character], entry]
        if isinstance(entry.event, e.CharacterCreated) and entry.event.imported:
            return [entry, *(x for x in self.present(entry.character) if isinstance(x.event, e.BalanceOpened))]
        return [entry]

    def as_one(self, entry: Entry, from_a_week: bool = False) -> list[Entry]:
        """A rank with its training, and a lesson or a transfer with its other half."""
        course = self.course_of(entry)
        whole = course and (from_a_week or course[-1] == entry.number)
        return self.with_partners(
            [self.written(entry.character)[n] for n in course] if whole else self._with_beginning(entry)
        )

    # As they would be

    def remove(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            if not self.restores.pop(entry.number, None) and self.stands(entry):
                self.removes[entry.number] = entry

    def restore(self, entries: Iterable[Entry]) -> None:
        self.restores |= {x.number: x for x in entries if x.number in self.removed(x.character)}

    def changed(self) -> list[Entry]:
        return [*self.removes.values(), *self.restores.values(), *self.added, *self.moved]

    def revised(self, who: int | None) -> list[Entry]:
        gone = (self.removed(who).keys() - self.restores.keys()) | self.removes.keys()
        return standing([*self.written(who).values(), *(x for x in self.added if x.character == who)], gone)

    def campaign(self) -> Campaign:
        if not (self.keeps or any(entry.is_campaigns for entry in self.changed())):
            return self.today
        own = self.archive.own
        corrections = [
            replace(own[0], format=FORMAT, character=who, event=x) for who, x in self.events().items()
        ]
        return campaign_from([*own, *(x for x in (*corrections, *self.added) if x.is_campaigns)])

    def character(self, who: int, campaign: Campaign, before: Order | None = None) -> Character:
        return replay(who, self.revised(who), campaign, before)

    def events(self) -> dict[int | None, e.Corrected]:
        """One for each character that it touches."""
        touched: dict[int | None, tuple[list[Entry], list[Entry], list[Entry]]] = {}
        for side, entries in enumerate((self.removes, self.restores, self.keeps)):
            for number in sorted(entries):
                touched.setdefault(entries[number].character, ([], [], []))[side].append(entries[number])
        return {
            who: e.Corrected(
                how=self.how,
                removes=tuple(entry.number for entry in removes),
                restores=tuple(entry.number for entry in restores),
                replaces=tuple(entry.number for entry in removes if entry.number in self.replaces),
                keeps=tuple(entry.number for entry in keeps) or None,
                roster=who is not None and any(entry.is_campaigns for entry in removes + restores),
            )
            for who, (removes, restores, keeps) in touched.items()
        }
