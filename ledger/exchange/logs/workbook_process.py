"""Reads the workbook on standard input, in a process of its own whose memory and time are limited.

A few bytes of a workbook can ask for gigabytes, and a reader that runs out of memory aborts its process.
It prints a line of JSON for each tab, `{"name", "hidden"}`, and then for each of its rows,
`[number, cells, marks]`. A mark is `[index, "struck"]`, or `[index, "merged"]` where a cell shares a number.
"""

import json
import posixpath
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import partial, reduce
from typing import IO, Any
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring, iterparse

MAX_MEMORY, MAX_SECONDS = 400_000_000, 60
MAX_SPAN = 20_000_000  # cells, counting the empty ones to the left of a full one
UNREADABLE, TOO_LARGE = 3, 4  # exit codes

Place = tuple[int, int]  # a row's number, and a column's index
Rows = Iterable[tuple[int, Sequence[Any]]]
_OFFICE, _TABLE, _TEXT, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}" for part in ("office", "table", "text", "style")
)


class Sheet:
    def __init__(self, name: str, hidden: bool, rows: Rows = ()) -> None:
        self.name, self.hidden, self.rows = name, hidden, rows
        self.merged: list[tuple[Place, Place]] = []  # the corners of each, with rows counted from 0
        self.struck: set[Place] = set()
        self.formulas: dict[int, dict[int, str]] = defaultdict(dict)  # those saved without their values


