"""What a character does by the pack's own rules: rolls and procedures."""

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, StrictInt

from ledger.rulebook.schema.terms import (
    Amounts,
    Check,
    Formula,
    Named,
    Part,
    Phase,
    Prices,
)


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
    becomes: dict[str, str] = Field(default_factory=dict)  # holdings that turn into others
    refills: tuple[str, ...] = ()
    assigns: Scores | None = None
    catch_up: bool = False
    attendance: bool = False  # only for those who came to the session

    @property
    def only_refills(self) -> bool:
        """Such a procedure is story, like any other change to a gauge."""
        effects = (
            self.price or self.gives or self.sets or self.assigns or self.brings or self.removes or self.becomes
        )
        return bool(self.refills) and not (
            effects or self.limit or self.pick or self.options or self.asks or self.rolls
        )
