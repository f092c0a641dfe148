"""How a number came to be. The sheet's own evaluation is watched, so this cannot disagree with it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from pydantic import Field

from ledger.domain import events as e
from ledger.domain.adoption import renames
from ledger.domain.campaign import Era
from ledger.domain.character import Held, Owned
from ledger.domain.entry import Entry
from ledger.domain.evolve import touches
from ledger.domain.sheet import Sheet, holding_label, item_label
from ledger.history.replay import Replay
from ledger.rulebook.amounts import Amount, plain
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Formula
from ledger.text import listed, slug
from ledger.views.context import ViewContext, Who
from ledger.views.entry import EntryPresenter, EntryView, Number, View
from ledger.views.sheet import Shown, shown, value_of

MAX_NODES = 400  # past this, a value met again is named but not opened again


class Line(EntryView):
    change: Number | None = Field(None, description="In a pool's statement, what this line adds.")
    balance: Number | None = None
    shown_change: str = ""
    shown_balance: str = ""


class Why(View):
    key: str
    label: str
    value: Shown
    shown: str
    formula: str = ""
    assumed: str | None = Field(None, description="Why this is the pack's guess and not the rulebook's word.")
    entries: list[Line] = Field(default_factory=list)
    inputs: list["Why"] = Field(default_factory=list)
    character: str = Field("", exclude=True)
    about: str = Field("", exclude=True)


class _Sources:
    """One replay, noting the entries behind each key, and each pool's statement."""

    def __init__(self, replay: Replay, presenter: EntryPresenter) -> None:
        self.presenter = presenter
        self.behind: dict[str, list[Entry]] = {}
        self.statements: dict[str, list[tuple[Entry | Era, Amount, Amount, bool]]] = {}
        self.character = character = replay.character
        for step in replay:
            was, old = character.pools | character.gauges, character.rules
            replay.advance()
            touched: Sequence[str] = ()
            if isinstance(step, Era):
                names = renames(old, step.rules)
                self.behind, self.statements, was = (
                    _renamed(t, names) for t in (self.behind, self.statements, was)
                )
            else:
                touched = list(dict.fromkeys(touches(step.event, character.rules)))
                if isinstance(step.event, e.Trained):
                    touched.append(step.event.goal if step.event.rank else f"held.{step.event.goal}")
                for key in touched:
                    self.behind.setdefault(key, []).append(step)
            for pool, now in (dict.fromkeys(was, 0) | character.pools | character.gauges).items():
                if now != was.get(pool, 0) or (
                    pool in touched and not isinstance(getattr(step, "event", 0), e.Finished)
                ):
                    self._book(pool, step, was.get(pool, 0), now, pool in was and pool not in touched)

    def _book(self, pool: str, step: Entry | Era, was: Amount, now: Amount, unasked: bool) -> None:
        lines = self.statements.setdefault(pool, [])
        event = getattr(step, "event", None)
        if isinstance(event, e.GaugeChanged) and event.pool == pool:
            asked = was + (event.amount if event.how == "regain" else -event.amount)
            lines.append((step, asked - was, asked, False))
            if asked != now:
                lines.append((step, now - asked, now, True))
        else:
            lines.append((step, now - was, now, unasked))

    def entries(self, key: str) -> list[Line]:
        return [Line(**self.presenter.present(entry).__dict__) for entry in self.behind.get(key, ())]

    def statement(self, pool: str) -> list[Line]:
        rules, lines = self.character.rules, []
        for step, change, balance, clamped in self.statements.get(pool, ()):
            entry = self.presenter.archive.entry(step.order[-1]) if isinstance(step, Era) else step
            line = Line(**self.presenter.present(entry).__dict__, change=plain(change), balance=plain(balance))
            line.shown_change = ("+" if change >= 0 else "") + rules.figure(change, pool)
            line.shown_balance = rules.figure(balance, pool)
            if isinstance(entry.event, e.Finished) and not clamped:
                moves = self.presenter.rules_at(entry.order).pack.finish
                sources = [rules.label(key) for key, to in (moves.moves if moves else {}).items() if to == pool]
                line.summary += f", keeping what is left of {listed(sources)}" if sources else ""
            if clamped:
                line.summary = f"{rules.label(pool)} stops at {'0' if change > 0 else 'its maximum'}"
                line.kind, line.note = "gauge-clamped", None
            lines.append(line)
        return lines


