"""A character's pools, line by line. The log, its totals, the story and the charts all add up from these."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ledger.domain import events as e
from ledger.domain.campaign import Era
from ledger.domain.character import Character
from ledger.domain.entry import Entry, Order
from ledger.domain.evolve import touches
from ledger.history.replay import Replay
from ledger.rulebook.amounts import Amount
from ledger.rulebook.rules import Rules

_REFUNDS = (e.TraitRefunded, e.HoldingRefunded, e.ItemRefunded)
_BUDGETS = (e.ChoiceMade, e.Finished)  # what these take from a pool was never spent


class Movement(NamedTuple):
    pool: str
    earned: Amount
    spent: Amount
    balance: Amount
    maximum: int | None = None  # a gauge's

    @property
    def change(self) -> Amount:
        return self.earned - self.spent


Movements = tuple[Movement, ...]


class Line(NamedTuple):
    step: Entry | Era
    movements: Movements
    in_play: bool  # as it left them
    rules: Rules


def earned_and_spent(event: e.Event, change: Amount) -> tuple[Amount, Amount]:
    """A refund takes back what was spent, and earns nothing."""
    if isinstance(event, _REFUNDS):
        return (0, -change) if change > 0 else (change, 0)
    return (change, 0) if change > 0 or isinstance(event, _BUDGETS) else (0, -change)


@lru_cache(maxsize=32)
def spendable(rules: Rules) -> list[str]:
    """The pools that are earned and spent: not gauges, nor the tallies that mirror other pools."""
    prices = {pool for key in rules.traits for pool in rules.terms(key, "play").price or ()}
    pools = ((key, pool) for key, pool in rules.pack.pools.items() if key not in rules.gauges)
    return [key for key, pool in pools if pool.phase or not pool.closed or key in prices]


def line_of(replay: Replay, step: Entry | Era) -> Line:
    """Takes the replay's present step."""
    character, movements = replay.character, list[Movement]()
    before = character.pools | character.gauges
    replay.advance()
    if isinstance(step, Entry):
        pools, gauges = character.pools, character.gauges
        clamped = (key for key, value in gauges.items() if before.get(key) != value)
        for key in dict.fromkeys((*touches(step.event, character.rules), *clamped)):
            lacks = character.maxima.get(key) == 0 and not before.get(key)  # as a fighter does spell slots
            if not lacks and (key in pools or key in gauges or key in before):
                balance = gauges.get(key, pools.get(key, 0))
                flows = earned_and_spent(step.event, balance - before.get(key, 0))
                movements.append(Movement(key, *flows, balance, character.maxima.get(key)))
    return Line(step, tuple(movements), character.phase == "play", character.rules)


def lines_of(replay: Replay, numbers: range) -> Iterator[Line]:
    return (line_of(replay, step) for step in replay if step.order[-1] in numbers)


def stretches(replay: Replay, ends: Iterable[Order], since: Order = ()) -> Iterator[list[Line]]:
    """The lines up to each end in turn. As each stretch is given, the replay's character is at its end."""
    steps = iter(replay)
    step = next(steps, None)
    for end in ends:
        lines = []
        while step is not None and step.order < end:
            if step.order >= since:
                lines.append(line_of(replay, step))
            step = next(steps, None)
        yield lines


def balances_of(character: Character) -> dict[str, Amount]:
    return character.pools | character.gauges
