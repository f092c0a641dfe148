"""A sheet as users see it: its values, and the same laid out in the pack's sections."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from pydantic import Field

from ledger.domain.character import Character, Held, Owned
from ledger.domain.limits import breaches, to_do
from ledger.domain.sheet import Sheet, holding_label, item_label, stated_properties
from ledger.rulebook.amounts import plain
from ledger.rulebook.rules import Rules
from ledger.text import slug, title
from ledger.views.context import ViewContext, Who, label_of
from ledger.views.entry import Balance, Number, View

Shown = Number | str | None


class HoldingView(View):
    key: str
    kind: str
    label: str
    choice: str | None = None
    about: str = ""
    where: str | None = Field(None, description="For gear: carried, equipped or stowed.")
    properties: dict[str, bool | int | str] = Field(default_factory=dict)


class Row(View):
    key: str
    label: str
    shown: str = ""
    style: str = Field("number", description="number, gauge, word, text, holding or item.")
    current: Number | None = Field(None, description="For a gauge, what is left.")
    maximum: int | None = Field(None, description="For a gauge, what it holds when full.")
    detail: str = ""
    beside: list["Row"] = Field(default_factory=list, description="Values that each of its family has.")
    under: list["Row"] = Field(default_factory=list, description="Traits nested under it that have ranks.")


class Section(View):
    key: str
    title: str
    rows: list[Row]


class SheetView(View):
    id: int
    name: str
    game: str
    phase: str
    retired: bool
    died: bool = False
    kind: str | None = Field(None, description="stash, npc or the pack's own; null for a player character.")
    belongs_to: str | None = None
    portrait: int | None = Field(None, description="The entry that holds it.")
    at: str
    values: dict[str, Shown]
    holdings: list[HoldingView]
    notes: dict[str, str]
    todo: list[str]
    training: list[str]
    sections: list[Section]


def hidden(key: str, rules: Rules) -> bool:
    return key in rules.notes or (key in rules.values and rules.values[key].spec.hidden)


def value_keys(character: Character) -> list[str]:
    """Ranks that an import kept by name come after the pack's own keys."""
    rules = character.rules
    return [key for key in rules.readable | character.ranks if not hidden(key, rules)]


def value_of(sheet: Sheet, key: str) -> Any:
    value = sheet.value(key)
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return int(value) if isinstance(value, bool) else plain(value)


def shown(sheet: Sheet, key: str) -> str:
    rules, value = sheet.rules, sheet.value(key)
    if key in rules.notes:
        return sheet.character.notes.get(key, "")
    if value is None:
        return "—"
    if key in rules.gauges:
        return f"{plain(value)}/{sheet.maximum(key)}"
    if key in rules.pack.pools:
        return rules.figure(value, key)
    if trait := rules.traits.get(key):
        family = rules.pack.traits[trait.family]
        return "—" if value < family.min else f"{value:+}" if family.signed else str(value)
    if key in rules.pack.choices and isinstance(value, str):
        return title(value)
    return f"{value_of(sheet, key)} {rules.values[key].spec.unit if key in rules.values else ''}".strip()


def balance(sheet: Sheet, key: str) -> Balance:
    return Balance(
        key=key, label=sheet.rules.label(key), value=plain(sheet.value(key)), shown=shown(sheet, key)
    )


def held_view(held: Held, rules: Rules) -> HoldingView:
    label = held.label or holding_label(held.key, held.choice, rules)
    return HoldingView(
        key=held.key, kind=held.kind, label=label, choice=held.choice, about=rules.about(held.key)
    )


def owned_view(owned: Owned, sheet: Sheet) -> HoldingView:
    item, family = owned.item, sheet.rules.pack.items.get(owned.item.kind)
    stated = stated_properties(item, sheet.rules)
    hide = {key for key, value in family.values.items() if value.hidden} if family else set()
    keys = [key for key in (*family.values, *family.properties) if key not in hide] if family else []
    worked = {key: value for key in keys if (value := sheet.property(owned, key)) is not None}
    return HoldingView(
        key=item.key,
        kind=item.kind,
        label=item_label(item, sheet.rules),
        about=str(stated.get("notes", "")),
        where=owned.where if not family or family.carried else None,
        properties=worked,
    )


def sheet(context: ViewContext, who: Who, at: str | None = None, corrected: bool = False) -> SheetView:
    moment = context.moment(at, corrected)
    view = sheet_view(character := context.character(who, moment), label_of(moment))
    view.belongs_to = context.presenter.name(character.belongs_to) if character.belongs_to else None
    return view


def sheet_view(character: Character, at: str = "now") -> SheetView:
    sheet, rules = Sheet(character), character.rules
    holdings = [held_view(held, rules) for held in sheet.holdings()] + [
        owned_view(one, sheet) for one in sheet.items()
    ]
    training = [
        f"{rules.label(goal) + f' {rank}' if rank else holding_label(goal, choice, rules)}: "
        f"{course.done} of {course.length} days trained"
        for (goal, choice, rank), course in character.courses.items()
        if rank is None or rank == character.ranks.get(goal, 0) + 1
    ]
    return SheetView(
        id=character.id,
        name=character.name,
        game=rules.pack.title or rules.pack.name,
        phase=character.phase,
        retired=character.retired,
        died=character.died,
        kind=character.kind,
        portrait=character.portrait,
        at=at,
        values={key: value_of(sheet, key) for key in value_keys(character)},
        holdings=holdings,
        notes=character.notes,
        todo=to_do(sheet) + [breach.words for breach in breaches(sheet)],
        training=training,
        sections=_Layout(sheet, holdings).sections(),
    )