def _renamed(table: dict[str, Any], names: dict[str, str]) -> dict[str, Any]:
    def to(key: str) -> str:
        area, dot, name = key.rpartition(".")
        return area + dot + names.get(name, name)

    return {to(key): value for key, value in table.items()}


def assumption(path: str, rules: Rules) -> str | None:
    return next((why for at, why in rules.pack.assumed.items() if f"{path}.".startswith(f"{at}.")), None)


class _Watched(Sheet):
    __slots__ = ("beneath", "nodes", "open", "sources")

    def __init__(self, sources: _Sources) -> None:
        super().__init__(sources.character)
        self.sources = sources
        self.open: list[list[Why]] = [[]]
        self.nodes: dict[str, Why] = {}
        self.beneath: dict[str, list[Why]] = {}  # watched once, or a pack could make the work explode

    @contextmanager
    def inside(self) -> Iterator[list[Why]]:
        self.open.append([])
        try:
            yield self.open[-1]
        finally:
            self.open.pop()

    def note(self, node: Why) -> None:
        if all(node.label != other.label or node.key != other.key for other in self.open[-1]):
            self.open[-1].append(node)

    def value(self, key: str) -> Any:
        with self.inside() as inputs:
            value = super().value(key)
        if key not in self.nodes:
            self.nodes[key] = self._node(key, inputs)
        self.note(self.nodes[key])
        return value

    def _node(self, key: str, inputs: list[Why]) -> Why:
        rules, quiet = self.rules, Sheet(self.character)
        quiet._known = self._known
        node = Why(
            key=key, label=rules.label(key), value=value_of(quiet, key), shown=shown(quiet, key), inputs=inputs
        )
        paths = [f"{area}.{key}" for area in ("settings", "pools", "choices")]
        if rule := rules.values.get(key):
            if rule.spec.hidden and rule.owner and [one.value for one in inputs] == [node.value]:
                return inputs[0]  # a step that changes nothing only gets in the way
            node.formula = " ".join(str(rule.spec.formula).split())
            modified = any(quiet.held(holding) for holding, _ in rules.modifiers.get(key, ()))
            node.formula += ", with modifiers" * modified
            node.formula += f", at least {rule.spec.min}" if rule.spec.min else ""
            paths = [
                rule.path,
                *sorted(rules.formula(rule.spec.formula, rule.owner).reads - rules.readable.keys()),
            ]
        elif key in rules.pack.pools and (key not in rules.gauges or key in self.character.gauges):
            node.formula, node.entries = "the sum of its entries", self.sources.statement(key)
            if key in rules.gauges:
                with self.inside() as node.inputs:
                    self.value(f"{key}-max")
        elif key in rules.pack.settings:
            node.formula = "a setting of the rules"
        else:
            node.entries = self.sources.entries(key)
            if trait := rules.traits.get(key):
                node.formula = f"starts at {trait.start}"
                paths = [f"traits.{trait.family}.each.{key}"]
            if key in rules.notes:
                node.value = self.character.notes.get(key)
        node.assumed = next((why for path in paths if (why := assumption(path, rules))), None)
        return node

    def held(self, key: str) -> Sequence[Held]:
        with self.inside():  # what a `when` reads is shown under the holding, and only if it is held
            return super().held(key)

    def holding(self, held: Held, value: Shown, words: str, formula: str = "") -> Why:
        rules = self.rules
        label = held.label or holding_label(held.key, held.choice, rules)
        node = Why(key=held.key, label=label, value=value, shown=words, formula=formula)
        lines = self.sources.entries(f"held.{held.key}")
        node.entries = [line for line in lines if line.details.get("choice") in (None, held.choice)] or lines
        node.assumed = assumption(f"holdings.{held.kind}.each.{held.key}", rules)
        if held.key in rules.automatic and held.key not in self.character.holdings:
            if held.key not in self.beneath:
                with self.inside() as self.beneath[held.key]:
                    self.work(rules.automatic[held.key])
            node.inputs = self.beneath[held.key].copy()
        return node

    def modifier(self, held: Held, source: Formula) -> int:
        with self.inside() as inputs:
            amount = super().modifier(held, source)
        node = self.holding(held, amount, f"{amount:+}", source if isinstance(source, str) else "")
        node.inputs += inputs
        self.open[-1].append(node)
        return amount

    def count(self, what: str, which: object = None) -> int:
        count = super().count(what, which)
        if count and what in self.rules.holdings:
            self.note(self.holding(self.held(what)[0]._replace(choice=which and str(which)), count, "held"))  # type: ignore[arg-type]
        elif count:
            self._counted(what, f"held.{what}", count)
        return count

    def done(self, procedure: str, which: object = None) -> int:
        return self._counted(procedure, f"done.{procedure}", super().done(procedure, which))

    def rolled(self, roll: str) -> int:
        return self._counted(roll, f"rolls.{roll}", super().rolled(roll))

    def _counted(self, key: str, source: str, count: int) -> int:
        entries = self.sources.entries(source)
        self.note(Why(key=key, label=self.rules.label(key), value=count, shown=str(count), entries=entries))
        return count

    def across(self, group: str, key: str) -> list[Any]:
        if (name := f"{group}.{key}") not in self.beneath:
            self._known.pop(name, None)
            with self.inside() as self.beneath[name]:
                super().across(group, key)
        noted = set(map(id, self.open[-1]))
        self.open[-1] += [node for node in self.beneath[name] if id(node) not in noted]
        return super().across(group, key)

    def property(self, owned: Owned, key: str) -> Any:
        with self.inside() as inputs:
            value = super().property(owned, key)
        if value:
            node = self.item(
                owned,
                int(value) if isinstance(value, bool) else plain(value),
                f"{key.replace('-', ' ')} {value}",
            )
            node.inputs = inputs
            self.open[-1].append(node)
        return value

    def item(self, owned: Owned, value: Shown, words: str) -> Why:
        item = owned.item
        node = Why(key=item.key, label=item_label(item, self.rules), value=value, shown=words)
        node.entries = [
            line
            for line in self.sources.entries(f"held.{item.key}")
            if line.details.get("item", {"key": item.key})["key"] == item.key
            or item.key not in self.rules.pack.items
        ]
        node.assumed = None if item.label else assumption(f"items.{item.kind}.each.{item.key}", self.rules)
        return node


