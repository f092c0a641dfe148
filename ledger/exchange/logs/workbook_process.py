"""Reads the workbook on standard input, in a process of its own whose memory and time are limited.

A few bytes of a workbook can ask for gigabytes, and a reader that runs out of memory aborts its process.
It prints a line of JSON for each tab, `{"name", "hidden"}`, and then for each of its rows, `[number, cells]`.
"""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from typing import Any

MAX_MEMORY, MAX_SECONDS = 400_000_000, 60
MAX_SPAN = 20_000_000  # cells, counting the empty ones to the left of a full one
UNREADABLE, TOO_LARGE = 3, 4  # exit codes

Sheet = tuple[str, bool, Iterable[Sequence[Any]]]  # its name, whether it is hidden, and its rows from A1


def whole() -> Iterator[Sheet]:
    """Fast, and reads every format, but lays out each tab as far as its furthest cell."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    workbook = CalamineWorkbook.from_filelike(sys.stdin.buffer)
    for about in workbook.sheets_metadata:
        sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
        if sheet.end and (sheet.end[0] + 1) * (sheet.end[1] + 1) > MAX_SPAN:
            raise MemoryError
        margin = [""] * sheet.start[1] if sheet.start else None
        rows = () if margin is None else (margin + row for row in sheet.iter_rows(preserve_errors=True))
        yield about.name, about.visible != SheetVisibleEnum.Visible, rows


def streamed() -> Iterator[Sheet]:
    """Ten times slower, and only for .xlsx, but holds one row at a time."""
    from openpyxl import load_workbook  # type: ignore[import-untyped]

    for sheet in load_workbook(sys.stdin.buffer, read_only=True, data_only=True, keep_links=False).worksheets:
        sheet.reset_dimensions()
        yield sheet.title, sheet.sheet_state != "visible", sheet.iter_rows(values_only=True)


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        return f"{cell:.12g}"  # as the spreadsheet shows it, without a formula's binary dust
    if isinstance(cell, date):
        return cell.isoformat().removesuffix("T00:00:00")
    return "" if cell is None else str(getattr(cell, "value", cell)).strip()  # an error's value is like #REF!


def _print(sheets: Iterable[Sheet]) -> None:
    span = 0
    for name, hidden, rows in sheets:
        print(json.dumps({"name": name, "hidden": hidden}))
        for number, row in enumerate(rows, 1):
            if (span := span + (len(row) or 1)) > MAX_SPAN:
                raise MemoryError
            if row.count("") < len(row) and any(cells := list(map(_text, row))):
                while not cells[-1]:
                    cells.pop()
                print(json.dumps([number, cells]))


def _limit() -> None:
    with suppress(ImportError, ValueError):  # not every system can
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
        resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_MEMORY, MAX_MEMORY))


if __name__ == "__main__":
    _limit()
    try:
        _print({"whole": whole, "streamed": streamed}[sys.argv[1]]())
    except (MemoryError, OverflowError):
        sys.exit(TOO_LARGE)
    except Exception as problem:  # the readers raise whatever a damaged file leads them to
        print(problem, file=sys.stderr)
        sys.exit(TOO_LARGE if "limit exceeded" in str(problem) else UNREADABLE)
