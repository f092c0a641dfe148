"""A formula read for its mistakes: every unknown name, and words and rows that could never match."""

import ast
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from ledger.rulebook import formulas
from ledger.rulebook.check import tables
from ledger.rulebook.check.problems import Problem, no_such
from ledger.rulebook.formulas import FormulaError, Run, constant
from ledger.rulebook.rules import Rules, name_in_formula
from ledger.rulebook.vocabulary import DICE_GIVEN, GIVEN, GROUPS, Vocabulary
from ledger.text import slug

MAX_EFFORT = 400_000  # characters of formula, each read once for every trait that it serves
_NARROWED = ("has", "count", "done", "total", "best", "ranked")  # by a tag
_MAX_MISTAKES = 5  # in one formula

_QUOTED = r"""['"]([^'"]*)['"]"""
_COMPARED = re.compile(rf"(?<![\w.])(\w+)\s*(?:[=!]=\s*({_QUOTED})|(?:not\s+)?in\s*(\[[^\]]*\]))")
_LOOKED_UP = re.compile(r"(?<![\w.])(\w+)\(\s*(\w+)\s*\)\.")
_HYPHENATED = re.compile(r"""'[^']*'|"[^"]*"|(?<![\w-])([^\W\d][\w-]*-\w+)""")


class TooMuch(Exception):
    """The pack is past `MAX_EFFORT`."""


class Proofreader:
    def __init__(self, rules: Rules, size: int) -> None:
        self.rules, self.size, self.effort = rules, size, 0
        self.read: list[set[str]] = []
        self._looked_up: set[tuple[str, str, str | None]] = set()

    def spend(self, effort: int) -> None:
        self.effort += effort
        if self.effort > MAX_EFFORT:
            raise TooMuch

    def problems(self, path: str, source: str, owner: str | None, given: tuple[str, ...]) -> list[Problem]:
        self.spend(len(source) + 10)
        words, trait = _Forgiving(self, owner), self.rules.traits.get(owner or "")
        try:
            formulas.parse(source, words)
        except FormulaError as error:
            words.mistakes.append(str(error))
        if trait and not trait.parent and trait.key != trait.family and _ORPHAN in words.mistakes:
            return [Problem(f"traits.{trait.family}.each.{owner}.parent", f"is missing, and {path} reads it")]
        if words.mistakes:
            mistakes = list(self._hyphens(source)) or words.mistakes
            return [Problem(path, mistake) for mistake in dict.fromkeys(mistakes)]
        self.read.append(words.reads)
        occasional = [*GIVEN, "this", DICE_GIVEN, *sorted(self.rules.given_names - self.rules.readable.keys())]
        mistakes = [
            f'"{name_in_formula(w)}" means nothing here' for w in occasional if w in words.reads - set(given)
        ]
        if path.endswith(".fills") and any(read.startswith("fills.") for read in words.reads):
            mistakes.append("it cannot use unfilled(), which reads it")
        return [*(Problem(path, m) for m in (*mistakes, *self._words(source))), *self._rows(source, owner)]

    def _hyphens(self, source: str) -> Iterator[str]:
        for word in _HYPHENATED.findall(source):
            if word and slug(word) in self.words:
                yield f'a hyphen subtracts, so write "{word}" as {name_in_formula(word)}'

    @cached_property
    def words(self) -> dict[str, Any]:
        """Every key, tag and option."""
        rules, pack = self.rules, self.rules.pack
        found = [*rules.readable, *rules.holdings, *rules.items, *rules.tags, *pack.settings, *GROUPS, *GIVEN]
        found += [option for procedure in pack.procedures.values() for option in procedure.options or ()]
        for holding in rules.holdings.values():
            options = (holding.spec.choice and holding.spec.choice.options) or {}
            found += [*holding.spec.tags, *options, *(tag for tags in options.values() for tag in tags)]
        return dict.fromkeys([*found, "stowed"])

    def _words(self, source: str) -> Iterator[str]:
        """Options and descriptions are compared as keys."""
        for name, one, _, several in _COMPARED.findall(source):
            choice = self.rules.pack.choices.get(slug(name))
            for word in re.findall(_QUOTED, one + several):
                if choice and choice.options is not None and word not in choice.options:
                    yield no_such(slug(name), word, choice.options)
                elif slug(name) in self.rules.notes and word != slug(word):
                    yield f"write '{word}' as a key: '{slug(word)}'"

    def _rows(self, source: str, owner: str | None) -> Iterator[Problem]:
        """A table must have a row for each option, or each rank, that it is looked up with."""
        rules, trait = self.rules, self.rules.traits.get(owner or "")
        for name, key in ((slug(name), slug(key)) for name, key in _LOOKED_UP.findall(source)):
            table, choice = rules.pack.tables.get(name), rules.pack.choices.get(key)
            family = trait.family if trait else None
            if table is None or (name, key, family) in self._looked_up:
                continue
            self._looked_up.add((name, key, family))
            self.spend(len(table.rows) + len((choice and choice.options) or ()))
            gaps = tables.lacking(table, choice.options or ()) if choice else ()
            if family and key in ("rank", "next") and (most := self._cap(family)) is not None:
                spec = rules.pack.traits[family]
                least = max(spec.min, trait.start if trait else 0) + (key == "next")
                gaps = tables.short_of(table, least, most - (key == "rank" and "next" in source))
            yield from (Problem(f"tables.{name}.rows", gap) for gap in gaps)

    def _cap(self, family: str) -> int | None:
        """The family's cap, where it is a plain number and no phase has another."""
        spec = self.rules.pack.traits[family]
        most = self.rules.pack.settings.get(slug(spec.max)) if isinstance(spec.max, str) else spec.max
        phased = any(terms and terms.max is not None for terms in (spec.creation, spec.play))
        return most if type(most) is int and not phased else None


