"""Every place where a pack spells one of its own names, so that all of them can be spelt anew."""

import re
from typing import Any

from ledger.rulebook.check.outline import Raw, definitions
from ledger.rulebook.index import span
from ledger.rulebook.sentences import BRACES
from ledger.text import slug

# A part of the language is a method of `Spelling`, or a table of parts. Under NAME, keys are the pack's names;
# under ANY, they are names that mean something only in that place.
NAME, ANY = "*", "?"
_AMOUNTS = {NAME: "formula"}
_CHECK = {"test": "formula", "say": "sentence", "hint": "hint"}
_VALUE = {"formula": "formula", "shown": "formula"}
_EFFECTS: dict[str, Any] = {"price": _AMOUNTS, "gives": _AMOUNTS, "sets": _AMOUNTS, "needs": {NAME: _CHECK}}
_EFFECTS |= {"then": _AMOUNTS, "brings": "key", "removes": "key"}
_TRAINING = {"days": "formula", "teacher": {"lead": "formula", "days": "formula"}}
_TERMS = _EFFECTS | {
    "max": "formula",
    "training": _TRAINING,
    "locked-by": "key",
}
_PHASED = _TERMS | {"creation": _TERMS, "play": _TERMS}
_HOLDING = _PHASED | {
    "tags": "key",
    "requires": {NAME: {}},
    "requires-one": {NAME: {}},
    "choice": {"of": "key", "parent": "key", "options": {NAME: "key"}},
    "adds": _AMOUNTS,
    "when": "formula",
    "fills": "formula",
    "properties": {ANY: "word"},
    **{key: {} for key in ("label", "about", "aliases", "repeat", "by", "rule")},
    ANY: "word",  # a property, stated beside the rest
}
_ITEM = {"label": {}, "aliases": {}, "price": {}, "notes": {}, ANY: "word"}
_ITEMS = {"properties": {ANY: "word"}, "values": {ANY: _VALUE}, "needs": {NAME: _CHECK}, "each": {NAME: _ITEM}}
_TRAIT = _PHASED | {"parent": "key", "tags": "key", "start": "formula", "values": {ANY: "formula"}}
_TRAITS = _PHASED | {
    "values": {ANY: _VALUE},
    "each": {NAME: _TRAIT},
    "start": "formula",
    "shown": "formula",
    "shows": "column",
}
_OPTIONS = {NAME: _PHASED | {"adds": _AMOUNTS}}
_THROW = dict.fromkeys(("dice", "sides", "drop", "again", "plus"), "formula")
_ROLL = _EFFECTS | _THROW | {"fixes": "key", "limit": "formula"}
_ASK = {"of": "key", "options": {NAME: {}}, "min": "formula", "max": "formula", "default": "formula"}
_PROCEDURE = _EFFECTS | {"pick": "key", "options": {NAME: {}}, "refills": "key", "assigns": {ANY: "key"}}
_PROCEDURE |= {"becomes": {NAME: "key"}, "asks": {ANY: _ASK}, "rolls": {ANY: _THROW}}
_POOL = dict.fromkeys(("start", "min", "max", "boxes", "shown"), "formula") | {
    "awarded-to": "key",
    "spent-to": "key",
}
_PACK: dict[str, Any] = {
    "party": "key",
    "settings": {NAME: "word"},
    "tables": {NAME: {"columns": "column", "rows": "word"}},
    "notes": {NAME: {}},
    "choices": {NAME: _PHASED | {"options": _OPTIONS, "each": _OPTIONS}},
    "pools": {NAME: _POOL},
    "traits": {NAME: _TRAITS},
    "holdings": {NAME: _PHASED | {"properties": {ANY: "word"}, "each": {NAME: _HOLDING}}},
    "items": {NAME: _ITEMS},
    "gear": {"pool": "key", "buy": "formula", "sell": "formula", "made-up": "key", "start": "key"},
    "values": {NAME: _VALUE},
    "slots": {NAME: "key"},
    "allowances": {NAME: {"of": "key", "among": "key", "where": "formula", "count": "formula"}},
    "rolls": {NAME: _ROLL},
    "procedures": {NAME: _PROCEDURE},
    "limits": {NAME: _CHECK | {"count": "formula", "at-most": "formula"}},
    "reminders": {NAME: _CHECK},
    "award": _CHECK | {"pool": "key"},
    "finish": {"needs": {NAME: _CHECK}, "moves": {NAME: "key"}},
    "steps": {ANY: {"say": "sentence", "do": "deed", "show": "key"}},
    "sheet": {ANY: {"show": "key", "shown": "formula"}},
}
_KIND = {"has": "key", "shares": "key", "start": _AMOUNTS} | {
    key: _PACK[key] for key in ("award", "finish", "steps", "sheet")
}
_PACK["kinds"] = {ANY: _KIND}


