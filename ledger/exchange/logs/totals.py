"""A log's own arithmetic: its total rows and its running balances, checked against what its rows come to."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ledger.exchange.logs.layout import Counted
from ledger.rulebook.amounts import Amount, size, tidy

_MOST_TOTALS = 1000


class _Total(NamedTuple):
    line: int
    name: str | None
    column: Counted
    stated: Amount
    so_far: Amount
    agreed: bool  # with the rows above it


class Totals:
    def __init__(self) -> None:
        self._sums: dict[Counted, dict[str, Amount]] = defaultdict(lambda: defaultdict(int))
        self._totals: list[_Total] = []
        self._balances: dict[str, tuple[tuple[int, Amount], tuple[int, Amount]]] = {}  # the first and the last

    def add(self, name: str, column: Counted, amount: Amount) -> None:
        self._sums[column][name] += amount

    def _sum(self, name: str | None, column: Counted) -> Amount:
        return sum(self._sums[column].values()) if name is None else self._sums[column].get(name, 0)

    def _net(self, name: str | None) -> Amount:
        return sum(
            -size(self._sum(name, column)) if column.role == "spent" else self._sum(name, column)
            for column in list(self._sums)
        )

    def agrees(self, name: str | None, column: Counted, stated: Amount) -> bool:
        """With the column so far, its rows since the last total, one character's rows, or what is left."""
        earlier = (one.so_far for one in reversed(self._totals) if (one.name, one.column) == (name, column))
        so_far = self._sum(name, column)
        return stated in (so_far, so_far - next(earlier, 0), self._net(name), *self._sums[column].values())

    def state(self, line: int, name: str | None, column: Counted, stated: Amount) -> None:
        if len(self._totals) < _MOST_TOTALS:
            agreed = self.agrees(name, column, stated)
            self._totals.append(_Total(line, name, column, stated, self._sum(name, column), agreed))

    def balance(self, line: int, name: str, stated: Amount) -> None:
        self._balances[name] = self._balances.get(name, [(line, stated)])[0], (line, stated)

    def differences(self, headings: list[str]) -> Iterator[tuple[int, str]]:
        for line, name, column, stated, _, agreed in self._totals:
            if not (agreed or self.agrees(name, column, stated)):  # it may stand above its rows
                whole = tidy(self._sum(name, column))
                yield (
                    line,
                    f'The total under "{headings[column.place]}" is {stated}, but the rows come to {whole}.',
                )
        for name, ends in self._balances.items():
            sums = {self._net(name), *(self._sum(name, column) for column in list(self._sums))}
            if sums.isdisjoint(stated for _, stated in ends):
                yield (
                    ends[1][0],
                    f"{name}'s rows come to {tidy(self._net(name))}, and the log's own balance does not.",
                )
