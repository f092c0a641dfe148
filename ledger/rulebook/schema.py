"""The pack language, version 2. Campaigns store packs in this form; `lifting` reads those of version 1."""

import re
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictBool, StrictInt, model_validator

Phase = Literal["creation", "play"]
Number = Annotated[StrictInt, Field(ge=-(10**12), le=10**12)]
Plain = StrictBool | Number | str
Formula = StrictBool | Number | str
Amounts = dict[str, Formula]


class Part(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        defer_build=True,
        alias_generator=lambda name: name.replace("_", "-"),
        serialize_by_alias=True,
    )


class Named(Part):
    label: str = ""
    about: str = ""
    aliases: tuple[str, ...] = ()


class Check(Part):
    """A formula that must hold, and the sentence for the player when it does not."""

    test: Formula
    say: str
    hint: str = ""


class Limit(Part):
    """A standing ceiling. It refuses only an entry that makes the breach worse."""

    count: Formula
    at_most: Formula
    say: str
    hint: str = ""
    phase: Phase | None = None


class Table(Part):
    """Rows found by their first cell: a word, a number, a range ("3-6") or an open range ("81+")."""

    columns: tuple[str, ...]
    rows: tuple[tuple[Plain | tuple[str, ...], ...], ...]
    about: str = ""


class Value(Named):
    """A number or word worked out from the rest of the sheet."""

    formula: Formula
    min: Number | None = None
    unit: str = ""
    signed: bool = False
    hidden: bool = False
    shown: Formula | None = None


def _short_value(given: Any) -> Any:
    return given if isinstance(given, dict | Value) else {"formula": given}


Values = dict[str, Annotated[Value, BeforeValidator(_short_value, json_schema_input_type=Value | Formula)]]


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
    boxes: Formula | None = None  # a balance is drawn as a track of so many
    hidden: bool = False
    shown: Formula | None = None


class Teacher(Part):
    lead: Formula
    days: Formula


class Training(Part):
    days: Formula
    dice: Annotated[str, Field(pattern=r"^[1-9][0-9]?d[1-9][0-9]{0,2}$")] | None = None
    teacher: Teacher | None = None


def _as_list(given: Any) -> Any:
    return given if isinstance(given, list | tuple) else [given]


Prices = Annotated[
    tuple[Amounts, ...], BeforeValidator(_as_list, json_schema_input_type=Amounts | list[Amounts])
]
Keys = Annotated[tuple[str, ...], BeforeValidator(_as_list, json_schema_input_type=str | list[str])]


class Terms(Part):
    """What it takes to get something. A member's terms beat its family's, and a phase's beat both phases'."""

    max: Formula | None = None
    price: Amounts | None = None
    then: Prices | None = None  # what pays when the price's pools run out
    gives: Amounts | None = None
    sets: Amounts | None = None
    brings: tuple[str, ...] | None = None
    removes: tuple[str, ...] | None = None
    training: Training | None = None
    locked_by: tuple[str, ...] | None = None
    rule: str | None = None
    by: Literal["player", "gm"] | None = None
    refundable: StrictBool | None = None
    needs: dict[str, Check] | None = None


class Phased(Named, Terms):
    creation: Terms | None = None
    play: Terms | None = None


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
                    each[key] = each[key] | option if isinstance(each.get(key), dict) else option
                    options[key] = each[key].get("about", "")
            raw["each"] = {key: terms for key, terms in each.items() if key in options} or None
        return raw


class Throw(Part):
    dice: Formula
    sides: Annotated[StrictInt, Field(ge=2, le=1000)] | str = 6
    drop: Formula = 0
    again: Formula = 0
    plus: Formula = 0


def _short_throw(given: Any) -> Any:
    found = re.fullmatch(r"([0-9]{1,3})d([0-9]{1,4})", given) if isinstance(given, str) else None
    return {"dice": int(found[1]), "sides": int(found[2])} if found else given


class Roll(Named, Throw):
    times: Annotated[int, Field(ge=1, le=20)] = 1
    limit: Formula = 1
    phase: Phase = "creation"
    needs: dict[str, Check] = Field(default_factory=dict)
    gives: Amounts = Field(default_factory=dict)
    sets: Amounts = Field(default_factory=dict)
    brings: tuple[str, ...] = ()
    removes: tuple[str, ...] = ()
    fixes: tuple[str, ...] = ()


class Scores(Part):
    """A set of scores to place on a family: those of a roll, else a fixed array."""

    family: str
    array: str | None = None
    roll: str | None = None
    some: bool = False  # there are fewer scores than traits


class Ask(Part):
    """One more thing that a procedure is told: a member of a family, an option, or else a whole number."""

    label: str = ""
    about: str = ""
    of: str | None = None
    options: dict[str, str] | None = None
    min: Formula | None = None
    max: Formula | None = None
    default: Formula | None = None


