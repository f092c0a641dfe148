"""Where in the story an entry goes that is written late: for an earlier session, or from an outside log."""

from bisect import bisect_right
from itertools import takewhile
from typing import NamedTuple

from ledger.domain import events as e
from ledger.domain.adoption import renames
from ledger.domain.campaign import Campaign, Era
from ledger.domain.entry import END, Order, just_before
from ledger.history.calendar import Calendar, end_of_creation
from ledger.history.replay import Archive, between
from ledger.rulebook.rules import Rules

NOW: Order = (END,)
_IMPORTED = (e.RowImported, e.ImportBegun)


class Placing(NamedTuple):
    place: Order | None  # None at the end of the story, where an ordinary entry goes
    session: int
    rules: Rules

    @classmethod
    def before(cls, order: Order, campaign: Campaign) -> "Placing":
        if order == NOW:
            return cls(None, len(campaign.sessions), campaign.rules)
        place = just_before(order)
        last = (*place, END)
        return cls(place, campaign.session_at(last), campaign.rules_at(last))


def end_of_session(number: int, archive: Archive, campaign: Campaign, day: str | None = None) -> Order:
    """What a late entry of that `day` goes just before: the next session, or imported rows of later days."""
    sessions = campaign.sessions
    end, day = sessions[number].order, day or (sessions[number - 1].day if number else None)
    if not day or not any(type(entry.event) is e.ImportBegun for entry in archive.own):
        return end
    rows = takewhile(lambda entry: type(entry.event) in _IMPORTED, between(archive, (1,), end, backwards=True))
    return min((row.origin for row in rows if row.day > day and type(row.event) is e.RowImported), default=end)


class _Story(NamedTuple):
    made: Order  # where the character's creation ends
    orders: list[Order]  # of each entry after that
    days: list[str]


class RowPlacer:
    """Places one import's rows. Each goes where its day puts it, and never before its character's last row."""

    def __init__(self, archive: Archive, campaign: Campaign) -> None:
        """Both are as they were before the import."""
        self._archive, self._campaign, self._head = archive, campaign.copy(), archive.head
        self._calendar = Calendar(archive, self._campaign)
        sessions = campaign.sessions
        self._sessions = _Story((), [one.order for one in sessions], [one.day for one in sessions])
        self._stories: dict[int, _Story] = {}
        self._last: dict[int, Order] = {}  # what each character's last row went just before
        self._pool_births: dict[str, Order] = {}

    def character(self, who: int, day: str) -> Placing:
        """For someone whom the import creates, as entry `who`."""
        self._stories[who], self._last[who] = _Story((), [], []), _first_after(self._sessions, day, ())
        return Placing.before(self._last[who], self._campaign)

    def row(self, who: int, day: str, pool: str) -> tuple[Placing, str]:
        """Also gives the name that today's `pool` had in that place."""
        story = self._stories.get(who) or self._read(who)
        floor = max(story.made, self._pool_birth(pool))
        following = min(_first_after(story, day, floor), _first_after(self._sessions, day, floor))
        self._last[who] = max(following, self._last.get(who, ()))
        placing, today = Placing.before(self._last[who], self._campaign), self._campaign.rules
        return placing, pool if placing.rules is today else renames(today, placing.rules).get(pool, pool)

    def _read(self, who: int) -> _Story:
        written = [entry for entry in self._archive.entries_of(who) if entry.number <= self._head]
        story = self._calendar.story(written, who)
        made = end_of_creation([entry for entry, _ in story])
        later = story[made + 1 :]
        found = _Story(story[made][0].order, [entry.origin for entry, _ in later], [day for _, day in later])
        return self._stories.setdefault(who, found)

    def _pool_birth(self, pool: str) -> Order:
        if pool not in self._pool_births:
            today, eras = self._campaign.rules, self._campaign.eras

            def has_it(era: Era) -> bool:
                then = era.rules.pack.pools.get(renames(today, era.rules).get(pool, pool))
                return then is not None and then.max is None and not then.closed

            self._pool_births[pool] = [eras[-1], *takewhile(has_it, reversed(eras))][-1].order
        return self._pool_births[pool]


def _first_after(story: _Story, day: str, floor: Order) -> Order:
    at = max(bisect_right(story.days, day), bisect_right(story.orders, floor))
    return story.orders[at] if at < len(story.orders) else NOW