_ORPHAN = '"parent" means nothing here'


class _Forgiving(Vocabulary):
    """Notes a mistake and reads on."""

    def __init__(self, reader: Proofreader, owner: str | None) -> None:
        super().__init__(reader.rules, owner)
        self.reader, self.mistakes = reader, list[str]()

    def _noting(self, read: Callable[..., Run], *arguments: Any) -> Run:
        try:
            return read(*arguments) if len(self.mistakes) < _MAX_MISTAKES else constant(0)
        except FormulaError as error:
            self.mistakes.append(str(error))
            return constant(0)

    def name(self, key: str) -> Run:
        return self._noting(super().name, key)

    def member(self, owner: str, key: str) -> Run:
        return self._noting(super().member, owner, key)

    def cell(self, table: str, row: Run, column: str) -> Run:
        return self._noting(super().cell, table, row, column)

    def call(self, function: str, arguments: list[ast.expr], build: Callable[[ast.expr], Run]) -> Run:
        rules, key = self.rules, ""
        with suppress(FormulaError, IndexError):
            key = formulas.key_of(arguments[0])
        if function in ("total", "best") or key in rules.pack.traits or key in rules.pack.holdings:
            self.reader.spend(self.reader.size // 10)  # it goes through a whole family
        choice = rules.holdings[key].spec.choice if key in rules.holdings else None
        free_text = choice and not choice.of and choice.options is None
        match arguments:
            case [_, ast.Constant(value=str() as word)] if function == "rolled":
                self.mistakes += [] if word == "all" else ["rolled() takes a roll, and perhaps 'all'"]
            case [_, *_, ast.Constant(value=str() as word)] if function in _NARROWED and not free_text:
                if word.partition(":")[0] not in self.reader.words and len(self.mistakes) < _MAX_MISTAKES:
                    self.mistakes.append(no_such("key, tag or option", word, self.reader.words))
        return self._noting(super().call, function, arguments, build)