def whole() -> Iterator[Sheet]:
    """Fast, but lays out each tab as far as its furthest cell."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    sys.stdin.buffer.seek(0)
    workbook = CalamineWorkbook.from_filelike(sys.stdin.buffer)
    for about in workbook.sheets_metadata:
        cells = workbook.get_sheet_by_name(about.name, load_merged_cells=True)
        if cells.end and (cells.end[0] + 1) * (cells.end[1] + 1) > MAX_SPAN:
            raise MemoryError
        margin = [""] * cells.start[1] if cells.start else None
        rows = () if margin is None else (margin + row for row in cells.iter_rows(preserve_errors=True))
        sheet = Sheet(about.name, about.visible != SheetVisibleEnum.Visible, enumerate(rows, 1))
        sheet.merged = cells.merged_cell_ranges or []
        yield sheet


def streamed() -> Iterator[Sheet]:
    """Ten times slower, and only for .xlsx, but holds one row at a time."""
    from openpyxl import load_workbook  # type: ignore[import-untyped]

    for sheet in load_workbook(sys.stdin.buffer, read_only=True, data_only=True, keep_links=False).worksheets:
        sheet.reset_dimensions()
        yield Sheet(
            sheet.title, sheet.sheet_state != "visible", enumerate(sheet.iter_rows(values_only=True), 1)
        )


def with_looks(sheets: Iterable[Sheet], archive: ZipFile) -> Iterator[Sheet]:
    """Adds what an .xlsx file shows besides its values."""
    styles = fromstring(archive.read("xl/styles.xml") if "xl/styles.xml" in archive.namelist() else "<none/>")
    strikes = [font.find("{*}strike") for font in styles.iterfind("{*}fonts/*")]
    fonts = {
        str(at) for at, one in enumerate(strikes) if one is not None and one.get("val") not in ("0", "false")
    }
    struck = {
        str(at) for at, style in enumerate(styles.iterfind("{*}cellXfs/*")) if style.get("fontId") in fonts
    }
    targets = {
        one.get("Id"): one.attrib["Target"] for one in fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    }
    paths = {
        one.get("name"): posixpath.join("/xl", targets[value])[1:]
        for one in fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/*")
        for key, value in one.items()
        if key.endswith("}id")
    }
    for sheet in sheets:
        with archive.open(paths[sheet.name]) as part:
            if struck or any(b"</f>" in block for block in iter(partial(part.read, 10**6), b"")):
                part.seek(0)
                _note_looks(sheet, part, struck)
        yield sheet


def _note_looks(sheet: Sheet, part: IO[bytes], struck: set[str]) -> None:
    for _, row in iterparse(part):
        if not row.tag.endswith("}row"):
            continue
        for cell in row:
            is_struck, formula = cell.get("s") in struck, cell.findtext("{*}f")
            unworked = formula and cell.get("t") != "str" and not cell.findtext("{*}v")
            if (is_struck or unworked) and (place := re.fullmatch(r"([A-Z]{1,3})(\d+)", cell.get("r", ""))):
                at = reduce(lambda sum, letter: sum * 26 + ord(letter) - 64, place[1], 0) - 1
                if unworked:
                    sheet.formulas[int(place[2])][at] = f"={formula}"
                if is_struck:
                    sheet.struck.add((int(place[2]), at))
        row.clear()


def open_document(archive: ZipFile) -> Iterator[Sheet]:
    """An .ods file counts its empty cells and does not list them, and so a far one costs nothing here."""
    struck, hidden, sheet, number = set[str](), set[str](), Sheet("", False), 1
    rows: list[tuple[int, Sequence[Any]]] = []
    for _, node in iterparse(archive.open("content.xml")):
        if node.tag == f"{_STYLE}style":
            if any(one.get(f"{_STYLE}text-line-through-style", "none") != "none" for one in node):
                struck.add(node.get(f"{_STYLE}name"))
            if any(one.get(f"{_TABLE}display") == "false" for one in node):
                hidden.add(node.get(f"{_STYLE}name"))
        elif node.tag == f"{_TABLE}table-row":
            cells, times = _open_cells(node, number, sheet, struck), _count(node, "rows-repeated")
            if times * len(cells) > MAX_SPAN:
                raise MemoryError
            rows += [(number + n, cells) for n in range(times if cells else 0)]
            number += times
            node.clear()
        elif node.tag == f"{_TABLE}table":
            sheet.name, sheet.hidden = node.get(f"{_TABLE}name", ""), node.get(f"{_TABLE}style-name") in hidden
            sheet.rows = rows
            yield sheet
            sheet, number, rows = Sheet("", False), 1, []


def _count(node: Any, what: str) -> int:
    return int(node.get(f"{_TABLE}number-{what}", 1))


def _open_cells(row: Any, number: int, sheet: Sheet, struck: set[str]) -> list[Any]:
    cells, at = list[Any](), 0
    for cell in row:
        figure, times = cell.get(f"{_OFFICE}value"), _count(cell, "columns-repeated")
        value = float(figure) if figure else cell.get(f"{_OFFICE}date-value", "").removesuffix("T00:00:00")
        if value == "":
            for space in cell.iter(f"{_TEXT}s"):
                space.text = " "
            value = "\n".join("".join(line.itertext()) for line in cell.iterfind(f"{_TEXT}p"))
        if value != "" and cell.tag == f"{_TABLE}table-cell":
            cells += [""] * (at - len(cells)) + [value] * times
            if cell.get(f"{_TABLE}style-name") in struck:
                sheet.struck.update((number, at + n) for n in range(times))
            corner = number - 2 + _count(cell, "rows-spanned"), at - 1 + _count(cell, "columns-spanned")
            if corner != (number - 1, at):
                sheet.merged.append(((number - 1, at), corner))
        at += times
    return cells


def _sheets(reader: Callable[[], Iterator[Sheet]]) -> Iterator[Sheet]:
    workbook = sys.stdin.buffer
    archive = ZipFile(workbook) if workbook.read(2) == b"PK" else None
    if archive and "content.xml" in archive.namelist():
        return open_document(archive)
    if archive and "xl/workbook.xml" in archive.namelist():
        return with_looks(reader(), archive)
    return reader()


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        return f"{cell:.12g}"  # as the spreadsheet shows it, without a formula's binary dust
    if isinstance(cell, date):
        return cell.isoformat().removesuffix("T00:00:00")
    return "" if cell is None else str(getattr(cell, "value", cell)).strip()  # an error's value is like #REF!


def _print(sheets: Iterable[Sheet]) -> None:
    span = 0
    for sheet in sheets:
        print(json.dumps({"name": sheet.name, "hidden": sheet.hidden}))
        merges, shared = defaultdict[int, list[Any]](list), list[Any]()
        for (top, left), (bottom, right) in sheet.merged:
            merges[top + 1].append((left, min(right, left + 200), bottom + 1))
        for number, row in sheet.rows:
            if (span := span + (len(row) or 1)) > MAX_SPAN:
                raise MemoryError
            if row.count("") == len(row):
                continue
            cells = list(map(_text, row))
            marks = (
                [(at, "struck") for at in range(len(row)) if (number, at) in sheet.struck]
                if sheet.struck
                else []
            )
            missing = sheet.formulas.get(number, {})
            for left, right, bottom in merges.get(number, ()):
                if left < len(row) and isinstance(row[left], int | float):
                    shared.append((range(left, right + 1), bottom, cells[left]))
            for columns, _, text in (shared := [one for one in shared if number <= one[1]]):
                missing |= dict.fromkeys(columns, text)
            for at, text in missing.items():
                cells += [""] * (at + 1 - len(cells))
                if not cells[at]:
                    cells[at] = text
                    marks += [] if text.startswith("=") else [(at, "merged")]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                print(json.dumps([number, cells, [one for one in marks if one[0] < len(cells)]]))


def _limit() -> None:
    with suppress(ImportError, ValueError):  # not every system can
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
        resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_MEMORY, MAX_MEMORY))


if __name__ == "__main__":
    _limit()
    try:
        _print(_sheets({"whole": whole, "streamed": streamed}[sys.argv[1]]))
    except (MemoryError, OverflowError):
        sys.exit(TOO_LARGE)
    except Exception as problem:  # the readers raise whatever a damaged file leads them to
        print(problem, file=sys.stderr)
        sys.exit(TOO_LARGE if "limit exceeded" in str(problem) else UNREADABLE)
