"""Which allowance each chosen holding counts against.

Nobody says which: a spell on two lists may count for either, so holdings are matched to leave the most room.
"""

from collections.abc import Iterable

from ledger.domain.character import Held
from ledger.domain.sheet import Sheet, holding_label
from ledger.rulebook.rules import Rules

MAX_PLACES = 100  # that one holding fills


class Allowances:
    """Only what was taken or imported counts. What is granted, or comes by itself, is extra."""

    def __init__(self, sheet: Sheet, more: Iterable[Held] = (), imported: bool = True) -> None:
        self.sheet, rules = sheet, sheet.rules
        specs = rules.pack.allowances
        self.counts = {key: n for key, spec in specs.items() if (n := sheet.number(spec.count) or 0) > 0}
        kept = (held for copies in sheet.character.holdings.values() for held in copies)
        chosen = [
            held
            for held in (*kept, *more)
            if held.key in rules.allowances_for
            and (held.paid is not None or (imported and held.imported and not held.extra))
        ]
        self.units = [held for held in chosen for _ in range(self.places(held))]
        self.fitting = [self.accepting(held) for held in self.units]
        self.placed: dict[int, str] = {}
        # The demanding and the narrow are filled first, so that what is left over is the easiest to fill.
        for key in sorted(
            self.counts, key=lambda key: (specs[key].optional, len(specs[key].among) or MAX_PLACES)
        ):
            for _ in range(self.counts[key]):
                if not self._fill(key, {key}):
                    break
        self.open = self._open()

    def places(self, held: Held) -> int:
        return min(self.sheet.number(self.sheet.rules.holdings[held.key].spec.fills) or 0, MAX_PLACES)

    def accepting(self, held: Held) -> list[str]:
        """The allowances in force that it could count against, full or not."""
        sheet, rules = self.sheet, self.sheet.rules
        keys = [key for key in rules.allowances_for.get(held.key, ()) if key in self.counts]
        if not keys:
            return keys
        tags, given = sheet.tags(held), sheet.occasion(held.key, held.choice)
        if held.choice and (chosen := rules.traits.get(held.choice) or rules.holdings.get(held.choice)):
            tags.update(chosen.spec.tags)
        return [
            key
            for key in keys
            for spec in [rules.pack.allowances[key]]
            if (not spec.among or not tags.isdisjoint(spec.among) or held.choice in spec.among)
            and (spec.where is None or sheet.work(spec.where, None, given))
        ]

    def may_hold(self, key: str) -> bool:
        """Whether any allowance in force is for this holding. One with a choice is judged choice by choice."""
        rule = self.sheet.rules.holdings[key]
        if rule.spec.choice:
            return not self.counts.keys().isdisjoint(self.sheet.rules.allowances_for[key])
        return bool(self.accepting(Held(key, rule.family)))

    def _fill(self, key: str, tried: set[str]) -> bool:
        """Finds one more for it, if need be from another allowance that can do with something else."""
        fitting = [unit for unit, keys in enumerate(self.fitting) if key in keys]
        for unit in sorted(fitting, key=self.placed.__contains__):
            other = self.placed.get(unit)
            if other in tried:
                continue
            tried.update(filter(None, [other]))
            if other is None or self._fill(other, tried):
                self.placed[unit] = key
                return True
        return False

    def _open(self) -> set[str]:
        """Those with room, and those that could make room by passing something on."""
        found = {key for key in self.counts if self.left(key)}
        while more := {k for unit, k in self.placed.items() if found.intersection(self.fitting[unit])} - found:
            found |= more
        return found

    def chosen(self, key: str) -> list[Held]:
        return [self.units[unit] for unit in sorted(self.placed) if self.placed[unit] == key]

    def left(self, key: str) -> int:
        return self.counts.get(key, 0) - list(self.placed.values()).count(key)

    def has_room(self, held: Held) -> bool:
        if (places := self.places(held)) == 1:
            return not self.open.isdisjoint(self.accepting(held))
        return len(Allowances(self.sheet, [held._replace(paid={})]).placed) == len(self.placed) + places

    def due(self) -> dict[str, int]:
        specs = self.sheet.rules.pack.allowances
        return {key: left for key in self.counts if not specs[key].optional and (left := self.left(key))}

    def excess(self) -> list[Held]:
        """What was taken, and has no place any longer. An import is taken on trust."""
        if len(self.placed) == len(self.units):
            return []
        taken = Allowances(self.sheet, imported=False)
        return [held for unit, held in enumerate(taken.units) if unit not in taken.placed]


def allowances_of(sheet: Sheet) -> Allowances:
    found: Allowances = sheet.remembered("allowances", lambda: Allowances(sheet))
    return found


def to_choose(key: str, left: int, rules: Rules) -> str:
    return f"{rules.label(key)}: {left} to choose."


def one_too_many(held: Held, rules: Rules) -> str:
    return f"{holding_label(held.key, held.choice, rules)} is more than the rules now allow."
