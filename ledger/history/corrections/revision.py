"""A history as it would be after a correction that has not been written yet."""

from collections.abc import Iterable
from typing import Literal

from ledger.domain import events as e
from ledger.domain.campaign import Campaign
from ledger.domain.character import Character
from ledger.domain.entry import Entry, Order
from ledger.history.replay import (
    Archive,
    Replay,
    campaign_from,
    removed_by,
    replay,
    standing,
    written_about,
)

How = Literal["undo", "redo", "amend", "rewind"]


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
        self.replaces: list[int] = []
        self.added: list[Entry] = []
        self._written: dict[int | None, dict[int, Entry]] = {}
        self._removed: dict[int | None, dict[int, int]] = {}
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

    def with_partners(self, entries: Iterable[Entry]) -> list[Entry]:
        found = list(entries)
        added = {entry.number: entry for entry in self.added}
        return found + [added.get(x.partner) or self.archive.entry(x.partner) for x in found if x.partner]

    def as_one(self, entry: Entry, from_a_week: bool = False) -> list[Entry]:
        """A rank with its training, and a lesson or a transfer with its other half."""
        course = self.course_of(entry)
        whole = course and (from_a_week or course[-1] == entry.number)
        return self.with_partners([self.written(entry.character)[n] for n in course] if whole else [entry])

    # As they would be

    def remove(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            if not self.restores.pop(entry.number, None) and self.stands(entry):
                self.removes[entry.number] = entry

    def restore(self, entries: Iterable[Entry]) -> None:
        self.restores |= {x.number: x for x in entries if x.number in self.removed(x.character)}

    def changed(self) -> list[Entry]:
        return [*self.removes.values(), *self.restores.values(), *self.added]

    def revised(self, who: int | None) -> list[Entry]:
        gone = (self.removed(who).keys() - self.restores.keys()) | self.removes.keys()
        return standing([*self.written(who).values(), *(x for x in self.added if x.character == who)], gone)

    def campaign(self) -> Campaign:
        if not any(entry.is_campaigns for entry in self.changed()):
            return self.today
        own = self.archive.own + [entry for entry in self.added if entry.is_campaigns]
        return campaign_from(
            standing(own, (removed_by(own).keys() - self.restores.keys()) | self.removes.keys())
        )

    def character(self, who: int, campaign: Campaign, before: Order | None = None) -> Character:
        return replay(who, self.revised(who), campaign, before)

    def events(self) -> dict[int | None, e.Corrected]:
        """One for each character that it touches."""
        touched: dict[int | None, tuple[list[Entry], list[Entry]]] = {}
        for side, entries in enumerate((self.removes, self.restores)):
            for number in sorted(entries):
                touched.setdefault(entries[number].character, ([], []))[side].append(entries[number])
        return {
            who: e.Corrected(
                how=self.how,
                removes=tuple(entry.number for entry in removes),
                restores=tuple(entry.number for entry in restores),
                replaces=tuple(entry.number for entry in removes if entry.number in self.replaces),
                roster=who is not None and any(entry.is_campaigns for entry in removes + restores),
            )
            for who, (removes, restores) in touched.items()
        }
