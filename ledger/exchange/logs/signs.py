"""Which way amounts go, where a log writes what was spent as positive, as negative, or both."""

from collections import defaultdict
from dataclasses import dataclass

from ledger.exchange.remarks import unsettled
from ledger.hints import hint_of, suggest
from ledger.rulebook.amounts import Amount

# Amounts that share one way of writing their sign. Each column of spending is a group too, by its index.
AS_WRITTEN, MARKED_SPENT, MARKED_EARNED = -1, -2, -3


@dataclass
class _Side:
    count: int = 0
    total: Amount = 0
    line: int = 0  # the first


class Signs:
    def __init__(self, spends: str | None) -> None:
        self._told = {"positive": -1, "negative": 1}.get(spends or "")
        self._sides: dict[tuple[int, str, bool], _Side] = defaultdict(_Side)  # by group, pool and positive

    def notice(self, group: int, pool: str, amount: Amount, line: int) -> None:
        if amount:
            side = self._sides[group, pool, amount > 0]
            side.count, side.total, side.line = side.count + 1, side.total + amount, side.line or line

    def has(self, group: int, positive: bool) -> bool:
        return any((one, sign) == (group, positive) for one, _, sign in self._sides)

    def factors(self, unit: str) -> dict[int, int]:
        """What to multiply each group's amounts by."""
        groups = {group for group, _, _ in self._sides} - {AS_WRITTEN}
        return defaultdict(lambda: 1, {group: self._factor(group, unit) for group in groups})

    def _factor(self, group: int, unit: str) -> int:
        plus, minus = (
            {pool: side for (one, pool, sign), side in self._sides.items() if (one, sign) == (group, positive)}
            for positive in (True, False)
        )
        if group == MARKED_EARNED:  # under a heading such as Cost
            return 1 if plus else -1
        if self._told or not (plus and minus):
            return self._told or (-1 if plus else 1)
        # A few negative ones are refunds, so long as they give back no more than was spent.
        if all(
            pool in plus and back.count <= plus[pool].count and -back.total <= plus[pool].total
            for pool, back in minus.items()
        ):
            return -1
        one, other = (min(side.line for side in sides.values()) for sides in (plus, minus))
        message = (
            f"What was spent is positive in {unit} {one} and negative in {unit} {other}, so one is a refund."
        )
        hint = hint_of(
            suggest("--spends", "positive", label="Take the negative ones as refunds"),
            suggest("--spends", "negative", label="Take the positive ones as refunds"),
        )
        raise unsettled("ambiguous-sign", message, hint, "spends")
