"""What is on a sheet: pools, traits, holdings, items and choices."""

from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool, model_validator

from ledger.rulebook.schema.terms import (
    Amounts,
    Check,
    Formula,
    Keys,
    Named,
    Number,
    Part,
    Phase,
    Phased,
    Plain,
    Values,
)


class Coin(Part):
    worth: Number | str
    plural: str = ""
    aliases: tuple[str, ...] = ()


class Pool(Named):
    """A balance. With a `max` it is a gauge."""

    start: Formula | None = None  # without it, a balance starts at 0 and a gauge starts full
    min: Formula | None = None  # below 0, it allows debt
    max: Formula | None = None
    decimals: Annotated[int, Field(ge=0, le=2)] = 0
    money: bool = False
    coins: dict[str, Coin] = Field(default_factory=dict)
    closed: bool = False
    phase: Phase | None = None
    awarded_to: str | None = None
    spent_to: str | None = None
    grows: bool = False  # a gauge gains whatever its maximum gains
    marked: bool = False  # a gauge that starts empty, and fills as it is used
    boxes: Formula | None = None  # a balance is drawn as a track of so many
    hidden: bool = False
    shown: Formula | None = None

    @property
    def starts_full(self) -> bool:
        return self.start is None and not self.marked


class Trait(Phased):
    parent: str | None = None
    tags: tuple[str, ...] = ()
    start: Formula | None = None
    values: Amounts | None = None  # its own formulas for its family's values
    named: StrictBool | None = None  # the player says which: Science (Botany)


class TraitFamily(Phased):
    """Traits that share their rules. With no `each`, the family is itself the one trait."""

    start: Formula = 0
    min: Number = 0
    signed: bool = False
    rank_names: tuple[str, ...] = ()  # from `min` up
    nested: bool = False
    climbs: bool = False  # a raise of several ranks is one entry
    shown: Formula | None = None
    shows: str | None = None  # the value that the sheet prints in place of the rank
    values: Values = Field(default_factory=dict)
    each: dict[str, Trait] | None = None


class HoldingChoice(Part):
    """What follows the colon in `take`: a member of a family, one of some options, or free text."""

    label: str = "choice"
    of: str | None = None
    parent: str | None = None
    options: dict[str, tuple[str, ...]] | None = None
    optional: bool = False
    held: bool = False  # of a family of holdings, only one that they have


class Holding(Phased):
    tags: tuple[str, ...] = ()
    requires: dict[str, Number] | None = None
    requires_one: dict[str, Number] | None = None
    choice: HoldingChoice | None = None
    repeat: Literal["never", "per-choice", "freely"] = "never"
    adds: Amounts | None = None
    when: Formula | None = None
    fills: Formula = 1
    mark: StrictBool | None = None  # the sheet shows it beside what is chosen
    properties: dict[str, Plain] | None = None


HOLDING_KEYS = {name.replace("_", "-") for name in Holding.model_fields}


class HoldingFamily(Phased):
    burden: bool = False
    hidden: bool = False
    properties: dict[str, Plain] = Field(default_factory=dict)
    each: dict[str, Holding] = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _gather_properties(cls, raw: Any) -> Any:
        """A member states a property as an item does, beside its other keys."""
        names, each = (raw.get(key) if isinstance(raw, dict) else None for key in ("properties", "each"))
        if isinstance(names, dict) and isinstance(each, dict):
            for member in each.values() if names else ():
                for name in names.keys() & member.keys() - HOLDING_KEYS if isinstance(member, dict) else ():
                    if isinstance(stated := member.setdefault("properties", {}), dict):
                        stated[name] = member.pop(name)
        return raw


class Allowance(Named):
    """So many holdings of a sort may be chosen: spells known, class skills, a subclass."""

    of: Keys  # families, or single holdings
    among: Keys = ()  # tags and keys, of the holding or of what it chooses
    where: Formula | None = None
    count: Formula
    optional: bool = False


class ItemFamily(Named):
    """Gear of one kind. A member is its properties, with `label`, `aliases`, `price` and `notes`."""

    properties: dict[str, Plain] = Field(default_factory=dict)
    values: Values = Field(default_factory=dict)
    equip_limit: Number | None = None
    needs: dict[str, Check] = Field(default_factory=dict)
    carried: bool = True
    each: dict[str, dict[str, Plain | tuple[str, ...]]] = Field(default_factory=dict)


class Gear(Part):
    pool: str | None = None
    buy: Formula = "list_price"
    sell: Formula = "list_price / 2"
    made_up: str | None = None
    start: tuple[str, ...] = ()


class Option(Phased):
    """An option with terms of its own. What it adds and brings lasts for as long as it is chosen."""

    adds: Amounts | None = None


def _over(old: Any, new: Any) -> Any:
    """A house rule may restate part of an option whose terms are gathered already."""
    if not (new and isinstance(old, dict) and isinstance(new, dict)):
        return new
    return old | {key: _over(old.get(key), value) for key, value in new.items()}


class Choice(Phased):
    """A field that the rules read: one of some options, or a whole number."""

    options: dict[str, str] | None = None
    each: dict[str, Option] | None = None  # the options that are written as tables
    min: Number = 0
    phase: Phase | None = None
    closed: bool = False  # only the rules set it

    @model_validator(mode="before")
    @classmethod
    def _gather_terms(cls, raw: Any) -> Any:
        if isinstance(raw, dict) and isinstance(options := raw.get("options"), dict):
            each = raw["each"] if isinstance(raw.get("each"), dict) else {}
            for key, option in options.items():
                if isinstance(option, dict):
                    each[key] = _over(each.get(key), option)
                    options[key] = each[key].get("about", "")
            raw["each"] = {key: terms for key, terms in each.items() if key in options} or None
        return raw
