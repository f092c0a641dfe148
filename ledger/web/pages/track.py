"""The stops that the timeline is dragged through: sessions, or days in a campaign that has had none."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

from ledger.domain.entry import Entry
from ledger.history.points import Point
from ledger.history.timeline import standing
from ledger.service.book import Book


@dataclass
class Track:
    """Stop 0 is before the first session or day."""

    last: int
    days: list[str]

    def point(self, stop: int) -> str:
        return f"s{stop}" if not self.days else self.days[stop - 1] if stop else "1"

    def label(self, stop: int) -> str:
        return "Start" if self.days and not stop else self.point(stop)

    def stop_at(self, point: Point, book: Book) -> int:
        if not self.days and point.day:
            begun = (one.event for one in book.campaign.sessions)
            return max((event.session for event in begun if event.date <= point.day), default=0)
        if not self.days:
            return book.campaign.session_at(point.number or book.journal.head)
        if point.number:
            return 0 if point.number == 1 else self.stop_on(book.journal.entry(point.number).day)
        return self.stop_on(point.day) if point.day else self.last

    def stop_on(self, day: str) -> int:
        return bisect_right(self.days, day)


def counted_from(entries: list[Entry]) -> dict[int, str]:
    """The first day whose sheet shows each entry: a day shows all that was written before its last entry."""
    days = accumulate((entry.day for entry in reversed(entries)), min)
    return {entry.number: day for entry, day in zip(reversed(entries), days, strict=True)}


def track_of(book: Book, party: Iterable[int]) -> Track:
    if book.campaign.sessions:
        return Track(len(book.campaign.sessions), [])
    days: set[str] = set()
    for who in party:
        written = book.journal.entries_of(who)
        counted = counted_from(written)
        days.update(counted[entry.number] for entry in standing(written))
    return Track(len(days), sorted(days))
