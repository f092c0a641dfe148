"""Buying, selling, moving and handing over gear and money."""

from typing import TypeVar

from ledger.domain import events as e
from ledger.domain.character import Owned, which_one
from ledger.domain.judge.context import RuleContext
from ledger.domain.judge.pools import known_pool
from ledger.domain.judge.prices import never_negative
from ledger.domain.judge.traits import returned
from ledger.domain.sheet import item_label, stated_properties
from ledger.errors import unknown
from ledger.hints import suggest
from ledger.rulebook.amounts import Amount
from ledger.rulebook.schema import Formula

T = TypeVar("T", e.Sent, e.Received)

_NOT_THERE = {"equip": "it is equipped already.", "unequip": "it is not equipped."}
_NOT_THERE |= {"stow": "it is stowed already.", "carry": "it is carried already."}


def _exists(context: RuleContext, item: e.Item) -> None:
    context.known("kind", item.kind, context.rules.pack.items)
    if item.label is None and item.key not in context.rules.items:
        raise unknown("item", item.key, context.rules.items)


def _owned(context: RuleContext, item: e.Item, move: str = "part") -> Owned:
    copies = context.character.items.get(item.key, ())
    index = which_one(copies, move)
    if index is None and copies:
        raise context.no("no-change", _NOT_THERE[move])
    if index is None:
        raise context.no("not-held", "they do not have it.")
    return copies[index]


def _portable(context: RuleContext, item: e.Item) -> None:
    family = context.rules.pack.items.get(item.kind)
    if family and not family.carried:
        raise context.no("not-gear", f"a {item.kind} is not something that one carries.")


def _price(context: RuleContext, item: e.Item, stated: Amount | None, formula: Formula) -> tuple[str, Amount]:
    pool = context.rules.pack.gear.pool
    if pool is None:
        raise context.no("no-money", "these rules have no money.", context.suggest("give", item.key))
    if stated is not None:
        return pool, stated
    listed_at = stated_properties(item, context.rules).get("price")
    if listed_at is None:
        raise context.no(
            "no-price", "it has no list price.", suggest("--price", "AMOUNT", label="Name the price")
        )
    cost = context.amount(formula, pool, None, {"list-price": context.rules.list_price(listed_at)})
    return pool, never_negative(context, cost, pool)


def buy(context: RuleContext, event: e.ItemBought) -> e.ItemBought:
    _exists(context, event.item)
    context.in_party()
    pool, cost = _price(context, event.item, event.price, context.rules.pack.gear.buy)
    return e.ItemBought(
        item=event.item, price=event.price, amounts=context.afford({pool: -cost} if cost else {})
    )


def give(context: RuleContext, event: e.ItemGiven) -> e.ItemGiven:
    _exists(context, event.item)
    return event


def sell(context: RuleContext, event: e.ItemSold) -> e.ItemSold:
    item = _owned(context, event.item).item
    if context.character.phase == "creation":
        hint = context.in_log("Undo the purchase.")
        context.object("still-in-creation", "nothing is sold in creation.", hint)
    _portable(context, item)
    pool, fetched = _price(context, item, event.price, context.rules.pack.gear.sell)
    return e.ItemSold(item=item, price=event.price, amounts={pool: fetched} if fetched else {})


def drop(context: RuleContext, event: e.ItemDropped) -> e.ItemDropped:
    _owned(context, event.item)
    return event


def refund(context: RuleContext, event: e.ItemRefunded) -> e.ItemRefunded:
    return e.ItemRefunded(item=event.item, amounts=returned(context, _owned(context, event.item).paid))


def move(context: RuleContext, event: e.ItemMoved) -> e.ItemMoved:
    item = _owned(context, event.item, event.move).item
    _portable(context, item)
    family = context.rules.pack.items.get(item.kind)
    if family and event.move == "equip":
        if family.needs:
            context.needs(family.needs, item.kind, context.sheet.this(item))
        if family.equip_limit is not None:
            worn = [one.item for one in context.sheet.items("equipped") if one.item.kind == item.kind]
            if len(worn) >= family.equip_limit:
                other = item_label(worn[0] if worn else item, context.rules)
                why = f"only {family.equip_limit} {item.kind} can be equipped, and {other} is."
                context.object("equip-limit", why, context.suggest("unequip", other, label=f"Unequip {other}"))
    return event


def transfer(context: RuleContext, event: T) -> T:
    if event.other == context.character.id:
        raise context.no("no-change", "the giver and the taker are the same.", "Name two characters.")
    if event.item and isinstance(event, e.Sent):
        item = _owned(context, event.item).item
        _portable(context, item)
        return e.Sent(other=event.other, item=item, sheet=event.sheet)
    for pool in event.amounts:
        if not known_pool(context, pool).money:
            why = f"only money and items change hands, and {context.rules.label(pool)} is neither."
            raise context.no("not-transferable", why, "The GM can award it instead.")
        if event.sheet not in context.rules.whole.pack.kinds or isinstance(event, e.Received):
            context.in_phase("play")  # but starting money may be invested in one's house
    context.afford(event.amounts)
    return event
