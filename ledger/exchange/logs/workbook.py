"""A workbook's tabs."""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, BinaryIO

from ledger.errors import Refusal
from ledger.exchange.logs import workbook_process
from ledger.exchange.logs.tabs import MERGED, STRUCK, Marked, Row, Tab
from ledger.exchange.logs.workbook_process import MAX_MEMORY, MAX_SECONDS, MAX_SPAN, UNREADABLE

MAX_TABS = 500


@contextmanager
def workbook_tabs(source: BinaryIO, name: str) -> Iterator[list[Tab]]:
    with TemporaryFile() as workbook, TemporaryFile() as printed:
        source.seek(0)
        copyfileobj(source, workbook)
        try:
            first = _run("whole", workbook, printed)
            if first.returncode == UNREADABLE:
                problem = first.stderr.decode(errors="replace").strip()[-200:]
                message = f"{name} is not a workbook that can be read: {problem}."
                raise Refusal("bad-workbook", message, "Save it again as .xlsx or CSV, without a password.")
            if first.returncode and _run("streamed", workbook, printed).returncode:
                raise _too_large(name, f"{MAX_SPAN:,} cells or {MAX_MEMORY // 10**6} MB")
        except subprocess.TimeoutExpired:
            raise _too_large(name, f"{MAX_SECONDS} seconds") from None
        tabs = list(_tabs(printed))
        if len(tabs) > MAX_TABS:
            raise _too_large(name, f"{MAX_TABS} tabs")
        yield tabs


def _run(reader: str, workbook: IO[bytes], printed: IO[bytes]) -> "subprocess.CompletedProcess[bytes]":
    workbook.seek(0)
    printed.seek(0)
    printed.truncate()
    command = [sys.executable, "-P", workbook_process.__file__, reader]
    return subprocess.run(command, stdin=workbook, stdout=printed, stderr=subprocess.PIPE, timeout=MAX_SECONDS)


def _too_large(name: str, limit: str) -> Refusal:
    hint = "Delete any stray cells far from the log, or save the log as CSV."
    return Refusal("too-large", f"{name} cannot be read within the limit of {limit}.", hint)


def _tabs(printed: IO[bytes]) -> Iterator[Tab]:
    printed.seek(0)
    for line in printed:
        if line.startswith(b"{"):
            about = json.loads(line)
            yield Tab(about["name"], partial(_rows, printed, printed.tell()), hidden=about["hidden"])


def _rows(printed: IO[bytes], start: int) -> Iterator[Row]:
    printed.seek(start)
    for line in printed:
        if line.startswith(b"{"):
            return
        number, cells, marks = json.loads(line)
        for at, mark in marks:
            cells[at] = Marked(cells[at], STRUCK if mark == "struck" else MERGED)
        yield number, cells
