"""What the names and functions of a formula mean under one pack."""

import ast
import math
from collections.abc import Callable, Iterable
from typing import Any

from ledger.rulebook.formulas import Blank, FormulaError, Given, Run, constant, exact, key_of
from ledger.rulebook.index import Index
from ledger.text import listed, nearest

GIVEN = ("next", "roll", "choice", "pick", "list-price")
DICE_GIVEN = "dice-given"  # for the default of what a procedure asks
OWN = ("rank", "parent", "this")
GROUPS = ("owned", "carried", "equipped")
CREATING, PHASE = "creating", "phase."  # the name in a formula, and what that reads
ANY_TRAIT = "*"  # read by `rank_of`, which learns its trait only when it runs

_MATHS: dict[str, tuple[Callable[..., Any], int, int]] = {
    "min": (min, 2, 20),
    "max": (max, 2, 20),
    "ceil": (math.ceil, 1, 1),
    "floor": (math.floor, 1, 1),
    "abs": (abs, 1, 1),
}
_ASKING = {
    **dict.fromkeys(("has", "count", "done", "rolled", "total", "best"), (1, 2)),
    **dict.fromkeys(("bought", "picked", "known", "tagged", "rank-of"), (1, 1)),
    "ranked": (2, 3),
    "unfilled": (2, 2),
}
FUNCTIONS = (*_MATHS, *_ASKING)


def _among(what: str, key: str, known: Iterable[str]) -> str:
    keys = list(known)
    if key not in keys:
        close = [word.replace("-", "_") for word in nearest(key, keys)]
        advice = f" (did you mean {listed(close, 'or')}?)" if close else ""
        raise FormulaError(f'there is no {what} "{key.replace("-", "_")}"{advice}')
    return key