def explain(context: ViewContext, who: Who, word: str, at: str | None = None, corrected: bool = False) -> Why:
    moment = context.moment(at, corrected)
    entries, campaign = moment.history(found := context.one(who, moment))
    if not entries:
        context.character(found, moment)
    sources = _Sources(Replay(found, entries, campaign), context.presenter_at(campaign))
    sheet, character = _Watched(sources), sources.character
    rules = character.rules
    keys = rules.readable | character.ranks
    kept = {**rules.holdings, **character.holdings, **character.items, **rules.items}
    key = rules.spelt(word, keys) or rules.spelt(word.partition(":")[0], kept)
    if key is None and f"held.{slug(word)}" in sources.behind:
        key = slug(word)
    key = key or rules.find(word, keys | kept, "key")
    if key in keys:
        sheet.value(key)
        root = sheet.open[0][0]
    elif owned := character.items.get(key):
        root = sheet.item(owned[0], len(owned), owned[0].where)
        family = rules.pack.items.get(owned[0].item.kind)
        with sheet.inside() as root.inputs:
            for name in (name for name, value in family.values.items() if not value.hidden) if family else ():
                sheet.property(owned[0], name)
        for node in root.inputs:
            node.entries = []
    else:
        held = sheet.held(key)
        root = sheet.holding(
            held[0] if len(held) == 1 else Held(key, ""), len(held), "held" if held else "not held"
        )
        root.entries = sources.entries(f"held.{key}")
    root.character, root.about = character.name, rules.about(root.key)
    return _pruned(root, [])


def _pruned(node: Why, seen: list[int]) -> Why:
    again = len(seen) > MAX_NODES and id(node) in seen
    seen.append(id(node))
    return node.model_copy(update={"inputs": [] if again else [_pruned(one, seen) for one in node.inputs]})
