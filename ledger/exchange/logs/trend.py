"""Whether a log's amounts look like running totals, which only ever go one way."""

from collections.abc import Hashable
from dataclasses import dataclass

from ledger.rulebook.amounts import Amount

_TELLING_STEPS = 6  # so many in one direction, and none in the other, are seldom chance


@dataclass
class _Run:
    last: Amount
    rises: int = 0
    falls: int = 0


class Trend:
    def __init__(self) -> None:
        self._runs: dict[Hashable, _Run] = {}

    def add(self, account: Hashable, amount: Amount) -> None:
        run = self._runs.get(account) or self._runs.setdefault(account, _Run(amount))
        run.rises += amount > run.last
        run.falls += amount < run.last
        run.last = amount

    @property
    def goes_one_way(self) -> bool:
        """A log may run from its newest row, so either way counts."""
        runs = self._runs.values()
        if any(run.rises for run in runs) and any(run.falls for run in runs):
            return False
        steps = [run.rises + run.falls for run in runs]
        return sum(n for n in steps if n > 1) >= _TELLING_STEPS
