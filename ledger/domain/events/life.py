"""Making a character, and their comings and goings."""

from typing import Literal

from pydantic import Field

from ledger.domain.events.base import Dice, Effective, Event, Item, Record


class CharacterCreated(Effective):
    kind: Literal["character-created"] = "character-created"
    name: str
    items: tuple[Item, ...] = ()
    imported: bool = False  # it starts with nothing, and an opening balance follows
    sheet: str | None = None  # its kind, unless it is a player character
    succeeds: int | None = None  # the character whose place they take
    share: int | None = None  # the percentage of that one's experience that is due to them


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


class ChoiceMade(Choose, Effective):
    kind: Literal["choice-made"] = "choice-made"
    sets: dict[str, int | str] = Field(default_factory=dict)


class Roll(Record):
    roll: str
    dice: Dice | None = None


class Rolled(Roll, Effective):
    kind: Literal["dice-rolled"] = "dice-rolled"
    results: tuple[int, ...] = ()
    sets: dict[str, int | str] = Field(default_factory=dict)


class Finished(Event):
    kind: Literal["creation-finished"] = "creation-finished"


class Retired(Event):
    kind: Literal["character-retired"] = "character-retired"
    died: bool | None = None


class Returned(Event):
    kind: Literal["character-returned"] = "character-returned"


class Joined(Event):
    kind: Literal["character-joined"] = "character-joined"
    to: int | None = None  # None when they leave
    sheet: str | None = None  # the kind of sheet that they join


class PortraitSet(Event):
    kind: Literal["portrait-set"] = "portrait-set"
    image: str | None = None  # in base64; None removes it


class StashClosed(Event):
    kind: Literal["stash-closed"] = "stash-closed"
    closed: bool
