"""The tree of a number's inputs, each explained once, down to the entries."""

from collections import deque
from collections.abc import Iterable
from typing import Any, cast

from ledger.domain.character import Held, Owned
from ledger.domain.sheet import item_label
from ledger.rulebook import formulas
from ledger.rulebook.amounts import plain
from ledger.rulebook.phrasing import in_words
from ledger.rulebook.phrasing.phraser import SUM, figure
from ledger.rulebook.schema import Formula
from ledger.text import listed, title
from ledger.views.sheet import Shown, shown, value_of
from ledger.views.why.model import Line, Why
from ledger.views.why.runs import runs
from ledger.views.why.sources import Sources
from ledger.views.why.terms import Term, by_itself, gathered, is_number, joined
from ledger.views.why.watched import Read, Watched
from ledger.views.why.working import Working, Workings

MAX_NODES, MAX_EFFORT = 400, 200_000  # past either, inputs are left to be asked about by themselves
Opened = tuple[Why, Iterable[Read]]  # a node, and the inputs that go under it


class Tree:
    def __init__(self, sources: Sources) -> None:
        self.sources, self.character, self.rules = sources, sources.character, sources.character.rules
        self.sheet = Watched(self.character)
        self.workings = Workings(self.sheet)
        self._item: Owned | None = None  # the one asked about, which its own values need not name again
        self._listed: set[tuple[str, str]] = set()  # the holdings and items whose entries are shown

    def of_value(self, key: str) -> Why:
        return self._grown(self._value(read := self.sheet.read_of(key)), read)

    def of_item(self, copies: tuple[Owned, ...]) -> Why:
        owned = self._item = copies[0]
        family = self.rules.pack.items.get(owned.item.kind)
        places = listed(dict.fromkeys(one.where for one in copies))
        root = Why(
            key=owned.item.key, label=item_label(owned.item, self.rules), value=len(copies), shown=places
        )
        self._item_entries(root, owned)
        names = [name for name, value in family.values.items() if not value.hidden] if family else []
        stated = [name for name in family.properties if name not in family.values] if family else []
        _, reads = self.sheet.watch(lambda: [self.sheet.property(owned, name) for name in names])
        facts = ((name.replace("-", " "), self.sheet.property(owned, name)) for name in stated)
        said = [name if value is True else f"{name} {figure(value)}" for name, value in facts if value]
        root.steps = [", ".join(said)] if said else []
        return self._grown((root, reads))

    def of_holding(self, key: str) -> Why:
        """Or of a whole family of them."""
        family = key in self.rules.pack.holdings and key not in self.rules.holdings
        copies = list(self.sheet.holdings(key) if family else self.sheet.held(key))
        sole = copies[0] if len(copies) == 1 and not family else Held(key, "")
        root, inputs = self._holding(self.sheet.holding(sole))
        root.value, root.shown = len(copies), "held" if copies else "not held"
        root.entries = self.sources.entries(f"held.{key}")
        for target in self.rules.modifiers if copies else ():
            if any(holding == key for holding, _ in self.rules.modifiers[target]):
                added = sum(
                    read.amount
                    for read in self.sheet.beneath(target)
                    if read.kind == "modifier" and read.key == key
                )
                root.steps += [f"adds {figure(added)} to {self.rules.label(target)}"] if added else []
        return self._grown((root, inputs))

    def _grown(self, root: Opened, *already: Read) -> Why:
        """Level by level, so that an input is explained where it is nearest the top."""
        waiting, seen = deque([root]), set(already)
        while waiting:
            node, inputs = waiting.popleft()
            node.runs = list(runs(node.entries, node.key, self.rules))
            for read in inputs:
                if read in seen or (read.kind == "count" and any(x.key == read.key for x in node.inputs)):
                    continue
                if len(seen) > MAX_NODES or self.sheet.effort > MAX_EFFORT:
                    node.steps.append("It rests on more than can be shown here; ask about each part.")
                    break
                seen.add(read)
                waiting.append(opened := _OPENERS[read.kind](self, read))
                node.inputs.append(opened[0])
        return root[0]

    def _value(self, read: Read) -> Opened:
        rules, sheet, key = self.rules, self.sheet, read.key
        node = Why(key=key, label=read.label, value=value_of(sheet, key), shown=shown(sheet, key))
        node.assumed = self._assumed(f"{area}.{key}" for area in ("settings", "pools", "choices"))
        if rule := rules.values.get(key):
            node.formula = " ".join(str(rule.spec.formula).split())
            if any(one.kind == "modifier" for one in sheet.beneath(key)):
                node.formula += ", with modifiers"
            node.formula += f", at least {rule.spec.min}" if rule.spec.min else ""
            node.assumed = self._assumed([rule.path])
            if read.amount is None:
                blank = [one for one in sheet.beneath(key) if one.amount is None]
                cause = f"it needs {blank[0].label}" if blank else sheet.cause(rule.spec.formula, rule.owner)
                node.steps = [f"has no value: {cause}"]
                return node, blank or sheet.beneath(key)
            inputs = self._work(node, self.workings.of_value(key), read.amount)
            if not (inputs or node.working):
                node.steps.append(self._rule(rule.spec.formula, rule.owner))
            return node, inputs
        if key in rules.pack.pools:
            return self._pool(node)
        if key in rules.pack.settings:
            node.formula, node.steps = "a setting of the rules", ["a setting of the rules"]
            return node, ()
        node.entries = self.sources.entries(key)
        if key in rules.notes:
            node.value = self.character.notes.get(key)
        if trait := rules.traits.get(key):
            node.formula = f"starts at {trait.base or trait.start}"
            node.assumed = self._assumed([f"traits.{trait.family}.each.{key}"])
            if trait.base or not node.entries:
                node.steps = [f"starts at {in_words(trait.base or trait.start, rules, key)}"]
        terms = self.workings.of_value(key)
        return node, self._work(node, terms, read.amount) if terms[1:] else ()

    def _pool(self, node: Why) -> Opened:
        key, gauge = node.key, node.key in self.rules.gauges
        if not gauge or key in self.character.gauges:
            node.formula, node.entries = "the sum of its entries", self.sources.statement(key)
        if not node.entries:
            node.steps = [
                "as it will be when play begins" if gauge and not node.formula else "no entry has changed it"
            ]
        return node, [self.sheet.read_of(f"{key}-max")] if gauge else []

    def _holding(self, read: Read) -> Opened:
        held = cast(Held, read.subject)
        node = Why(
            key=read.key,
            label=read.label,
            value=read.amount,
            shown="held" if held.key not in self.rules.pack.choices else "chosen",
        )
        if self._first_mention(read.key, read.label):
            lines = self.sources.entries(
                held.key if held.key in self.rules.pack.choices else f"held.{held.key}"
            )
            node.entries = [
                line for line in lines if line.details.get("choice") in (None, held.choice)
            ] or lines
        node.assumed = self._assumed([f"holdings.{held.kind}.each.{held.key}"])
        inputs: tuple[Read, ...] = ()
        if read.kind == "modifier":
            node.shown, node.formula = f"{read.amount:+}", read.detail if isinstance(read.detail, str) else ""
            inputs = self._work(
                node,
                self.workings.of_formula(read.detail or 0, None, self.sheet.occasion(held.key, held.choice)),
                read.amount,
            )
        when = self.rules.automatic.get(held.key)
        if held.by:
            bearers = tuple(self.sheet.holding(one) for one in self.sheet.held(held.by))
            node.steps.append(f"comes with {listed(one.label for one in bearers)}")
            inputs += bearers
        elif isinstance(when, str) and held.key not in self.character.holdings:
            facts = Working(self.workings, None, {}).facts(formulas.tree(when))
            node.steps.append("because " + " and ".join(fact.text for fact in facts))
            inputs += gathered(Term(None, ""), facts).inputs
        return node, inputs

    def _property(self, read: Read) -> Opened:
        owned = cast(Owned, read.subject)
        name, amount, kind = str(read.detail), read.amount, owned.item.kind
        own = owned is self._item
        words = figure(amount) if own else f"{name.replace('-', ' ')} {figure(amount)}"
        value: Shown
        if isinstance(amount, tuple):
            value = ", ".join(amount)
        else:
            value = int(amount) if isinstance(amount, bool) else plain(amount)
        node = Why(key=read.key, label=title(name) if own else read.label, value=value, shown=words)
        if not own:
            self._item_entries(node, owned)
        family = self.rules.pack.items.get(kind)
        if not family or name not in family.values:
            return node, ()
        node.formula = " ".join(str(source := family.values[name].formula).split())
        inputs = self._work(node, self.workings.of_formula(source, kind, self.sheet.this(owned.item)), amount)
        if not inputs and node.working.startswith("the listed "):
            node.working, node.steps = "", ["as listed"] if own else []
        return node, inputs

    def _gain(self, read: Read) -> Opened:
        entries = self.sources.statement(f"gains.{read.key}")
        return Why(
            key=read.key, label=read.label, value=read.amount, shown=str(read.amount), entries=entries
        ), ()

    def _count(self, read: Read) -> Opened:
        entries = self.sources.entries(str(read.detail))
        return Why(
            key=read.key, label=read.label, value=read.amount, shown=str(read.amount), entries=entries
        ), ()

    def _shared(self, read: Read) -> Opened:
        """Its entries are on the sheet that they belong to, which may be private."""
        node = Why(key=read.key, label=read.label, value=plain(read.amount), shown=figure(read.amount))
        owner = self.character.belongs_to
        node.steps = [f"from the sheet of {self.sources.presenter.name(owner)}"] if owner else []
        return node, ()

    def _work(self, node: Why, terms: list[Term], result: Any) -> tuple[Read, ...]:
        """Where the terms do not come to the sheet's own result, the sheet has rounded or bounded it."""
        phrase, whole = by_itself(joined(terms))
        words = phrase.text
        if is_number(whole.value) and is_number(result) and whole.value != result:
            bound = f"but at {'least' if result > whole.value else 'most'} {figure(result)}"
            words = f"{phrase.within(SUM)}, {'rounded down' if 0 < whole.value - result < 1 else bound}"
        node.working = "" if words in (figure(result), str(node.value)) else words
        node.steps += whole.steps
        node.assumed = self._assumed(whole.paths, node.assumed)
        return whole.inputs

    def _rule(self, source: Formula, owner: str | None) -> str:
        words = in_words(source, self.rules, owner)
        return "set by the rules" if words.lstrip("−").isdecimal() else f"the rule is {words}"

    def _item_entries(self, node: Why, owned: Owned) -> None:
        item = owned.item
        node.assumed = None if item.label else self._assumed([f"items.{item.kind}.each.{item.key}"])

        def about_it(line: Line) -> bool:
            return bool(line.details.get("item", {"key": item.key})["key"] == item.key)

        if self._first_mention(item.key, node.label):
            lines = self.sources.entries(f"held.{item.key}")
            node.entries = list(filter(about_it, lines)) if item.key in self.rules.pack.items else lines

    def _first_mention(self, key: str, label: str) -> bool:
        first = (key, label) not in self._listed
        self._listed.add((key, label))
        return first

    def _assumed(self, paths: Iterable[str], known: str | None = None) -> str | None:
        assumed = self.rules.pack.assumed
        above = (path.rsplit(".", cut)[0] for path in paths for cut in range(path.count(".") + 1))
        return known or next((assumed[path] for path in above if path in assumed), None)


_OPENERS = {
    "value": Tree._value,
    "holding": Tree._holding,
    "modifier": Tree._holding,
    "property": Tree._property,
    "count": Tree._count,
    "gain": Tree._gain,
    "shared": Tree._shared,
}