class _Layout:
    """Whatever the pack's sections leave out goes in a last one, so a house rule never hides a number."""

    def __init__(self, sheet: Sheet, holdings: list[HoldingView]) -> None:
        self.sheet, self.rules, self.holdings = sheet, sheet.rules, holdings
        self.placed: set[str] = set()

    def sections(self) -> list[Section]:
        rules = self.rules
        found = [
            Section(
                key=key, title=section.title, rows=[row for name in section.show for row in self.rows(name)]
            )
            for key, section in rules.pack.sheet.items()
        ]
        plain_keys = [key for key in rules.readable | self.sheet.character.ranks if key not in rules.values]
        rest = [*plain_keys, *rules.pack.values, *self.sheet.character.notes, *(h.kind for h in self.holdings)]
        found.append(
            Section(key="other", title="Other", rows=[row for name in rest for row in self.rows(name)])
        )
        return [section for section in found if section.rows]

    def rows(self, name: str) -> Iterator[Row]:
        rules, character = self.rules, self.sheet.character
        if name in self.placed:
            return
        self.placed.add(name)
        if name in character.ranks:
            yield from self.trait(name)
        elif name in character.notes:
            yield Row(key=name, label=rules.label(name), shown=character.notes[name], style="text")
        elif name in rules.notes:
            return
        elif name in rules.readable:
            yield from self.value(name)
        elif name in rules.pack.traits or name in rules.tags:
            for key in rules.members(name):
                yield from self.rows(key)
        else:
            yield from self.kept(name)

    def value(self, key: str) -> Iterator[Row]:
        rules, value = self.rules, self.sheet.value(key)
        pool, choice = rules.pack.pools.get(key), rules.pack.choices.get(key)
        if hidden(key, rules) or (pool and not value and pool.phase not in (None, self.sheet.character.phase)):
            return
        row = Row(key=key, label=rules.label(key), shown=shown(self.sheet, key))
        row.style = "gauge" if key in rules.gauges else "word" if isinstance(value, str) else "number"
        if key in rules.gauges:
            row.current, row.maximum = plain(value), self.sheet.maximum(key)
        if choice and choice.options and isinstance(value, int):  # a table's row says little by itself
            row.style, row.shown = "text", f"{choice.options.get(str(value), '')} ({value})"
        yield row

    def trait(self, key: str) -> Iterator[Row]:
        rules, character = self.rules, self.sheet.character
        trait = rules.traits.get(key)
        family = rules.pack.traits[trait.family] if trait else None
        if trait and family and family.nested and character.ranks[key] == trait.start:
            return
        row = Row(key=key, label=rules.label(key), shown=shown(self.sheet, key))
        marks = [rules.pack.procedures[p].label for p in rules.pack.procedures if (p, key) in character.done]
        row.detail = ", ".join(mark for mark in marks if mark)
        for name, value in family.values.items() if family else ():
            if not value.hidden:
                both = f"{key}-{name}"
                row.beside.append(
                    Row(key=both, label=value.label or title(name), shown=shown(self.sheet, both))
                )
        nested = [c for c in rules.children.get(key, ()) if rules.pack.traits[rules.traits[c].family].nested]
        for child in nested + [c for c in self.unlisted if c.startswith(f"{key}-")]:
            self.placed.add(child)
            if character.ranks[child] != rules.starting_ranks.get(child):
                label = (
                    rules.short_label(child) if child in rules.traits else title(child.removeprefix(f"{key}-"))
                )
                row.under.append(Row(key=child, label=label, shown=shown(self.sheet, child)))
        yield row

    @property
    def unlisted(self) -> list[str]:
        ranks, traits = self.sheet.character.ranks, self.rules.traits
        return [key for key in ranks if key not in traits] if len(ranks) > len(traits) else []

    def kept(self, kind: str) -> Iterator[Row]:
        alike = Counter(
            (one.key, one.label, one.where, _detail(one), one.key in self.sheet.character.items)
            for one in self.holdings
            if one.kind == kind
        )
        for (key, label, where, detail, is_item), count in alike.items():
            yield Row(
                key=key,
                label=label + (f" ×{count}" if count > 1 else ""),
                shown="" if where in (None, "carried") else where,
                style="item" if is_item else "holding",
                detail=detail,
            )


def _detail(holding: HoldingView) -> str:
    def words(key: str, value: object) -> str:
        said = title(value) if isinstance(value, str) and slug(value) == value else value
        return key.replace("-", " ") + ("" if value is True else f" {said}")

    stated = [words(key, value) for key, value in holding.properties.items() if value]
    return ", ".join(filter(None, [*stated, holding.about]))
