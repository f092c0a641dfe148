"""What rests on a correction: later entries that pass today, and would not afterwards."""

import heapq
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ledger.domain import events as e
from ledger.domain.adoption import lost_under
from ledger.domain.campaign import Campaign, Era
from ledger.domain.character import Character
from ledger.domain.entry import END, Entry, Order
from ledger.domain.judgment import reason
from ledger.domain.refusals import Shortfall
from ledger.errors import Refusal, Unknown
from ledger.hints import hint_of, suggest
from ledger.history.corrections.revision import Revision
from ledger.history.replay import Replay
from ledger.rulebook.amounts import DOWNTIME
from ledger.text import listed


class Dependent(NamedTuple):
    entry: Entry
    rule: str
    reason: str
    keepable: bool = True  # not where its character, or what it names, would be gone


def objections(who: int, entries: list[Entry], campaign: Campaign, since: Order = ()) -> dict[int, Refusal]:
    """Each step that fails in its place, by number. It is applied all the same, if it could be kept."""
    found = {}
    for step in (steps := Replay(who, entries, campaign)):
        if step.order >= since and (refusal := step_objection(steps, step)):
            found[step.order[-1]] = refusal
            if not is_keepable(refusal):
                steps.skip()
    return found


def step_objection(steps: Replay, step: Entry | Era) -> Refusal | None:
    if isinstance(step, Entry):
        return steps.objection(step)
    character = steps.character
    if not (lost := list(lost_under(character, step.rules))):
        return None
    number = step.order[-1]
    message = f"{character.name} would have {listed(lost)} when the rules of #{number} remove it."
    hint = hint_of("A cascade never takes a change of rules.", suggest("undo", number, label="First undo it"))
    return Refusal("in-use", message, hint, [number])


def is_keepable(refusal: Refusal) -> bool:
    return not isinstance(refusal, Unknown) and refusal.rule != "no-character"


def is_worse(refusal: Refusal, today: Refusal | None) -> bool:
    """What fails already may go on failing, but a debt may not grow unasked."""
    if today is None:
        return True
    return isinstance(refusal, Shortfall) and isinstance(today, Shortfall) and refusal.short > today.short


