"""A CSV file, or each tab of a workbook, as numbered rows of text."""

import csv
from collections.abc import Iterator
from datetime import date, datetime
from io import TextIOWrapper
from itertools import chain, islice
from typing import Any, BinaryIO, NamedTuple

from ledger.errors import Refusal, unknown
from ledger.exchange.logs.headings import HEADER_WITHIN
from ledger.exchange.options import ImportOptions
from ledger.exchange.report import Remarks
from ledger.text import slug

WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx and .ods files begin, and .xls
MAX_UNPACKED = 600_000_000
_DELIMITERS = [",", ";", "\t", "|"]

Row = tuple[int, list[str]]


class Tab(NamedTuple):
    name: str | None  # None for a CSV file
    rows: Iterator[Row]  # those with anything in them
    delimiter: str = ""
    sideways: bool = False  # its rows are the file's columns

    def place(self, number: int) -> str:
        unit = "column" if self.sideways else "line" if self.name is None else "row"
        return f"{unit} {number}" if self.name is None else f"{self.name} {unit} {number}"


def csv_tab(source: BinaryIO, name: str, encoding: str, options: ImportOptions) -> Tab:
    lines = _lines(source, name, encoding)
    head = list(islice(lines, HEADER_WITHIN))
    delimiter = "\t" if options.delimiter == "tab" else options.delimiter or _delimiter(head)
    return Tab(None, _csv_rows(chain(head, lines), name, delimiter), delimiter)


def _lines(source: BinaryIO, name: str, encoding: str) -> Iterator[str]:
    source.seek(0)
    text = TextIOWrapper(source, encoding)
    try:
        for line in iter(text.readline, ""):
            yield line.replace("\0", "").removeprefix("\ufeff")
    except UnicodeError:
        raise Refusal("not-text", f"{name} is not text in {encoding}.", "Save it as CSV UTF-8.") from None
    finally:
        if not source.closed:
            text.detach()  # the stream is the caller's to close


def _delimiter(head: list[str]) -> str:
    from clevercsv import Sniffer

    dialect = Sniffer().sniff("".join(line[:1000] for line in head[:50]), delimiters=_DELIMITERS)
    return (dialect and dialect.delimiter) or ","  # a single column has none


def _csv_rows(lines: Iterator[str], name: str, delimiter: str) -> Iterator[Row]:
    reader, number = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True), 1
    try:
        for cells in reader:
            if any(cells := [cell.strip() for cell in cells]):
                yield number, cells
            number = reader.line_num + 1
    except csv.Error as problem:
        message = f"{name}, line {number}: a quotation mark is not closed, or is out of place ({problem})."
        raise Refusal(
            "bad-row", message, "Mend that line, or save the file again from a spreadsheet."
        ) from None


def workbook_tabs(source: BinaryIO, name: str, options: ImportOptions, remarks: Remarks) -> Iterator[Tab]:
    from zipfile import BadZipFile, ZipFile, is_zipfile

    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if is_zipfile(source) and sum(part.file_size for part in ZipFile(source).infolist()) > MAX_UNPACKED:
            message = f"{name} unpacks to more than the limit of {MAX_UNPACKED:,} bytes."
            raise Refusal("too-large", message, "Save the log as CSV.")
        source.seek(0)
        book = CalamineWorkbook.from_filelike(source)
        if options.tab and slug(options.tab) not in map(slug, book.sheet_names):
            raise unknown("tab", options.tab, book.sheet_names)
        for sheet in book.sheets_metadata:
            if options.tab and slug(options.tab) != slug(sheet.name):
                continue
            if sheet.visible != SheetVisibleEnum.Visible and not options.tab:
                remarks.add("tab-left-out", f'The tab "{sheet.name}" is hidden, so it is left out; see --tab.')
                continue
            yield Tab(sheet.name, _sheet_rows(book.get_sheet_by_name(sheet.name, load_merged_cells=False)))
    except (CalamineError, BadZipFile) as problem:
        message = f"{name} is not a workbook that can be read: {problem}."
        raise Refusal("bad-workbook", message, "Save it again as .xlsx or CSV, without a password.") from None


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    for number, row in enumerate(sheet.iter_rows(preserve_errors=True) if sheet.start else (), 1):
        if any(cells := list(map(_text, row))):
            yield number, cells


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        return f"{cell:.12g}"  # as the spreadsheet shows it, without a formula's binary dust
    if isinstance(cell, date | datetime):
        return cell.isoformat()
    return str(getattr(cell, "value", cell)).strip()  # an error has a value, such as #REF!
