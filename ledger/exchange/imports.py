"""Bringing in a file of any kind."""

import codecs
import re
from collections.abc import Iterable, Iterator
from hashlib import file_digest
from io import SEEK_END, BytesIO
from pathlib import PurePath
from typing import BinaryIO, TypeVar

from ledger.commands.command import Command
from ledger.errors import Refusal
from ledger.exchange.backup.format import ENTRY, restore
from ledger.exchange.logs.headings import likeness
from ledger.exchange.logs.tabs import WORKBOOK, csv_tab, workbook_tabs
from ledger.exchange.options import Form, ImportOptions, one_of, unsettled
from ledger.exchange.report import ImportReport, Remarks
from ledger.exchange.transaction import ImportTransaction
from ledger.files import decode, encoding_of
from ledger.hints import hint_of, suggest
from ledger.service import Ledger
from ledger.service.idempotency import digest_of
from ledger.views.context import Progress

T = TypeVar("T")
MAX_BYTES = {"log": 200_000_000, "sheet": 10_000_000, "stat-block": 100_000}
_BY_ENDING: dict[str, Form] = {
    ".jsonl": "backup",
    ".json": "sheet",
    ".toml": "sheet",
    ".csv": "log",
    ".tsv": "log",
}


def form_of(source: bytes | BinaryIO, name: str) -> Form:
    head = _start(BytesIO(source) if isinstance(source, bytes) else source, 8000)
    if head.startswith(b"SQLite format 3"):
        hint = hint_of("Open it as it is.", suggest("export", "--store", name, label="Or make a backup of it"))
        raise Refusal("not-importable", f"{name} is a ledger or another database, not a file to import.", hint)
    if head.startswith(b"%PDF"):
        raise Refusal("not-importable", f"{name} is a PDF.", "Copy its text into a file, and import that.")
    if head.startswith(b"\x1f\x8b"):
        raise Refusal("not-importable", f"{name} is compressed.", "Unpack it with gunzip, and import that.")
    text = head.replace(b"\0", b"").decode("ascii", "ignore").strip()  # enough to tell, in any encoding
    if head.startswith(WORKBOOK):
        return "log"
    if text.startswith(ENTRY.decode()):
        return "backup"
    if by_ending := _BY_ENDING.get(PurePath(name).suffix.lower()):
        return by_ending
    if re.match(r'[\[\s]*\{\s*"', text) or re.search(r"""(?mi)^name *= *["']""", text):
        return "sheet"
    header = any(likeness(re.split("[,;\t|]", line))[0] > 1 for line in text.splitlines() if ":" not in line)
    return "log" if header else "stat-block"


def _start(source: BinaryIO, size: int = -1) -> bytes:
    source.seek(0)
    return source.read(size)


def import_file(
    ledger: Ledger,
    source: bytes | BinaryIO,
    name: str,
    options: ImportOptions | None = None,
    progress: Progress | None = None,
) -> ImportReport:
    """All of it or none. `progress` is told of steps that add up to the file's size."""
    stream, options = BytesIO(source) if isinstance(source, bytes) else source, options or ImportOptions()
    name = PurePath(name).name[:200]  # it is stored, and the folder is nobody else's business
    form, size = options.form or form_of(stream, name), stream.seek(0, SEEK_END)
    if form == "backup":
        return restore(ledger.store, stream, name, options.dry_run, progress)
    if not size:
        raise Refusal("empty-file", f"{name} is empty.", "Save it again, and check that it has its contents.")
    if size > MAX_BYTES[form]:
        message = (
            f"{name} is larger than the limit of {MAX_BYTES[form]:,} bytes for a {form.replace('-', ' ')}."
        )
        raise Refusal(
            "too-large", message, hint_of("Split it up, unless it is something else.", one_of("--format FORM"))
        )
    command = Command(**options.model_dump(include={"note", "secret", "key", "dry_run"}))
    transaction = ImportTransaction(
        ledger, name, command, _digest(stream, options), Remarks(10 if form == "log" else 100)
    )
    if form == "log":
        report = _import_log(transaction, stream, options, size, progress)
    else:
        from ledger.exchange.characters.read import read_sheet
        from ledger.exchange.characters.record import open_balance

        text = decode(_start(stream), name, _encoding(stream, options, transaction))
        outside = read_sheet(text, form, name, ledger.rules(), transaction.remarks, options.character)
        report = open_balance(transaction, outside)
    report.form = form
    return report


def _digest(source: BinaryIO, options: ImportOptions) -> str:
    if options.key is None:
        return ""
    source.seek(0)
    content = file_digest(source, "sha256").hexdigest()  # type: ignore[call-overload]
    return digest_of("import", content, options.model_dump_json(exclude={"key", "dry_run"}))


def _encoding(source: BinaryIO, options: ImportOptions, transaction: ImportTransaction) -> str:
    if options.encoding:
        try:
            b"text".decode(options.encoding, "ignore")
        except (LookupError, ValueError):
            message = f'There is no encoding called "{options.encoding[:40]}".'
            raise unsettled("bad-input", message, "Try utf-8, cp1250 or mac-roman.", "encoding") from None
        return options.encoding
    encoding = codecs.lookup(encoding_of(_start(source), transaction.source)).name
    if not encoding.startswith(("utf", "ascii")):
        message = f"The text is not Unicode, and is read as {encoding}. If letters look wrong, see --encoding."
        transaction.remarks.add("encoding", message)
    return encoding


def _import_log(
    transaction: ImportTransaction,
    source: BinaryIO,
    options: ImportOptions,
    size: int,
    progress: Progress | None,
) -> ImportReport:
    from ledger.exchange.logs.reading import Log
    from ledger.exchange.logs.record import Booking

    log, reading = Log(transaction.ledger, transaction.source, options, transaction.remarks), 0
    if _start(source, 4) in WORKBOOK:
        log.read(workbook_tabs(source, transaction.source, options, transaction.remarks))
    else:
        encoding, reading = _encoding(source, options, transaction), size // 4
        lines = _start(source).count(b"\n") if progress else 0
        tab = csv_tab(source, transaction.source, encoding, options)
        log.read([tab._replace(rows=_told(tab.rows, lines, reading, progress))])
    return Booking(transaction, log.names).enter(_told(log, len(log), size - reading, progress))


def _told(items: Iterable[T], count: int, steps: int, progress: Progress | None) -> Iterator[T]:
    """Spreads the steps over the items."""
    for done, item in enumerate(items, 1):
        if progress and not done % 1000:
            progress(steps * 1000 // max(count, done))
        yield item
