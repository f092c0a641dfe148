from typing import Annotated

from pydantic import Field

from ledger.commands import fields as f
from ledger.commands import pools
from ledger.commands.command import Command, Resolved
from ledger.commands.decision import Decision, Outcome
from ledger.commands.state import State
from ledger.domain import events as e
from ledger.domain import keys
from ledger.errors import Refusal
from ledger.hints import suggest
from ledger.rulebook.amounts import Amount, parse_amount, parse_whole, tidy
from ledger.text import counted, slug


class Transfer(Command):
    """Hand over money, an item or everything, to one character or several."""

    verb, usage = "transfer", "FROM TO [AMOUNT] POOL|ITEM|everything"
    arguments, group, example = ("giver", "taker", "amount", "what"), "Gear", "Mira Tam 5 money"
    giver: Annotated[f.Word, f.Is("who", "From", acts=True)]
    taker: Annotated[f.Word, f.Is("party", "To")]
    amount: Annotated[f.Word | None, f.Is("amount", "Amount")] = None
    what: Annotated[f.Word, f.Is("goods", "What", rest=True)]
    split: Annotated[bool, f.Is("switch", "Split")] = Field(
        False, description="Divide it among them in whole coins, in place of giving it to each. The rest stays."
    )

    def decide(self, resolved: Resolved, state: State) -> Outcome:
        decision, rules = resolved.begin(state), state.rules
        handing = _Handing(decision, self.split)
        owned = rules.spelt(self.what, handing.giver.items)
        amount, what = (self.what, None) if self.amount is None else (self.amount, self.what)
        if not owned and self.amount is None and slug(self.what) == "everything":
            handing.everything()
        elif not owned and (named := pools.pool_named(amount, what, rules)):
            pool, text = named
            total = pools.above_zero(parse_amount(text, pool, rules.pack.pools[pool]))
            handing.money(pool, total, pools.unit_named(text, rules.pack.pools[pool]))
        else:
            handing.items(
                self.what, 1 if self.amount is None else parse_whole(self.amount, "The number of items")
            )
        return decision.outcome()


class _Handing:
    """A giver who is among several takers has a share like theirs, and keeps it."""

    def __init__(self, decision: Decision, split: bool) -> None:
        [who], party = decision.party("giver"), decision.party("taker")
        self.decision, self.giver, self.rules = decision, decision.character(who), decision.rules
        self.takers = [taker for taker in party if taker != who] or [who]  # to oneself, the judge refuses it
        self.shares = len(party) if split else None

    def hand(self, taker: int, item: e.Item | None = None, amounts: e.Amounts | None = None) -> None:
        def received(sent: e.Sent) -> e.Received:
            gained = {pool: -amount for pool, amount in sent.amounts.items()}
            return e.Received(other=self.giver.id, sheet=self.giver.kind, item=sent.item, amounts=gained)

        sent = e.Sent(other=taker, sheet=self.decision.character(taker).kind, item=item, amounts=amounts or {})
        self.decision.enter_both(self.giver.id, sent, taker, received)

    def money(self, pool: str, total: Amount, unit: Amount) -> None:
        each = total
        if self.shares:
            whole = e.Sent(other=self.takers[0], amounts={pool: -total})
            if self.rules.pack.pools[pool].money:  # or else the judge has a better reason
                self.decision.context(self.giver.id, whole).afford(whole.amounts)
            each = tidy(total // (unit * self.shares) * unit)
            if not each:
                raise self.too_little(self.rules.quantity(total, pool))
            if over := tidy(total - each * self.shares):
                self.decision.remarks.append(
                    f"{self.giver.name} keeps the odd {self.rules.quantity(over, pool)}."
                )
        for taker in self.takers:
            self.hand(taker, amounts={pool: -each})

    def items(self, word: str, count: int) -> None:
        if not 0 < count <= f.MAX_WORDS:
            message = f"From 1 to {f.MAX_WORDS} items change hands at once, not {count}."
            raise Refusal("bad-amount", message, "Check the number.")
        if self.shares:
            if not count // self.shares:
                raise self.too_little(counted(count, "item"))
            count, over = divmod(count, self.shares)
            if over:
                self.decision.remarks.append(f"{self.giver.name} keeps the other {over}.")
        for taker in self.takers * count:
            character = self.decision.character(self.giver.id)
            self.hand(taker, keys.owned(word, character, [*character.items, *self.rules.pack.pools]))

    def everything(self) -> None:
        giver, pack = self.giver, self.giver.rules.pack
        if len(self.takers) > 1 and not self.shares:
            hint = suggest("--split", label="Share out the money")
            raise Refusal("bad-input", "Everything can go to only one taker.", hint)
        money = {
            key: left
            for key, pool in pack.pools.items()
            if pool.money and (left := giver.pools.get(key, 0)) > 0
        }
        items = [one.item for copies in giver.items.values() for one in copies]
        gear = [item for item in items if item.kind not in pack.items or pack.items[item.kind].carried]
        divided = (self.shares or 1) > 1
        if not money and (divided or not gear):
            message = f"{giver.name} has no money{'' if divided else ' and no gear'} to hand over."
            raise Refusal("no-change", message, suggest("sheet", giver.name))
        for key, balance in money.items():
            self.money(key, balance, pools.least_of(pack.pools[key]))
        if divided and gear:
            self.decision.remarks.append(f"Gear is not divided, so it stays with {giver.name}.")
        for item in () if divided else gear:
            self.hand(self.takers[0], item)

    def too_little(self, what: str) -> Refusal:
        message = f"{what} is not enough for a whole one each among {self.shares}."
        return Refusal("uneven-split", message, "Share out more, or name a smaller coin.")
