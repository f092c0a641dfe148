"""The Character aggregate's state. `evolve` changes it, and `Sheet` reads it."""

from typing import Literal, NamedTuple

from msgspec import Struct

from ledger.domain.events import Amounts, Item
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Phase

Whereabouts = Literal["carried", "equipped", "stowed"]
Goal = tuple[str, str | None, int | None]  # a trait or holding, its choice, its rank


class Held(NamedTuple):
    key: str
    kind: str
    choice: str | None = None
    paid: Amounts | None = None  # None when it was granted, imported or came by itself
    label: str | None = None  # for one that the pack lacks
    imported: bool = False
    by: str | None = None  # what brings it, if it has no entry of its own
    text: str | None = None  # a free-text choice, in the player's own words
    extra: bool = False  # imported over and above its allowances


class Owned(NamedTuple):
    item: Item
    where: Whereabouts = "carried"
    paid: Amounts | None = None


class Course(NamedTuple):
    length: int
    done: int
    teacher: int | None
    teacher_rank: int | None
    entries: tuple[int, ...]


class Character(Struct):
    id: int
    rules: Rules
    name: str = ""  # empty until created
    phase: Phase = "creation"
    retired: bool = False
    ranks: dict[str, int] = {}
    pools: Amounts = {}
    gauges: Amounts = {}  # empty in creation, when they are simply full
    maxima: dict[str, int] = {}  # each gauge's, as last worked out
    choices: dict[str, int | str] = {}
    notes: dict[str, str] = {}
    holdings: dict[str, tuple[Held, ...]] = {}
    items: dict[str, tuple[Owned, ...]] = {}
    courses: dict[Goal, Course] = {}
    rolls: dict[str, tuple[tuple[int, ...], ...]] = {}
    done: dict[tuple[str, str | None], int] = {}  # by procedure and pick
    booked: set[tuple[str, str | None, int]] = set()  # the same, by session
    paid: dict[tuple[str, int], Amounts] = {}  # by trait and rank, for refunds
    budgets: dict[str, Amounts] = {}  # what each choice has given so far
    kind: str | None = None  # None for a player character
    died: bool = False
    closed: bool = False  # a stash that only the GM may use
    portrait: int | None = None  # the entry that holds it
    belongs_to: int | None = None
    shared: dict[str, int | str] = {}  # what formulas read of that sheet, as `crew.tier`
    gains: dict[str, int] = {}  # what procedures have added to values

    def copy(self) -> "Character":
        """What the tables hold is never changed in place, so the copy can share it."""
        return Character(
            self.id, self.rules, self.name, self.phase, self.retired,
            self.ranks.copy(), self.pools.copy(), self.gauges.copy(), self.maxima.copy(), self.choices.copy(),
            self.notes.copy(), self.holdings.copy(), self.items.copy(), self.courses.copy(), self.rolls.copy(),
            self.done.copy(), self.booked.copy(), self.paid.copy(), self.budgets.copy(),
            self.kind, self.died, self.closed, self.portrait, self.belongs_to, self.shared, self.gains,
        )  # fmt: skip

    def learn_of(self, trait: str) -> None:
        """A trait that the player names joins this character's own rules, at the rank of its stem."""
        if trait not in self.rules.traits and (stem := self.rules.stem_of(trait)):
            self.rules = self.rules.naming(trait)
            self.ranks.setdefault(trait, self.ranks[stem])

    def knowing(self, trait: str) -> "Character":
        if trait in self.rules.traits:
            return self
        twin = self.copy()
        twin.learn_of(trait)
        return twin

    @property
    def active(self) -> bool:
        return self.phase == "play" and not self.retired


_WANTED: dict[str, tuple[Whereabouts, ...]] = {
    "equip": ("carried", "stowed"),
    "unequip": ("equipped",),
    "stow": ("carried", "equipped"),
    "carry": ("stowed",),
    "part": ("stowed", "carried", "equipped"),
}


def which_one(copies: tuple[Owned, ...], move: str = "part") -> int | None:
    """Of several alike, the one that a person would reach for: the spare goes before the one in hand."""
    for where in _WANTED[move]:
        for index in range(len(copies) - 1, -1, -1):
            if copies[index].where == where:
                return index
    return None