class Vocabulary:
    """Binds one formula. `owner` is the trait or the item family that it is written for."""

    def __init__(self, rules: Index, owner: str | None) -> None:
        self.rules, self.owner = rules, owner
        self.reads: set[str] = set()

    def name(self, key: str) -> Run:
        rules = self.rules
        if key in rules.pack.settings:
            self.reads.add(key)
            return lambda sheet, given: sheet.read(key)
        if self._is_given(key):
            self.reads.add(key)
            return lambda sheet, given: given.get(key)
        if key == CREATING and key not in rules.readable:
            self.reads.add(PHASE)
            return lambda sheet, given: sheet.character.phase == "creation"
        if key == "this" and self.owner:
            return constant(self.owner)
        if key == "this":
            return self.member("this", "key")
        if key in ("rank", "parent"):
            key = self._trait(key)
        if key not in rules.readable:
            _among("name", key, [*rules.readable, *rules.pack.settings, *GIVEN])
        self.reads.add(key)
        if key in rules.traits:  # a rank is never blank
            return lambda sheet, given: sheet.value(key)
        return lambda sheet, given: sheet.read(key)

    def _is_given(self, key: str) -> bool:
        rules = self.rules
        own = key == DICE_GIVEN or key in rules.given_names
        return key in GIVEN or (own and key not in rules.readable and key not in rules.holdings)

    def _trait(self, word: str) -> str:
        trait = self.rules.traits.get(self.owner or "")
        key = trait and (trait.parent if word == "parent" else trait.key)
        if not key:
            raise FormulaError(f'"{word}" means nothing here')
        return key

    def member(self, owner: str, key: str) -> Run:
        if owner == "this" and (family := self.rules.pack.items.get(self.owner or "")):
            _among("property", key, ["key", *family.properties])
            return lambda sheet, given: given["this"][key]
        if owner == "this" and not self.owner:  # a holding, which the occasion supplies
            _among("property", key, ["key", *self._holding_properties()])
            self.reads.add("this")
            return lambda sheet, given: given.get("this", {}).get(key)
        if self._is_given(owner) and f"{owner}-{key}" not in self.rules.readable:
            return self._part_of(owner, key)
        if owner in ("this", "parent"):
            return self.name(f"{self._trait(owner)}-{key}")
        if owner in self.rules.pack.kinds and f"{owner}-{key}" not in self.rules.readable:
            return self._shared(owner, key)
        return self.name(f"{owner}-{key}")

    def _holding_properties(self) -> list[str]:
        return [name for family in self.rules.pack.holdings.values() for name in family.properties]

    def _part_of(self, name: str, key: str) -> Run:
        """`pick.bonus` or `choice.level`: which trait or holding it is, only the occasion says."""
        rules = self.rules
        values = [value for family in rules.pack.traits.values() for value in family.values]
        stated = [name for family in rules.pack.items.values() for name in family.properties]
        _among("value or property", key, [*values, *self._holding_properties(), *stated])
        self.reads |= {name, *(both for trait in rules.traits if (both := f"{trait}-{key}") in rules.values)}
        return lambda sheet, given: sheet.part(given.get(name), key)

    def _shared(self, kind: str, key: str) -> Run:
        whole = self.rules.whole
        _among(f"key of {whole.a_sheet(kind)} called", key, whole.keys_of(kind))
        self.reads.add(f"shared.{kind}.{key}")
        return lambda sheet, given: sheet.shared(f"{kind}.{key}")

    def cell(self, table: str, row: Run, column: str) -> Run:
        columns = self.rules.pack.tables[_among("table", table, self.rules.pack.tables)].columns
        index = columns.index(_among("column", column, columns))
        self.reads.add(f"tables.{table}")
        find = self.rules.row
        return lambda sheet, given: find(table, row(sheet, given))[index]

    def call(self, function: str, arguments: list[ast.expr], build: Callable[[ast.expr], Run]) -> Run:
        if function in self.rules.pack.tables:
            column = self.rules.pack.tables[function].columns[-1]
            raise FormulaError(f"name the column too: {function}(…).{column}".replace("-", "_"))
        _among("function", function, FUNCTIONS)
        fewest, most = _MATHS[function][1:] if function in _MATHS else _ASKING[function]
        if not fewest <= len(arguments) <= most:
            raise FormulaError(f"{function}() cannot take {len(arguments)} arguments")
        if function in _MATHS:
            apply, parts = _MATHS[function][0], [build(argument) for argument in arguments]
            return lambda sheet, given: apply(*[exact(part(sheet, given)) for part in parts])
        second, third = ([build(argument) for argument in arguments[1:]] + [constant(None)] * 2)[:2]
        if function in ("total", "best"):
            return self._across(function, arguments[0], second)
        if function == "known":
            return _known(build(arguments[0]))
        if function == "rank-of":
            self.reads.add(ANY_TRAIT)
            named = build(arguments[0])
            return lambda sheet, given: sheet.rank_of(named(sheet, given))
        return self._asking(function, key_of(arguments[0]), second, third)

    def _asking(self, function: str, key: str, second: Run, third: Run) -> Run:
        rules, pack, owner = self.rules, self.rules.pack, self.owner
        if function == "tagged" and not owner:  # of the holding that the occasion supplies
            _among("tag", key, rules.holding_tags)
            this = self.member("this", "key")
            tagged = {name for name, holding in rules.holdings.items() if key in holding.spec.tags}
            return lambda sheet, given: this(sheet, given) in tagged
        if function == "tagged":
            _among("tag", key, rules.tags)
            return constant(key in rules.traits[self._trait("this")].tags)
        if function == "rolled":
            _among("roll", key, pack.rolls)
            self.reads.add(f"rolls.{key}")
            return lambda sheet, given: sheet.rolled(key, second(sheet, given) == "all")
        if function == "ranked":
            self.reads.update(rules.members(_among("family of traits", key, [*pack.traits, *rules.tags])))
            return lambda s, given: s.across(key, "rank", third(s, given)).count(second(s, given))
        if function in ("picked", "done"):
            self.reads.add(f"done.{_among('procedure', key, pack.procedures)}")
            if function == "picked":
                return lambda sheet, given: sheet.done(key, owner) > 0
            return lambda sheet, given: sheet.done(key, second(sheet, given))
        if function in ("has", "count") and (self._is_given(key) or key == "this"):
            named = self.name(key)
            self.reads.update(f"held.{family}" for family in pack.holdings)
            return _counted(function, named, second)
        self.reads.add(f"held.{key}")
        if function == "bought":
            _among("family", key, [*pack.holdings, *pack.items])
            return lambda sheet, given: sheet.bought(key)
        if function == "unfilled":
            _among("family of holdings", key, pack.holdings)
            self.reads.add(f"fills.{key}")
            return lambda sheet, given: sheet.unfilled(key, second(sheet, given))
        if key not in rules.holdings:
            families = [*pack.holdings, *pack.items, *pack.traits, *rules.tags]
            _among("holding or family", key, [*rules.holdings, *rules.items, *families])
        return _counted(function, constant(key), second)

    def _across(self, function: str, argument: ast.expr, tag: Run) -> Run:
        if not isinstance(argument, ast.Attribute):
            raise FormulaError(f"{function}() takes a group and a property, as in {function}(carried.weight)")
        rules, pack, key = self.rules, self.rules.pack, key_of(ast.Name(argument.attr))
        groups = [*GROUPS, *pack.items, *pack.traits, *pack.holdings, *rules.tags]
        group = _among("group", key_of(argument.value), groups)
        if group in GROUPS or group in pack.items:
            kinds = [group] if group in pack.items else list(pack.items)
            stated = (k for kind in kinds for k in (*pack.items[kind].properties, *pack.items[kind].values))
            _among("property", key, ["paid", *stated])
            self.reads.update(f"held.{kind}" for kind in kinds)
            self.reads.update(f"items.{kind}.{key}" for kind in kinds if key in pack.items[kind].values)
        elif group in pack.holdings:
            _among("property", key, pack.holdings[group].properties)
            self.reads.add(f"held.{group}")
        else:
            for family in {group} & pack.traits.keys() or {
                rules.traits[m].family for m in rules.members(group)
            }:
                _among("value", key, ["rank", *pack.traits[family].values])
            self.reads.update(m if key == "rank" else f"{m}-{key}" for m in rules.members(group))
        if function == "best":
            return lambda s, given: max(map(exact, s.across(group, key, tag(s, given))), default=0)
        return lambda s, given: sum(map(exact, s.across(group, key, tag(s, given))))


def _counted(function: str, what: Run, which: Run) -> Run:
    if function == "has":
        return lambda sheet, given: sheet.count(what(sheet, given), which(sheet, given)) > 0
    return lambda sheet, given: sheet.count(what(sheet, given), which(sheet, given))


def _known(part: Run) -> Run:
    def run(sheet: Any, given: Given) -> bool:
        try:
            return part(sheet, given) not in (None, "")
        except Blank:
            return False

    return run
