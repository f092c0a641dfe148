from typing import Annotated

from pydantic import Field

from ledger.commands import fields as f
from ledger.commands import gear
from ledger.commands.command import Personal
from ledger.commands.decision import Decision
from ledger.domain import events as e
from ledger.domain import keys
from ledger.errors import Refusal, unknown
from ledger.hints import suggest
from ledger.rulebook.amounts import Amount, denominations
from ledger.rulebook.rules import Rules
from ledger.text import slug


class _Trade(Personal):
    usage, arguments, example, group = "WHO ITEM...", ("who", "items"), "Mira shield", "Gear"
    items: Annotated[f.Words, f.Is("item", "Items")]
    price: f.Price = None
    count: f.Count = 1

    def price_and_items(self, rules: Rules) -> tuple[Amount | None, list[str]]:
        """`--price 300 stags` leaves the coin among the items, so it is picked out of them."""
        if self.price is None:
            return None, self.items
        pool = rules.pack.pools.get(rules.pack.gear.pool or "")
        units = {*denominations(pool), rules.pack.gear.pool} if pool and len(self.items) > 1 else set()
        coins = [word for word in self.items if slug(word) in units and not rules.spelt(word, rules.items)][-1:]
        return rules.list_price(" ".join([self.price, *coins])), [
            word for word in self.items if word not in coins
        ]


class Buy(_Trade):
    """Buy gear. It is carried, not equipped. With --price, it may be made up, as for give."""

    verb, usage = "buy", "WHO ITEM... [PROPERTY=VALUE...]"
    properties: Annotated[f.MaybeWords, f.Is("property", "Properties")] = Field(
        default_factory=list, description="A property of what is bought, as kind=armor. It may follow the item."
    )

    def decide_for(self, who: int, decision: Decision) -> None:
        rules = decision.rules
        price, words = self.price_and_items(rules)
        names = [words[0], *(word for word in words[1:] if "=" not in word)]
        stated = keys.pairs([*self.properties, *(word for word in words[1:] if "=" in word)], "PROPERTY=VALUE")
        if stated and price is None:  # or a better sword could be had at the list's price
            message = "Gear with properties of its own has no price in the list."
            raise Refusal("no-price", message, suggest("--price", "AMOUNT", label="Name the price"))
        for name in names:
            if rules.spelt(name, rules.items):
                item = gear.described_item(name, stated, rules)
            elif price is not None:
                item = gear.described_item(name, {"price": str(price)} | stated, rules)
            else:
                raise unknown(
                    "item",
                    name,
                    rules.items,
                    suggest("--price", "AMOUNT", label="Buy something that is not listed"),
                )
            for _ in range(self.count):
                decision.enter(who, e.ItemBought(item=item, price=price))


class Sell(_Trade):
    """Sell gear, for part of its list price unless --price says otherwise."""

    verb = "sell"
    items: f.OwnedItems

    def decide_for(self, who: int, decision: Decision) -> None:
        price, names = self.price_and_items(decision.rules)
        for name in names * self.count:
            decision.enter(who, e.ItemSold(item=keys.owned(name, decision.character(who)), price=price))
