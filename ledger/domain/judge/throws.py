"""A pack's dice: how many, of how many sides, and what they come to."""

from typing import NamedTuple

from ledger.domain.judge.context import SEE_RULES, RuleContext
from ledger.rulebook import dice
from ledger.rulebook.formulas import Given
from ledger.rulebook.schema import Throw


class Handful(NamedTuple):
    dice: int
    sides: int
    drop: int
    again: int
    plus: int

    def sums(self, faces: tuple[int, ...], times: int = 1) -> tuple[int, ...]:
        return dice.sums(faces, times, self.drop, self.plus)

    @property
    def span(self) -> tuple[int, int]:
        return self.sums((1,) * self.dice)[0], self.sums((self.sides,) * self.dice)[0]


def handful(context: RuleContext, throw: Throw, owner: str | None, given: Given) -> Handful:
    count, sides, drop, again, plus = (context.number(getattr(throw, f), owner, given) for f in Handful._fields)
    if count > dice.MAX_DICE or (count > 0 and not 2 <= sides <= dice.MAX_SIDES):
        raise context.no("bad-dice", f"the rules ask for {count}d{sides}, which cannot be rolled.", SEE_RULES)
    return Handful(max(count, 0), sides, max(drop, 0), again, plus)
