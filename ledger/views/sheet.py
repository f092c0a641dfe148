"""A sheet as users see it: its values, and the same laid out in the pack's sections."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, Protocol

from pydantic import Field

from ledger.domain.character import Character, Held, Owned
from ledger.domain.limits import breaches, to_do
from ledger.domain.sheet import Sheet, held_label, holding_label, item_label, stated_properties
from ledger.rulebook.amounts import plain
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Formula, Procedure
from ledger.text import slug, title
from ledger.views.context import ViewContext, Who, label_of
from ledger.views.entry import Balance, Number, View

Shown = Number | str | None


class HoldingView(View):
    key: str
    kind: str
    label: str
    choice: str | None = None
    text: str | None = Field(None, description="A free-text choice, in the player's own words.")
    about: str = ""
    where: str | None = Field(None, description="For gear: carried, equipped or stowed.")
    properties: dict[str, bool | int | str] = Field(default_factory=dict)


class Row(View):
    key: str
    label: str
    shown: str = ""
    style: str = Field("number", description="number, gauge, track, word, text, holding or item.")
    current: Number | None = Field(
        None, description="For a gauge, what is left; for a track, the boxes that are marked."
    )
    maximum: int | None = Field(None, description="For a gauge, what it holds when full.")
    marked: bool = Field(False, description="A gauge that fills as it is used.")
    detail: str = ""
    beside: list["Row"] = Field(default_factory=list, description="Values that each of its family has.")
    under: list["Row"] = Field(default_factory=list, description="Traits nested under it that have ranks.")


class Section(View):
    key: str
    title: str
    rows: list[Row]


class Staged(Protocol):
    phase: str
    retired: bool
    died: bool


def stage_of(one: Staged) -> str:
    """What is said beside a name; nothing for someone in play."""
    if one.retired:
        return "dead" if one.died else "retired"
    return "in creation" if one.phase == "creation" else ""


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
    attribution: str = Field("", description="What the game's licence asks to be printed.")
    at: str
    values: dict[str, Shown]
    holdings: list[HoldingView]
    notes: dict[str, str]
    todo: list[str]
    training: list[str]
    sections: list[Section]


def hidden(key: str, rules: Rules) -> bool:
    spec = rules.values[key].spec if key in rules.values else rules.pack.pools.get(key)
    return key in rules.notes or key in rules.stems or bool(spec and spec.hidden)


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
        boxes = _boxes(sheet, key)
        return rules.figure(value, key) + (f"/{boxes}" if boxes else "")
    if trait := rules.traits.get(key):
        family = rules.pack.traits[trait.family]
        figure, name = f"{value:+}" if family.signed else str(value), rules.rank_name(key, value)
        if name != str(value):
            return f"{name} ({figure})" if family.signed else name
        return "—" if value < family.min else figure
    if key in rules.pack.choices and isinstance(value, str):
        return rules.option_label(key, value)
    spec = rules.values[key].spec if key in rules.values else None
    figure = f"{value:+}" if spec and spec.signed and isinstance(value, int) else value_of(sheet, key)
    return f"{figure} {spec.unit if spec else ''}".strip()


def _boxes(sheet: Sheet, pool: str) -> int | None:
    boxes = sheet.rules.pack.pools[pool].boxes
    return None if boxes is None else sheet.number(boxes)


def balance(sheet: Sheet, key: str) -> Balance:
    return Balance(
        key=key, label=sheet.rules.label(key), value=plain(sheet.value(key)), shown=shown(sheet, key)
    )


def held_view(held: Held, rules: Rules) -> HoldingView:
    label = held_label(held, rules)
    stated = rules.properties(held.key) if held.key in rules.holdings else {}
    return HoldingView(
        key=held.key,
        kind=held.kind,
        label=label,
        choice=held.choice,
        text=held.text,
        about=rules.about(held.key),
        properties=stated,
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
        attribution=rules.pack.attribution,
        at=at,
        values={key: value_of(sheet, key) for key in value_keys(character)},
        holdings=holdings,
        notes=character.notes,
        todo=to_do(sheet) + [breach.words for breach in breaches(sheet)],
        training=training,
        sections=_Layout(sheet, holdings).sections(),
    )


def _marks(procedure: Procedure) -> bool:
    """Its label stays on the trait picked, unless it is something that is done again and again."""
    return not (
        procedure.rolls or procedure.asks or procedure.brings or procedure.removes or "pick" in procedure.gives
    )


class _Layout:
    """Whatever the pack's sections leave out goes in a last one, so a house rule never hides a number."""

    def __init__(self, sheet: Sheet, holdings: list[HoldingView]) -> None:
        self.sheet, self.rules = sheet, sheet.rules
        self.placed: set[str] = set()
        self.marks: dict[str | None, list[str]] = {}  # by the trait or holding that they are on
        self.holdings: list[HoldingView] = []
        for one in holdings:
            rule = self.rules.holdings.get(one.key)
            if rule and rule.spec.mark and (one.choice in self.rules.traits or sheet.count(one.choice or "")):
                self.marks.setdefault(one.choice, []).append(self.rules.label(one.key))
            elif not (rule and self.rules.pack.holdings[rule.family].hidden):
                self.holdings.append(one)
        self.labelled = [
            (key, one.label) for key, one in self.rules.pack.procedures.items() if one.label and _marks(one)
        ]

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
        conditions = {key: section.shown for key, section in rules.pack.sheet.items()}
        return [section for section in found if section.rows and self.shown(conditions.get(section.key))]

    def shown(self, condition: Formula | None, owner: str | None = None) -> bool:
        return condition is None or bool(self.sheet.work(condition, owner))

    def rows(self, name: str) -> Iterator[Row]:
        rules, character = self.rules, self.sheet.character
        if name in self.placed or name in rules.stems:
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
        spec = pool or (rules.values[key].spec if key in rules.values else None)
        settled = self.sheet.character.phase == "play" or (pool is not None and pool.grows)
        empty = key in rules.gauges and settled and not self.sheet.maximum(key)
        if (
            empty
            or not self.shown(spec.shown if spec else None)
            or (choice and choice.closed and value is None)
        ):
            return
        row = Row(key=key, label=rules.label(key), shown=shown(self.sheet, key))
        row.style = "word" if isinstance(value, str) else "number"
        if key in rules.gauges:
            row.style = "gauge"
            row.current, row.maximum = plain(value), self.sheet.maximum(key)
            row.marked = bool(pool and pool.marked)
        elif pool and (boxes := _boxes(self.sheet, key)):
            row.style, row.current, row.maximum = "track", plain(value), boxes
        if choice and choice.options and isinstance(value, int):  # a table's row says little by itself
            row.style, row.shown = "text", f"{choice.options.get(str(value), '')} ({value})"
        yield row

    def trait(self, key: str) -> Iterator[Row]:
        rules, character = self.rules, self.sheet.character
        trait = rules.traits.get(key)
        family = rules.pack.traits[trait.family] if trait else None
        if trait and family and family.nested and character.ranks[key] == trait.start:
            return
        if family and not self.shown(family.shown, key):
            return
        figure = f"{key}-{family.shows}" if family and family.shows else key
        row = Row(key=figure, label=rules.label(key), shown=shown(self.sheet, figure))
        marks = [label for procedure, label in self.labelled if (procedure, key) in character.done]
        row.detail = ", ".join(marks + self.marks.get(key, []))
        for name, value in family.values.items() if family else ():
            if not value.hidden and f"{key}-{name}" != figure and self.shown(value.shown, key):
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

    def kept(self, name: str) -> Iterator[Row]:
        """A family of holdings or items, or the holdings with a tag."""
        known, here, left = self.rules.holdings, list[HoldingView](), list[HoldingView]()
        for one in self.holdings:
            (
                here if one.kind == name or (one.key in known and name in known[one.key].spec.tags) else left
            ).append(one)
        self.holdings = left
        alike = Counter((one.key, one.label, one.where, detail_of(one)) for one in here)
        for (key, label, where, detail), count in alike.items():
            marks = ", ".join(self.marks.get(key, ()))
            yield Row(
                key=key,
                label=label + (f" ×{count}" if count > 1 else ""),
                shown=marks.lower() if where in (None, "carried") else where,
                style="item"
                if where or (key in self.sheet.character.items and key not in known)
                else "holding",
                detail=detail,
            )


def detail_of(holding: HoldingView) -> str:
    def words(key: str, value: object) -> str:
        said = title(value) if isinstance(value, str) and slug(value) == value else value
        return key.replace("-", " ") + ("" if value is True else f" {said}")

    stated = ", ".join(words(key, value) for key, value in holding.properties.items() if value)
    return (". " if holding.about.endswith(".") else ", ").join(filter(None, [stated, holding.about]))
