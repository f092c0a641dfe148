"""A pack made ready for use: its formulas, parsed on demand, and what each of them rests on."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from operator import itemgetter
from typing import Any, Self

from ledger.rulebook import bearers, formulas
from ledger.rulebook.formulas import Compiled
from ledger.rulebook.index import Index
from ledger.rulebook.schema import Formula, Pack, Procedure, Roll
from ledger.rulebook.sheet_kinds import pack_for
from ledger.rulebook.vocabulary import ANY_TRAIT, Vocabulary
from ledger.text import slug

MAX_NAMED = 50  # traits that one character may name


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
        self.modifiers, self.bringers = bearers.modifiers(self), bearers.bringers(self)
        self.derived = {**self.automatic, **self.bringers}  # holdings that can be held with no entry
        self.has_bonuses = any(key in self.traits for key in self.modifiers)
        self._named_ones: dict[str, Rules] = {}
        self._formulas: dict[tuple[Formula, str | None], Compiled] = {}
        self._inputs: dict[tuple[Formula, str | None], frozenset[str]] = {}

    def for_kind(self, kind: str | None) -> "Rules":
        """The rules of one kind of sheet; None is a player character."""
        whole = self.whole

        def impersonal(source: Formula) -> bool:
            return whole.formula(source).reads <= {"list-price", *whole.pack.settings}

        if kind not in whole._kinds:
            whole._kinds[kind] = Rules(pack_for(kind, whole.pack, impersonal), whole)
        return whole._kinds[kind]

    def naming(self, key: str) -> "Rules":
        """These rules with one more trait, which a player has named. It is like its stem in all else."""
        stem = self.stem_of(key)
        if stem is None or key in self.readable:
            return self
        if key not in self._named_ones:
            name, spec = self.traits[stem].family, self.traits[stem].spec
            own = spec.model_copy(update={"named": None, "label": self.label(key), "aliases": ()})
            family = self.pack.traits[name]
            family = family.model_copy(update={"each": (family.each or {}) | {key: own}})
            if len(self._named_ones) >= MAX_NAMED:
                self._named_ones.clear()
            pack = self.pack.model_copy(update={"traits": self.pack.traits | {name: family}})
            self._named_ones[key] = Rules(pack, self.whole)
        return self._named_ones[key]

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
            found |= {f"{node}-max", *self.formula(self.pack.pools[node].start or 0).reads}
        elif area == "held" and "=" in key:
            found.add(key.partition("=")[0])
        elif area == "held" and key in self.derived:
            found |= self.formula(self.automatic.get(key, 0)).reads
            found |= {f"held.{bearer}" for bearer, _ in self.bringers.get(key, ())}
        elif area == "held" and key in self.pack.holdings:
            found |= {f"held.{member}" for member in self.members(key) if member in self.derived}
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

    def inputs(self, source: Formula, owner: str | None = None) -> frozenset[str]:
        """Everything that can change a formula's result, so that replay may skip it otherwise."""
        if (source, owner) not in self._inputs:
            found: set[str] = set()
            waiting = set(self.formula(source, owner).reads)
            while waiting:
                found |= waiting
                waiting = {read for node in waiting for read in self.reads(node)} - found
            self._inputs[source, owner] = frozenset(found | set(self.traits) if ANY_TRAIT in found else found)
        return self._inputs[source, owner]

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
        gained = {key for act in self.acts for key in act.gives}
        fixed = {
            *self.values.keys() - gained,
            *self.pack.settings,
            *(f"tables.{table}" for table in self.pack.tables),
        }
        varying = {gauge: self.inputs(name_in_formula(f"{gauge}-max")) - fixed for gauge in self.gauges}
        return {
            g: (itemgetter(*keys), {}) for g, keys in varying.items() if keys and keys <= self.traits.keys()
        }

    @property
    def acts(self) -> list[Roll | Procedure]:
        return [*self.pack.rolls.values(), *self.pack.procedures.values()]

    @cached_property
    def starts(self) -> dict[str, tuple[Formula, str | None]]:
        """The traits and balances whose start is worked out, each after those that it rests on."""
        found: dict[str, tuple[Formula, str | None]] = {}
        found |= {key: (trait.base, key) for key, trait in self.traits.items() if trait.base}
        depth = {key: len(self._behind_start(key, found, set())) for key in found}
        found = {key: found[key] for key in sorted(found, key=depth.__getitem__)}
        return found | {k: (p.start, None) for k, p in self.pack.pools.items() if p.start and p.max is None}

    def _behind_start(
        self, key: str, starts: Mapping[str, tuple[Formula, str | None]], seen: set[str]
    ) -> set[str]:
        for other in starts.keys() & self.inputs(*starts[key]):
            if other not in seen:
                seen.add(other)
                self._behind_start(other, starts, seen)
        return seen

    @cached_property
    def following(self) -> dict[str, frozenset[str]]:
        """The starts that follow the sheet during creation, with what each rests on."""
        inputs = {key: self.inputs(*start) for key, start in self.starts.items() if isinstance(start[0], str)}
        fixed = self.pack.settings.keys()
        return {k: on for k, on in inputs.items() if on - fixed and on.isdisjoint([k, *self.pack.pools])}

    @cached_property
    def bonuses_resting_on(self) -> dict[str, list[str]]:
        return self._resting_on({key: [name_in_formula(key)] for key in self.modifiers if key in self.traits})

    @cached_property
    def derived_in(self) -> dict[str | None, list[str]]:
        """By family, and under None all together."""
        found: dict[str | None, list[str]] = {None: list(self.derived)}
        for key in self.derived:
            found.setdefault(self.holdings[key].family, []).append(key)
        return found

    @cached_property
    def allowances_for(self) -> dict[str, list[str]]:
        """For each holding that is chosen from an allowance, those that name it or its family."""
        found: dict[str, list[str]] = {}
        for key, allowance in self.pack.allowances.items():
            for name in allowance.of:
                for holding in [name] if name in self.holdings else self.members(name):
                    found.setdefault(holding, []).append(key)
        return found

    @cached_property
    def allowance_inputs(self) -> set[str]:
        specs = self.pack.allowances.values()
        return {f"held.{name}" for spec in specs for name in spec.of}.union(
            *(self.inputs(s.count) for s in specs)
        )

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
