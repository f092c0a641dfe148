"""What the names and functions of a formula mean under one pack."""

import ast
import math
from collections.abc import Callable, Iterable
from typing import Any

from ledger.rulebook.formulas import Blank, FormulaError, Given, Run, constant, exact, key_of
from ledger.rulebook.index import Index
from ledger.text import listed, nearest

GIVEN = ("next", "roll", "choice", "pick", "list-price")
OWN = ("rank", "parent", "this")
GROUPS = ("owned", "carried", "equipped")
ANY_TRAIT = "*"  # read by `rank_of`, which learns its trait only when it runs

_MATHS: dict[str, tuple[Callable[..., Any], int, int]] = {
    "min": (min, 2, 20),
    "max": (max, 2, 20),
    "ceil": (math.ceil, 1, 1),
    "floor": (math.floor, 1, 1),
    "abs": (abs, 1, 1),
}
_ASKING = {
    **dict.fromkeys(("has", "count", "done"), (1, 2)),
    **dict.fromkeys(("bought", "picked", "rolled", "known", "tagged", "rank-of", "total", "best"), (1, 1)),
    **dict.fromkeys(("ranked", "unfilled"), (2, 2)),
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
        if key in GIVEN:
            self.reads.add(key)
            return lambda sheet, given: given.get(key)
        if key == "this" and self.owner:
            return constant(self.owner)
        if key in ("rank", "parent"):
            key = self._trait(key)
        if key not in rules.readable:
            _among("name", key, [*rules.readable, *rules.pack.settings, *GIVEN])
        self.reads.add(key)
        if key in rules.traits:  # a rank is never blank
            return lambda sheet, given: sheet.value(key)
        return lambda sheet, given: sheet.read(key)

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
        if owner in ("this", "parent"):
            return self.name(f"{self._trait(owner)}-{key}")
        if owner in self.rules.pack.kinds and f"{owner}-{key}" not in self.rules.readable:
            return self._shared(owner, key)
        return self.name(f"{owner}-{key}")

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
        if function in ("total", "best"):
            return self._across(function, arguments[0])
        if function == "known":
            return _known(build(arguments[0]))
        if function == "rank-of":
            self.reads.add(ANY_TRAIT)
            named = build(arguments[0])
            return lambda sheet, given: sheet.rank_of(named(sheet, given))
        second = build(arguments[1]) if len(arguments) > 1 else constant(None)
        return self._asking(function, key_of(arguments[0]), second)

    def _asking(self, function: str, key: str, second: Run) -> Run:
        rules, pack, owner = self.rules, self.rules.pack, self.owner
        if function == "tagged":
            _among("tag", key, rules.tags)
            return constant(key in rules.traits[self._trait("this")].tags)
        if function == "rolled":
            _among("roll", key, pack.rolls)
            self.reads.add(f"rolls.{key}")
            return lambda sheet, given: sheet.rolled(key)
        if function == "ranked":
            self.reads.update(rules.members(_among("family of traits", key, pack.traits)))
            return lambda sheet, given: sheet.across(key, "rank").count(second(sheet, given))
        if function in ("picked", "done"):
            self.reads.add(f"done.{_among('procedure', key, pack.procedures)}")
            if function == "picked":
                return lambda sheet, given: sheet.done(key, owner) > 0
            return lambda sheet, given: sheet.done(key, second(sheet, given))
        self.reads.add(f"held.{key}")
        if function == "bought":
            _among("family", key, [*pack.holdings, *pack.items])
            return lambda sheet, given: sheet.bought(key)
        if function == "unfilled":
            _among("family of holdings", key, pack.holdings)
            self.reads.add(f"fills.{key}")
            return lambda sheet, given: sheet.unfilled(key, second(sheet, given))
        if key not in rules.holdings:
            families = [*pack.holdings, *pack.items, *pack.traits]
            _among("holding or family", key, [*rules.holdings, *rules.items, *families])
        if function == "has":
            return lambda sheet, given: sheet.count(key, second(sheet, given)) > 0
        return lambda sheet, given: sheet.count(key, second(sheet, given))

    def _across(self, function: str, argument: ast.expr) -> Run:
        if not isinstance(argument, ast.Attribute):
            raise FormulaError(f"{function}() takes a group and a property, as in {function}(carried.weight)")
        pack, key = self.rules.pack, key_of(ast.Name(argument.attr))
        group = _among("group", key_of(argument.value), [*GROUPS, *pack.items, *pack.traits])
        if group in pack.traits:
            _among("value", key, ["rank", *pack.traits[group].values])
            self.reads.update(m if key == "rank" else f"{m}-{key}" for m in self.rules.members(group))
        else:
            kinds = [group] if group in pack.items else list(pack.items)
            stated = (k for kind in kinds for k in (*pack.items[kind].properties, *pack.items[kind].values))
            _among("property", key, ["paid", *stated])
            self.reads.update(f"held.{kind}" for kind in kinds)
            self.reads.update(f"items.{kind}.{key}" for kind in kinds if key in pack.items[kind].values)
        if function == "best":
            return lambda sheet, given: max(map(exact, sheet.across(group, key)), default=0)
        return lambda sheet, given: sum(map(exact, sheet.across(group, key)))


def _known(part: Run) -> Run:
    def run(sheet: Any, given: Given) -> bool:
        try:
            return part(sheet, given) not in (None, "")
        except Blank:
            return False

    return run