class Spelling:
    """Changes nothing by itself: each kind of respelling overrides the parts that it is about."""

    def of(self, pack: Raw) -> Raw:
        return dict(self._part(pack, _PACK))

    def _part(self, part: Any, shape: Any) -> Any:
        if isinstance(part, list):
            return [self._part(item, shape) for item in part]
        if isinstance(part, str):
            role = "formula" if shape is _VALUE else shape
            return getattr(self, role)(part) if isinstance(role, str) else part
        if not isinstance(part, dict) or isinstance(shape, str):
            return part
        if NAME in shape:
            return {self.name(key): self._part(inner, shape[NAME]) for key, inner in part.items()}
        return {key: self._part(inner, shape.get(key, shape.get(ANY, {}))) for key, inner in part.items()}

    def name(self, text: str) -> str:
        return text

    def key(self, text: str) -> str:
        return ":".join(map(self.name, text.split(":")))

    def word(self, text: str) -> str:
        """A table's cell, a setting or an item's property: perhaps a key, perhaps prose."""
        return text

    def column(self, text: str) -> str:
        return text

    def deed(self, text: str) -> str:
        return " ".join(map(self.name, text.strip().split(" ", 1)))

    def formula(self, text: str) -> str:
        return text

    def sentence(self, text: str) -> str:
        return BRACES.sub(lambda braces: f"{{{self.formula(braces[1])}}}", text)

    def hint(self, text: str) -> str:
        return self.sentence(text)


class Tidied(Spelling):
    """`Young Adult` and `young_adult` are `young-adult`, wherever a key is meant."""

    def __init__(self, pack: Raw) -> None:
        self.words = {place[-1] for place in definitions(pack) if place[-2] == "options"}
        self.words -= {word for word in self.words if span(word)}

    def name(self, text: str) -> str:
        return slug(text)

    column = name

    def word(self, text: str) -> str:
        return slug(text) if slug(text) in self.words else text


_FORMULA_WORD = re.compile(r"""(['"])(.*?)\1|(?<![\w.])([^\W\d]\w*)(?:\.(\w+))?(?=(\s*\()?)""")
_COMMAND_WORD = re.compile(r"\{[^{}]*\}|[\w-]+")


class Renamed(Spelling):
    def __init__(self, names: dict[str, str], tables: Raw, kinds: Raw) -> None:
        self.names, self.tables, self.kinds = names, tables, kinds

    def name(self, text: str) -> str:
        return self.names.get(text, text)

    word = name

    def formula(self, text: str) -> str:
        return _FORMULA_WORD.sub(self._in_formula, text)

    def _in_formula(self, found: re.Match[str]) -> str:
        quote, quoted, word, member, called = found.groups()
        if quote:
            return f"{quote}{self.name(quoted)}{quote}"
        if member and (whole := self.names.get(slug(f"{word}-{member}"))):
            return whole.replace("-", "_")
        if member and slug(word) in self.kinds:
            return f"{word}.{self.name(slug(member)).replace('-', '_')}"
        if slug(word) not in self.names or (called and slug(word) not in self.tables):
            return found[0]
        return self.names[slug(word)].replace("-", "_") + found[0][len(word) :]

    def hint(self, text: str) -> str:
        """A hint that is a command has keys in it."""
        command, comma, rest = self.sentence(text).partition(",")
        if command.startswith("ledger "):
            command = _COMMAND_WORD.sub(lambda word: self.name(word[0]), command)
        return command + comma + rest


_ASKED_AFTER = re.compile(r"\b(?:has|count)\(\s*(\w+)\s*(?:,[^()]*)?\)")


class NeverHeld(Spelling):
    """Nobody can hold what is removed, so a formula that asks after it has its answer."""

    def __init__(self, gone: set[str]) -> None:
        self.gone = gone

    def formula(self, text: str) -> str:
        return _ASKED_AFTER.sub(lambda asked: "0" if slug(asked[1]) in self.gone else asked[0], text)
