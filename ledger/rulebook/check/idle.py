"""Keys that would have no effect where they stand."""

from collections.abc import Iterable, Iterator
from typing import Any

from ledger.rulebook.check.problems import Problem
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Choice, Holding, Phased, Pool, Procedure, Terms

_IDLE_TERMS = {
    "traits": ("sets", "brings", "removes"),
    "holdings": ("max",),
    "choices": ("refundable", "then", "brings", "removes", "training"),
    "options": ("refundable", "then", "removes", "training", "max"),
}
_ONLY_WHEN_TAKEN = ("price", "then", "gives", "training", "needs", "locked_by", "requires", "requires_one")


def _stated(path: str, part: Any, fields: Iterable[str], where: str) -> Iterator[Problem]:
    for field in fields:
        if getattr(part, field, None) not in (None, False, {}, ()):
            yield Problem(f"{path}.{field.replace('_', '-')}", f"has no effect {where}")


def _layers(path: str, part: Phased) -> Iterator[tuple[str, Terms]]:
    layers = {path: part, f"{path}.creation": part.creation, f"{path}.play": part.play}
    return ((at, terms) for at, terms in layers.items() if terms)


def _terms(path: str, part: Phased, area: str) -> Iterator[Problem]:
    for at, terms in _layers(path, part):
        idle = (field for field in _IDLE_TERMS[area] if getattr(terms, field) is not None)
        yield from (Problem(f"{at}.{field}", f"has no effect on {area}") for field in idle)


def idle_keys(rules: Rules) -> Iterator[Problem]:
    pack = rules.pack
    for name, family in pack.traits.items():
        yield from _terms(f"traits.{name}", family, "traits")
        for key, trait in (family.each or {}).items():
            yield from _terms(f"traits.{name}.each.{key}", trait, "traits")
    for name, holdings in pack.holdings.items():
        yield from _terms(f"holdings.{name}", holdings, "holdings")
        yield from _brought_by_phase(f"holdings.{name}", holdings, rules)
        for key, holding in holdings.each.items():
            yield from _holding(f"holdings.{name}.each.{key}", holding, rules)
    for key, rule in (rules.traits | rules.holdings).items():
        yield from _then(key, f"{'traits' if key in rules.traits else 'holdings'}.{rule.family}", rules)
    for key, choice in pack.choices.items():
        yield from _choice(f"choices.{key}", choice, rules)
    for key, pool in pack.pools.items():
        yield from _pool(f"pools.{key}", pool)
    for key, roll in pack.rolls.items():
        if roll.phase == "play":
            yield from _stated(f"rolls.{key}", roll, ["fixes"], "outside creation")
    for key, procedure in pack.procedures.items():
        yield from _procedure(f"procedures.{key}", procedure, rules)


def _then(key: str, path: str, rules: Rules) -> Iterator[Problem]:
    creation, play = rules.terms(key, "creation"), rules.terms(key, "play")
    if (creation.then or play.then) and creation.price is None and play.price is None:
        yield Problem(f"{path}.then", "has no effect without a price")


def _brought_by_phase(path: str, part: Phased, rules: Rules) -> Iterator[Problem]:
    for at, terms in _layers(path, part):
        if at != path and any(word not in rules.items for word in terms.brings or ()):
            yield Problem(f"{at}.brings", "a holding is brought in both phases, so name it outside either")


def _holding(path: str, holding: Holding, rules: Rules) -> Iterator[Problem]:
    yield from _terms(path, holding, "holdings")
    yield from _brought_by_phase(path, holding, rules)
    if holding.when is not None:
        for at, terms in _layers(path, holding):
            yield from _stated(at, terms, (*_ONLY_WHEN_TAKEN, "sets", "removes"), "on a holding with a when")
        yield from _stated(
            path, holding, ["choice"] if holding.when else [], "on a holding that comes by itself"
        )
        if any(word in rules.items for word in holding.brings or ()):
            yield Problem(f"{path}.brings", "a holding with a when brings other holdings, but no items")
    if (choice := holding.choice) is None:
        if holding.repeat == "per-choice":
            yield from _stated(path, holding, ["repeat"], "without a choice")
    elif choice.of:
        yield from _stated(f"{path}.choice", choice, ["options"], "beside of")
    else:
        yield from _stated(f"{path}.choice", choice, ["parent"], "without of")
    if choice is None or choice.of not in rules.pack.holdings:
        yield from _stated(f"{path}.choice", choice, ["held"], "unless of is a family of holdings")
    if "choice" in (holding.brings or ()) and not (
        choice and choice.of in rules.pack.holdings | rules.pack.items
    ):
        yield Problem(f"{path}.brings", "its choice must be of a family of items or holdings")
    if choice is None or not choice.of:
        yield from _stated(path, holding, ["mark"], "without a choice of a family")


def _choice(path: str, choice: Choice, rules: Rules) -> Iterator[Problem]:
    yield from _terms(path, choice, "choices")
    if choice.options is not None:
        yield from _stated(path, choice, ["min"], "on a choice with options")
        for at, terms in _layers(path, choice):
            yield from _stated(at, terms, ["max"], "on a choice with options")
    for key, option in (choice.each or {}).items():
        yield from _terms(f"{path}.options.{key}", option, "options")
        yield from _brought_by_phase(f"{path}.options.{key}", option, rules)
        if any(word in rules.items for word in option.brings or ()):
            yield Problem(f"{path}.options.{key}.brings", "an option brings holdings, but no items")


def _pool(path: str, pool: Pool) -> Iterator[Problem]:
    if pool.max is None:
        yield from _stated(path, pool, ["grows", "marked"], "on a pool without a maximum")
    else:
        yield from _stated(
            path, pool, ["min", "boxes", "awarded_to", "spent_to", "money"], "on a pool with a maximum"
        )
    if pool.closed and pool.max is None:
        yield from _stated(path, pool, ["awarded_to", "spent_to"], "on a closed pool")


def _procedure(path: str, procedure: Procedure, rules: Rules) -> Iterator[Problem]:
    if procedure.assigns:
        yield from _stated(path, procedure, ["pick", "options", "asks"], "beside assigns")
    if not procedure.price:
        yield from _stated(path, procedure, ["then"], "without a price")
    if procedure.pick not in rules.pack.holdings:
        yield from _stated(path, procedure, ["held"], "unless pick is a family of holdings")
    for name, ask in procedure.asks.items():
        if ask.of or ask.options is not None:
            yield from _stated(f"{path}.asks.{name}", ask, ["min", "max"], "unless it asks for a number")
        if ask.of:
            yield from _stated(f"{path}.asks.{name}", ask, ["options"], "beside of")
