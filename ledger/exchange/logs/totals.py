"""A log's own arithmetic: its total rows and its balances, to set beside what its rows come to."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ledger.exchange.logs.amounts import Found
from ledger.exchange.logs.signs import MARKED_SPENT
from ledger.exchange.logs.trend import Trend
from ledger.rulebook.amounts import Amount, size, tidy

_MOST_TOTALS = 1000

Account = tuple[str, str]  # a name as the log has it, and a pool


class _Total(NamedTuple):
    line: int
    name: str | None
    stated: Found
    so_far: Amount
    agreed: bool  # with the rows above it


class Totals:
    def __init__(self) -> None:
        # By column and pool, then by name and group of signs.
        self._sums: dict[tuple[int, str], dict[tuple[str, int], Amount]] = defaultdict(lambda: defaultdict(int))
        self._gross: dict[tuple[int, str, str, bool], Amount] = defaultdict(int)  # by name too, and if positive
        self.stated: list[_Total] = []
        self._ends: dict[str, tuple[Amount, Amount]] = {}  # by pool, whoever's rows they are in
        self.overtaken: set[Account] = set()  # those with an amount below their last balance
        self.running: dict[Account, tuple[Amount, Amount]] = {}  # the top and the bottom of a balance column
        self._trends: dict[str, Trend] = defaultdict(Trend)  # by pool

    def add(self, name: str, found: Found) -> None:
        self._sums[found.column.index, found.pool][name, found.group] += found.amount
        earned = found.amount > 0 and found.group != MARKED_SPENT
        self._gross[found.column.index, found.pool, name, earned] += size(found.amount)
        self._trends[found.pool].add(name, found.amount)

    def may_be_running(self) -> list[str]:
        """The pools whose amounts may be totals so far. A log that also states its totals has amounts."""
        if self.stated or self.running:
            return []
        return [pool for pool, trend in self._trends.items() if trend.goes_one_way]

    def _sum(self, name: str | None, index: int, pool: str) -> Amount:
        sums = self._sums.get((index, pool), {}).items()
        return sum(
            -size(n) if group == MARKED_SPENT else n for (whose, group), n in sums if name in (None, whose)
        )

    def _left(self, name: str | None, pool: str) -> Amount:
        spent = {index for (index, _), sums in self._sums.items() if any(group == index for _, group in sums)}
        sums = {index: self._sum(name, index, pool) for index, one in self._sums if one == pool}
        return sum(-size(n) if index in spent else n for index, n in sums.items())

    def agrees(self, name: str | None, found: Found) -> bool:
        """With the column so far, its rows since the last total, one character's rows, or what is left."""
        index, pool = found.column.index, found.pool
        earlier = (
            one.so_far for one in reversed(self.stated) if (one.name, one.stated.column) == (name, found.column)
        )
        so_far, parts = self._sum(name, index, pool), self._sums.get((index, pool), {}).values()
        return found.amount in (so_far, so_far - next(earlier, 0), self._left(name, pool), *parts)

    def _is_one_side(self, name: str | None, found: Found) -> bool:
        """All that was earned, or all that was spent, in a column that has both."""
        sides = dict[bool, Amount]()
        for (index, pool, whose, earned), amount in self._gross.items():
            if (index, pool) == (found.column.index, found.pool) and name in (None, whose):
                sides[earned] = sides.get(earned, 0) + amount
        return len(sides) > 1 and size(found.amount) in sides.values()

    def state(self, line: int, name: str | None, found: Found) -> None:
        if len(self.stated) < _MOST_TOTALS:
            so_far = self._sum(name, found.column.index, found.pool)
            agreed = self.agrees(name, found) or self._is_one_side(name, found)
            self.stated.append(_Total(line, name, found, so_far, agreed))

    def balance(self, account: Account, stated: Amount) -> None:
        self.running[account] = self.running.get(account, (stated,))[0], stated
        self.overtaken.discard(account)
        self._ends[account[1]] = self._ends.get(account[1], (stated,))[0], stated

    def is_the_partys(self, pool: str, nets: dict[Account, Amount], newest_first: bool) -> bool:
        """A balance column may run on through everyone's rows."""
        each = [amount for (_, one), amount in nets.items() if one == pool]
        return len(each) > 1 and sum(each) == self._ends[pool][not newest_first]

    def differences(self) -> Iterator[tuple[int, str]]:
        for line, name, found, _, agreed in self.stated:
            # It may stand above its rows.
            if not (agreed or self.agrees(name, found) or self._is_one_side(name, found)):
                whole = tidy(self._sum(name, found.column.index, found.pool))
                yield (
                    line,
                    f"The total under {found.column.shown} is {found.amount}, but the rows come to {whole}.",
                )

    def nets(self, factors: dict[int, int]) -> dict[Account, Amount]:
        found: dict[Account, Amount] = defaultdict(int)
        for (_, pool), sums in self._sums.items():
            for (name, group), amount in sums.items():
                found[name, pool] += amount * factors[group]
        return found

    def is_a_columns_sum(self, account: Account, stated: Amount) -> bool:
        """As a running total of all that was ever earned is."""
        name, pool = account
        return any(
            stated in (self._sum(name, index, pool), self._gross.get((index, pool, name, True)))
            for index, one in list(self._sums)
            if one == pool
        )

    def closing(self) -> dict[Account, Amount]:
        """The totals that stand under the whole of one character's one column for a pool."""
        found = {}
        for _, name, (column, pool, amount, _), so_far, agreed in self.stated:
            names = {whose for whose, _ in self._sums.get((column.index, pool), ())}
            if not (whose := name or (names.pop() if len(names) == 1 else None)):
                continue
            others = any(
                one == pool and index != column.index and any(key[0] == whose for key in sums)
                for (index, one), sums in self._sums.items()
            )
            last = so_far == self._sum(whose, column.index, pool)
            if last and not others and column.role != "spent" and (amount == so_far or not agreed):
                found[whose, pool] = amount
        return found
