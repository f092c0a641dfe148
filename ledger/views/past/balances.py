"""The balance beside each line of a log. In whichever order the lines go, it is the sum of those above it."""

from array import array
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate, groupby
from typing import Literal

from msgspec import msgpack

from ledger.domain import events as e
from ledger.domain.adoption import renames
from ledger.domain.entry import Entry
from ledger.history.points import Point
from ledger.history.replay import Replay, removed_by, standing, written_about
from ledger.rulebook.amounts import Amount
from ledger.views.context import ViewContext
from ledger.views.statement import Line, Movement, Movements, balances_of, earned_and_spent, lines_of

# What stands, in its place; the same, as it was written; and all that was written, as the table saw it.
Listing = Literal["story", "number", "all"]
_Numbered = Iterator[tuple[int, Movements]]


class _Packed:
    """One character's movements by entry, as bytes: a whole campaign's must fit in memory."""

    _decoder = msgpack.Decoder(Movements)

    def __init__(self, found: _Numbered) -> None:
        encoded = sorted((number, msgpack.encode(movements)) for number, movements in found if movements)
        self._numbers = array("q", (number for number, _ in encoded))
        self._starts = array("q", accumulate((len(one) for _, one in encoded), initial=0))
        self._bytes = b"".join(one for _, one in encoded)

    def of(self, number: int) -> Movements:
        place = bisect_left(self._numbers, number)
        if place == len(self._numbers) or self._numbers[place] != number:
            return ()
        return self._decoder.decode(self._bytes[self._starts[place] : self._starts[place + 1]])


class Balances:
    """Worked out a character at a time, when one of their lines is first shown."""

    def __init__(self, context: ViewContext, listing: Listing) -> None:
        self.context, self.listing = context, listing
        self.wanted = range(context.archive.head + 1)  # narrow it, and fewer lines are worked out
        self._undone: dict[int | None, dict[int, tuple[int, str]]] = {}
        self._movements: dict[int, _Packed] = {}

    def undone(self, entry: Entry) -> tuple[int, str] | None:
        """The correction that took it back, and its sort."""
        if (who := entry.character) not in self._undone:
            written = written_about(self.context.archive, who)
            hows = {x.number: x.event.how for x in written if type(x.event) is e.Corrected}
            self._undone[who] = {number: (by, hows[by]) for number, by in removed_by(written).items()}
        return self._undone[who].get(entry.number)

    def of(self, entry: Entry) -> Movements:
        if not (who := entry.character):
            return ()
        if who not in self._movements:
            how = {"story": self._in_story, "number": self._by_number, "all": self._as_seen}[self.listing]
            self._movements[who] = _Packed(how(who))
        return self._movements[who].of(entry.number)

    def _story(self, who: int, numbers: range) -> Iterator[Line]:
        entries = standing(self.context.archive.entries_of(who))
        return lines_of(Replay(who, entries, self.context.campaign), numbers)

    def _in_story(self, who: int) -> _Numbered:
        return ((line.step.order[-1], line.movements) for line in self._story(who, self.wanted))

    def _by_number(self, who: int) -> _Numbered:
        today, sums = self.context.campaign.rules, dict[str, Amount]()
        for line in sorted(self._story(who, range(self.wanted.stop)), key=lambda line: line.step.order[-1]):
            names, summed = renames(line.rules, today), []
            for one in line.movements:
                key = names.get(one.pool, one.pool)
                sums[key] = sums.get(key, 0) + one.change
                summed.append(one._replace(balance=sums[key]) if one.maximum is None else one)
            yield line.step.order[-1], tuple(summed)

    def _as_seen(self, who: int) -> _Numbered:
        written = self.context.archive.entries_of(who)
        numbered = {entry.number: entry for entry in written}
        for revises, group in groupby(written, _revision_of):
            run = list(group)
            first, last = run[0].number, run[-1].number
            if last < self.wanted.start or first >= self.wanted.stop:
                continue
            if revises:
                yield from self._revised(who, run, numbered)
            else:
                replay = Replay(who, *self.context.at(Point(number=last)).history(who))
                lines = lines_of(replay, range(max(first, self.wanted.start), last + 1))
                yield from ((line.step.order[-1], line.movements) for line in lines)

    def _revised(self, who: int, run: list[Entry], numbered: dict[int, Entry]) -> _Numbered:
        """Each moves a pool by what it adds or takes back. The last also has what followed from them."""
        moments = (self.context.at(Point(number=n)) for n in (max(run[0].number - 1, 1), run[-1].number))
        before, after = (moment.character(who) for moment in moments)
        names, truly = renames(before.rules, after.rules), balances_of(after)
        balances = {names.get(pool, pool): balance for pool, balance in balances_of(before).items()}
        flows: dict[str, tuple[Amount, Amount]] = {}
        for entry in run:
            for sign, other in _counted(entry, numbered):
                names = renames(self.context.campaign.rules_at(other.order), after.rules)
                for was, amount in getattr(other.event, "amounts", {}).items():
                    (earned, spent), pool = earned_and_spent(other.event, amount), names.get(was, was)
                    so_far = flows.get(pool, (0, 0))
                    flows[pool] = so_far[0] + sign * earned, so_far[1] + sign * spent
                    balances[pool] = balances.get(pool, 0) + sign * amount
            if type(entry.event) is e.Corrected and entry is not run[-1]:
                continue  # nobody saw the sheet between an amend's two halves
            for pool in balances | truly if entry is run[-1] else ():
                if rest := truly.get(pool, 0) - balances.get(pool, 0):
                    so_far, balances[pool] = flows.get(pool, (0, 0)), truly.get(pool, 0)
                    flows[pool] = so_far[0] + rest, so_far[1]
            moved = (
                Movement(pool, *flow, balances[pool], after.maxima.get(pool)) for pool, flow in flows.items()
            )
            yield entry.number, tuple(moved)
            flows = {}


def _revision_of(entry: Entry) -> str:
    """The past is replayed once for each command that revises it, and once for all of an import's rows."""
    if not entry.revises:
        return ""
    return "rows" if type(entry.event) is e.RowImported else entry.command


def _counted(entry: Entry, numbered: dict[int, Entry]) -> list[tuple[int, Entry]]:
    if type(event := entry.event) is not e.Corrected:
        return [(1, entry)]
    return [(-1, numbered[n]) for n in event.removes] + [(1, numbered[n]) for n in event.restores]
