"""The two clocks: following a character along either, and saying where they differ."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from ledger.domain.character import Character
from ledger.domain.entry import END, Entry, Order
from ledger.history.moment import Moment
from ledger.history.points import Point
from ledger.history.replay import Replay, replay
from ledger.views.changes import difference
from ledger.views.context import ViewContext
from ledger.views.statement import Line, stretches


class Reached(NamedTuple):
    character: Character  # changed in place on the way to the next point
    lines: list[Line]  # since the last point, or since the beginning if `afresh`
    afresh: bool


def along(context: ViewContext, who: int, points: list[Point], corrected: bool) -> Iterator[Reached]:
    """The character at each of these points, which run forwards. A replay begins again only when it must."""
    written = context.archive.entries_of(who)
    revisions = sorted(entry.number for entry in (*written, *context.revisions) if entry.revises)

    def past(point: Point) -> int | None:
        """Points share a past in story time, and in record time until something revises it."""
        return None if corrected or point.number is None else bisect_right(revisions, point.number)

    story = context.presenter.calendar.story(written, who) if any(point.day for point in points) else []

    def end(point: Point, in_story: bool) -> Order:
        if point.day:
            reached = bisect_right(story, point.day, key=lambda dated: dated[1])
            return (*story[reached - 1][0].order, END) if reached else ()
        return point.before or (END,) if in_story else ((point.number or END) + 1,)

    for shared, group in groupby(points, past):
        some = list(group)
        whole = context.at(Point() if shared is None else some[-1])
        steps = Replay(who, *whole.history(who))
        for place, lines in enumerate(stretches(steps, (end(point, shared is None) for point in some))):
            yield Reached(steps.character, lines, afresh=not place)


def other_clock(context: ViewContext, party: Iterable[int], moment: Moment) -> str | None:
    """A sentence, if the other clock gives other numbers at this point."""
    if moment.point.number is None:
        return None
    seen, story = context.at(moment.point), context.at(moment.point, corrected=True)
    for who in party:
        (saw, then), (stands, today) = seen.history(who), story.history(who)
        if _numbers(saw) == _numbers(stands) and then.eras == today.eras:
            continue
        if found := difference(replay(who, saw, then), replay(who, stands, today)):
            change, name, where = next(iter(found.changes), None), found.character, moment.point.label
            if change is None or change.key in ("character", "name"):
                what = f"{name}'s sheet"
                return f"The table saw {what} otherwise at {where}." if moment.story else _since(what, where)
            what, was, now = f"{name}'s {change.label}", change.shown_before or "—", change.shown_after or "—"
            if moment.story:
                return f"At {where} the table saw {what} as {was}, not {now}."
            return _since(what, where, f" from {was} to {now}")
    return None


def _since(what: str, where: str, how: str = "") -> str:
    return f"Corrections or late entries have since changed {what} at {where}{how}."


def _numbers(entries: list[Entry]) -> list[int]:
    return [entry.number for entry in entries]
