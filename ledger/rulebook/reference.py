"""A pack as a rules reference that a player can read."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import BaseModel, Field

from ledger.rulebook.phrasing import advice_in_words, check_in_words, condition_in_words, in_words, sentence
from ledger.rulebook.phrasing.facts import facts
from ledger.rulebook.phrasing.phraser import figure
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Check, Limit, Part, Step, Value
from ledger.text import listed, title

MOST_NAMED = 24


class Topic(BaseModel):
    title: str
    text: list[str] = Field(default_factory=list)
    rows: list[list[str]] = Field(default_factory=list)
    headed: bool = Field(False, description="The first row names the columns.")


def topics(rules: Rules, keys: bool = True) -> list[Topic]:
    """With `keys`, things are named as they are typed; without, as a sheet names them."""
    writer = _Writer(rules, keys)
    found = (*writer.overview(), *writer.numbers(), *writer.actions(), *writer.catalogues(), *writer.closing())
    return [topic for topic in found if topic.text or topic.rows]


def _joined(*parts: object) -> str:
    return "; ".join(str(part).rstrip(".") for part in parts if part)


class _Writer:
    def __init__(self, rules: Rules, keys: bool) -> None:
        self.rules, self.pack, self.keys = rules, rules.pack, keys

    def name(self, key: str) -> str:
        return key if self.keys else self.rules.label(key)

    def heading(self, area: str, key: str, path: str) -> str:
        return self.marked(f"{area}: {key}" if self.keys else self.name(key), path)

    def marked(self, name: str, path: str) -> str:
        above = (path.rsplit(".", parts)[0] for parts in range(path.count(".") + 1))
        return f"{name} (assumed)" if any(at in self.pack.assumed for at in above) else name

    def cell(self, value: Any) -> str:
        if isinstance(value, tuple):
            return ", ".join(map(self.cell, value)) or "none"
        return " ".join(str(value).split()) if self.keys and not isinstance(value, bool) else figure(value)

    def facts(self, part: Part, owner: str | None = None) -> list[str]:
        return [sentence(fact) for fact in facts(part, self.rules, owner, self.keys)]

    def told(self, part: Part, owner: str | None = None) -> str:
        return " ".join(self.facts(part, owner))

    def values(self, values: Mapping[str, Value], owner: str) -> list[str]:
        return [
            sentence(f"{one.label or title(key)}: {_joined(*facts(one, self.rules, owner))}")
            for key, one in values.items()
        ]

    def check(self, rule: str, check: Check | Limit) -> str:
        words = check_in_words(check, self.rules)
        return f"{words.rstrip('.')} [{rule}]" if self.keys else words

    def assumed(self, why: str, paths: list[str]) -> str:
        if not self.keys:
            return why
        if len(paths) > MOST_NAMED:
            return f"{why} ({listed(dict.fromkeys('most of ' + path.partition('.each')[0] for path in paths))})"
        return f"{why} ({', '.join(path.rpartition('.each.')[2] if paths[1:] else path for path in paths)})"

    def step(self, step: Step) -> str:
        if self.keys or not step.say:
            return ", ".join(step.do)
        return advice_in_words(step.say, self.rules)

    def overview(self) -> Iterator[Topic]:
        pack = self.pack
        assumed = [self.assumed(*pair) for pair in self.rules.assumptions.items()]
        yield Topic(title="Assumed, where the rulebook is silent", text=assumed)
        rows = [
            [self.name(key), self.marked(self.cell(one), f"settings.{key}")]
            for key, one in pack.settings.items()
        ]
        yield Topic(title="Settings", rows=rows)
        steps = [[f"{n}. {step.title}", self.step(step)] for n, step in enumerate(pack.steps.values(), 1)]
        yield Topic(title="Making a character", rows=steps)
        if finish := pack.finish:
            moves = [
                f"What is left of {self.name(old)} becomes {self.name(new)}."
                for old, new in finish.moves.items()
            ]
            yield Topic(
                title="To finish creation", text=[*(self.check(*n) for n in finish.needs.items()), *moves]
            )
        for key, table in pack.tables.items():
            columns = [column if self.keys else title(column) for column in table.columns]
            rows = [columns, *([self.cell(cell) for cell in row] for row in table.rows)]
            heading = self.marked(f"Table: {key if self.keys else title(key)}", f"tables.{key}")
            yield Topic(title=heading, text=[table.about] if table.about else [], rows=rows, headed=True)
        slots = [
            [self.name(key), listed(map(self.name, tags), "or") or "any"] for key, tags in pack.slots.items()
        ]
        yield Topic(title="What fills a slot", rows=slots)
        for key, choice in pack.choices.items():
            terms = {option: self.told(one) for option, one in (choice.each or {}).items()}
            rows = [
                [self.cell(option), terms.get(option, about)]
                for option, about in (choice.options or {}).items()
            ]
            yield Topic(
                title=self.heading("Choice", key, f"choices.{key}.options"), text=self.facts(choice), rows=rows
            )

    def numbers(self) -> Iterator[Topic]:
        pack = self.pack
        for key, family in pack.traits.items():
            text = self.facts(family, key) + self.values(family.values, key)
            lots: dict[str, list[str]] = {}
            for name, trait in (family.each or {}).items():
                assumed = f"traits.{key}.each.{name}" in pack.assumed and "assumed"
                lots.setdefault(_joined(*facts(trait, self.rules, name, self.keys), assumed), []).append(name)
            for about, names in lots.items():
                shown = names if self.keys else map(self.rules.short_label, names)
                text.append(", ".join(shown) + (f" ({about})" if about else ""))
            yield Topic(title=self.heading("Traits", key, f"traits.{key}.each"), text=text)
        pools = [
            [
                self.marked(self.name(key), f"pools.{key}"),
                (("An award gives this. " if key == pack.award.pool else "") + self.told(pool)).strip(),
            ]
            for key, pool in pack.pools.items()
        ]
        yield Topic(title="Pools", rows=pools)
        values = [
            [self.marked(self.name(key), f"values.{key}"), self.told(one)] for key, one in pack.values.items()
        ]
        yield Topic(title="Derived values", rows=values)

    def actions(self) -> Iterator[Topic]:
        pack = self.pack
        yield Topic(title="Rolls", rows=[[self.name(key), self.told(roll)] for key, roll in pack.rolls.items()])
        rows = [
            [key if self.keys else title(key), self.told(one, one.pick)] for key, one in pack.procedures.items()
        ]
        yield Topic(title="Commands of its own", rows=rows)
        limits = [
            (f"In {one.phase}: " if one.phase else "") + self.check(key, one)
            for key, one in pack.limits.items()
        ]
        yield Topic(title="Limits", text=limits)
        flags = [
            f"When {condition_in_words(one.test, self.rules, true=False)}" + (f" [{key}]" if self.keys else ".")
            for key, one in pack.reminders.items()
        ]
        yield Topic(title="Flagged on the sheet", text=flags)

    def catalogues(self) -> Iterator[Topic]:
        pack, gear = self.pack, self.pack.gear
        rows = [[self.name(key), self.told(one)] for key, one in pack.allowances.items()]
        yield Topic(title="How many may be chosen", rows=rows)
        for key, held in pack.holdings.items():
            text = self.facts(held)
            rows = [[self.name(name), self.told(holding)] for name, holding in held.each.items()]
            yield Topic(title=self.heading("Holdings", key, f"holdings.{key}.each"), text=text, rows=rows)
        text = [f"Everyone starts with {listed(map(self.name, gear.start))}."] if gear.start else []
        if gear.pool:
            text += [f"A purchase costs {in_words(gear.buy, self.rules)}, in {self.name(gear.pool)}."]
            text += [self.marked(f"A sale fetches {in_words(gear.sell, self.rules)}", "gear.sell") + "."]
        yield Topic(title="Gear", text=text)
        for key, kind in pack.items.items():
            rows = [[self.name(name), self.item(stated)] for name, stated in kind.each.items()]
            shown = {name: value for name, value in kind.values.items() if not value.hidden}
            text = self.facts(kind, key) + self.values(shown, key)
            yield Topic(title=self.heading("Gear", key, f"items.{key}"), text=text, rows=rows)

    def item(self, stated: Mapping[str, Any]) -> str:
        told = (
            self.item_property(key, value) for key, value in stated.items() if key not in ("label", "aliases")
        )
        return ", ".join(told)

    def item_property(self, key: str, value: Any) -> str:
        name = key if self.keys else key.replace("-", " ")
        if value is True:
            return name
        return str(value) if key == "notes" else f"{name} {self.cell(value)}"

    def closing(self) -> Iterator[Topic]:
        notes = ", ".join(map(title, self.rules.notes))
        yield Topic(title="Descriptions", text=[notes] if notes else [])
        rows = [[self.name(key), self.told(kind)] for key, kind in self.pack.kinds.items()]
        yield Topic(title="Other kinds of sheet", rows=rows)
        yield Topic(
            title="Licence and attribution",
            text=[" ".join(part.split()) for part in self.pack.attribution.split("\n\n") if part],
        )