class Dependents:
    """Finds them for one revision. Its cost is linear in the entries of the characters concerned."""

    def __init__(self, revision: Revision) -> None:
        self.revision, self.campaign = revision, revision.campaign()
        self._since: dict[int, Order] = {}
        self._failing: dict[tuple[int, int], dict[int, Refusal]] = {}
        self._replays: dict[int, Replay] = {}
        self._queue: list[tuple[Order, int, Entry | Era, Iterator[Entry | Era]]] = []
        self._found: dict[int, Dependent] = {}
        for entry in revision.changed():
            self._watch(entry)
        rules_changed = [entry.order for entry in revision.changed() if isinstance(entry.event, e.Adoption)]
        for who in self.campaign.roster if rules_changed else ():
            # A living world does not fit in memory at once, so only those in trouble are kept.
            if objections(who, revision.revised(who), self.campaign, min(rules_changed)):
                self._since[who] = min(*rules_changed, self._since.get(who, rules_changed[0]))
            else:
                revision.forget(who)

    def causes(self) -> list[Dependent]:
        """Those that fail even if all the others stand. The rest fall only because these do."""
        found = []
        for who, since in self._since.items():
            entries = self.revision.revised(who)
            failing = objections(who, entries, self.campaign, since)
            numbered = {entry.number: entry for entry in entries} if failing else {}
            for number, refusal in failing.items():
                if self._is_news(who, numbered.get(number), number, refusal):
                    found.append(
                        Dependent(numbered[number], refusal.rule, reason(refusal), is_keepable(refusal))
                    )
        return sorted(found, key=lambda dependent: dependent.entry.order)

    def drop(self) -> list[Dependent]:
        """Judge oldest first, and take each failing entry out of the revision before going on."""
        while self._pass():  # dropping a rank drops its earlier training, so look until nothing more falls
            pass
        return sorted(self._found.values(), key=lambda dependent: dependent.entry.order)

    def _is_news(self, who: int, entry: Entry | None, number: int, refusal: Refusal) -> bool:
        """Whether the failure is this revision's doing. With no entry, it is a change of rules that fails."""
        revision = self.revision
        new, restored = number > revision.archive.head, number in revision.restores
        # A copy goes by its original, and what is put back by how it stood when it was taken out.
        failing = self._failing_before(who, revision.removed(who)[number] if restored and entry else END)
        if not is_worse(refusal, failing.get(entry.replaces or 0 if entry and new else number)):
            return False
        if entry is None:
            raise refusal
        if revision.restores and not (new or restored):  # it may have been kept, and mended by the undo
            return is_worse(refusal, self._failing_before(who, self._undone_at).get(number))
        if new:
            raise Refusal(refusal.rule, f"It does not fit in that place: {reason(refusal)}", refusal.help)
        return True

    @cached_property
    def _undone_at(self) -> int:
        """The first correction that took out what is now put back."""
        revision = self.revision
        return min(revision.removed(entry.character)[n] for n, entry in revision.restores.items())

    def _failing_before(self, who: int, number: int) -> dict[int, Refusal]:
        if (who, number) not in self._failing:
            revision = self.revision
            then = (revision.present(who), revision.today) if number == END else revision.as_it_was(who, number)
            self._failing[who, number] = objections(who, *then)
        return self._failing[who, number]

    def _watch(self, entry: Entry) -> None:
        if who := entry.character:
            self._since[who] = min(self._since.get(who, entry.order), entry.order)

    def _start(self, who: int) -> None:
        self._replays[who] = Replay(who, self.revision.revised(who), self.campaign)
        self._push(who, iter(self._replays[who]))

    def _push(self, who: int, steps: Iterator[Entry | Era]) -> None:
        if step := next(steps, None):
            heapq.heappush(self._queue, (step.order, who, step, steps))

    def _pass(self) -> bool:
        """One pass over everyone concerned, in step with each other. Says whether anything fell."""
        self._replays.clear()
        for who in self._since:
            self._start(who)
        gone: set[int] = set()
        while self._queue:
            order, who, step, steps = heapq.heappop(self._queue)
            character, entry = self._replays[who].character, step if isinstance(step, Entry) else None
            refusal = (
                order[-1] not in gone and order >= self._since[who] and step_objection(self._replays[who], step)
            )
            if refusal and self._is_news(who, entry, order[-1], refusal) and entry:
                gone |= self._drop(character, entry, refusal)
            if order[-1] in gone:
                self._replays[who].skip()
            self._push(who, steps)
        return bool(gone)

    def _drop(self, character: Character, entry: Entry, refusal: Refusal) -> set[int]:
        revision = self.revision
        if revision.how == "redo" and entry.number in revision.restores:
            message = f"#{entry.number} no longer fits in its place. {refusal.message}"
            hint = hint_of(
                "Redo what it rested on as well, or make the entry anew.",
                suggest("--keep", label="Put it back all the same, marked"),
            )
            raise Refusal(refusal.rule, message, hint, [entry.number])
        group = revision.as_one(entry, from_a_week=True)
        course = revision.course_of(entry)
        taught = next((x for x in group if isinstance(entry.event, e.Taught) and x is not entry), None)
        if taught and (course := revision.course_of(taught)):
            group += revision.as_one(taught, from_a_week=True)
        # A rank and its training go by the rank's number.
        named = [other for other in group if course and other.number == course[-1]] or [taught or entry]
        for one in [entry, *named] if taught else named:
            why = reason(refusal) if one.number == entry.number or not taught else refusal.message
            self._found.setdefault(one.number, Dependent(one, refusal.rule, why))
        revision.remove(group)
        numbers = {other.number for other in group}
        _return_days(character, numbers)
        for other in group:
            self._watch(other)
            if other.character and other.character not in self._replays:
                self._start(other.character)
        return numbers


def _return_days(character: Character, numbers: set[int]) -> None:
    """Later entries are judged as if the dropped course had never begun."""
    for goal, course in list(character.courses.items()):
        if numbers.issuperset(course.entries):
            del character.courses[goal]
            character.pools[DOWNTIME] = character.pools.get(DOWNTIME, 0) + course.done
