"""Ranks, training, procedures and holdings."""

from typing import Literal

from pydantic import Field

from ledger.domain.events.base import Amounts, Dice, Effective, Event, Item, Priced, Ranks, Record


class Raise(Record):
    trait: str
    steps: int | None = None  # several ranks in one entry


class Refund(Record):
    trait: str
    steps: int | None = None


class TraitChanged(Effective):
    trait: str
    was: int = 0
    rank: int


class TraitRaised(Raise, TraitChanged):
    kind: Literal["trait-raised"] = "trait-raised"
    prices: tuple[tuple[int, Amounts], ...] | None = None  # with steps: so many ranks at this price each


class TraitGranted(TraitChanged):
    kind: Literal["trait-granted"] = "trait-granted"


class TraitRefunded(Refund, TraitChanged):
    kind: Literal["trait-refunded"] = "trait-refunded"


class Train(Record):
    goal: str
    choice: str | None = None
    rank: int | None = None  # None for a holding
    days: int = 0
    teacher: int | None = None
    teacher_rank: int | None = None  # as stated, or as required of a teacher in the ledger


class Trained(Train, Priced):
    """A week, or part of one. The entry that `begins` a course fixes its teacher and its length."""

    kind: Literal["training-done"] = "training-done"
    length: int = 0
    begins: bool = False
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
    answers: dict[str, int | str] | None = None


class Thrown(Record):
    count: int
    sides: int
    result: int


class ProcedureDone(Perform, Effective):
    kind: Literal["procedure-done"] = "procedure-done"
    dice: Dice | None = None  # the faces of all its rolls, in their order
    rolls: dict[str, Thrown] | None = None


class Take(Record):
    holding: str
    choice: str | None = None
    text: str | None = None  # a free-text choice as it was typed, where its key would lose something


class HoldingChanged(Effective):
    holding: str
    choice: str | None = None


class HoldingGained(HoldingChanged):
    text: str | None = None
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
