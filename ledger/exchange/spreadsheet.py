"""The log as CSV: a row for each entry, and a pair of columns for each pool."""

import csv
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import chain, islice

from ledger.exchange.spool import Spool
from ledger.views.entry import EntryView, Number

_Cells = list[str | Number]
_Kept = tuple[_Cells, dict[str, str | Number], dict[str, Number], _Cells]
_BEFORE = ["Entry", "Date", "Session", "Character", "What happened"]
_AFTER = ["Note", "Author", "Kind", "Undone", "Recorded", "Remarks"]


def log_csv(entries: Iterable[EntryView]) -> Iterator[bytes]:
    """The entries are all read at once, since the header names the pools that they touch."""
    kept, pools = Spool[_Kept](), dict[str, str]()
    for entry in entries:
        pools |= {balance.key: balance.label for balance in entry.balances}
        before: _Cells = [entry.number, entry.day, entry.session, entry.character or "", entry.summary]
        after: _Cells = [entry.note or "", entry.author, entry.kind, "yes" * entry.undone, entry.recorded]
        after.append("; ".join(entry.marks))
        changes = {balance.key: balance.change or "" for balance in entry.balances}
        kept.append((before, changes, {balance.key: balance.value for balance in entry.balances}, after))
    header = [*_BEFORE, *(words for label in pools.values() for words in (label, f"{label} balance")), *_AFTER]
    rows = (
        [*before, *(column.get(pool, "") for pool in pools for column in (amounts, balances)), *after]
        for before, amounts, balances, after in kept
    )
    return _written(chain([header], rows))


def _written(rows: Iterator[Iterable[str | Number]]) -> Iterator[bytes]:
    yield BOM_UTF8  # without it, Excel reads the file in the machine's old code page
    while lot := list(islice(rows, 1000)):
        text = StringIO()
        # All text is quoted, so that a spreadsheet which also splits at semicolons starts no formula there.
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_as_text, row) for row in lot)
        yield text.getvalue().encode(errors="replace")


def _as_text(cell: str | Number) -> str | Number:
    if not isinstance(cell, str):
        return cell
    cell = cell.translate(_CONTROLS)
    return f"'{cell}" if cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell


_CONTROLS = dict.fromkeys([*range(10), *range(11, 32), *range(127, 160)], " ")
