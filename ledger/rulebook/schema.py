"""The pack language, version 1. Campaigns store packs in this form, so its meaning never changes."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictBool, StrictInt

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
    hidden: bool = False


def _short_value(given: Any) -> Any:
    return given if isinstance(given, dict | Value) else {"formula": given}


Values = dict[str, Annotated[Value, BeforeValidator(_short_value, json_schema_input_type=Value | Formula)]]


class Coin(Part):
    worth: Number | str
    plural: str = ""
    aliases: tuple[str, ...] = ()


class Pool(Named):
    """A balance. With a `max` it is a gauge."""

    start: Formula = 0
    min: Formula | None = None  # below 0, it allows debt
    max: Formula | None = None
    decimals: Annotated[int, Field(ge=0, le=2)] = 0
    money: bool = False
    coins: dict[str, Coin] = Field(default_factory=dict)
    closed: bool = False
    phase: Phase | None = None
    awarded_to: str | None = None
    spent_to: str | None = None


class Teacher(Part):
    lead: Formula
    days: Formula


class Training(Part):
    days: Formula
    dice: Annotated[str, Field(pattern=r"^[1-9][0-9]?d[1-9][0-9]{0,2}$")] | None = None
    teacher: Teacher | None = None


class Terms(Part):
    """What it takes to get something. A member's terms beat its family's, and a phase's beat both phases'."""

    max: Formula | None = None
    price: Amounts | None = None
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
    start: Number | None = None


class TraitFamily(Phased):
    """Traits that share their rules. With no `each`, the family is itself the one trait."""

    start: Number = 0
    min: Number = 0
    signed: bool = False
    nested: bool = False
    values: Values = Field(default_factory=dict)
    each: dict[str, Trait] | None = None


class HoldingChoice(Part):
    """What follows the colon in `take`: a member of a family, one of some options, or free text."""

    label: str = "choice"
    of: str | None = None
    parent: str | None = None
    options: dict[str, tuple[str, ...]] | None = None
    optional: bool = False


class Holding(Phased):
    tags: tuple[str, ...] = ()
    requires: dict[str, Number] | None = None
    requires_one: dict[str, Number] | None = None
    choice: HoldingChoice | None = None
    repeat: Literal["never", "per-choice", "freely"] = "never"
    adds: Amounts | None = None
    when: Formula | None = None
    fills: Formula = 1


class HoldingFamily(Phased):
    burden: bool = False
    each: dict[str, Holding] = Field(default_factory=dict)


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


class Choice(Phased):
    """A field that the rules read: one of some options, or a whole number."""

    options: dict[str, str] | None = None
    min: Number = 0
    phase: Phase | None = None


class Roll(Named):
    dice: Formula
    sides: Annotated[int, Field(ge=2, le=1000)] = 6
    drop: Formula = 0
    again: Formula = 0
    plus: Formula = 0
    times: Annotated[int, Field(ge=1, le=20)] = 1
    limit: Formula = 1
    phase: Phase = "creation"
    needs: dict[str, Check] = Field(default_factory=dict)
    gives: Amounts = Field(default_factory=dict)
    sets: Amounts = Field(default_factory=dict)
    fixes: tuple[str, ...] = ()


class Scores(Part):
    """A set of scores to place on a family: those of a roll, else a fixed array."""

    family: str
    array: str | None = None
    roll: str | None = None


class Procedure(Named):
    """A command of the pack's own."""

    told: str = ""
    phase: Phase | None = None
    by: Literal["player", "gm"] = "player"
    pick: str | None = None
    options: dict[str, str] | None = None
    limit: Literal["once", "once-each", "once-per-session"] | None = None
    needs: dict[str, Check] = Field(default_factory=dict)
    price: Amounts = Field(default_factory=dict)
    gives: Amounts = Field(default_factory=dict)
    sets: Amounts = Field(default_factory=dict)
    refills: tuple[str, ...] = ()
    assigns: Scores | None = None
    catch_up: bool = False
    attendance: bool = False  # only for those who came to the session

    @property
    def only_refills(self) -> bool:
        """Such a procedure is story, like any other change to a gauge."""
        effects = self.price or self.gives or self.sets or self.assigns
        return bool(self.refills) and not (effects or self.limit or self.pick or self.options)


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

    language: Literal[1] = 1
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
    schema["properties"] |= {
        "extends": {"type": "string"},
        "remove": {"type": "array", "items": {"type": "string"}},
    }
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | schema
