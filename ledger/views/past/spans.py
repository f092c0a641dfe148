"""A span of the campaign cut into its sessions, on either clock."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.domain import events as e
from ledger.domain.character import Character
from ledger.domain.entry import END, Entry, Order
from ledger.history.moment import Moment
from ledger.history.points import Point, end_of
from ledger.history.replay import Replay, by_order, standing, written_about
from ledger.views.clocks import along
from ledger.views.context import ViewContext
from ledger.views.statement import Line, stretches


class Stretch(NamedTuple):
    session: int
    before: Character
    after: Character
    lines: list[Line]
    corrections: list[Entry]


class InStory:
    """Each session with all that has its place there today."""

    def __init__(self, context: ViewContext, start: Point | None, end: Point) -> None:
        self.context, self.roster = context, list(context.campaign.roster)
        self.start, self.end = start and context.at(start, corrected=True), context.at(end, corrected=True)

    def own(self) -> Iterator[tuple[int, Entry]]:
        for entry in standing(written_about(self.context.archive, None)):
            if self.end.includes(entry) and not (self.start and self.start.includes(entry)):
                yield self.context.campaign.session_at(entry.order), entry

    def stretches(self, who: int) -> Iterator[Stretch]:
        entries, campaign = self.end.history(who)
        begin = _first_after(self.start, who, entries) if self.start else ()
        orders = (order for order in map(by_order, (*entries, *campaign.eras[1:])) if order >= begin)
        sessions = sorted(set(map(self.context.campaign.session_at, orders)))
        ends = [*(one.order for one in self.context.campaign.sessions), (END,)]
        replay = Replay(who, entries, campaign)
        found = stretches(replay, [begin, *(ends[n] for n in sessions)], since=begin)
        next(found)
        before = replay.character.copy()
        for session, lines in zip(sessions, found, strict=True):
            yield Stretch(session, before, before := replay.character.copy(), lines, [])


def _first_after(moment: Moment, who: int, entries: list[Entry]) -> Order:
    """A day can reach a change of rules that comes after the character's last entry by then."""
    following = next((entry.order for entry in entries if not moment.includes(entry)), (END,))
    return min(following, max(moment.end(who), moment.end(None)))


class AsSeen:
    """Each session with what was written during it, as it stood when it closed."""

    def __init__(self, context: ViewContext, start: Point | None, end: Point) -> None:
        self.context, self.roster, archive = context, list(context.archive.roster), context.archive
        self.since, last = self._number(start) if start else 0, self._number(end)
        self.closings: dict[int, int] = {}
        for session in range(len(context.campaign.sessions) + 1):
            closed = end_of(session, archive, context.campaign).number
            if closed and self.since < min(closed, last) and last not in self.closings.values():
                self.closings[session] = min(closed, last)

    def _number(self, point: Point) -> int:
        """The table never saw a day, or a session entered after the fact, so it saw what came before."""
        sessions = self.context.campaign.sessions
        beyond = (
            one
            for one in sessions
            if (one.day > point.day if point.day else one.order >= (point.before or (END,)))
        )
        return point.number or next(
            (one.begins - 1 for one in beyond if not one.late), self.context.archive.head
        )

    def _spans(self) -> Iterator[tuple[int, int, int]]:
        return zip(self.closings, (self.since, *self.closings.values()), self.closings.values(), strict=False)

    def own(self) -> Iterator[tuple[int, Entry]]:
        written = written_about(self.context.archive, None)
        for session, since, last in self._spans():
            yield from ((session, entry) for entry in written if since < entry.number <= last)

    def stretches(self, who: int) -> Iterator[Stretch]:
        points = [Point(number=number) for number in (max(self.since, 1), *self.closings.values())]
        found = along(self.context, who, points, corrected=False)
        before = next(found).character.copy()
        corrections = [x for x in self.context.archive.entries_of(who) if type(x.event) is e.Corrected]
        for (session, since, last), reached in zip(self._spans(), found, strict=True):
            lines = [line for line in reached.lines if line.step.order[-1] > since]
            theirs = [entry for entry in corrections if since < entry.number <= last]
            if lines or theirs or reached.afresh:
                yield Stretch(session, before, before := reached.character.copy(), lines, theirs)
