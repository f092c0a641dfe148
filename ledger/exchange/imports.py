"""Bringing in a file of any kind."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from hashlib import file_digest
from io import SEEK_END, BytesIO
from pathlib import PurePath
from typing import Any, BinaryIO, NamedTuple, TypeVar

from ledger.commands.command import Command
from ledger.errors import Refusal
from ledger.exchange.backup.format import restore
from ledger.exchange.forms import MAX_BYTES, encoding_in, form_of, is_workbook, start_of, text_in
from ledger.exchange.logs.tabs import Tab
from ledger.exchange.options import ImportOptions
from ledger.exchange.reading import Reading
from ledger.exchange.remarks import Remark, Remarks, one_of
from ledger.exchange.report import ImportReport
from ledger.exchange.tools.recognise import is_xml, log_in
from ledger.exchange.transaction import ImportTransaction
from ledger.hints import hint_of
from ledger.service import Ledger
from ledger.service.idempotency import digest_of
from ledger.views.context import Progress

T = TypeVar("T")


def import_file(
    ledger: Ledger,
    source: bytes | BinaryIO,
    name: str,
    options: ImportOptions | None = None,
    progress: Progress | None = None,
) -> ImportReport:
    """All of it or none. `progress` is told of steps that add up to the file's size."""
    return _Import(ledger, source, name, options or ImportOptions(), progress).run()


class Attempt(NamedTuple):
    reading: Reading | None  # of a log, as far as it could be worked out
    report: ImportReport | None
    refusal: Remark | None


def attempt_import(ledger: Ledger, source: bytes | BinaryIO, name: str, options: ImportOptions) -> Attempt:
    """For showing a log's reading beside whatever stopped it."""
    job = _Import(ledger, source, name, options, None)
    try:
        report = job.run()
    except Refusal as refusal:
        return Attempt(job.reading, None, Remark.asking(refusal))
    return Attempt(job.reading, report, None)


class _Import:
    def __init__(
        self,
        ledger: Ledger,
        source: bytes | BinaryIO,
        name: str,
        options: ImportOptions,
        progress: Progress | None,
    ) -> None:
        self.ledger, self.options, self.progress = ledger, options, progress
        self.source = BytesIO(source) if isinstance(source, bytes) else source
        self.name = PurePath(name).name[:200]  # it is stored, and the folder is nobody else's business
        self.size = self.source.seek(0, SEEK_END)
        self.reading: Reading | None = None

    def run(self) -> ImportReport:
        source, name, options = self.source, self.name, self.options
        form = options.form or form_of(source, name)
        if form == "backup":
            return restore(self.ledger.store, source, name, options.dry_run, self.progress)
        if not self.size:
            raise Refusal(
                "empty-file", f"{name} is empty.", "Save it again, and check that it has its contents."
            )
        start = start_of(source)
        document = form == "sheet" or (
            form == "log" and (is_xml(start) or (start.startswith("{") and start[1:2] != "|"))
        )
        what = "XML file" if document and is_xml(start) else "sheet" if document else form.replace("-", " ")
        if self.size > MAX_BYTES[what]:
            message = f"{name} is larger than the limit of {MAX_BYTES[what]:,} bytes for any {what}."
            hint = hint_of("Split it up, unless it is something else.", one_of("--format FORM"))
            raise Refusal("too-large", message, hint)
        command = Command(**options.model_dump(include={"note", "secret", "key", "dry_run"}))
        self.transaction = ImportTransaction(self.ledger, name, command, self._digest(), Remarks())
        if document:
            return self._document(is_xml(start))
        if form == "stat-block":
            return self._sheet(self._text())
        with ExitStack() as held:
            return self._log(self._tabs(held))

    def _digest(self) -> str:
        if self.options.key is None:
            return ""
        self.source.seek(0)
        content = file_digest(self.source, "sha256").hexdigest()  # type: ignore[call-overload]
        return digest_of("import", content, self.options.request())

    def _text(self) -> str:
        return text_in(self.source, self.name, self.options.encoding, self.transaction.remarks)

    def _document(self, xml: bool) -> ImportReport:
        from ledger.exchange.characters.read import parsed
        from ledger.exchange.tools import chummer

        text = self._text()
        try:
            node = {} if xml else parsed(text, self.name)
            tab = chummer.read(text) if xml else log_in(node)
        except Refusal as refusal:
            refusal.message = f"{self.name}: {refusal.message}"
            raise
        return self._log([tab]) if tab else self._sheet(node)

    def _sheet(self, stated: str | dict[str, Any]) -> ImportReport:
        from ledger.exchange.characters.read import read_sheet
        from ledger.exchange.characters.record import open_balance

        self.transaction.remarks.most = 100
        outside = read_sheet(
            stated, self.name, self.ledger.rules(), self.transaction.remarks, self.options.character
        )
        report = open_balance(self.transaction, outside)
        report.form = "stat-block" if isinstance(stated, str) else "sheet"
        return report

    def _tabs(self, held: ExitStack) -> list[Tab]:
        if is_workbook(self.source):
            from ledger.exchange.logs.workbook import workbook_tabs

            return held.enter_context(workbook_tabs(self.source, self.name))
        from ledger.exchange.logs.csv_file import csv_tab

        encoding = encoding_in(self.source, self.name, self.options.encoding, self.transaction.remarks)
        return [csv_tab(self.source, self.name, encoding, self.options.delimiter)]

    def _log(self, tabs: list[Tab]) -> ImportReport:
        from ledger.exchange.logs.log import Log
        from ledger.exchange.logs.record import Booking
        from ledger.exchange.tools import league_site

        ledger, remarks = self.ledger, self.transaction.remarks
        log = Log(
            self.name, ledger.rules(), ledger.about().characters, ledger.clock().date(), self.options, remarks
        )
        try:
            log.read([league_site.read(tab) if league_site.is_export(tab) else tab for tab in tabs])
            report = Booking(self.transaction, log).enter(self._told(log.rows(remarks), len(log)))
        except Refusal as refusal:
            refusal.beside |= {"reading": log.reading.model_dump(mode="json")} if log.reading.tabs else {}
            raise
        finally:
            self.reading = log.reading if log.reading.tabs else None
        report.form, report.reading = "log", log.reading
        return report

    def _told(self, items: Iterable[T], count: int) -> Iterator[T]:
        """Spreads the file's size over the items."""
        for done, item in enumerate(items, 1):
            if self.progress and not done % 1000:
                self.progress(self.size * 1000 // max(count, done))
            yield item
