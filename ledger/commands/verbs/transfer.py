from typing import Annotated

from ledger.commands import fields as f
from ledger.commands import pools
from ledger.commands.command import Command, Resolved
from ledger.commands.decision import Outcome
from ledger.commands.state import State
from ledger.domain import events as e
from ledger.domain import keys
from ledger.errors import Refusal
from ledger.rulebook.amounts import parse_amount, parse_whole


class Transfer(Command):
    """Hand over money or an item."""

    verb, usage, arguments = "transfer", "FROM TO [AMOUNT] POOL|ITEM", ("giver", "taker", "amount", "what")
    group, example = "Gear", "Mira Tam 5 money"
    giver: Annotated[f.Word, f.Is("who", "From", acts=True)]
    taker: Annotated[f.Word, f.Is("who", "To")]
    amount: Annotated[f.Word | None, f.Is("amount", "Amount")] = None
    what: Annotated[f.Word, f.Is("goods", "What", rest=True)]

    def decide(self, resolved: Resolved, state: State) -> Outcome:
        decision, rules = resolved.begin(state), state.rules
        [giver], [taker] = decision.party("giver"), decision.party("taker")

        def received(sent: e.Sent) -> e.Received:
            return e.Received(
                other=giver, item=sent.item, amounts={pool: -n for pool, n in sent.amounts.items()}
            )

        amount, what = (self.what, None) if self.amount is None else (self.amount, self.what)
        if not rules.spelt(self.what, decision.character(giver).items) and (
            named := pools.pool_named(amount, what, rules)
        ):
            pool, text = named
            sent = e.Sent(
                other=taker, amounts={pool: -pools.above_zero(parse_amount(text, pool, rules.pack.pools[pool]))}
            )
            decision.enter_both(giver, sent, taker, received)
            return decision.outcome()
        count = 1 if self.amount is None else parse_whole(self.amount, "The number of items")
        if not 0 < count <= f.MAX_WORDS:
            raise Refusal(
                "bad-amount",
                f"From 1 to {f.MAX_WORDS} items change hands at once, not {count}.",
                "Check the number.",
            )
        for _ in range(count):
            character = decision.character(giver)
            item = keys.owned(self.what, character, [*character.items, *rules.pack.pools])
            decision.enter_both(giver, e.Sent(other=taker, item=item), taker, received)
        return decision.outcome()
