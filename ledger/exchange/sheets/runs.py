"""Runs of names and numbers: `Climbing 4 (Walls 2B, Trees 1B), Guard 10/7`, in their common spellings."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ledger.errors import Refusal
from ledger.exchange.sheets import lists
from ledger.exchange.sheets.transcript import Transcript
from ledger.rulebook.keys import slug

_WORDS = r"[^\W\d_](?:[^\W\d_]|['’.]|[ -](?=[^\W\d_]))*"
_NUMBER = (
    r"(?<!\w)[+−-]?\d+(?:[.,]\d{3}(?!\d)|\.\d+)*(?: ?[BbDd](?![^\W\d]))?(?:\s*/\s*\d+)*|(?<=[^\W\d])\d+[BbDd]?"
)
_NAME_FIRST = re.compile(
    rf"(?P<name>{_WORDS})(?:\s*[(\[](?P<which>{_WORDS})[)\]])?(?:[\s:=|–—]|-(?=\s)|(?<=\w)-)*"
    rf"(?:[(\[](?P<bracketed>\+?\d+ ?[BbDd]?)[)\]]|(?P<number>{_NUMBER}))"
)
_NUMBER_FIRST = re.compile(rf"(?P<number>\+?\d+[BbDd]?)\s+(?P<name>{_WORDS})(?P<which>)(?P<bracketed>)")
_PIECE = re.compile(r"(?:[^,;(\[|]|,(?=\d{3}\b))+")
_ASIDE = re.compile(r"\s*[(\[][^)\]]*[)\]]")
_FILLER = re.compile(r"(?i)^(and|with|specialt(y|ies)|specialit(y|ies))\s+")


class Pair(NamedTuple):
    name: str
    number: str
    which: str | None  # as in Language (Old Speech) 2
    inside: bool  # brackets
    start: int
    end: int


def pairs(text: str) -> Iterator[Pair]:
    at = 0
    while at < len(text):
        fresh = not text[:at].rstrip() or text[:at].rstrip()[-1] in ",;(["
        found = (fresh and _NUMBER_FIRST.match(text, at)) or _NAME_FIRST.match(text, at)
        if not found:
            word = re.compile(_WORDS).match(text, at)
            at = word.end() if word else at + 1
            continue
        inside = sum(map(text[:at].count, "([")) > sum(map(text[:at].count, ")]"))
        name = _FILLER.sub("", found["name"]).strip(" .")
        yield Pair(name, found["number"] or found["bracketed"], found["which"] or None, inside, at, found.end())
        at = found.end()


class Run:
    """It remembers the last trait, since those under it may follow on lines of their own."""

    def __init__(self, sheet: Transcript) -> None:
        self.sheet, self.words, self.rules = sheet, sheet.words, sheet.rules
        self.parent: str | None = None
        self._initials = {
            "".join(word[0] for word in key.split("-")): key for key in self.rules.pack.values if "-" in key
        }

    def _key(self, name: str) -> str | None:
        first, _, rest = name.partition(" ")  # a heading may run into its first entry
        key = self.words.field(name) or (self.words.field(rest) if self.words.family(first) else None)
        key = key or (self._initials.get(name.lower()) if name.isupper() else None)
        return None if key in self.rules.notes else key

    def _known(self, pair: Pair) -> bool:
        return bool(pair.inside or self._key(pair.name) or self.words.children(pair.name))

    def names_first(self, text: str) -> bool:
        first = next(pairs(text), None)
        return bool(first and self._key(first.name))

    def fits(self, text: str) -> bool:
        """Whether it begins as a run does."""
        first = next(pairs(text), None)
        return bool(first and not slug(text[: first.start]) and not first.inside and self._known(first))

    def mostly_fits(self, text: str) -> bool:
        """A sentence may mention a rank in passing, so most of the line must be names and numbers."""
        return 2 * sum(
            pair.end - pair.start for pair in pairs(text) if self._known(pair) and not pair.inside
        ) > len(_ASIDE.sub("", text))

    def read(self, text: str, family: str | None) -> None:
        at, left = 0, ""
        for pair in pairs(text):
            if pair.start >= at:
                left += f" {text[at : pair.start]}"
                at = self._read(pair, text, family)
        left += f" {text[at:]}"
        if re.search(r"\w", left):
            self._left_over(left)

    def _left_over(self, left: str) -> None:
        for piece in re.split(r"[,;()\[\]|]", left):
            if self.words.field(piece) in self.rules.traits:
                message = f"{piece.strip()} has no rank that can be read."
                raise Refusal("bad-number", message, "Write its rank after it, in digits.")
            if slug(piece) and not (self.parent and self.words.child(self.parent, piece) == self.parent):
                self.sheet.unread(piece)

    def _read(self, pair: Pair, text: str, family: str | None) -> int:
        """Gives how far the text has been read."""
        sheet, (name, number, which, inside, _, end) = self.sheet, pair
        key, bonus = self._key(name), number[-1] in "Bb"
        under = self.parent and self.words.child(self.parent, name)
        nested_list = family in self.rules.pack.traits and self.rules.pack.traits[family or ""].nested
        if key in self.rules.traits and which:
            self.parent = key
            sheet.child(str(key), which, number)
        elif (
            self.parent
            and not nested_list
            and (inside or (under and not key) or (bonus and not self.words.children(name)))
        ):
            sheet.child(self.parent, name, number)
        elif key in self.rules.traits:
            self.parent = self.rules.traits[str(key)].parent if key in self.words.nested else key
            sheet.rank(str(key), number)
        elif key:
            self.parent = None
            more = re.compile(r"(\s*(yards?|yds?|m|years?( old)?)\b\.?)?" + f"({_ASIDE.pattern})?").match(
                text, end
            )
            coins = key == self.rules.pack.gear.pool and lists.is_money(text[end - len(number) :], sheet)
            end = len(text) if coins else more.end() if more else end
            self.figure(
                key, text[pair.end - len(number) : end] if text[: pair.end].endswith(number) else number
            )
        elif which and self.words.field(which) in self.rules.traits:
            sheet.child(str(self.words.field(which)), name, number)
        else:
            if not self.words.children(name):
                self.parent = slug(name) if family else None
            sheet.orphan(name, number, family)
        return end

    def figure(self, key: str, text: str) -> None:
        """A stat block prints a gauge at its maximum, unless it gives both."""
        sheet, rules = self.sheet, self.rules
        if key in rules.gauges and not re.match(r"\d+\s*/\s*\d+", text):
            sheet.state(f"{key}-max", text)
        elif key == rules.pack.gear.pool and lists.is_money(text, sheet):
            lists.read_purse(text, sheet)
        elif key in rules.pack.pools:
            found = re.match(r"([+−-]?[\d.,]*\d(?: ?(?:d|w|days?|weeks?)\b)?(?:\s*/\s*\d+)?)(.*)", text)
            now, _, total = found[1].partition("/") if found else ("", "", "")
            sheet.state(key, found[1] if found and key in rules.gauges else now)
            if not found or slug(found[2]) or (total and key not in rules.gauges):
                sheet.remark(
                    "partly-read", f'{rules.label(key)} "{text[:60]}" is read as {now.strip() or 0} left.'
                )
        else:
            sheet.state(key, text)
