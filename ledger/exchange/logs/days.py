"""The day of each row, and which way a log runs. Rows are never sorted by their dates."""

from array import array
from collections import Counter
from collections.abc import Iterable
from datetime import date
from itertools import pairwise
from typing import NamedTuple

_SLIP = 180  # days between neighbours, past which a date may have the wrong year
_NEAR = 60  # days of the year within which such a date is taken to have it
_YEAR = 365


def _round_the_year(step: int) -> int:
    """The step, if the years were left aside."""
    return (step + _YEAR // 2) % _YEAR - _YEAR // 2


class Way(NamedTuple):
    newest_first: bool
    sure: bool


def way_of(moments: Iterable[tuple[str, int, int]]) -> Way:
    """From each row's owner, day and place within the day. A long step counts least, as it may be a slip."""
    newest: dict[str | None, tuple[int, int]] = {}
    short, long, slipped = (
        Counter[bool](),
        Counter[bool](),
        Counter[bool](),
    )  # by whether within one owner's rows
    went_back = False
    for name, day, time in moments:
        for whose in (None, name):
            before, newest[whose] = newest.get(whose, (day, time)), (day, time)
            lean = ((day, time) > before) - ((day, time) < before)
            went_back |= lean < 0 and whose is not None
            if abs(day - before[0]) <= _SLIP:
                short[whose is not None] += lean
                continue
            long[whose is not None] += lean
            if abs(step := _round_the_year(day - before[0])) <= _NEAR:
                slipped[whose is not None] += (step > 0) - (step < 0)
    for own in (True, False):
        if short[own] or abs(long[own]) > 1:
            return Way((short[own] or long[own]) < 0, sure=True)
        if slipped[own] or long[own]:
            newest_first = (slipped[own] or long[own]) < 0
            return Way(newest_first, sure=not (went_back or newest_first))
    return Way(False, sure=not went_back)


def with_years(days: list[date], year: int) -> list[date]:
    """Days of the year, from the top of a log whose oldest row is of that `year`."""
    steps = [_round_the_year((after - before).days) for before, after in pairwise(days)]
    backwards = sum((step > 0) - (step < 0) for step in steps) < 0
    found: list[date] = []
    for day in reversed(days) if backwards else days:
        if found and (in_year(day, year) - found[-1]).days < -_NEAR:
            year += 1
        found.append(in_year(day, year))
    return found[::-1] if backwards else found


def in_year(day: date, year: int) -> date:
    return date(year, day.month, 28 if (day.month, day.day) == (2, 29) and year % 4 else day.day)


def nearest(day: date, neighbour: date) -> date:
    return min(
        (in_year(day, neighbour.year + more) for more in (0, 1, -1)), key=lambda one: abs(one - neighbour)
    )


def mended(days: "array[int]", today: int) -> "array[int]":
    """One character's days, oldest first, with a missing one as minus the day above it.

    One date far ahead would drag every later row after it, so it gives way, as a missing one does.
    """
    known = array("i", (at for at, day in enumerate(days) if day > 0))
    before = 0
    for place, at in enumerate(known):
        if place + 1 < len(known) and before <= days[known[place + 1]] < days[at] - _SLIP:
            after = [days[later] for later in known[place + 1 : place + 3]]
            if max(after) < days[at] and (before or len(after) > 1 or days[at] > today):
                days[at] = before or after[0]
        before = days[at]
    following = 0
    for at in reversed(range(len(days))):
        if days[at] <= 0:
            days[at] = min(-days[at] or following, following or -days[at])
        following = days[at]
    return days
