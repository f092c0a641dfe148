"""A pack made ready for use: its formulas, parsed on demand, and what each of them rests on."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from operator import itemgetter
from typing import Any, Self

from ledger.rulebook import formulas
from ledger.rulebook.formulas import Compiled
from ledger.rulebook.index import Index
from ledger.rulebook.schema import Formula, Pack
from ledger.rulebook.sheet_kinds import pack_for
from ledger.rulebook.vocabulary import ANY_TRAIT, Vocabulary
from ledger.text import slug


def area_of(node: str) -> tuple[str, str]:
    """`held.KEY` and the like. A sheet's own key has no area, even if it is called `items`."""
    area, dot, key = node.partition(".")
    return (area, key) if dot else ("", node)


def name_in_formula(key: str) -> str:
    return key.replace("-", "_")


class Rules(Index):
    def __init__(self, pack: Pack, whole: Self | None = None) -> None:
        super().__init__(pack, whole)
        self._kinds: dict[str | None, Rules] = {} if pack.kinds else {None: self}
        self._formulas: dict[tuple[Formula, str | None], Compiled] = {}
        self._inputs: dict[Formula, frozenset[str]] = {}

    def for_kind(self, kind: str | None) -> "Rules":
        """The rules of one kind of sheet; None is a player character."""
        whole = self.whole

        def impersonal(source: Formula) -> bool:
            return whole.formula(source).reads <= {"list-price", *whole.pack.settings}

        if kind not in whole._kinds:
            whole._kinds[kind] = Rules(pack_for(kind, whole.pack, impersonal), whole)
        return whole._kinds[kind]

    @cached_property
    def shared_keys(self) -> list[str]:
        """What the pack's formulas read of the sheet that a character belongs to, as `crew.tier`."""
        if self.whole is not self:
            return self.whole.shared_keys
        kinds = "|".join(map(name_in_formula, self.pack.kinds))
        found = re.findall(rf"(?i)(?<![\w.])({kinds})\.(\w+)", self.pack.model_dump_json()) if kinds else []
        return sorted({f"{slug(kind)}.{slug(key)}" for kind, key in found if slug(key) in self.names})

    def formula(self, source: Formula, owner: str | None = None) -> Compiled:
        compiled = self._formulas.get((source, owner))
        if compiled is None:
            words = Vocabulary(self, owner)
            run = formulas.parse(source, words) if isinstance(source, str) else formulas.constant(int(source))
            compiled = self._formulas[source, owner] = Compiled(str(source), run, frozenset(words.reads))
        return compiled

    # What rests on what. Holdings are named `held.KEY` and procedures `done.KEY`, apart from sheet keys.

    def reads(self, node: str) -> set[str]:
        """What working out `node` reads directly."""
        found: set[str] = set()
        area, key = area_of(node)
        if value := self.values.get(node):
            found |= self.formula(value.spec.formula, value.owner).reads
        elif node in self.gauges:
            found.add(f"{node}-max")
        elif area == "held" and key in self.automatic:
            found |= self.formula(self.automatic[key]).reads
        elif area == "held" and key in self.pack.holdings:
            found |= {f"held.{member}" for member in self.members(key) if member in self.automatic}
        elif area == "fills":
            found = {
                read for h in self.members(key) for read in self.formula(self.holdings[h].spec.fills).reads
            }
        elif area == "items":
            kind, _, name = key.partition(".")
            found |= self.formula(self.pack.items[kind].values[name].formula, kind).reads
        for holding, formula in self.modifiers.get(node, ()):
            found |= {f"held.{holding}", *self.formula(formula).reads}
        return found

    def inputs(self, source: Formula) -> frozenset[str]:
        """Everything that can change a formula's result, so that replay may skip it otherwise."""
        if source not in self._inputs:
            found: set[str] = set()
            waiting = set(self.formula(source).reads)
            while waiting:
                found |= waiting
                waiting = {read for node in waiting for read in self.reads(node)} - found
            self._inputs[source] = frozenset(found | set(self.traits) if ANY_TRAIT in found else found)
        return self._inputs[source]

    def _resting_on(self, watchers: Mapping[str, Iterable[Formula]]) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for watcher, sources in watchers.items():
            for key in set().union(*map(self.inputs, sources)):
                found.setdefault(key, []).append(watcher)
        return found

    @cached_property
    def gauges_resting_on(self) -> dict[str, list[str]]:
        return self._resting_on({gauge: [name_in_formula(f"{gauge}-max")] for gauge in self.gauges})

    @cached_property
    def maxima_by_rank(self) -> dict[str, tuple[Callable[[Mapping[str, int]], Any], dict[Any, int]]]:
        """For each gauge whose maximum follows from ranks alone: what picks them out, and the maxima so far."""
        fixed = {*self.values, *self.pack.settings, *(f"tables.{table}" for table in self.pack.tables)}
        varying = {gauge: self.inputs(name_in_formula(f"{gauge}-max")) - fixed for gauge in self.gauges}
        return {
            g: (itemgetter(*keys), {}) for g, keys in varying.items() if keys and keys <= self.traits.keys()
        }

    @cached_property
    def limits_resting_on(self) -> dict[str, list[str]]:
        return self._resting_on({key: [limit.count, limit.at_most] for key, limit in self.pack.limits.items()})

    @cached_property
    def rolls_fixing(self) -> dict[str, list[str]]:
        return self._resting_on(
            {key: map(name_in_formula, roll.fixes) for key, roll in self.pack.rolls.items()}
        )

    @cached_property
    def keys_resting_on(self) -> dict[str, list[str]]:
        return self._resting_on({key: [name_in_formula(key)] for key in self.readable})
