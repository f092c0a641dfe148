"""What can be wrong with a table."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from ledger.rulebook.index import span
from ledger.rulebook.schema import Table
from ledger.text import counted, listed

MAX_ROWS = 1000


def table_faults(table: Table) -> Iterator[str]:
    if len(table.rows) > MAX_ROWS or not table.rows or len(table.columns) < 2:
        yield f"a table has at least two columns, and from 1 to {MAX_ROWS:,} rows"
        return
    if len(set(table.columns)) < len(table.columns):
        yield "two columns have the same name"
    for number, row in enumerate(table.rows, 1):
        if len(row) != len(table.columns):
            yield f"row {number} has {counted(len(row), 'cell')} for {len(table.columns)} columns"
    firsts = [row[0] for row in table.rows if row]
    spans = sorted(covers for cell in firsts if (covers := span(cell)))
    if spans and len(spans) < len(firsts):
        yield "the first cells must be all words, or all numbers and ranges"
    if not spans and len(set(firsts)) < len(firsts):
        yield "two rows begin with the same word"
    yield from (f"the range {low}-{high} runs backwards" for low, high in spans if high < low)
    for (_, high), (low, _) in pairwise(spans):
        if low > high + 1:
            yield _gap(high + 1, low - 1)
        elif low <= high:
            yield f"two rows cover {low}"


def short_of(table: Table, least: int, most: int) -> Iterator[str]:
    """Gaps at the ends of a table that is looked up with every number from `least` to `most`."""
    if spans := sorted(covers for row in table.rows if row and (covers := span(row[0]))):
        low, high = spans[0][0], max(high for _, high in spans)
        if least < low and least <= most:
            yield _gap(least, min(low - 1, most))
        if high < most and least <= most:
            yield _gap(max(high + 1, least), most)


def lacking(table: Table, options: Iterable[str]) -> Iterator[str]:
    firsts = {str(row[0]) for row in table.rows if row}
    if absent := [option for option in options if option not in firsts and not span(option)]:
        yield f"there is a gap: no row begins with {listed(absent[:10], 'or')}"


def _gap(low: float, high: float) -> str:
    return f"there is a gap: no row covers {low}" + (f" to {high}" if high > low else "")
