"""The sheet as Markdown, for a wiki or a chat."""

import re
from collections.abc import Iterator

from ledger.exchange.printable.layout import Block, Line, Page

_MEANINGFUL = re.compile(r"[\\`*_\[\]<>|&~#$]")


def draw(page: Page) -> bytes:
    lines = [f"# {_text(page.name)}", "", _text(" · ".join(page.remarks))]
    for card in page.cards:
        lines += ["", f"## {_text(card.title)}"]
        for block in card.blocks:
            lines += ["", *(_table(block) if block.style == "figures" else map(_bullet, block.lines))]
    lines += ["", _text(page.credits)] if page.credits else []
    return "".join(f"{line}\n" for line in lines).encode()


def _text(text: str) -> str:
    """On one line, with nothing in it that Markdown would act on."""
    return _MEANINGFUL.sub(r"\\\g<0>", " ".join(text.split()))


def _table(block: Block) -> Iterator[str]:
    columns, nested = block.columns or [""], any(line.under for line in block.lines)
    yield _row(["", *map(_text, columns), *[""] * nested])
    yield _row([":--", *["--:"] * len(columns), *[":--"] * nested])
    for line in block.lines:
        label = _text(line.label) + (f" *({_text(line.detail)})*" if line.detail else "")
        under = ", ".join(_text(f"{one.label} {one.shown}") for one in line.under)
        yield _row([label, f"**{_text(line.shown)}**", *map(_text, line.beside), *[under] * nested])


def _row(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _bullet(line: Line) -> str:
    said = "; ".join(_text(text) for text in (line.shown, line.detail) if text)
    return "- " + ": ".join(filter(None, [line.label and f"**{_text(line.label)}**", said]))
