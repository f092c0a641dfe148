"""What rests on a correction: later entries that pass today, and would not afterwards."""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

from ledger.domain import events as e
from ledger.domain.adoption import lost_under
from ledger.domain.campaign import Campaign, Era
from ledger.domain.character import Character
from ledger.domain.entry import Entry, Order
from ledger.domain.judgment import objection, reason
from ledger.errors import Refusal
from ledger.hints import hint_of, suggest
from ledger.history.corrections.revision import Revision
from ledger.history.replay import Replay
from ledger.rulebook.amounts import DOWNTIME
from ledger.text import listed


class Dependent(NamedTuple):
    entry: Entry
    rule: str
    reason: str


def drop_dependents(revision: Revision, campaign: Campaign) -> list[Dependent]:
    """Judge oldest first, and take each failing entry out of the revision before going on."""
    found: dict[int, Dependent] = {}
    rejudging = _Rejudging(revision, campaign, found)
    rules_changed = [entry.order for entry in revision.changed() if isinstance(entry.event, e.Adoption)]
    for who in campaign.roster if rules_changed else ():
        # A living world does not fit in memory at once, so only those in trouble are kept.
        if rejudging.troubled(who, min(rules_changed)):
            rejudging.since[who] = min(rules_changed)
        else:
            revision.forget(who)
    while rejudging.run():  # dropping a rank drops its earlier training, so look again until nothing more falls
        pass
    return sorted(found.values(), key=lambda dependent: dependent.entry.order)


class _Rejudging:
    def __init__(self, revision: Revision, campaign: Campaign, found: dict[int, Dependent]) -> None:
        self.revision, self.campaign, self.found = revision, campaign, found
        self.since: dict[int, Order] = {}
        self._failing_today: dict[int, set[int]] = {}
        self._queue: list[tuple[Order, int, Entry | Era, Iterator[Entry | Era]]] = []
        self._replays: dict[int, Replay] = {}

    def _objections(self, who: int, entries: list[Entry], campaign: Campaign, since: Order) -> Iterator[int]:
        for step in (steps := Replay(who, entries, campaign)):
            character = steps.character
            if step.order >= since and (
                any(lost_under(character, step.rules)) if isinstance(step, Era) else objection(character, step)
            ):
                yield step.order[-1]

    def troubled(self, who: int, since: Order) -> bool:
        return any(self._objections(who, self.revision.revised(who), self.campaign, since))

    def _fails_today(self, who: int, number: int) -> bool:
        if who not in self._failing_today:
            revision = self.revision
            self._failing_today[who] = set(self._objections(who, revision.present(who), revision.today, ()))
        return number in self._failing_today[who]

    def _watch(self, entry: Entry) -> None:
        if who := entry.character:
            self.since[who] = min(self.since.get(who, entry.order), entry.order)

    def _start(self, who: int) -> None:
        self._replays[who] = Replay(who, self.revision.revised(who), self.campaign)
        self._push(who, iter(self._replays[who]))

    def _push(self, who: int, steps: Iterator[Entry | Era]) -> None:
        if step := next(steps, None):
            heapq.heappush(self._queue, (step.order, who, step, steps))

    def run(self) -> bool:
        """One pass over everyone concerned, in step with each other. Says whether anything fell."""
        for entry in self.revision.changed():
            self._watch(entry)
        self._replays.clear()
        for who in self.since:
            self._start(who)
        gone: set[int] = set()
        while self._queue:
            order, who, step, steps = heapq.heappop(self._queue)
            character = self._replays[who].character
            if isinstance(step, Era):
                self._check_adoption(character, step)
            elif (
                step.number not in gone and order >= self.since[who] and (refusal := objection(character, step))
            ):
                gone |= self._drop(character, step, refusal)
            if order[-1] in gone:
                self._replays[who].skip()
            self._push(who, steps)
        return bool(gone)

    def _check_adoption(self, character: Character, era: Era) -> None:
        number = era.order[-1]
        if (lost := list(lost_under(character, era.rules))) and not self._fails_today(character.id, number):
            message = f"{character.name} would have {listed(lost)} when the rules of #{number} remove it."
            raise Refusal(
                "in-use",
                message,
                hint_of(
                    "A cascade never takes a change of rules.", suggest("undo", number, label="First undo it")
                ),
                [number],
            )

    def _drop(self, character: Character, entry: Entry, refusal: Refusal) -> set[int]:
        revision = self.revision
        if entry.number > revision.archive.head or (
            revision.how == "redo" and entry.number in revision.restores
        ):
            message = f"#{entry.number} no longer fits in its place. {refusal.message}"
            raise Refusal(
                refusal.rule, message, "Redo what it rested on as well, or make the entry anew.", [entry.number]
            )
        if self._fails_today(character.id, entry.number):
            return set()
        group = revision.as_one(entry, from_a_week=True)
        course = revision.course_of(entry)
        taught = next(
            (other for other in group if isinstance(entry.event, e.Taught) and other is not entry), None
        )
        if taught and (course := revision.course_of(taught)):
            group += revision.as_one(taught, from_a_week=True)
        # A rank and its training go by the rank's number.
        named = [other for other in group if course and other.number == course[-1]] or [taught or entry]
        for one in [entry, *named] if taught else named:
            self.found.setdefault(
                one.number,
                Dependent(
                    one, refusal.rule, reason(refusal) if one is entry or not taught else refusal.message
                ),
            )
        revision.remove(group)
        self._return_days(character, {other.number for other in group})
        for other in group:
            self._watch(other)
            if other.character and other.character not in self._replays:
                self._start(other.character)
        return {other.number for other in group}

    @staticmethod
    def _return_days(character: Character, numbers: set[int]) -> None:
        """Later entries are judged as if the dropped course had never begun."""
        for goal, course in list(character.courses.items()):
            if numbers.issuperset(course.entries):
                del character.courses[goal]
                character.pools[DOWNTIME] = character.pools.get(DOWNTIME, 0) + course.done
