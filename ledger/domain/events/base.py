"""What events are made of."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from ledger.rulebook.amounts import Amount

Amounts = dict[str, Amount]  # signed, by pool
Ranks = dict[str, tuple[int, int]]  # from and to, by trait
Property = bool | int | str
Move = Literal["equip", "unequip", "stow", "carry"]


class Record(BaseModel):
    # A field that this release does not know may change the meaning, so it stops the read.
    model_config = ConfigDict(extra="forbid", defer_build=True)


class Dice(Record):
    faces: tuple[int, ...]
    sides: int
    by: Literal["ledger", "table"]
    purpose: str
    reroll: int | None = None


class Item(Record):
    """A catalogue item is its key; one made up or altered at the table carries its own properties."""

    key: str
    kind: str
    label: str | None = None
    properties: dict[str, Property] | None = None


class Event(Record):
    kind: str
    shared: dict[str, int | str] | None = None  # what the rules then read of the sheet that they belong to


class Priced(Event):
    amounts: Amounts = Field(default_factory=dict)


class Also(Record):
    """What the rules made of an event, beyond the fields that its kind has always had."""

    ranks: Ranks | None = None
    sets: dict[str, int | str] | None = None  # choices
    budgets: dict[str, Amounts] | None = None  # the part of the amounts that each of those choices gave
    brings: tuple[Item, ...] | None = None
    holds: tuple[str, ...] | None = None  # holdings, as KEY or KEY:CHOICE
    removes: tuple[str, ...] | None = None
    gains: dict[str, int] | None = None  # added to values, for good
    gauges: Amounts | None = None  # signed
    resets: Amounts | None = None  # gauges, put at this
    starts: Amounts | None = None  # how far each start moved. For a pool, it is part of the amounts


class Effective(Priced):
    also: Also | None = None

    @property
    def price(self) -> Amounts:
        """What a refund would reverse."""
        starts = self.also and self.also.starts
        if not starts:
            return self.amounts
        return {pool: n - starts.get(pool, 0) for pool, n in self.amounts.items() if n != starts.get(pool, 0)}
