from ledger.commands import pools
from ledger.commands.decision import Decision
from ledger.domain import events as e


class _Change(pools.OfPool):
    group = "Playing"

    def decide_for(self, who: int, decision: Decision) -> None:
        pool, amount = self.pool_and_amount(decision.rules, decision.character(who).kind)
        if pool in decision.rules.gauges or isinstance(self, Regain):
            decision.enter(who, e.GaugeChanged(pool=pool, how=self.verb, amount=amount))
        else:
            decision.enter(who, (e.Spent if isinstance(self, Spend) else e.Lost)(pool=pool, amount=amount))


class Spend(_Change):
    """Spend from a pool; refused if it is short."""

    verb, example = "spend", "Mira 2 money"


class Lose(_Change):
    """Lose from a pool, stopping at 0."""

    verb, example = "lose", "Mira 3 health"


class Regain(_Change):
    """Refill a gauge, stopping at its maximum."""

    verb, example = "regain", "Mira 2 health"
