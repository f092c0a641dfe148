"""A sheet in blocks, as every printed form lays it out."""

import re
from itertools import groupby

from ledger.views.entry import View
from ledger.views.sheet import Row, SheetView
from ledger.views.sheets.portrait import Picture

MOST_BOXES = 30  # past this, a gauge is quicker to keep in figures
_SHORT = 24  # characters of text that sit on a line beside their label
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufdd0-\ufdef]")


class Line(View):
    label: str
    shown: str = ""
    detail: str = ""
    beside: list[str] = []  # noqa: RUF012
    under: list["Line"] = []  # noqa: RUF012
    boxes: list[bool] = []  # noqa: RUF012  # a gauge's or a track's, and whether each is struck


class Block(View):
    style: str  # figures, text or things
    columns: list[str]
    lines: list[Line]


class Card(View):
    title: str
    blocks: list[Block]


class Page(View):
    name: str
    remarks: list[str]
    cards: list[Card]
    portrait: str | None  # a JPEG, in base64
    credits: str


def page_of(sheet: SheetView, portrait: Picture | None = None) -> Page:
    gone = "Dead" if sheet.died else "Retired"
    state = gone if sheet.retired else "In creation" if sheet.phase == "creation" else ""
    remarks = [sheet.game, state, "" if sheet.at == "now" else f"At {sheet.at}"]
    cards = [
        Card(title=_clean(section.title), blocks=[_block(*alike) for alike in _alike(section.rows)])
        for section in sheet.sections
    ]
    for title, texts in (("Training", sheet.training), ("To do", sheet.todo)):
        block = Block(style="things", columns=[], lines=[Line(label="", detail=_clean(text)) for text in texts])
        cards += [Card(title=title, blocks=[block])] if texts else []
    return Page(
        name=_clean(sheet.name),
        remarks=[_clean(text) for text in remarks if text],
        cards=cards,
        portrait=portrait.image if portrait else None,
        credits=_clean(sheet.attribution),
    )


def _clean(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def _alike(rows: list[Row]) -> list[tuple[str, list[Row]]]:
    figured = any(row.style in ("number", "gauge", "track", "word") for row in rows)

    def style(row: Row) -> tuple[str, int]:
        if row.style in ("holding", "item"):
            return "things", 0
        short = figured and len(row.shown) <= _SHORT and "\n" not in row.shown
        return "text" if row.style == "text" and not short else "figures", len(row.beside)

    return [(kind, list(some)) for (kind, _), some in groupby(rows, style)]


def _block(style: str, rows: list[Row]) -> Block:
    columns = ["Rank", *(_clean(one.label) for one in rows[0].beside)] if rows[0].beside else []
    return Block(style=style, columns=columns, lines=list(map(_line, rows)))


def _line(row: Row) -> Line:
    return Line(
        label=_clean(row.label),
        shown=_clean(row.shown),
        detail=_clean(row.detail),
        beside=[_clean(one.shown) for one in row.beside],
        under=list(map(_line, row.under)),
        boxes=_boxes(row),
    )


def _boxes(row: Row) -> list[bool]:
    """A gauge strikes what is lost, and a track or a gauge that fills strikes what is marked."""
    if not isinstance(row.current, int) or row.maximum is None or row.maximum > MOST_BOXES:
        return []
    return [(box < row.current) == (row.style == "track" or row.marked) for box in range(row.maximum)]
