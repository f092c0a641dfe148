"""What the parts of a pack have in common: formulas, checks, values and terms."""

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
