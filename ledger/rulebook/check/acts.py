"""Checking choices, rolls and procedures."""

from itertools import chain
from typing import Any

from ledger.rulebook import schema
from ledger.rulebook.check.problems import Problem
from ledger.rulebook.check.terms import NOBODY, Owners, Problems, TermsChecker
from ledger.rulebook.vocabulary import DICE_GIVEN, GIVEN, OWN


class ActChecker(TermsChecker):
    def choice(self, path: str, choice: schema.Choice) -> Problems:
        yield from self.terms(path, choice, NOBODY, "pick")
        if choice.options == {}:
            yield Problem(f"{path}.options", "there is nothing to choose from")
        for key, option in (choice.each or {}).items():
            yield from self.terms(f"{path}.options.{key}", option, NOBODY, "pick")
            yield from self.adds(f"{path}.options.{key}", option.adds, None)

    def throw(self, path: str, throw: schema.Throw, owners: Owners, *given: str) -> Problems:
        for field in schema.Throw.model_fields:
            yield from self.formula(f"{path}.{field}", getattr(throw, field), owners, *given)

    def roll(self, path: str, roll: schema.Roll) -> Problems:
        yield from self.checks(f"{path}.needs", roll.needs)
        yield from self.throw(path, roll, NOBODY)
        yield from self.effects(path, roll, (), NOBODY, "roll")
        yield from self.among(f"{path}.fixes", "trait", roll.fixes, self.rules.traits)
        yield from self.formula(f"{path}.limit", roll.limit)

    def procedure(self, path: str, procedure: schema.Procedure) -> Problems:
        pack, rules, owners = self.pack, self.rules, NOBODY
        self.reader.spend(self.reader.size // 10)
        groups, given = [*pack.traits, *rules.tags, *pack.holdings], ["pick"]
        yield from self.among(f"{path}.pick", "family of traits or holdings", [procedure.pick], groups)
        if procedure.pick in pack.holdings:
            given.append("this")
        elif procedure.pick:
            owners = rules.members(procedure.pick)
        for area in ("asks", "rolls"):
            taken = {*rules.readable, *rules.holdings, *pack.settings, *OWN, *GIVEN} - {"roll"}
            taken |= set(procedure.asks) if area == "rolls" else set()
            for name in getattr(procedure, area):
                if name in taken or not name.replace("-", "_").isidentifier():
                    yield Problem(
                        f"{path}.{area}.{name}", "this needs a name that nothing else in a formula has"
                    )
        for name, ask in procedure.asks.items():
            at = f"{path}.asks.{name}"
            yield from self.among(f"{at}.of", "family of traits or holdings", [ask.of], groups)
            yield from self.formula(f"{at}.min", ask.min, owners, *given)
            yield from self.formula(f"{at}.max", ask.max, owners, *given)
            if ask.default not in (ask.options or ()):
                yield from self.formula(f"{at}.default", ask.default, owners, *given, DICE_GIVEN)
        given += procedure.asks
        yield from self.checks(f"{path}.needs", procedure.needs, owners, *given)
        yield from self.prices(path, procedure, pack.pools, owners, *given)
        for name, throw in procedure.rolls.items():
            yield from self.throw(f"{path}.rolls.{name}", throw, owners, *given)
            given.append(name)
        named = {"pick": procedure.pick} | {name: ask.of for name, ask in procedure.asks.items()}
        yield from self.effects(path, procedure, [name for name, of in named.items() if of], owners, *given)
        yield from self.among(f"{path}.becomes", "holding", chain(*procedure.becomes.items()), rules.holdings)
        for key in procedure.price.keys() & {key for key in rules.gauges if pack.pools[key].marked}:
            yield Problem(f"{path}.price.{key}", "this gauge fills as it is used, so mark it with gives")
        yield from self.stand_ins(path, procedure, named)
        yield from self.among(f"{path}.refills", "pool with a maximum", procedure.refills, rules.gauges)
        if scores := procedure.assigns:
            arrays = {key: value for key, value in pack.settings.items() if isinstance(value, tuple)}
            yield from self.among(f"{path}.assigns.family", "family of traits", [scores.family], pack.traits)
            yield from self.among(f"{path}.assigns.array", "list in settings", [scores.array], arrays)
            yield from self.among(f"{path}.assigns.roll", "roll", [scores.roll], pack.rolls)
            if scores.family in pack.traits:
                yield from self.scores(scores, arrays.get(scores.array or ""))

    def stand_ins(self, path: str, procedure: schema.Procedure, named: dict[str, str | None]) -> Problems:
        """A rank goes to a trait, and only a holding is brought."""
        for field in ("gives", "sets", "brings", "removes"):
            for word in getattr(procedure, field):
                of_holdings = field in ("brings", "removes")
                if (group := named.get(word)) and (group in self.pack.holdings) != of_holdings:
                    wanted = "holding" if of_holdings else "trait"
                    yield Problem(
                        f"{path}.{field}", f"{word} must stand for a {wanted} here, and is one of {group}"
                    )

    def scores(self, scores: schema.Scores, array: tuple[Any, ...] | None) -> Problems:
        family, wanted = self.pack.traits[scores.family], len(self.rules.members(scores.family))
        if scores.some:
            wanted = min(
                wanted, len(array) if array else getattr(self.pack.rolls.get(scores.roll or ""), "times", 0)
            )
        most = family.max if type(family.max) is int else None
        if array is not None and [type(score) for score in array] != [int] * wanted:
            yield Problem(f"settings.{scores.array}", f"must be a list of {wanted} whole numbers")
        elif array and (min(array) < family.min or (most is not None and max(array) > most)):
            limits = f"{family.min} or more" if most is None else f"from {family.min} to {most}"
            yield Problem(f"settings.{scores.array}", f"each score must be {limits}")
        if (roll := self.pack.rolls.get(scores.roll or "")) and roll.times != wanted:
            yield Problem(f"rolls.{scores.roll}.times", f"must be {wanted}, one for each {scores.family}")
