"""A CSV file, or other text with a table in it, as a tab."""

import csv
from collections.abc import Iterator
from io import TextIOWrapper
from itertools import islice
from typing import BinaryIO

from clevercsv import Sniffer

from ledger.errors import Refusal
from ledger.exchange.logs.markup_tables import has_table, rows_in
from ledger.exchange.logs.tabs import Row, Tab

MAX_LINE = 100_000  # characters
_DELIMITERS = [",", ";", "\t", "|"]


def csv_tab(source: BinaryIO, name: str, encoding: str, delimiter: str | None) -> Tab:
    if delimiter is None:
        sample = "".join(line[:1000] for line in islice(_lines(source, name, encoding), 50))
        if has_table(sample):
            return Tab(None, lambda: rows_in(_lines(source, name, encoding)), "|")
        dialect = Sniffer().sniff(sample, delimiters=_DELIMITERS)
        delimiter = (dialect and dialect.delimiter) or ","  # a single column has none
    mark = "\t" if delimiter == "tab" else delimiter
    return Tab(None, lambda: _rows(_lines(source, name, encoding), mark), mark)


def _lines(source: BinaryIO, name: str, encoding: str) -> Iterator[str]:
    source.seek(0)
    text = TextIOWrapper(source, encoding)
    try:
        while line := text.readline(MAX_LINE + 1):
            if len(line) > MAX_LINE:
                message = f"{name} has a line longer than the limit of {MAX_LINE:,} characters."
                raise Refusal("too-large", message, "A log has a line for each row. Check the file.")
            yield line.replace("\0", "").removeprefix("\ufeff")
    except UnicodeError:
        raise Refusal("not-text", f"{name} is not text in {encoding}.", "Save it as CSV UTF-8.") from None
    finally:
        if not source.closed:
            text.detach()  # the stream is the caller's to close


def _rows(lines: Iterator[str], delimiter: str) -> Iterator[Row]:
    number, length = 1, 0

    def measured() -> Iterator[str]:
        """Quoted line breaks could join a whole file into one row."""
        nonlocal length
        for line in lines:
            if (length := length + len(line)) > MAX_LINE:
                raise csv.Error(f"its row passes the limit of {MAX_LINE:,} characters")
            yield line

    reader = csv.reader(measured(), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            if any(cells := [cell.strip() for cell in cells]):
                yield number, cells
            number, length = reader.line_num + 1, 0
    except csv.Error as problem:
        message = f"In line {number}, a quotation mark is not closed, or is out of place ({problem})."
        hint = "Mend that line, or save the file again from a spreadsheet."
        raise Refusal("bad-row", message, hint, line=number) from None
