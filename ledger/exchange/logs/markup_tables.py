"""A table in Markdown or in a wiki's markup, as rows of plain cells."""

import re
from collections.abc import Iterable, Iterator

from ledger.exchange.logs.tabs import STRUCK, Marked, Row

_RULE = re.compile(r"(?m)^[ |:]*--[-: ]*\|[-:| ]*$")  # under a Markdown table's header
_WIKI = re.compile(r"(?m)^\{\|")
_LINK = re.compile(r"\[\[(?:[^][|]*\|)?([^][]*)\]\]|\[([^][]*)\]\([^()]*\)")
_EMPHASIS = re.compile(r"\*+|`|'{2,}|~~|^_+|_+$|</?(?:b|i|s|del|strike|br ?/?)>")
_STRUCK = re.compile(r"(?i)(~~|<(s|del|strike)>)((?!~~|</).)*(~~|</\w+>)")


def has_table(text: str) -> bool:
    return bool(_RULE.search(text) or _WIKI.search(text))


def rows_in(lines: Iterable[str]) -> Iterator[Row]:
    """A line outside the tables is a row of one cell, so that a heading can say whose the next table is."""
    in_wiki, start, cells = False, 0, list[str]()
    for number, written in enumerate(lines, 1):
        line = _LINK.sub(lambda link: link[1] or link[2] or "", written.strip())
        if in_wiki and line[:1] in ("|", "!") and line[:2] not in ("|-", "|}", "|+"):
            start = start if cells else number
            cells += [_plain(cell.rpartition("|")[2]) for cell in re.split(r"\|\||!!", line[1:])]
            continue
        if any(cells):
            yield start, cells
        cells = []
        if in_wiki or line.startswith("{|"):
            in_wiki = not line.startswith("|}")
        elif not _RULE.match(line):
            parts = re.split(r"(?<!\\)\|", line.removeprefix("|").removesuffix("|"))
            if any(row := [_plain(part) for part in parts] if "|" in line else [_plain(line.strip("#= "))]):
                yield number, row
    if any(cells):
        yield start, cells


def _plain(cell: str) -> str:
    text = _EMPHASIS.sub("", cell.strip()).replace("\\|", "|").strip()
    return Marked(text, STRUCK) if _STRUCK.fullmatch(cell.strip()[:200]) else text
