"""Buying, selling, moving and handing over gear and money."""

from typing import TypeVar

from ledger.domain import events as e
from ledger.domain.character import Owned, which_one
from ledger.domain.court import Court
from ledger.domain.judging.pools import known_pool
from ledger.domain.judging.traits import returned
from ledger.domain.sheet import item_label, stated_properties
from ledger.rulebook.amounts import Amount
from ledger.rulebook.keys import quoted, unknown
from ledger.rulebook.schema import Formula

T = TypeVar("T", e.Sent, e.Received)

_NOT_THERE = {"equip": "it is equipped already.", "unequip": "it is not equipped."}
_NOT_THERE |= {"stow": "it is stowed already.", "carry": "it is carried already."}


def _exists(court: Court, item: e.Item) -> None:
    if item.kind not in court.rules.pack.items:
        raise unknown("kind", item.kind, court.rules.pack.items)
    if item.label is None and item.key not in court.rules.items:
        raise unknown("item", item.key, court.rules.items)


def _owned(court: Court, item: e.Item, move: str = "part") -> Owned:
    copies = court.character.items.get(item.key, ())
    index = which_one(copies, move)
    if index is None:
        raise (
            court.no("no-change", _NOT_THERE[move]) if copies else court.no("not-held", "they do not have it.")
        )
    return copies[index]


def _portable(court: Court, item: e.Item) -> None:
    family = court.rules.pack.items.get(item.kind)
    if family and not family.carried:
        raise court.no("not-gear", f"a {item.kind} is not something that one carries.")


def _price(court: Court, item: e.Item, stated: Amount | None, formula: Formula) -> tuple[str, Amount]:
    pool = court.rules.pack.gear.pool
    if pool is None:
        raise court.no("no-money", "these rules have no money.", f"ledger give {court.who} {item.key}")
    if stated is not None:
        return pool, stated
    listed_at = stated_properties(item, court.rules).get("price")
    if listed_at is None:
        raise court.no("no-price", "it has no list price.", "Name the price with --price.")
    return pool, court.amount(formula, pool, None, {"list-price": court.rules.list_price(listed_at)})


def buy(court: Court, event: e.ItemBought) -> e.ItemBought:
    _exists(court, event.item)
    court.in_party()
    pool, cost = _price(court, event.item, event.price, court.rules.pack.gear.buy)
    return e.ItemBought(item=event.item, price=event.price, amounts=court.afford({pool: -cost} if cost else {}))


def give(court: Court, event: e.ItemGiven) -> e.ItemGiven:
    _exists(court, event.item)
    return event


def sell(court: Court, event: e.ItemSold) -> e.ItemSold:
    item = _owned(court, event.item).item
    if court.character.phase == "creation":
        hint = f"ledger log {court.who}, then undo the purchase"
        court.object("still-in-creation", "nothing is sold in creation.", hint)
    _portable(court, item)
    pool, fetched = _price(court, item, event.price, court.rules.pack.gear.sell)
    return e.ItemSold(item=item, price=event.price, amounts={pool: fetched} if fetched else {})


def drop(court: Court, event: e.ItemDropped) -> e.ItemDropped:
    _owned(court, event.item)
    return event


def refund(court: Court, event: e.ItemRefunded) -> e.ItemRefunded:
    return e.ItemRefunded(item=event.item, amounts=returned(court, _owned(court, event.item).paid))


def move(court: Court, event: e.ItemMoved) -> e.ItemMoved:
    item = _owned(court, event.item, event.move).item
    _portable(court, item)
    family = court.rules.pack.items.get(item.kind)
    if family and event.move == "equip":
        if family.needs:
            court.needs(family.needs, item.kind, court.sheet.this(item))
        if family.equip_limit is not None:
            worn = [one.item for one in court.sheet.items("equipped") if one.item.kind == item.kind]
            if len(worn) >= family.equip_limit:
                other = item_label(worn[0] if worn else item, court.rules)
                why = f"only {family.equip_limit} {item.kind} can be equipped, and {other} is."
                court.object("equip-limit", why, f"ledger unequip {court.who} {quoted(other)}")
    return event


def transfer(court: Court, event: T) -> T:
    if event.other == court.character.id:
        raise court.no("no-change", "the giver and the taker are the same.", "Name two characters.")
    if isinstance(event, e.Sent):
        court.in_party()
    if event.item and isinstance(event, e.Sent):
        item = _owned(court, event.item).item
        _portable(court, item)
        return e.Sent(other=event.other, item=item)
    for pool in event.amounts:
        if not known_pool(court, pool).money:
            why = f"only money and items change hands, and {court.rules.label(pool)} is neither."
            raise court.no("not-transferable", why, "The GM can award it instead.")
        court.in_phase("play")
    court.afford(event.amounts)
    return event
