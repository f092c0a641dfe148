"""A pack's keys, in the spellings that other sheets use."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from ledger.rulebook.rules import Rules
from ledger.text import slug

NAME = ("name", "character", "character-name", "full-name")
NUMERALS = ("i", "ii", "iii", "iv", "v")
_ANY_GEAR = re.compile(
    r"(personal-|other-)?(gear|equipment|possession|inventory|item|belonging)|arms(-and-armor)?"
)


def spaced(word: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", word)


def forms(word: str) -> Iterator[str]:
    """The word as it is, in American spelling, and in the other number."""
    key = slug(word[:200].replace("&", " and "))
    for form in dict.fromkeys([key, re.sub(r"ence\b", "ense", re.sub(r"(?<=\w{3})our", "or", key))]):
        yield from (form, re.sub("ies$", "y", form), form.removesuffix("s"), f"{form}s")


class Lexicon:
    def __init__(self, rules: Rules) -> None:
        self.rules, pack = rules, rules.pack
        self.nested = [key for key, trait in rules.traits.items() if pack.traits[trait.family].nested]
        self._families: dict[str, str] = {tag: tag for tag in rules.tags} | {
            slug(word): key
            for area in (pack.traits, pack.holdings, pack.items)
            for key, family in area.items()
            for word in (key, family.label, *family.aliases)
            if word and key not in rules.traits
        }

    def among(self, word: str, keys: Mapping[str, Any] | list[str]) -> str | None:
        return next(filter(None, (self.rules.spelt(form, keys) for form in forms(word) if form != "s")), None)

    def field(self, word: str) -> str | None:
        """A trait, pool, choice, note or derived value."""
        turned = re.sub(r"^max(?:imum)?-(.*)", r"\1-max", slug(word))
        bare = re.sub(r"^(current|unspent)-|-(points?|score|rank|rating)$", "", turned)
        return next(
            filter(None, (self.among(form, self.rules.readable) for form in (word, turned, bare))), None
        )

    def family(self, word: str) -> str | None:
        return next((self._families[form] for form in forms(word) if form in self._families), None)

    def procedure(self, word: str) -> str | None:
        """One that marks the traits that it picks."""
        picking = (one for one in self.rules.pack.procedures.items() if one[1].pick)
        return next((key for key, one in picking if {key, slug(one.label) or key} & set(forms(word))), None)

    def choice_of(self, word: str) -> str | None:
        """The choice that has this word as an option."""
        choices = self.rules.pack.choices.items() if not word.isdigit() else ()
        return next((key for key, choice in choices if slug(word) in (choice.options or ())), None)

    def is_gear(self, word: str) -> bool:
        return self.family(word) in self.rules.pack.items or any(map(_ANY_GEAR.fullmatch, forms(word)))

    def child(self, parent: str, word: str) -> str | None:
        """A trait under another; or the parent itself, where the pack has that as one of its names."""
        return self.among(f"{parent}-{word}", [parent, *self.rules.children.get(parent, ())])

    def children(self, word: str) -> list[str]:
        """Each nested trait of that name, whatever its parent."""
        parents = dict.fromkeys(self.rules.traits[key].parent or "" for key in self.nested)
        return [key for parent in parents if (key := self.child(parent, word)) and key != parent]

    def holding(self, word: str) -> str | None:
        """One of a numbered series may be written 2 for II, and the first with no number."""
        roman = re.sub(r"\b[1-5]$", lambda digit: NUMERALS[int(digit[0]) - 1], word.strip())
        spellings = (word, roman, f"{word} i")
        return next(filter(None, (self.among(form, self.rules.holdings) for form in spellings)), None)

    def item(self, word: str) -> str | None:
        """As it is spoken (`Hard Leather`), catalogued (`Leather, Hard`), or with its kind (`Hide Armor`)."""
        turned = " ".join(reversed(word.split(",")))
        bare, _, last = word.rpartition(" ")
        spellings = (word, turned, bare if self.family(last) else "")
        return next(filter(None, (self.among(form, self.rules.items) for form in spellings)), None)
