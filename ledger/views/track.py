"""The stops that the timeline is dragged through: the days of an imported history, then the sessions."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

from ledger.domain.campaign import Campaign
from ledger.domain.entry import Entry
from ledger.domain.events import RowImported
from ledger.history.points import Point
from ledger.history.replay import standing
from ledger.views.context import ViewContext


@dataclass
class Track:
    """Stop 0 is before it all."""

    days: list[str]
    sessions: int

    @property
    def s0(self) -> int:
        """The stop at which the sessions take over."""
        return len(self.days) + 1 if self.days else 0

    @property
    def last(self) -> int:
        return self.s0 + self.sessions if self.sessions else len(self.days)

    def point(self, stop: int) -> str:
        return f"s{stop - self.s0}" if stop >= self.s0 else self.days[stop - 1] if stop else "1"

    def label(self, stop: int) -> str:
        return "Start" if self.days and not stop else self.point(stop)

    def stop_at(self, point: Point, context: ViewContext) -> int:
        if point.day:
            begun = (one.event.session for one in context.campaign.sessions if one.event.date <= point.day)
            return self.s0 + last if (last := max(begun, default=0)) else bisect_right(self.days, point.day)
        if point.number == 1:
            return 0
        if point.label.startswith("#") and point.number:
            return self.stop_of(
                context.campaign.session_at(point.number), context.archive.entry(point.number).day
            )
        return min(self.s0 + context.campaign.session_at(point.number or context.archive.head), self.last)

    def stop_of(self, session: int, day: str) -> int:
        """The first stop that shows an entry of that session and day."""
        return min(
            bisect_left(self.days, day) + 1 if self.days and not session else self.s0 + session, self.last
        )


def counted_from(entries: list[Entry]) -> dict[int, str]:
    """The first day whose sheet shows each entry: a day shows all that was written before its last entry."""
    days = accumulate((entry.day for entry in reversed(entries)), min)
    return {entry.number: day for entry, day in zip(reversed(entries), days, strict=True)}


def track_of(campaign: Campaign, histories: Iterable[list[Entry]]) -> Track:
    sessions, days = campaign.sessions, set[str]()
    for written in histories:
        counted = counted_from(written)
        dated = (entry for entry in standing(written) if not sessions or type(entry.event) is RowImported)
        days.update(counted[entry.number] for entry in dated if not entry.session)
    return Track(sorted(day for day in days if not sessions or day < sessions[0].event.date), len(sessions))
