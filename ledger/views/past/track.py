"""The stops that the timeline is dragged through: the days of an imported history, then the sessions."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import partial

from ledger.domain.events import RowImported
from ledger.history.points import Point, end_of
from ledger.views.context import ViewContext

START = "#1"
MOST_PLOTTED = 100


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

    @property
    def plotted(self) -> list[int]:
        """Years of sessions are thinned to a stop for every few pixels."""
        return [*range(0, self.last, self.last // MOST_PLOTTED + 1), self.last]

    def point(self, stop: int) -> str:
        if stop >= self.s0:
            return f"s{stop - self.s0}"
        return self.days[stop - 1] if stop else START

    def label(self, stop: int) -> str:
        return "Start" if self.days and not stop else self.point(stop)


def track_of(context: ViewContext, party: list[int], corrected: bool) -> Track:
    """The table saw its sessions, and not the days that an import put before them."""
    sessions = context.campaign.sessions
    dated = party if corrected or not sessions else []
    days = {day for who in dated for day in context.remembered(who, "days", partial(_days, context, who))}
    return Track(tuple(sorted(days)), len(sessions))


def _days(context: ViewContext, who: int) -> set[str]:
    sessions, written = context.campaign.sessions, context.archive.entries_of(who)
    if sessions and not any(type(entry.event) is RowImported for entry in written):
        return set()
    story = context.presenter.calendar.story(written, who)
    return {day for x, day in story if not sessions or (type(x.event) is RowImported and day < sessions[0].day)}


def plotted_points(context: ViewContext, track: Track, corrected: bool) -> list[Point]:
    return context.remembered(None, (track, corrected), partial(_plotted_points, context, track, corrected))


def _plotted_points(context: ViewContext, track: Track, corrected: bool) -> list[Point]:
    points: list[Point] = []
    for stop in track.plotted[:-1]:
        if stop < track.s0:
            label = track.point(stop)
            points.append(Point(label, day=label) if stop else context.point(label))
        else:
            end = end_of(stop - track.s0, context.archive, context.campaign)
            # The table saw nothing happen in a session that was entered late.
            points.append(end if corrected or end.number else points[-1])
    return [*points, Point()]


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
