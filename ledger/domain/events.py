"""What can happen in a campaign. Format 1: these are stored for ever, so no name or meaning changes.

Where the rules decide more than an amount, the event extends a request, which holds only what was asked for.
A judge reads the request and returns the event, so a stored event can be judged again as it is.
"""

from functools import cached_property
from typing import Annotated, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field

from ledger.rulebook.amounts import Amount
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Pack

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


class Priced(Event):
    amounts: Amounts = Field(default_factory=dict)


# The campaign's own


class Adoption(Event):
    pack: Pack

    @cached_property
    def rules(self) -> Rules:
        return Rules(self.pack)


class CampaignStarted(Adoption):
    kind: Literal["campaign-started"] = "campaign-started"
    id: str
    name: str
    seed: str


class RulesAdopted(Adoption):
    kind: Literal["rules-adopted"] = "rules-adopted"


class SessionBegun(Event):
    kind: Literal["session-begun"] = "session-begun"
    session: int
    date: str
    title: str | None = None
    game_date: str | None = None
    present: tuple[int, ...] | None = None


class Noted(Event):
    """The text is the entry's note, so that there is one thing to keep secret."""

    kind: Literal["note-made"] = "note-made"


class Corrected(Event):
    kind: Literal["entries-corrected"] = "entries-corrected"
    how: Literal["undo", "redo", "amend", "rewind"]
    removes: tuple[int, ...] = ()
    restores: tuple[int, ...] = ()
    replaces: tuple[int, ...] = ()  # of those removed, the ones that an amend named
    roster: bool = False  # it mentions a creation or a renaming


# Making a character


class CharacterCreated(Priced):
    kind: Literal["character-created"] = "character-created"
    name: str
    items: tuple[Item, ...] = ()
    imported: bool = False  # it starts with nothing, and an opening balance follows


class CharacterRenamed(Event):
    kind: Literal["character-renamed"] = "character-renamed"
    name: str


class Described(Event):
    kind: Literal["character-described"] = "character-described"
    field: str
    text: str


class Choose(Record):
    choice: str
    value: int | str


class ChoiceMade(Choose, Priced):
    kind: Literal["choice-made"] = "choice-made"
    sets: dict[str, int | str] = Field(default_factory=dict)


class Roll(Record):
    roll: str
    dice: Dice | None = None


class Rolled(Roll, Priced):
    kind: Literal["dice-rolled"] = "dice-rolled"
    results: tuple[int, ...] = ()
    sets: dict[str, int | str] = Field(default_factory=dict)


class Finished(Event):
    kind: Literal["creation-finished"] = "creation-finished"


class Retired(Event):
    kind: Literal["character-retired"] = "character-retired"


class Returned(Event):
    kind: Literal["character-returned"] = "character-returned"


# Traits


class Raise(Record):
    trait: str


class Refund(Record):
    trait: str


class TraitChanged(Priced):
    trait: str
    was: int = 0
    rank: int


class TraitRaised(Raise, TraitChanged):
    kind: Literal["trait-raised"] = "trait-raised"


class TraitGranted(TraitChanged):
    kind: Literal["trait-granted"] = "trait-granted"


class TraitRefunded(Refund, TraitChanged):
    kind: Literal["trait-refunded"] = "trait-refunded"


class Trained(Priced):
    """A week, or part of one. The entry that `begins` a course fixes its teacher and its length."""

    kind: Literal["training-done"] = "training-done"
    goal: str
    choice: str | None = None
    rank: int | None = None
    days: int
    length: int = 0
    begins: bool = False
    teacher: int | None = None
    teacher_rank: int | None = None  # as stated, or as required of a teacher in the ledger
    dice: Dice | None = None


class Taught(Event):
    kind: Literal["lesson-given"] = "lesson-given"
    trait: str
    rank: int
    pupil: int


class Perform(Record):
    procedure: str
    pick: str | None = None
    ranks: Ranks = Field(default_factory=dict)  # in a request, only the scores that it places


class ProcedureDone(Perform, Priced):
    kind: Literal["procedure-done"] = "procedure-done"


# Holdings


class Take(Record):
    holding: str
    choice: str | None = None


class HoldingChanged(Priced):
    holding: str
    choice: str | None = None


class HoldingGained(HoldingChanged):
    ranks: Ranks = Field(default_factory=dict)
    brings: tuple[Item, ...] = ()
    removes: tuple[str, ...] = ()


class HoldingTaken(Take, HoldingGained):
    kind: Literal["holding-taken"] = "holding-taken"


class HoldingGranted(HoldingGained):
    kind: Literal["holding-granted"] = "holding-granted"


class HoldingDropped(HoldingChanged):
    kind: Literal["holding-dropped"] = "holding-dropped"


class HoldingRefunded(HoldingChanged):
    kind: Literal["holding-refunded"] = "holding-refunded"


# Gear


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
    label: str | None = None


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
    source: str | None = None


AnyEvent = Annotated[
    CampaignStarted | RulesAdopted | SessionBegun | Noted | Corrected
    | CharacterCreated | CharacterRenamed | Described | ChoiceMade | Rolled | Finished | Retired | Returned
    | TraitRaised | TraitGranted | TraitRefunded | Trained | Taught | ProcedureDone
    | HoldingTaken | HoldingGranted | HoldingDropped | HoldingRefunded
    | ItemBought | ItemGiven | ItemSold | ItemDropped | ItemRefunded | ItemMoved | Sent | Received
    | Awarded | DowntimeGiven | Spent | Lost | GaugeChanged | GaugesRefilled
    | RowImported | BalanceOpened,
    Field(discriminator="kind"),
]  # fmt: skip

EVENTS: tuple[type[Event], ...] = get_args(get_args(AnyEvent)[0])
KINDS: dict[str, type[Event]] = {event.model_fields["kind"].default: event for event in EVENTS}