class Procedure(Named):
    """A command of the pack's own."""

    told: str = ""
    phase: Phase | None = None
    by: Literal["player", "gm"] = "player"
    pick: str | None = None
    options: dict[str, str] | None = None
    held: bool = False  # it picks only among the holdings that they have
    asks: dict[str, Ask] = Field(default_factory=dict)
    rolls: dict[str, Annotated[Throw, BeforeValidator(_short_throw, json_schema_input_type=Throw | str)]] = (
        Field(default_factory=dict)
    )
    limit: Literal["once", "once-each", "once-per-session"] | None = None
    needs: dict[str, Check] = Field(default_factory=dict)
    price: Amounts = Field(default_factory=dict)
    then: Prices = ()
    gives: Amounts = Field(default_factory=dict)
    sets: Amounts = Field(default_factory=dict)
    brings: tuple[str, ...] = ()
    removes: tuple[str, ...] = ()
    refills: tuple[str, ...] = ()
    assigns: Scores | None = None
    catch_up: bool = False
    attendance: bool = False  # only for those who came to the session

    @property
    def only_refills(self) -> bool:
        """Such a procedure is story, like any other change to a gauge."""
        effects = self.price or self.gives or self.sets or self.assigns or self.brings or self.removes
        return bool(self.refills) and not (
            effects or self.limit or self.pick or self.options or self.asks or self.rolls
        )


class Finish(Part):
    needs: dict[str, Check] = Field(default_factory=dict)
    moves: dict[str, str] = Field(default_factory=dict)


class Awards(Part):
    pool: str | None = None
    say: str = ""
    hint: str = ""


class Step(Part):
    title: str
    say: str = ""
    do: tuple[str, ...] = ()
    show: tuple[str, ...] = ()


class Section(Part):
    title: str
    show: tuple[str, ...]
    shown: Formula | None = None


class Kind(Named):
    """A sheet that is not a player character. Its parts are declared with the rest, and it claims them."""

    has: tuple[str, ...] = ()
    shares: tuple[str, ...] = ()  # what player characters have too, beside money and gear
    award: Awards = Field(default_factory=Awards)
    finish: Finish | None = None
    steps: dict[str, Step] = Field(default_factory=dict)
    sheet: dict[str, Section] = Field(default_factory=dict)


class Pack(Part):
    """A whole game, with everything that it extends already folded in."""

    language: Literal[1, 2] = 2
    name: str
    based_on: str | None = None  # the pack at the bottom of its `extends`
    title: str = ""
    about: str = ""
    attribution: str = ""  # what its licence asks to be printed
    party: tuple[str, ...] = ()
    assumed: dict[str, str] = Field(default_factory=dict)
    rename: dict[str, str] = Field(default_factory=dict)
    settings: dict[str, Plain | tuple[Plain, ...]] = Field(default_factory=dict)
    tables: dict[str, Table] = Field(default_factory=dict)
    notes: dict[str, str] = Field(default_factory=dict)
    choices: dict[str, Choice] = Field(default_factory=dict)
    pools: dict[str, Pool] = Field(default_factory=dict)
    traits: dict[str, TraitFamily] = Field(default_factory=dict)
    holdings: dict[str, HoldingFamily] = Field(default_factory=dict)
    items: dict[str, ItemFamily] = Field(default_factory=dict)
    gear: Gear = Field(default_factory=Gear)
    values: Values = Field(default_factory=dict)
    slots: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    allowances: dict[str, Allowance] = Field(default_factory=dict)
    rolls: dict[str, Roll] = Field(default_factory=dict)
    procedures: dict[str, Procedure] = Field(default_factory=dict)
    limits: dict[str, Limit] = Field(default_factory=dict)
    reminders: dict[str, Check] = Field(default_factory=dict)
    award: Awards = Field(default_factory=Awards)
    finish: Finish | None = None
    steps: dict[str, Step] = Field(default_factory=dict)
    sheet: dict[str, Section] = Field(default_factory=dict)
    kinds: dict[str, Kind] = Field(default_factory=dict)


def file_schema() -> dict[str, Any]:
    """What a file may say. A house file states only parts of things, so nothing is required."""
    schema = Pack.model_json_schema()
    for part in (schema, *schema["$defs"].values()):
        part.pop("required", None)
    del schema["properties"]["based-on"]
    parts = schema["$defs"]
    parts["Holding"]["additionalProperties"] = {"type": ["boolean", "integer", "string"]}  # its properties
    option = {"anyOf": [{"type": "string"}, {"$ref": "#/$defs/Option"}]}
    parts["Choice"]["properties"]["options"] = {"type": "object", "additionalProperties": option}
    schema["properties"] |= {
        "extends": {"type": "string"},
        "remove": {"type": "array", "items": {"type": "string"}},
    }
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | schema
