"""Runs of names and numbers: `Climbing 4 (Walls 2B, Trees 1B), Guard 10/7`, in their common spellings."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ledger.errors import Refusal
from ledger.exchange.characters import lists
from ledger.exchange.characters.transcript import Transcript
from ledger.text import slug

_WORDS = r"[^\W\d_](?:[^\W\d_]|['’]|[ -](?=[^\W\d_]))*+"
_UNIT = r" ?(?i:[bd]|w|m|yards?|yds?|days?|weeks?|years?(?: old)?)\b"
_NUMBER = rf"[+−-]?\d+(?:,\d{{3}}\b|\.\d+)*+(?:{_UNIT})?(?: ?/ ?\d+)*"
_NAME_FIRST = re.compile(
    rf"(?P<name>{_WORDS})(?: ?[(\[](?P<which>{_WORDS})[)\]])?(?:[\s:=|–—]|-(?=\s)|(?<=\w)-)*+"
    rf"(?:[(\[](?P<bracketed>\+?\d+ ?[BbDd]?)[)\]]|(?P<number>{_NUMBER}))"
)
_NUMBER_FIRST = re.compile(rf"(?P<number>\+?\d+[BbDd]?) (?P<name>{_WORDS})(?P<which>)(?P<bracketed>)")
_PASSED_OVER = re.compile(rf"{_WORDS}|.", re.DOTALL)
_ASIDE = re.compile(r" ?[(\[][^()\[\]]*[)\]]")
_WHICH = re.compile(rf" ?[(\[]({_WORDS})[)\]]")
_FILLER = re.compile(r"(?i)^(and|with) ")


class Pair(NamedTuple):
    name: str
    number: str
    which: str | None  # as in Speech (Old Tongue) 2
    inside: bool  # brackets
    start: int
    end: int


def pairs(text: str) -> Iterator[Pair]:
    at, depth, fresh = 0, 0, True
    while at < len(text):
        if found := (fresh and _NUMBER_FIRST.match(text, at)) or _NAME_FIRST.match(text, at):
            name, number = _FILLER.sub("", found["name"]), found["number"] or found["bracketed"]
            yield Pair(name, number, found["which"] or None, depth > 0, at, found.end())
            at, fresh = found.end(), False
        elif passed := _PASSED_OVER.match(text, at):
            depth = max(0, depth + (passed[0] in "([") - (passed[0] in ")]"))
            at, fresh = passed.end(), passed[0] in ",;([" or (fresh and passed[0].isspace())


class Run:
    """It remembers the last trait, since those under it may follow on lines of their own."""

    def __init__(self, sheet: Transcript) -> None:
        self.sheet, self.words, self.rules = sheet, sheet.words, sheet.rules
        self.parent: str | None = None
        derived = (key for key, value in self.rules.pack.values.items() if "-" in key and not value.hidden)
        self._initials = {"".join(word[0] for word in key.split("-")).upper(): key for key in derived}

    def _bare(self, name: str) -> str:
        """A heading may run into its first entry."""
        first, _, rest = name.partition(" ")
        return rest if rest and self.words.family(first) and not self.words.field(name) else name

    def _key(self, name: str) -> str | None:
        key = self.words.field(self._bare(name)) or self._initials.get(name)
        return None if key in self.rules.notes else key

    def _known(self, pair: Pair) -> bool:
        return bool(self._key(pair.name) or self.words.children(self._bare(pair.name)))

    def fits(self, text: str, strictly: bool = False) -> bool:
        """Whether it begins as a run does. `strictly`, a nested trait's name is not enough."""
        first = next(pairs(text), None)
        if first is None or slug(text[: first.start]):
            return False
        bonus = self.parent and first.number[-1] in "Bb"
        return bool(self._key(first.name) or (not strictly and (self._known(first) or bonus)))

    def mostly_fits(self, text: str) -> bool:
        """A sentence may mention a rank in passing, so most of the line must be names and numbers."""
        outer = [
            pair for pair in pairs(text) if not pair.inside and (self._known(pair) or " " not in pair.name)
        ]
        covered = sum(pair.end - pair.start for pair in outer)
        return any(map(self._known, outer)) and 2 * covered > len(_ASIDE.sub("", text))

    def read(self, text: str, family: str | None) -> None:
        at, owned = 0, False
        for pair in pairs(text):
            if pair.start < at:
                continue
            # A trait with no rank of its own may still bring in those under it: `Speech: Common 3, Old 1`.
            lead = re.search(rf"(?<![\w'’])({_WORDS}) ?[:(\[]\s*$", text[at : pair.start][-200:])
            if lead and (key := self.words.field(lead[1])) in self.rules.traits:
                self.parent, owned = key, True
            else:
                self._left_over(text[at : pair.start])
            at = self._read(
                pair._replace(inside=pair.inside or (owned and not self._key(pair.name))), text, family
            )
        self._left_over(text[at:])

    def _left_over(self, text: str) -> None:
        for piece in filter(slug, re.split(r"[,;:()\[\]|\t]", text)):
            if self.words.family(piece) or (
                self.parent and self.words.child(self.parent, piece) == self.parent
            ):
                continue
            first = piece.split()
            if any(self.words.field(" ".join(first[:size])) in self.rules.traits for size in (1, 2, 3)):
                message = f'"{piece.strip()[:60]}" has no rank that can be read.'
                raise Refusal("bad-number", message, "Write the rank after the name, in digits.")
            self.sheet.unread(piece)

    def _read(self, pair: Pair, text: str, family: str | None) -> int:
        """Gives how far the text has been read."""
        sheet, traits, name, number = self.sheet, self.rules.traits, self._bare(pair.name), pair.number
        key, owner = self._key(name) or "", self.words.field(pair.which or "")
        if key in traits and (procedure := self.words.procedure(pair.which or "")):
            sheet.pick(procedure, key)
            sheet.rank(key, number)
        elif pair.which and key in traits:
            self.parent = key
            sheet.child(key, pair.which, number)
        elif key in sheet.opening.ranks and (which := _WHICH.match(text, pair.end)):
            sheet.child(key, which[1], number)  # as in Speech 3, Speech 2 (Old Tongue)
            return which.end()
        elif owner and owner in traits:
            sheet.child(owner, name, number)
        elif self.parent and self._is_under(self.parent, pair, family):
            sheet.child(self.parent, name, number)
        elif key in traits:
            self.parent = traits[key].parent if key in self.words.nested else key
            sheet.rank(key, number)
        elif key:
            return self._read_figure(key, pair, text)
        else:
            if not self.words.children(name):
                self.parent = None
            sheet.orphan(name, number, family)
        return pair.end

    def _is_under(self, parent: str, pair: Pair, family: str | None) -> bool:
        if family in self.rules.pack.traits and self.rules.pack.traits[str(family)].nested:
            return False  # in a list of their own, they follow no parent
        if self.words.child(parent, pair.name):
            return pair.inside or not self._key(pair.name)
        return pair.inside or (pair.number[-1] in "Bb" and not self.words.children(self._bare(pair.name)))

    def _read_figure(self, key: str, pair: Pair, text: str) -> int:
        self.parent, start = None, text.rindex(pair.number, pair.start, pair.end)
        if key == self.rules.pack.gear.pool and lists.is_money(text[start:], self.sheet):
            self.figure(key, text[start:])
            return len(text)
        aside = _ASIDE.match(text, pair.end)
        self.figure(key, pair.number + (aside[0] if aside else ""))
        return aside.end() if aside else pair.end

    def figure(self, key: str, text: str) -> None:
        """A stat block prints a gauge at its maximum, unless it gives both."""
        sheet, rules = self.sheet, self.rules
        both = re.match(r"\d+ ?/ ?\d+", text)
        if key in rules.gauges:
            sheet.state(*(key, both[0]) if both else (f"{key}-max", text))
        elif key == rules.pack.gear.pool and lists.is_money(text, sheet):
            lists.read_purse(text, sheet)
        elif key in rules.pack.pools and (more := re.search(r" ?[(\[/]", text)):
            self._balance(key, text[: more.start()], text)
        else:
            sheet.state(key, text)

    def _balance(self, pool: str, first: str, text: str) -> None:
        """`15/120` and `15 (105 spent)` begin with what is left, and `120 (15 unspent)` ends with it."""
        said = re.search(r"(?i)(\d+) (?:unspent|left|remaining|available|free)", text)
        left = said[1] if said else first
        self.sheet.state(pool, left)
        self.sheet.remark("partly-read", f'{self.rules.label(pool)} "{text[:60]}" is read as {left} left.')
