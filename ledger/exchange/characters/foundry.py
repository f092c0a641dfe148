"""An actor exported from Foundry VTT. Its `system` is read as any document is; its `items`, by type."""

import re
from html import unescape
from typing import Any

from ledger.errors import Refusal
from ledger.exchange.characters import lists
from ledger.exchange.characters.documents import (
    RANK,
    Document,
    Node,
    first_of,
    keyed,
    rows,
    says_nothing,
    text_of,
)


def is_actor(node: Node) -> bool:
    return "type" in node and isinstance(node.get("system", node.get("data")), dict)


def _system(node: Node) -> Node:
    found = node.get("system", node.get("data"))  # it was `data` until Foundry 10
    return found if isinstance(found, dict) else {}


class Actor(Document):
    def read(self, node: Node) -> None:
        if "items" not in node and not any(self.words.family(word) for word in _system(node)):
            message = (
                f'It is a Foundry export of the type "{text_of(node["type"])[:40]}", and holds no character.'
            )
            raise Refusal("not-a-sheet", message, "Export the actor: right-click it, then Export Data.")
        self.sheet.outside.name = text_of(node.get("name"))
        self.sheet.outside.bare = True
        self.walk(_system(node), "system.")
        items = [item for item in rows(node.get("items")) if isinstance(item, dict)]
        # Where nested traits have items of their own, the old rows inside their parents are dead.
        families = self.rules.pack.traits
        apart = any(families[kind].nested for kind in map(self._kind, items) if kind in families)
        for item in items:
            self._item(text_of(item.get("name")), self._kind(item), keyed(_system(item)), apart)

    def _kind(self, item: Node) -> str:
        word = text_of(item.get("type"))
        return self.words.family(word) or word

    def _item(self, name: str, kind: str, system: Node, apart: bool) -> None:
        self.sheet.where = f"item {name[:60]}"
        if kind in self.rules.pack.traits:
            self._trait(name, kind, system, apart)
        elif kind in self.rules.pack.holdings:
            choice = next((text_of(value) for word, value in system.items() if word.endswith("-attribute")), "")
            self.thing({"name": name, "choice": choice}, kind, gear=False)
        else:
            qualities = (keyed(row) for row in rows(system.get("qualities")))
            stated = {text_of(row.get("name")): row.get("parameter") or True for row in qualities}
            gear = kind in self.rules.pack.items or "quantity" in system or self.words.is_gear(kind)
            self.thing(system | stated | {"name": name, "kind": kind, "key": ""}, kind, gear)

    def _trait(self, name: str, family: str, system: Node, apart: bool) -> None:
        """A name may be translated, and then only the slug says what it is."""
        sheet, rank = self.sheet, text_of(first_of(system, *RANK)) or "0"
        if first_of(system, *RANK) is None:
            return sheet.unread(f"{name}, which has no rank")
        bare, which = lists.named(name)
        owner = next((text_of(value) for word, value in system.items() if word.endswith("-slug")), "")
        parent = self.words.among(owner or (bare if which else ""), self.rules.traits)
        key = self.words.among(text_of(system.get("slug")), self.rules.traits)
        if parent and not (key and key != parent):
            return sheet.child(parent, which or bare, rank)
        if not (key := key or self.words.among(name, self.rules.traits)):
            return sheet.orphan(name, rank, family)
        sheet.rank(key, rank)
        nested = {word: value for word, value in system.items() if isinstance(value, dict | list) and not apart}
        return self.under(key, nested | {"modifier": system.get("modifier")})

    def member(self, word: str, value: Any, within: str | None) -> None:
        key, node = self.words.field(word), keyed(value)
        if key and key not in self.rules.notes and isinstance(value, list):
            return self.sheet.unread(f"a list of effects on {self.rules.label(key)}")
        extra = first_of(node, "modifier", "bonus") if key in (*self.rules.values, *self.rules.gauges) else None
        if not says_nothing(extra):
            message = (
                f"The modifier of {text_of(extra)[:20]} is left out: the rules work out what holdings add."
            )
            self.sheet.remark("modifier-left-out", message)
        return super().member(word, value, within)

    def plain(self, key: str, value: Any) -> None:
        """An export holds only what is stored, so 0 is a field that was never filled in or worked out."""
        if key in self.rules.values:
            value = first_of(keyed(value), "value", "total") if isinstance(value, dict) else value
        if isinstance(value, str):
            value = unescape(re.sub(r"<[^<>]*>", "", re.sub(r"</p>|<br\s*/?>", "\n", value)))
        if not says_nothing(value):
            super().plain(key, value)

    def figures_of(self, item: Node) -> Node:
        """Only its numbers carry over: its words are in Foundry's own terms."""
        return {
            word: n
            for word, n in item.items()
            if not says_nothing(n) and re.fullmatch(r"[+-]?\d+|True", str(n))
        }

    def account(self, pool: str, node: Node) -> None:
        if pool not in self.rules.gauges:
            return super().account(pool, node)
        now, most = ("current", "value") if "current" in node else ("value", "max")
        self.plain(pool, node.get(now))
        return self.plain(f"{pool}-max", node.get(most))

    def stray_number(self, word: str, number: str, family: str | None) -> None:
        if family:
            super().stray_number(word, number, family)
        elif not says_nothing(number) and word != "max":
            self.sheet.unread(number)
