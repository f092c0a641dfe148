"""The campaign at a point, on one of the two clocks."""

from functools import cached_property

from ledger.domain.campaign import Campaign
from ledger.domain.character import Character
from ledger.domain.entry import AFTER_THE_START, END, Entry, Order
from ledger.history.calendar import Calendar
from ledger.history.points import Point
from ledger.history.replay import Archive, campaign_from, replay, standing, written_about


class Moment:
    """Record time is as the table saw it, and never changes. Story time shows all that is known today."""

    def __init__(self, archive: Archive, today: Campaign, point: Point, corrected: bool = False) -> None:
        self.archive, self.today, self.point = archive, today, point
        self.corrected = corrected
        self.story = corrected or point.number is None
        self.calendar = Calendar(archive, today)
        self._ends: dict[int | None, Order] = {}
        self._campaigns: dict[Order, Campaign] = {}

    def end(self, who: int | None, written: list[Entry] | None = None) -> Order:
        """In story time, it holds those of a character's standing entries whose order is below this."""
        if not self.point.day:
            return self.point.before or (END,)
        if who not in self._ends:
            story = self.calendar.story(written or written_about(self.archive, who), who)
            reached = [entry for entry, day in story if day <= self.point.day]
            self._ends[who] = max((*reached[-1].order, END) if reached else (), AFTER_THE_START)
        return self._ends[who]

    def includes(self, entry: Entry) -> bool:
        """Whether the point has reached the entry, be it standing or not."""
        return entry.order < self.end(entry.character) if self.story else entry.number <= self._through

    @property
    def _through(self) -> int:
        return self.point.number or self.archive.head

    @cached_property
    def campaign(self) -> Campaign:
        if self.story:
            return self._campaign_before(self.end(None))
        own = [entry for entry in self.archive.own if entry.number <= self._through]
        return self.today if len(own) == len(self.archive.own) else campaign_from(own)

    def _campaign_before(self, end: Order) -> Campaign:
        if end[0] > self.archive.head:
            return self.today
        if end not in self._campaigns:
            self._campaigns[end] = campaign_from(self.archive.own, end)
        return self._campaigns[end]

    def history(self, who: int) -> tuple[list[Entry], Campaign]:
        """A character's standing entries, and the campaign whose rules they are replayed under."""
        written = self.archive.entries_of(who)
        if not self.story:
            return standing([entry for entry in written if entry.number <= self._through]), self.campaign
        end = self.end(who, written)
        entries = [entry for entry in standing(written) if entry.order < end]
        if end <= self.end(None):
            return entries, self.campaign
        # An imported row can bring their day past a change of rules that the campaign's day has not reached.
        return entries, self._campaign_before((*max(x.order for x in self._own_steps if x.order < end), END))

    @cached_property
    def _own_steps(self) -> list[Entry]:
        return standing(written_about(self.archive, None))

    def character(self, who: int) -> Character:
        return replay(who, *self.history(who))
