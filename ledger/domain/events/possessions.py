"""Gear and pools, and what is brought in from elsewhere."""

from typing import Literal

from pydantic import Field

from ledger.domain.events.base import Amounts, Event, Item, Move, Priced, Record
from ledger.rulebook.amounts import Amount


class ItemChanged(Priced):
    item: Item


class ItemBought(ItemChanged):
    kind: Literal["item-bought"] = "item-bought"
    price: Amount | None = None  # only when it was stated


class ItemGiven(ItemChanged):
    kind: Literal["item-given"] = "item-given"


class ItemSold(ItemChanged):
    kind: Literal["item-sold"] = "item-sold"
    price: Amount | None = None


class ItemDropped(ItemChanged):
    kind: Literal["item-dropped"] = "item-dropped"


class ItemRefunded(ItemChanged):
    kind: Literal["item-refunded"] = "item-refunded"


class ItemMoved(ItemChanged):
    kind: Literal["item-moved"] = "item-moved"
    move: Move


class Transfer(Priced):
    other: int
    item: Item | None = None
    sheet: str | None = None  # the other's kind, unless it is a player character


class Sent(Transfer):
    kind: Literal["transfer-sent"] = "transfer-sent"


class Received(Transfer):
    kind: Literal["transfer-received"] = "transfer-received"


# Pools


class PoolChanged(Priced):
    pool: str
    amount: Amount


class Awarded(PoolChanged):
    kind: Literal["points-awarded"] = "points-awarded"


class DowntimeGiven(PoolChanged):
    kind: Literal["downtime-given"] = "downtime-given"


class Spent(PoolChanged):
    kind: Literal["points-spent"] = "points-spent"


class Lost(PoolChanged):
    kind: Literal["points-lost"] = "points-lost"


class Story(Event):
    """Only the request is stored. It is never judged again, and replay clamps it."""


class GaugeChanged(Story):
    kind: Literal["gauge-changed"] = "gauge-changed"
    pool: str
    how: Literal["spend", "lose", "regain"]
    amount: Amount


class GaugesRefilled(Story):
    kind: Literal["gauges-refilled"] = "gauges-refilled"
    procedure: str


# Brought in from elsewhere, and taken on trust


class RowImported(PoolChanged):
    """A row of an outside log. Its amount is signed, and may take the balance below zero."""

    kind: Literal["row-imported"] = "row-imported"
    written: str | None = None  # the date as the row had it
    source: str | None = None


class OpeningHolding(Record):
    key: str
    kind: str
    choice: str | None = None
    text: str | None = None  # a free-text choice, in the player's own words
    label: str | None = None
    extra: bool | None = None  # no allowance had room for it, so it takes none of the room to come


class BalanceOpened(Priced):
    """A character who was already in play. What the pack lacks is kept by name."""

    kind: Literal["balance-opened"] = "balance-opened"
    ranks: dict[str, int] = Field(default_factory=dict)
    choices: dict[str, int | str] = Field(default_factory=dict)
    notes: dict[str, str] = Field(default_factory=dict)
    gauges: Amounts = Field(default_factory=dict)
    holdings: tuple[OpeningHolding, ...] = ()
    items: tuple[tuple[Item, Literal["carried", "equipped", "stowed"]], ...] = ()
    picks: dict[str, tuple[str, ...]] = Field(default_factory=dict)  # by procedure
    gains: dict[str, int] | None = None  # what procedures had added to values, such as rolled hit points
    source: str | None = None
