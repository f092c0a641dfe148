"""A character as TOML or JSON. Tables may group the keys in any way, since the keys say what they are."""

import re
from typing import Any

from ledger.errors import Refusal
from ledger.exchange.characters import lists
from ledger.exchange.characters.lexicon import NAME, spaced
from ledger.exchange.characters.transcript import Transcript
from ledger.rulebook.amounts import Amount, denominations
from ledger.text import slug, title

Node = dict[str, Any]
RANK = ("rating", "rank", "value")
_CREDITS, _DEBITS = ("total", "base", "bonus", "gained", "earned"), ("spent", "invested", "burnt", "burned")
_CALLED = ("name", "label", "key", "type")
_ABOUT_THE_SHEET = ("id", "game", "rules", "phase", "at", "todo", "retired", "kind")


def keyed(node: Any) -> Node:
    return {slug(spaced(word)): value for word, value in node.items()} if isinstance(node, dict) else {}


def rows(node: Any) -> list[Any]:
    """A list may be saved as a table keyed 0, 1, 2."""
    if isinstance(node, dict) and all(map(str.isdigit, node)):
        return list(node.values())
    return node if isinstance(node, list) else [node]


def text_of(value: Any) -> str:
    if isinstance(value, dict):
        return ": ".join(filter(None, map(text_of, value.values())))
    return ", ".join(filter(None, map(text_of, value))) if isinstance(value, list) else str(value or "").strip()


def first_of(node: Node, *words: str) -> Any:
    return next((node[word] for word in words if node.get(word) not in (None, "")), None)


def says_nothing(value: Any) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else None
    return value in (None, False, "", "0") if inner is None else all(map(says_nothing, inner))


