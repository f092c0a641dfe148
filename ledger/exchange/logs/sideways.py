"""A grid with a row for each character and a column for each session, turned the usual way round."""

import re
from collections.abc import Iterable
from itertools import zip_longest

from ledger.exchange.logs.dates import is_date
from ledger.exchange.logs.headings import role_of, total_label
from ledger.exchange.logs.tabs import Row, Tab
from ledger.exchange.report import Remarks
from ledger.text import listed

_SESSION = re.compile(r"(?i)(s|sess?\.?|session|game|week|episode|ep\.?|#) ?#?\d{1,4}\b.*")


def _is_occasion(heading: str) -> bool:
    return bool(_SESSION.fullmatch(heading)) or is_date(heading)


def sideways(head: list[Row]) -> Row | None:
    """Its header, if it is such a grid."""
    for number, cells in head[:10]:
        if cells[0] and role_of(cells[0]) in ("character", "player") and sum(map(_is_occasion, cells[1:9])) > 1:
            return number, cells
    return None


def turned(tab: Tab, header: Row, rows: Iterable[Row], remarks: Remarks) -> Tab:
    line, headings = header
    columns = list(zip_longest(headings, *(cells for number, cells in rows if number > line), fillvalue=""))
    names = next((column for column in columns if role_of(column[0]) == "character"), columns[0])
    kept, others = [(1, ["Date" if any(map(is_date, headings)) else "Session", *names[1:]])], []
    for number, column in enumerate(columns, 1):
        if _is_occasion(column[0]) or total_label(column[0]):
            kept.append((number, list(column)))
        elif column is not names and any(column[1:]):
            others.append(f'"{column[0][:40]}"')
    if others:
        remarks.add("column-left-out", f"Not read: {listed(others)}.")
    return tab._replace(rows=iter(kept), sideways=True)
