"""Gear: from the catalogue, or made up at the table."""

from functools import partial

from ledger.domain import commands as c
from ledger.domain import events as e
from ledger.domain.decide import words
from ledger.domain.decide.pools import above_zero, pool_named
from ledger.domain.decision import Decision
from ledger.domain.names import tidy_name
from ledger.errors import Refusal, unknown
from ledger.rulebook.amounts import Amount, denominations, parse_amount, parse_whole
from ledger.rulebook.rules import Rules
from ledger.text import slug

_YES_OR_NO = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def described_item(name: str, stated: dict[str, str], rules: Rules) -> e.Item:
    """A catalogue item, perhaps altered, or one made up from its stated properties."""
    families, key = rules.pack.items, rules.spelt(name, rules.items)
    kind = rules.find(stated["kind"], families, "kind") if "kind" in stated else None
    if key and kind in (None, rules.items[key]):
        item = e.Item(key=key, kind=rules.items[key])
    elif kind := kind or rules.pack.gear.made_up:
        item = e.Item(key=slug(name), kind=kind, label=tidy_name(name)[: c.MAX_NAME])
    else:
        raise unknown("item", name, rules.items)
    defaults = families[item.kind].properties | {"price": "", "notes": ""}
    properties: dict[str, e.Property] = {}
    for field, text in stated.items():
        if field == "kind":
            continue
        if field not in defaults:
            other = next((kind for kind, family in families.items() if field in family.properties), None)
            if other:
                raise Refusal(
                    "unknown-property", f"Nothing of the kind {item.kind} has {field}.", f"Add kind={other}."
                )
            raise unknown("property", field, ["kind", *defaults])
        properties[field] = _property(field, text, defaults[field], rules)
    item.properties = properties or None
    return item


def _property(field: str, text: str, default: e.Property, rules: Rules) -> e.Property:
    if field == "price":
        rules.list_price(text)
    if isinstance(default, bool):
        return _YES_OR_NO[rules.find(text, _YES_OR_NO, f"answer for {field}")]
    return parse_whole(text, field) if isinstance(default, int) else text


def _stated_price(command: c.Buy | c.Sell, rules: Rules) -> tuple[Amount | None, list[str]]:
    """`--price 300 stags` leaves the coin among the items, so it is picked out of them."""
    if command.price is None:
        return None, command.items
    pool = rules.pack.pools.get(rules.pack.gear.pool or "")
    units = {*denominations(pool), rules.pack.gear.pool} if pool and len(command.items) > 1 else set()
    coins = [word for word in command.items if slug(word) in units and not rules.spelt(word, rules.items)][-1:]
    return rules.list_price(" ".join([command.price, *coins])), [
        word for word in command.items if word not in coins
    ]


def buy(command: c.Buy, decision: Decision, who: int) -> None:
    rules = decision.rules
    price, names = _stated_price(command, rules)
    for name in names:
        if rules.spelt(name, rules.items):
            item = described_item(name, {}, rules)
        elif price is not None:
            item = described_item(name, {"price": str(price)}, rules)
        else:
            raise unknown("item", name, rules.items, "To buy something that is not listed, add --price.")
        for _ in range(command.count):
            decision.enter(who, e.ItemBought(item=item, price=price))


def sell(command: c.Sell, decision: Decision, who: int) -> None:
    price, names = _stated_price(command, decision.rules)
    for name in names * command.count:
        decision.enter(who, e.ItemSold(item=words.owned(name, decision.character(who)), price=price))


def give(command: c.Give, decision: Decision, who: int) -> None:
    item = described_item(command.item, words.pairs(command.properties, "PROPERTY=VALUE"), decision.rules)
    for _ in range(command.count):
        decision.enter(who, e.ItemGiven(item=item))


def move(command: c.Gear, decision: Decision, who: int) -> None:
    events = [
        e.ItemMoved(item=words.owned(name, decision.character(who)), move=command.verb)
        for name in command.items
    ]
    words.in_a_legal_order([[partial(decision.enter, who, event)] for event in events])


def transfer(command: c.Transfer, decision: Decision) -> None:
    giver, taker, rules = (
        words.person(command.giver, decision),
        words.person(command.taker, decision),
        decision.rules,
    )

    def received(sent: e.Sent) -> e.Received:
        return e.Received(other=giver, item=sent.item, amounts={pool: -n for pool, n in sent.amounts.items()})

    amount, what = (command.what, None) if command.amount is None else (command.amount, command.what)
    if not rules.spelt(command.what, decision.character(giver).items) and (
        named := pool_named(amount, what, rules)
    ):
        pool, text = named
        sent = e.Sent(
            other=taker, amounts={pool: -above_zero(parse_amount(text, pool, rules.pack.pools[pool]))}
        )
        decision.enter_both(giver, sent, taker, received)
        return
    count = 1 if command.amount is None else parse_whole(command.amount, "The number of items")
    if not 0 < count <= c.MAX_WORDS:
        raise Refusal(
            "bad-amount",
            f"From 1 to {c.MAX_WORDS} items change hands at once, not {count}.",
            "Check the number.",
        )
    for _ in range(count):
        character = decision.character(giver)
        item = words.owned(command.what, character, [*character.items, *rules.pack.pools])
        decision.enter_both(giver, e.Sent(other=taker, item=item), taker, received)
