"""A pack as a rules reference that a player can read."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import BaseModel, Field

from ledger.rulebook.keys import listed, title
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Check, Holding, Phased, Procedure, Roll, Terms


class Topic(BaseModel):
    title: str
    text: list[str] = Field(default_factory=list)
    rows: list[list[str]] = Field(default_factory=list)
    headed: bool = Field(False, description="The first row names the columns.")


def _cell(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return ", ".join(map(str, value)) or "none" if isinstance(value, tuple) else " ".join(str(value).split())


def _amounts(amounts: Mapping[str, Any], joint: str = " ") -> str:
    def one(key: str, formula: Any) -> str:
        amount = (
            _cell(formula) if str(formula).replace("_", "").lstrip("-").isalnum() else f"({_cell(formula)})"
        )
        return f"{amount} {key}" if joint == " " else f"{key}{joint}{amount}"

    return listed(one(*pair) for pair in amounts.items())


def _needs(needs: Mapping[str, Check] | None) -> Iterator[str]:
    return (f"needs {_cell(check.test)} [{rule}]" for rule, check in (needs or {}).items())


def _effects(part: Terms | Procedure | Roll) -> Iterator[str]:
    for verb, field, joint in (("costs", "price", " "), ("gives", "gives", " "), ("sets", "sets", " to ")):
        if amounts := getattr(part, field, None):
            yield f"{verb} {_amounts(amounts, joint)}"
    yield from _needs(part.needs)


def _terms(terms: Terms) -> Iterator[str]:
    yield from [f"at most {_cell(terms.max)}"] * (terms.max is not None)
    yield from _effects(terms)
    if training := terms.training:
        yield f"takes {_cell(training.days)} days" + (f", rolling {training.dice}" if training.dice else "")
        if training.teacher:
            yield f"or {training.teacher.days} with a teacher {training.teacher.lead} above the pupil"
    for words, keys in (
        ("comes before any", terms.locked_by),
        ("brings", terms.brings),
        ("ends", terms.removes),
    ):
        yield from [f"{words} {listed(keys)}"] if keys else []


def _phased(part: Phased) -> list[str]:
    layers = (("", part), ("at creation: ", part.creation), ("in play: ", part.play))
    return [when + words for when, terms in layers if terms and (words := "; ".join(_terms(terms)))]


def _holding(holding: Holding) -> Iterator[str]:
    yield from [holding.about.rstrip(".")] * bool(holding.about)
    for wants, joint in ((holding.requires, "and"), (holding.requires_one, "or")):
        yield from (
            [f"requires {listed((f'{key} {n}' if n > 1 else key for key, n in wants.items()), joint)}"]
            if wants
            else []
        )
    yield from [f"adds {_amounts(holding.adds)}"] if holding.adds and not holding.about else []
    yield from [f"choose the {holding.choice.label}"] if holding.choice else []
    yield from ["repeatable"] * (holding.repeat != "never") + [f"held when {holding.when}"] * (
        holding.when is not None
    )
    yield from [f"tags: {', '.join(holding.tags)}"] if holding.tags else []
    yield from _phased(holding)


def _short(paths: list[str]) -> list[str]:
    return [path.rpartition(".each.")[2] if len(paths) > 1 else path for path in paths]


def topics(rules: Rules) -> list[Topic]:
    return [topic for topic in _topics(rules) if topic.text or topic.rows]


def _topics(rules: Rules) -> Iterator[Topic]:
    pack = rules.pack

    def marked(name: str, *paths: str) -> str:
        return name + " (assumed)" * any(
            f"{path}.".startswith(f"{at}.") for at in pack.assumed for path in paths
        )

    yield Topic(
        title="Assumed, where the rulebook is silent",
        text=[f"{why} ({', '.join(_short(paths))})" for why, paths in rules.assumptions.items()],
    )
    yield Topic(
        title="Settings",
        rows=[[key, marked(_cell(value), f"settings.{key}")] for key, value in pack.settings.items()],
    )
    steps = [[f"{n}. {step.title}", ", ".join(step.do)] for n, step in enumerate(pack.steps.values(), 1)]
    yield Topic(title="Making a character", rows=steps)
    if finish := pack.finish:
        moves = [f"what is left of {source} becomes {target}" for source, target in finish.moves.items()]
        yield Topic(title="To finish creation", text=[*_needs(finish.needs), *moves])
    for key, table in pack.tables.items():
        rows = [list(table.columns), *([_cell(cell) for cell in row] for row in table.rows)]
        yield Topic(
            title=marked(f"Table: {key}", f"tables.{key}"),
            text=[table.about] * bool(table.about),
            rows=rows,
            headed=True,
        )
    for key, choice in pack.choices.items():
        rows = [list(pair) for pair in (choice.options or {}).items()]
        yield Topic(title=marked(f"Choice: {key}", f"choices.{key}.options"), text=_phased(choice), rows=rows)
    for key, family in pack.traits.items():
        text = [f"starts at {family.start}", *_phased(family)]
        text += [f"{name} = {_cell(value.formula)}" for name, value in family.values.items()]
        lots: dict[str, list[str]] = {}
        for name, trait in (family.each or {}).items():
            about = "; ".join(
                filter(
                    None,
                    [trait.about, ", ".join([*trait.tags, *filter(None, [trait.parent])]), *_phased(trait)],
                )
            )
            lots.setdefault(about, []).append(name)
        text += [f"{', '.join(names)}{f' ({about})' if about else ''}" for about, names in lots.items()]
        yield Topic(title=marked(f"Traits: {key}", f"traits.{key}.each"), text=text)
    yield Topic(title="Pools", rows=[[marked(key, f"pools.{key}"), _pool(key, rules)] for key in pack.pools])
    values = [
        [marked(key, f"values.{key}"), _cell(v.formula) + f", at least {v.min}" * (v.min is not None)]
        for key, v in pack.values.items()
    ]
    yield Topic(title="Derived values", rows=values)
    yield Topic(
        title="Rolls",
        rows=[
            [key, "; ".join([roll.about.rstrip(".") or f"{roll.dice} d{roll.sides}", *_effects(roll)])]
            for key, roll in pack.rolls.items()
        ],
    )
    yield Topic(
        title="Commands of its own",
        rows=[[key, "; ".join(_procedure(one))] for key, one in pack.procedures.items()],
    )
    yield Topic(
        title="Limits",
        rows=[
            [key, f"{one.count} is at most {one.at_most}" + f", in {one.phase}" * bool(one.phase)]
            for key, one in pack.limits.items()
        ],
    )
    for key, held in pack.holdings.items():
        rows = [[name, "; ".join(_holding(holding))] for name, holding in held.each.items()]
        yield Topic(title=marked(f"Holdings: {key}", f"holdings.{key}.each"), text=_phased(held), rows=rows)
    for key, kind in pack.items.items():
        rows = [
            [name, ", ".join(f"{k} {_cell(v)}" for k, v in stated.items() if k not in ("label", "aliases"))]
            for name, stated in kind.each.items()
        ]
        text = [f"properties: {listed(kind.properties)}"] * bool(kind.properties)
        text += [f"at most {kind.equip_limit} equipped"] * (kind.equip_limit is not None)
        yield Topic(title=marked(f"Gear: {key}", f"items.{key}"), text=text, rows=rows)
    yield Topic(title="Descriptions", text=[", ".join(map(title, rules.notes))] * bool(rules.notes))


def _pool(key: str, rules: Rules) -> str:
    pool = rules.pack.pools[key]
    facts = [f"a gauge, at most {_cell(pool.max)}"] * (pool.max is not None) + [
        f"starts at {pool.start}"
    ] * bool(pool.start)
    facts += ["what award gives"] * (key == rules.pack.award.pool) + ["money"] * pool.money
    facts += ["only the rules change it"] * pool.closed + [f"{pool.decimals} decimals"] * bool(pool.decimals)
    return "; ".join(
        [*filter(None, [pool.about]), *facts, *(f"{name} = {coin.worth}" for name, coin in pool.coins.items())]
    )


def _procedure(procedure: Procedure) -> Iterator[str]:
    yield from filter(None, [procedure.about.rstrip("."), procedure.limit, "the GM's" * (procedure.by == "gm")])
    yield from [f"one of {listed(procedure.options, 'or')}"] if procedure.options else []
    yield from _effects(procedure)
