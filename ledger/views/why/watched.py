"""A sheet that notes what its own evaluation reads. Every number in `why` comes from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from ledger.domain.character import Character, Held, Owned
from ledger.domain.sheet import Sheet, held_label, item_label
from ledger.rulebook.formulas import Blank
from ledger.rulebook.schema import Formula
from ledger.text import listed, title

T = TypeVar("T")


@dataclass(frozen=True)
class Read:
    """One input. Two that are equal are explained once."""

    kind: Literal["value", "holding", "modifier", "property", "count", "gain", "shared"]
    key: str
    label: str
    amount: Any
    detail: Formula = ""  # a modifier's formula, a property's name, or where a count's entries are filed
    subject: Held | Owned | None = field(default=None, compare=False)


class Watched(Sheet):
    __slots__ = ("_beneath", "_reads", "effort")

    def __init__(self, character: Character) -> None:
        super().__init__(character)
        self._reads: list[Read] = []
        self._beneath: dict[object, list[Read]] = {}  # the sheet works these out once, so they are seen once
        self.effort = 0

    def watch(self, work: Callable[[], T]) -> tuple[T | None, list[Read]]:
        """The result, or None if it is blank, and what was read directly."""
        reads: list[Read] = []
        try:
            return self._apart(work, reads), reads
        except (Blank, TypeError, ZeroDivisionError):
            return None, reads

    def _apart(self, work: Callable[[], T], reads: list[Read]) -> T:
        outer, self._reads = self._reads, reads
        self.effort += 1
        try:
            return work()
        finally:
            self._reads = outer

    def beneath(self, key: str) -> list[Read]:
        self.value(key)
        return self._beneath[key]

    def read_of(self, key: str) -> Read:
        return Read("value", key, self.rules.label(key), self.value(key))

    def holding(self, held: Held, amount: int = 1, source: Formula | None = None) -> Read:
        label = held_label(held, self.rules)
        return Read("holding" if source is None else "modifier", held.key, label, amount, source or "", held)

    def value(self, key: str) -> Any:
        value = self._apart(lambda: Sheet.value(self, key), self._beneath.setdefault(key, []))
        self._reads.append(Read("value", key, self.rules.label(key), value))
        return value

    def rank_of(self, trait: str) -> int:
        rank = super().rank_of(trait)
        self.value(trait)
        return rank

    def held(self, key: str) -> Sequence[Held]:
        """What a `when` reads is shown under the holding, and only if it is held."""
        return self._apart(lambda: Sheet.held(self, key), [])

    def modifier(self, held: Held, source: Formula) -> int:
        amount = self._apart(lambda: Sheet.modifier(self, held, source), [])
        if amount:
            self._reads.append(self.holding(held, amount, source))
        return amount

    def gained(self, key: str) -> int:
        """What procedures have added for good, such as hit dice."""
        givers = [title(name) for name, one in self.rules.pack.procedures.items() if key in one.gives]
        label = f"From {listed(givers)}" if 0 < len(givers) < 3 else "Gained so far"
        self._reads.append(Read("gain", key, label, amount := super().gained(key)))
        return amount

    def shared(self, name: str) -> Any:
        amount, (kind, _, key) = super().shared(name), name.partition(".")
        if amount:
            label = f"{self.rules.label(kind)}'s {self.rules.whole.label(key)}"
            self._reads.append(Read("shared", name, label, amount))
        return amount

    def count(self, what: str, which: object = None) -> int:
        count = self._apart(lambda: Sheet.count(self, what, which), [])
        if what in self.rules.holdings:
            self._reads += [self.holding(held) for held in self.held(what) if which in (None, held.choice)]
        elif what in self.rules.pack.items and which == "equipped":  # not all that was ever worn
            worn = (owned.item for owned in self.items("equipped") if owned.item.kind == what)
            self._reads += [Read("count", x.key, item_label(x, self.rules), 1, f"held.{x.key}") for x in worn]
        elif what not in self.rules.pack.traits and what not in self.rules.tags:
            self._counted(what, f"held.{what}", count)
        return count

    def bought(self, family: str) -> int:
        return self._counted(family, f"held.{family}", super().bought(family))

    def done(self, procedure: str, which: object = None) -> int:
        return self._counted(procedure, f"done.{procedure}", super().done(procedure, which))

    def rolled(self, roll: str, every: bool = False) -> int:
        return self._counted(roll, f"rolls.{roll}", super().rolled(roll, every))

    def _counted(self, key: str, filed: str, count: int) -> int:
        if count:
            self._reads.append(Read("count", key, self.rules.label(key), count, filed))
        return count

    def across(self, group: str, key: str, tag: object = None) -> list[Any]:
        if (asked := (group, key, tag)) not in self._beneath:
            reads: list[Read] = []
            self._known.pop(f"{group}.{key}", None)
            self._apart(lambda: Sheet.across(self, *asked), reads)
            if group in self.rules.pack.holdings and not reads:
                fitting = (held for held in self.holdings(group) if tag is None or tag in self.tags(held))
                reads = [self.holding(held, self.part(held.key, key)) for held in fitting]
            self._beneath[asked] = reads
        self._reads += self._beneath[asked]
        return self._apart(lambda: Sheet.across(self, *asked), [])

    def property(self, owned: Owned, key: str) -> Any:
        value = self._apart(lambda: Sheet.property(self, owned, key), [])
        if value:
            self._reads.append(
                Read("property", owned.item.key, item_label(owned.item, self.rules), value, key, owned)
            )
        return value