class Document:
    def __init__(self, sheet: Transcript) -> None:
        self.sheet, self.words, self.rules = sheet, sheet.words, sheet.rules

    def read(self, node: Node) -> None:
        node = dict(node)
        for word in list(node):
            if slug(spaced(word)) in NAME and not isinstance(node[word], dict):
                self.sheet.outside.name = text_of(node.pop(word))
            elif word in _ABOUT_THE_SHEET and not self.words.field(word):
                del node[word]
        self.walk(node, "")

    def walk(self, node: Node, path: str, family: str | None = None) -> None:
        for word, value in node.items():
            self.sheet.where = f"{path}{word}"[:100]
            if value not in (None, "", [], {}):
                self.member(spaced(word), value, family)

    def member(self, word: str, value: Any, within: str | None) -> None:
        sheet, rules = self.sheet, self.rules
        key, family = self.words.field(word), self.words.family(word)
        many = isinstance(value, list | dict)
        if self._purse(value):
            return
        if key in rules.stems and isinstance(value, dict) and first_of(keyed(value), *RANK) is None:
            for which, rank in value.items():
                sheet.child(str(key), which, str(rank))
        elif key in rules.traits:
            self.trait(str(key), value)
        elif family in rules.pack.holdings or self.words.is_gear(word) or slug(word) == "holdings":
            self._kept(value, family, self.words.is_gear(word))
        elif key in rules.pack.pools and isinstance(value, dict):
            self.account(str(key), keyed(value))
        elif key:
            self.plain(key, value)
        elif procedure := self.words.procedure(word):
            for pick in lists.pieces(text_of(value)):
                sheet.pick(procedure, pick)
        elif isinstance(value, dict) and not (within and first_of(keyed(value), *RANK) is not None):
            self.walk(value, f"{sheet.where}.", family)
        elif family and isinstance(value, list):
            self.walk(
                {text_of(first_of(keyed(row), "name", "label", "key")): row for row in value},
                f"{sheet.where}.",
                family,
            )
        elif within or isinstance(value, int | float) or str(value).isdigit():
            self.stray_number(word, str(first_of(keyed(value), *RANK) if many else value), within)
        elif lists.are_holdings(text_of(value), sheet):
            self._kept(value, None, gear=False)
        elif not says_nothing(value):
            self.plain(slug(word)[:80], value)

    def plain(self, key: str, value: Any) -> None:
        if key in self.rules.readable and key not in self.rules.notes:
            stated = first_of(keyed(value), *RANK, "total") if isinstance(value, dict) else value
            self.sheet.state(key, "" if stated is None else str(stated))
        else:
            lists.read_text(key, text_of(value), self.sheet)

    def stray_number(self, word: str, number: str, family: str | None) -> None:
        if says_nothing(number):
            return
        parent = next((key for key in self.rules.children if key and slug(word).startswith(f"{key}-")), None)
        if parent and self.words.nested:
            self.sheet.child(parent, slug(word).removeprefix(f"{parent}-"), number)
        else:
            self.sheet.orphan(word, number, family)

    def trait(self, key: str, value: Any) -> None:
        if not isinstance(value, dict):
            return self.sheet.state(key, str(value))
        if (rank := first_of(keyed(value), *RANK)) is not None:
            self.sheet.state(key, str(rank))
        return self.under(key, {word: inner for word, inner in value.items() if slug(word) not in RANK})

    def under(self, parent: str, node: Any) -> None:
        """Traits nested under another, however deep they are filed."""
        for word, value in node.items() if isinstance(node, dict) else (("", row) for row in rows(node)):
            row = keyed(value)
            if (rank := first_of(row, *RANK)) is not None:
                word, value = text_of(first_of(row, "name", "label")) or word, rank
            if isinstance(value, dict | list):
                self.under(parent, value)
            elif slug(word) == "modifier" and not says_nothing(value):
                self.sheet.unread(f"the modifier of {value} to {self.rules.label(parent)}")
            elif not says_nothing(value) and slug(word) not in ("name", "label", "key", "slug", "description"):
                self.sheet.child(parent, spaced(word), str(value))

    def _purse(self, value: Any) -> bool:
        pool, node = self.rules.pack.gear.pool, keyed(value)
        coins = denominations(self.rules.pack.pools[pool]) if pool else {}
        if not (pool and node.keys() & coins.keys()):
            return False
        self.sheet.coins(pool, {coin: str(count or 0) for coin, count in node.items() if coin in coins})
        for coin in node.keys() - coins.keys():
            if not says_nothing(node[coin]):
                self.sheet.unread(f"{node[coin]} {coin}")
        return True

    def account(self, pool: str, node: Node) -> None:
        """What is left; or what came in, less what went out. A stored `available` may be stale."""
        sheet = self.sheet

        def total(words: tuple[str, ...]) -> Amount:
            return sum(sheet.amount(str(node[word] or 0), pool) for word in words if word in node)

        left = first_of(node, "current", "value")
        if left is None:
            left = total(_CREDITS) - total(_DEBITS) if total(_CREDITS) else first_of(node, "available")
        sheet.state(pool, "" if left is None else str(left))
        if pool in self.rules.gauges and "max" in node:
            self.plain(f"{pool}-max", node["max"])
        if "total" in node:
            sheet.outside.earned[pool] = total(("total",))
        for word in _DEBITS:
            tally = self.words.among(f"{pool}-{word}", self.rules.pack.pools)
            if tally and total((word,)):
                sheet.state(tally, str(node[word]))

    def _kept(self, value: Any, family: str | None, gear: bool) -> None:
        """Holdings or gear: as text, a list, a table by name, or the figures of the one that is in use."""
        if rows(value) == [value] and isinstance(value, dict):
            if keyed(value).keys() & {*_CALLED, *RANK}:
                return (
                    self.thing({"equipped": True} | keyed(value), family, gear)
                    if not says_nothing(value)
                    else None
                )
            if all(self.words.family(word) or isinstance(inner, list) for word, inner in value.items()):
                return self.walk(value, f"{self.sheet.where}.")
            said = {int: "count", str: "choice"}
            value = [
                {"name": word, said.get(type(inner), ""): inner} | keyed(inner)
                for word, inner in value.items()
                if inner not in (False, None)
            ]
        for row in rows(value):
            if isinstance(row, dict):
                self.thing(keyed(row), family, gear)
            elif gear:
                lists.read_gear(text_of(row), family, self.sheet)
            else:
                lists.read_holdings(text_of(row), family or "holding", self.sheet)
        return None

    def thing(self, row: Node, family: str | None, gear: bool) -> None:
        sheet, pack, key = self.sheet, self.rules.pack, text_of(row.get("key"))
        kind = self.words.family(text_of(row.get("kind"))) or slug(text_of(row.get("kind"))) or family or ""
        listed = key in self.rules.holdings or key in self.rules.items
        name = key if listed else text_of(first_of(row, *_CALLED))
        if not name and (not gear or says_nothing(row)):
            return None if says_nothing(row) else sheet.unread(text_of(row))
        if kind in pack.holdings or not (gear or kind in pack.items or key in self.rules.items):
            name, detail = lists.named(name)
            return sheet.hold(name, text_of(row.get("choice")) or detail, kind or "holding", several=False)
        return self.item(name or title(kind), kind, row)

    def item(self, name: str, kind: str, row: Node) -> None:
        count = text_of(first_of(row, "count", "quantity")) or "1"
        if not re.fullmatch("[0-9]{1,9}", count):
            raise Refusal(
                "bad-number", f'"{count[:40]}" is not a number of {name[:80]}.', "Write it in digits."
            )
        where = lists.WHERE.get(
            text_of(row.get("where")), "carried" if says_nothing(row.get("equipped")) else "equipped"
        )
        stated = {"notes": row.get("about")} | row | keyed(row.get("properties"))
        self.sheet.own(name, kind, where, int(count), self.figures_of(stated))

    def figures_of(self, item: Node) -> Node:
        return item
