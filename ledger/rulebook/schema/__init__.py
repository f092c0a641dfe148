"""The pack language, version 2. Campaigns store packs in this form; `lifting` reads those of version 1."""
# ruff: noqa: F403, F405

from typing import Any, Literal

from pydantic import Field

from ledger.rulebook.schema.acts import *
from ledger.rulebook.schema.terms import *
from ledger.rulebook.schema.things import *

STEP_VERBS = ("set", "roll", "raise", "take", "buy", "give")  # beside the pack's procedures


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
    start: Amounts = Field(default_factory=dict)  # of the pools that it shares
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
