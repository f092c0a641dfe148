"""Checking what many parts of a pack have in common: formulas, sentences, needs, prices and effects."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from pydantic import BaseModel

from ledger.rulebook.amounts import DOWNTIME
from ledger.rulebook.bearers import choices_for
from ledger.rulebook.check.formulas import Proofreader
from ledger.rulebook.check.prices import below_zero
from ledger.rulebook.check.problems import Problem, no_such
from ledger.rulebook.formulas import FormulaError
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Amounts, Check, Formula, Phased, Terms
from ledger.rulebook.sentences import BRACES

Owners = Collection[str | None]
Problems = Iterator[Problem]
NOBODY: Owners = (None,)


class TermsChecker:
    def __init__(self, rules: Rules, size: int) -> None:
        self.rules, self.pack, self.reader = rules, rules.pack, Proofreader(rules, size)
        self.balances = {key: pool for key, pool in self.pack.pools.items() if pool.max is None}
        self.families = {**self.pack.traits, **self.pack.holdings, **self.pack.items}
        self.lockers = {**self.families, **self.pack.procedures}
        self.numbers = {**rules.traits, **rules.values}
        self.givable = {**self.pack.pools, **self.numbers}
        self.settable = {**rules.traits, **self.pack.choices}
        self.bringable = {**rules.items, **rules.holdings}

    def among(
        self, path: str, what: str, keys: Iterable[str | None] | None, known: Collection[str]
    ) -> Problems:
        return (Problem(path, no_such(what, k, known)) for k in keys or () if k is not None and k not in known)

    def formula(self, path: str, source: Any, owners: Owners = NOBODY, *given: str) -> Problems:
        for owner in owners if isinstance(source, str) else ():
            yield from (found := self.reader.problems(path, source, owner, given))
            if any(problem.key == path for problem in found):  # it would be the same for the other members
                return

    def reads(self, source: Formula, owner: str) -> list[str]:
        try:
            return sorted(self.rules.inputs(source, owner))
        except FormulaError:  # reported where it is written
            return []

    def sentences(self, path: str, part: Any, owners: Owners = NOBODY, *given: str) -> Problems:
        for field in ("say", "hint"):
            for source in BRACES.findall(getattr(part, field, "")):
                yield from self.formula(f"{path}.{field}", None if source == "who" else source, owners, *given)

    def checks(
        self, path: str, needs: dict[str, Check] | None, owners: Owners = NOBODY, *given: str
    ) -> Problems:
        for key, check in (needs or {}).items():
            yield from self.formula(f"{path}.{key}.test", check.test, owners, *given)
            yield from self.sentences(f"{path}.{key}", check, owners, *given)

    def prices(self, path: str, part: Any, payers: Collection[str], owners: Owners, *given: str) -> Problems:
        for field, price in (("price", part.price), *(("then", price) for price in part.then or ())):
            for key, source in (price or {}).items():
                at = f"{path}.{field}.{key}"
                yield from self.among(
                    at, "pool without a maximum" if key in self.pack.pools else "pool", [key], payers
                )
                found = list(self.formula(at, source, owners, *given))
                yield from found or (Problem(at, fault) for fault in below_zero(self.rules, source, owners))

    def effects(
        self, path: str, part: BaseModel, stand_ins: Collection[str], owners: Owners, *given: str
    ) -> Problems:
        """`stand_ins` are the words, such as `pick`, that stand for a trait or holding."""
        act = path.partition(".")[0] in ("rolls", "procedures")
        targets: dict[str, tuple[str, Collection[str]]] = {
            "gives": ("pool, trait or value", self.givable) if act else ("pool", self.balances),
            "sets": ("trait, choice or pool", self.settable | self.pack.pools)
            if act
            else ("trait or choice", self.settable),
        }
        for field, (what, known) in targets.items():
            for key, source in (getattr(part, field) or {}).items():
                at = f"{path}.{field}.{key}"
                if key in self.givable and key not in known:
                    yield Problem(at, _ONLY[field] if not act else "a value is worked out, so it cannot be set")
                elif key not in stand_ins or (field == "gives" and not act):
                    yield from self.among(at, what, [key], known)
                yield from self.formula(at, source, owners, *given)
        for field, what in (("brings", "item or holding"), ("removes", "holding")):
            for word in getattr(part, field) or ():
                yield from self.holding(f"{path}.{field}", what, word, stand_ins, given)

    def holding(
        self, path: str, what: str, word: str, stand_ins: Collection[str], given: Collection[str]
    ) -> Problems:
        rules, (key, _, choice) = self.rules, word.partition(":")
        if word in stand_ins or (word in rules.items and what != "holding"):
            return
        if key not in rules.holdings:
            yield Problem(path, no_such(what, key, rules.holdings if what == "holding" else self.bringable))
        elif (spec := rules.holdings[key].spec.choice) and not choice:
            if what != "holding" and not spec.optional:
                yield Problem(path, f'{key} needs its {spec.label}, as in "{key}:{spec.label}"')
        elif (
            choice and choice not in given and (allowed := choices_for(spec, rules) if spec else []) is not None
        ):
            yield from self.among(path, f"choice of {key} called", [choice], allowed)

    def adds(self, path: str, adds: Amounts | None, chosen: list[str] | None, *given: str) -> Problems:
        for target, source in (adds or {}).items():
            targets = chosen if target == "choice" and chosen else [target]
            yield from self.among(f"{path}.adds", "trait or value", targets[:20], self.numbers)
            yield from self.formula(f"{path}.adds.{target}", source, NOBODY, *given)

    def terms(self, path: str, part: Phased, owners: Owners, *given: str) -> Problems:
        layers: dict[str, Terms | None] = {"": part, ".creation": part.creation, ".play": part.play}
        for at, terms in ((path + phase, terms) for phase, terms in layers.items() if terms):
            yield from self.checks(f"{at}.needs", terms.needs, owners, *given)
            yield from self.prices(at, terms, self.balances, owners, *given)
            yield from self.effects(at, terms, {"choice"} & {*given}, owners, *given)
            yield from self.formula(f"{at}.max", terms.max, owners)
            yield from self.among(f"{at}.locked-by", "family or procedure", terms.locked_by, self.lockers)
            if training := terms.training:
                yield from self.among(f"{at}.training", "pool", [DOWNTIME], self.balances)
                rolled = ["roll"] if training.dice else []
                yield from self.formula(f"{at}.training.days", training.days, owners, *given, *rolled)
                for field, source in training.teacher or ():
                    yield from self.formula(f"{at}.training.teacher.{field}", source, owners, *given)


_ONLY = {
    "gives": "here it gives only to a pool without a maximum; for a trait or a value, use adds",
    "sets": "here it sets only a trait or a choice",
}
