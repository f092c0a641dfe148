"""A pack as a rules reference that a player can read."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import BaseModel, Field

from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Check, Holding, Limit, Phased, Pool, Procedure, Roll, Terms, Value
from ledger.rulebook.sentences import BRACES
from ledger.text import listed, slug, title

MOST_NAMED = 24


class Topic(BaseModel):
    title: str
    text: list[str] = Field(default_factory=list)
    rows: list[list[str]] = Field(default_factory=list)
    headed: bool = Field(False, description="The first row names the columns.")


def topics(rules: Rules) -> list[Topic]:
    writer = _Writer(rules)
    found = (*writer.overview(), *writer.numbers(), *writer.deeds(), *writer.catalogues())
    return [topic for topic in found if topic.text or topic.rows]


def _cell(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return ", ".join(map(str, value)) or "none" if isinstance(value, tuple) else " ".join(str(value).split())


def _joined(*facts: object) -> str:
    return "; ".join(str(fact).rstrip(".") for fact in facts if fact)


def _short(paths: list[str]) -> str:
    if len(paths) > MOST_NAMED:
        return listed(dict.fromkeys(f"most of {path.partition('.each')[0]}" for path in paths))
    return ", ".join(path.rpartition(".each.")[2] if len(paths) > 1 else path for path in paths)


class _Writer:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.pack = rules, rules.pack

    def marked(self, name: str, path: str) -> str:
        above = (path.rsplit(".", parts)[0] for parts in range(path.count(".") + 1))
        return name + " (assumed)" * any(at in self.pack.assumed for at in above)

    def formula(self, source: Any) -> str:
        """A setting by itself is given as its value."""
        named = isinstance(source, str) and source.strip().isidentifier()
        return _cell(self.pack.settings.get(slug(source), source) if named else source)

    def value(self, value: Value) -> str:
        return self.formula(value.formula) + (f", at least {value.min}" if value.min is not None else "")

    def amounts(self, amounts: Mapping[str, Any]) -> str:
        worked = {key: self.formula(source) for key, source in amounts.items()}
        return listed(
            f"({amount}) {key}" if " " in amount else f"{amount} {key}" for key, amount in worked.items()
        )

    def check(self, rule: str, check: Check | Limit) -> str:
        """Its own sentence where that is whole without a character; otherwise its formula."""
        if all(slug(source) in self.pack.settings for source in BRACES.findall(check.say)):
            return f"{BRACES.sub(lambda braces: self.formula(braces[1]), check.say).rstrip('.')} [{rule}]"
        if isinstance(check, Limit):
            return f"{_cell(check.count)} is at most {self.formula(check.at_most)} [{rule}]"
        return f"needs {_cell(check.test)} [{rule}]"

    def effects(self, part: Terms | Procedure | Roll) -> Iterator[str]:
        for verb, field in (("costs", "price"), ("gives", "gives")):
            if amounts := getattr(part, field, None):
                yield f"{verb} {self.amounts(amounts)}"
        if part.sets:
            yield f"sets {listed(f'{key} to {self.formula(source)}' for key, source in part.sets.items())}"
        yield from (self.check(*pair) for pair in (part.needs or {}).items())

    def terms(self, terms: Terms) -> Iterator[str]:
        if terms.max is not None:
            yield f"at most {self.formula(terms.max)}"
        yield from self.effects(terms)
        if training := terms.training:
            yield f"takes {self.formula(training.days)} days" + f", rolling {training.dice}" * bool(
                training.dice
            )
            if teacher := training.teacher:
                days, lead = self.formula(teacher.days), self.formula(teacher.lead)
                yield f"or {days} with a teacher {lead} above the pupil"
        lists = {"comes before any": terms.locked_by, "brings": terms.brings, "ends": terms.removes}
        yield from (f"{words} {listed(keys)}" for words, keys in lists.items() if keys)

    def phased(self, part: Phased) -> list[str]:
        layers = (("", part), ("at creation: ", part.creation), ("in play: ", part.play))
        return [when + words for when, terms in layers if terms and (words := _joined(*self.terms(terms)))]

    def holding(self, holding: Holding) -> str:
        def wanted(wants: dict[str, int] | None, joint: str) -> str:
            words = (
                key if key in self.rules.holdings and n == 1 else f"{key} {n}"
                for key, n in (wants or {}).items()
            )
            return f"requires {listed(words, joint)}" if wants else ""

        return _joined(
            holding.about or (holding.adds and f"adds {self.amounts(holding.adds)}"),
            wanted(holding.requires, "and"),
            wanted(holding.requires_one, "or"),
            holding.choice and f"choose the {holding.choice.label}",
            holding.repeat != "never" and "repeatable",
            holding.when is not None and f"held when {_cell(holding.when)}",
            holding.tags and f"tags: {_cell(holding.tags)}",
            *self.phased(holding),
        )

    def pool(self, key: str, pool: Pool) -> str:
        return _joined(
            pool.about,
            pool.max is not None and f"a gauge, at most {self.formula(pool.max)}",
            pool.start and f"starts at {self.formula(pool.start)}",
            key == self.pack.award.pool and "what award gives",
            pool.money and "changes hands",
            pool.closed and "only the rules change it",
            pool.decimals and f"{pool.decimals} decimals",
            pool.awarded_to and f"awards are counted in {pool.awarded_to}",
            pool.spent_to and f"spends are counted in {pool.spent_to}",
            *(f"{name} = {coin.worth}" for name, coin in pool.coins.items()),
        )

    def overview(self) -> Iterator[Topic]:
        pack = self.pack
        assumed = [f"{why} ({_short(paths)})" for why, paths in self.rules.assumptions.items()]
        yield Topic(title="Assumed, where the rulebook is silent", text=assumed)
        settings = [[key, self.marked(_cell(value), f"settings.{key}")] for key, value in pack.settings.items()]
        yield Topic(title="Settings", rows=settings)
        steps = [[f"{n}. {step.title}", ", ".join(step.do)] for n, step in enumerate(pack.steps.values(), 1)]
        yield Topic(title="Making a character", rows=steps)
        if finish := pack.finish:
            moves = [f"what is left of {source} becomes {target}" for source, target in finish.moves.items()]
            yield Topic(
                title="To finish creation", text=[*(self.check(*n) for n in finish.needs.items()), *moves]
            )
        for key, table in pack.tables.items():
            rows = [list(table.columns), *([_cell(cell) for cell in row] for row in table.rows)]
            heading = self.marked(f"Table: {key}", f"tables.{key}")
            yield Topic(title=heading, text=[table.about] * bool(table.about), rows=rows, headed=True)
        yield Topic(
            title="What fills a slot", rows=[[k, listed(v, "or") or "any"] for k, v in pack.slots.items()]
        )
        for key, choice in pack.choices.items():
            heading = self.marked(f"Choice: {key}", f"choices.{key}.options")
            rows = [list(pair) for pair in (choice.options or {}).items()]
            yield Topic(title=heading, text=self.phased(choice), rows=rows)

    def numbers(self) -> Iterator[Topic]:
        pack = self.pack
        for key, family in pack.traits.items():
            text = [f"starts at {family.start}" if family.start >= family.min else f"at least {family.min}"]
            text += self.phased(family)
            text += [f"{name} = {self.value(value)}" for name, value in family.values.items()]
            lots: dict[str, list[str]] = {}
            for name, trait in (family.each or {}).items():
                assumed = f"traits.{key}.each.{name}" in pack.assumed and "assumed"
                about = _joined(trait.about, ", ".join(trait.tags), trait.parent, *self.phased(trait), assumed)
                lots.setdefault(about, []).append(name)
            text += [", ".join(names) + f" ({about})" * bool(about) for about, names in lots.items()]
            yield Topic(title=self.marked(f"Traits: {key}", f"traits.{key}.each"), text=text)
        pools = [[self.marked(key, f"pools.{key}"), self.pool(key, pool)] for key, pool in pack.pools.items()]
        yield Topic(title="Pools", rows=pools)
        values = [[self.marked(key, f"values.{key}"), self.value(value)] for key, value in pack.values.items()]
        yield Topic(title="Derived values", rows=values)

    def deeds(self) -> Iterator[Topic]:
        pack, rows = self.pack, []
        for key, roll in pack.rolls.items():
            dice = self.amounts({f"d{roll.sides}": roll.dice}) + f", {roll.times} times" * (roll.times > 1)
            extras = {"drop the lowest": roll.drop, "roll again up to": roll.again, "add": roll.plus}
            changes = (f"{words}: {self.formula(source)}" for words, source in extras.items() if source)
            rows.append([key, _joined(roll.about, dice, *changes, *self.effects(roll))])
        yield Topic(title="Rolls", rows=rows)
        rows = []
        for key, one in pack.procedures.items():
            options = one.options and f"one of {listed(one.options, 'or')}"
            rows.append(
                [key, _joined(one.about, one.limit, one.by == "gm" and "the GM's", options, *self.effects(one))]
            )
        yield Topic(title="Commands of its own", rows=rows)
        limits = [
            f"in {one.phase}: " * bool(one.phase) + self.check(key, one) for key, one in pack.limits.items()
        ]
        yield Topic(title="Limits", text=limits)
        yield Topic(title="Flagged on the sheet", text=[self.check(*pair) for pair in pack.reminders.items()])

    def catalogues(self) -> Iterator[Topic]:
        pack, gear = self.pack, self.pack.gear
        for key, held in pack.holdings.items():
            rows = [[name, self.holding(holding)] for name, holding in held.each.items()]
            yield Topic(
                title=self.marked(f"Holdings: {key}", f"holdings.{key}.each"), text=self.phased(held), rows=rows
            )
        text = [f"everyone starts with {listed(gear.start)}"] * bool(gear.start)
        if gear.pool:
            text += [f"a purchase costs {self.formula(gear.buy)}, in {gear.pool}"]
            text += [self.marked(f"a sale fetches {self.formula(gear.sell)}", "gear.sell")]
        yield Topic(title="Gear", text=text)
        for key, kind in pack.items.items():
            rows = [
                [name, ", ".join(f"{k} {_cell(v)}" for k, v in stated.items() if k not in ("label", "aliases"))]
                for name, stated in kind.each.items()
            ]
            text = [f"properties: {listed(kind.properties)}"] * bool(kind.properties)
            text += [f"{name} = {self.value(value)}" for name, value in kind.values.items() if not value.hidden]
            text += [f"at most {kind.equip_limit} equipped"] * (kind.equip_limit is not None)
            text += [self.check(*pair) for pair in kind.needs.items()]
            yield Topic(title=self.marked(f"Gear: {key}", f"items.{key}"), text=text, rows=rows)
        yield Topic(
            title="Descriptions", text=[", ".join(map(title, self.rules.notes))] * bool(self.rules.notes)
        )
