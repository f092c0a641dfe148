"""The stops that the timeline is dragged through: the days of an imported history, then the sessions."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import partial
from itertools import accumulate

from ledger.domain.events import RowImported
from ledger.history.points import Point, end_of
from ledger.views.context import ViewContext

START = "#1"


@dataclass(frozen=True)
class Track:
    """Stop 0 is before it all."""

    days: tuple[str, ...]
    sessions: int

    @property
    def s0(self) -> int:
        """The stop at which the sessions take over."""
        return len(self.days) + 1 if self.days else 0

    @property
    def last(self) -> int:
        return self.s0 + self.sessions if self.sessions else len(self.days)

    def point(self, stop: int) -> str:
        return f"s{stop - self.s0}" if stop >= self.s0 else self.days[stop - 1] if stop else START

    def label(self, stop: int) -> str:
        return "Start" if self.days and not stop else self.point(stop)


def track_of(context: ViewContext, party: list[int], corrected: bool) -> Track:
    """The table saw its sessions, and not the days that an import put before them."""
    sessions = context.campaign.sessions
    dated = party if corrected or not sessions else []
    days = {day for who in dated for day in context.remembered(who, "days", partial(_days, context, who))}
    return Track(tuple(sorted(days)), len(sessions))


def _days(context: ViewContext, who: int) -> set[str]:
    sessions, story = (
        context.campaign.sessions,
        context.presenter.calendar.story(context.archive.entries_of(who), who),
    )
    if not sessions:
        return {day for _, day in story}
    return {day for entry, day in story if type(entry.event) is RowImported and day < sessions[0].day}


def points_of(context: ViewContext, track: Track, corrected: bool) -> list[Point]:
    days = [context.point(START), *(Point(day, day=day) for day in track.days)] if track.days else []
    ends = context.remembered(None, "ends", partial(_ends, context))
    if not corrected:  # the table saw nothing happen in a session that was entered late
        ends = list(accumulate(ends, lambda earlier, end: end if end.number else earlier))
    return [*days, *ends, Point()][: track.last + 1]


def _ends(context: ViewContext) -> list[Point]:
    """Of every session but the newest, whose end is now."""
    return [end_of(n, context.archive, context.campaign) for n in range(len(context.campaign.sessions))]


def stop_at(context: ViewContext, track: Track, point: Point, corrected: bool) -> int:
    """The stop that the point lies in, or at."""
    campaign = context.campaign
    if point.day:
        begun = bisect_right(campaign.sessions, point.day, key=lambda session: session.day)
        return track.s0 + begun if begun else bisect_right(track.days, point.day)
    if point.number == 1:
        return 0
    if point.label.startswith("s"):
        return min(track.s0 + int(point.label[1:]), track.last)
    if not point.number:
        return track.last
    entry = context.archive.entry(point.number)
    session = campaign.session_at(point.before if corrected and point.before else (point.number,))
    if track.days and not session:
        return min(bisect_left(track.days, context.presenter.calendar.day(entry)) + 1, track.last)
    return min(track.s0 + session, track.last)
