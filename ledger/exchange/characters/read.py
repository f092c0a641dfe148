"""From a file's text to the character that it states."""

import json
import re
import tomllib
from typing import Any

from ledger.errors import Refusal
from ledger.exchange.characters.documents import Document, Node
from ledger.exchange.characters.foundry import Actor, is_actor
from ledger.exchange.characters.own_sheet import OwnSheet, is_ours
from ledger.exchange.characters.statblocks import StatBlock
from ledger.exchange.characters.transcript import Transcript
from ledger.exchange.remarks import Remarks, unsettled
from ledger.exchange.report import Outside
from ledger.hints import hint_of, suggest
from ledger.rulebook.rules import Rules

# A web page or a word processor puts these between words. Within quotes they are left as they are.
_ODD_SPACE = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|[\xa0\u2000-\u200a\u202f\u3000]')


def read_sheet(stated: str | Node, source: str, rules: Rules, remarks: Remarks, name: str | None) -> Outside:
    """From a stat block's text, or from what `parsed` gives."""
    said = stated.get("kind") if isinstance(stated, dict) else None
    kind = rules.find(said, rules.kinds, "kind of sheet") if isinstance(said, str) and said else None
    sheet = Transcript(rules := rules.for_kind(kind), remarks)
    sheet.outside.kind = kind
    try:
        if isinstance(stated, str):
            StatBlock(sheet).read(stated)
        else:
            (OwnSheet if is_ours(stated) else Actor if is_actor(stated) else Document)(sheet).read(stated)
    except RecursionError:
        raise Refusal("too-large", f"{source} is nested too deeply to be a sheet.", "Check the file.") from None
    except Refusal as refusal:
        refusal.message = f"{', '.join(filter(None, [source, sheet.where]))}: {refusal.message}"
        raise
    outside, opening = sheet.finished(), sheet.opening
    known = {*opening.ranks, *opening.amounts, *(one.key for one in opening.holdings)}
    if known.isdisjoint(rules.readable | rules.holdings) and (isinstance(stated, str) or remarks.all()):
        message = (
            f"{source} has no trait or balance of the {rules.pack.name} rules, so it is not read as a sheet."
        )
        raise unsettled("not-a-sheet", message, suggest("--format", "log", label="Read it as a log"), "form")
    outside.name = name or outside.name
    if not outside.name:
        raise unsettled(
            "no-name", f"{source} does not name its character.", suggest("--name", "NAME"), "character"
        )
    return outside


def parsed(text: str, source: str) -> Node:
    text = _ODD_SPACE.sub(lambda found: found[1] or " ", text) if not text.isascii() else text
    is_json = source.lower().endswith((".json", ".gcs")) or text.lstrip(" \t\n[").startswith("{")
    try:
        if is_json:
            node = json.loads(text, object_pairs_hook=_each_once, parse_float=_number, parse_constant=str)
        else:
            node = tomllib.loads(text, parse_float=_number)
        json.dumps(node, ensure_ascii=False, default=str).encode()  # half of a surrogate pair cannot be stored
    except RecursionError:
        raise Refusal("too-large", "It is nested too deeply to be a sheet.", "Check the file.") from None
    except ValueError as problem:
        message = f"It is not valid {'JSON' if is_json else 'TOML'}: {problem}."
        plain = suggest("--format", "stat-block", label="Read it as plain text")
        raise Refusal("bad-sheet", message, hint_of("Mend it there.", plain)) from None
    if isinstance(node, dict) and len(node) == 1 and node.keys() & {"character", "characters"}:
        (node,) = node.values()
    if isinstance(node, list) and len(node) == 1:
        (node,) = node
    if not isinstance(node, dict) or "characters" in node:
        raise Refusal("not-a-sheet", "It is not one character's sheet.", "Give each character a file.")
    if "extends" in node:
        raise Refusal("not-a-sheet", "It holds rules, not a character.", suggest("rules", "adopt", source))
    return node


def _number(text: str) -> int | float:
    return int(number) if (number := float(text)).is_integer() and abs(number) < 1e15 else number


def _each_once(members: list[tuple[str, Any]]) -> Node:
    node: Node = {}
    for key, value in members:
        if node.setdefault(key, value) != value:
            raise ValueError(f'"{key[:40]}" is given twice')
    return node
