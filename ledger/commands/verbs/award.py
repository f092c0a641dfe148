from decimal import Decimal
from typing import Annotated

from pydantic import Field

from ledger.commands import fields as f
from ledger.commands import pools
from ledger.commands.decision import Decision
from ledger.domain import events as e
from ledger.errors import Refusal
from ledger.rulebook.amounts import DOWNTIME, tidy


class Award(pools.OfPool):
    """The GM gives points or money."""

    verb, example, group = "award", "all 10", "Advancing"
    split: Annotated[bool, f.Is("switch", "Split")] = Field(
        False, description="Divide it among them, in place of giving it to each."
    )

    def decide_for(self, who: int, decision: Decision) -> None:
        party, rules = decision.named["who"], decision.rules
        pool, amount = self.pool_and_amount(rules, decision.character(who).kind)
        if self.split:
            decimals = rules.pack.pools[pool].decimals
            share, over = divmod(int(amount * 10**decimals), len(party))
            each, left = (tidy(Decimal(units).scaleb(-decimals)) for units in (share, over))
            if over:
                message = (
                    f"{rules.quantity(amount, pool)} does not divide among {len(party)}: "
                    f"it is {rules.figure(each, pool)} each, with {rules.figure(left, pool)} over."
                )
                raise Refusal(
                    "uneven-split",
                    message,
                    "Award an amount that divides. Money can go into a stash, to be shared out from there.",
                )
            amount = each
        decision.enter(who, (e.DowntimeGiven if pool == DOWNTIME else e.Awarded)(pool=pool, amount=amount))
