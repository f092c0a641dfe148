"""What sort of file this is, and how its text is encoded."""

import codecs
import re
from io import BytesIO
from pathlib import PurePath
from typing import BinaryIO

from ledger.errors import Refusal
from ledger.exchange.backup.format import ENTRY
from ledger.exchange.logs.headings import roles_in
from ledger.exchange.options import Form
from ledger.exchange.remarks import Remarks, unsettled
from ledger.exchange.tools.recognise import is_xml, refuse_unread
from ledger.files import decode, encoding_of
from ledger.hints import hint_of, suggest

MAX_BYTES = {"log": 200_000_000, "XML file": 20_000_000, "sheet": 10_000_000, "stat block": 100_000}
_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx and .ods files begin, and .xls
_BLOCK = 500_000
_BY_ENDING: dict[str, Form] = {
    ".jsonl": "backup",
    ".json": "sheet",
    ".toml": "sheet",
    ".gcs": "sheet",
    ".csv": "log",
    ".tsv": "log",
}


def _head(source: BinaryIO, size: int = 8000) -> bytes:
    source.seek(0)
    return source.read(size)


def start_of(source: BinaryIO) -> str:
    """Enough of its text to tell what it is, in any encoding."""
    return _head(source).replace(b"\0", b"").decode("ascii", "ignore").strip()


def is_workbook(source: BinaryIO) -> bool:
    return _head(source, 4) in _WORKBOOK


def form_of(source: bytes | BinaryIO, name: str) -> Form:
    stream = BytesIO(source) if isinstance(source, bytes) else source
    head, text = _head(stream), start_of(stream)
    if head.startswith(b"SQLite format 3"):
        hint = hint_of("Open it as it is.", suggest("export", "--store", name, label="Or make a backup of it"))
        raise Refusal("not-importable", f"{name} is a ledger or another database, not a file to import.", hint)
    if head.startswith(b"%PDF"):
        raise Refusal("not-importable", f"{name} is a PDF.", "Copy its text into a file, and import that.")
    if head.startswith(b"\x1f\x8b"):
        raise Refusal("not-importable", f"{name} is compressed.", "Unpack it with gunzip, and import that.")
    if text.startswith(ENTRY.decode()):
        return "backup"
    refuse_unread(text, name)
    if is_workbook(stream) or is_xml(text):
        return "log"
    if by_ending := _BY_ENDING.get(PurePath(name).suffix.lower()):
        return by_ending
    if re.match(r'[\[\s]*\{\s*"', text) or re.search(r"""(?mi)^name *= *["']""", text):
        return "sheet"
    return "log" if _is_table(head.replace(b"\0", b"").decode("ascii", "ignore")) else "stat-block"


def _is_table(text: str) -> bool:
    """It has a log's header; or it is a grid with a blank corner, whose next row is a label and numbers."""
    rows = [re.split("[,;\t|!]", line) for line in text.splitlines() if line.strip()]
    if any(
        len(cells) > 2 and roles_in(cells[:2]) & {"date", "session"}
        for cells in rows
        if ":" not in "".join(cells)
    ):
        return True
    if any(len(roles_in(cells[:50])) > 1 for cells in rows if ":" not in "".join(cells)):
        return True
    grid = len(rows) > 1 and len(rows[0]) == len(rows[1]) > 1 and not rows[0][0].strip() and bool(rows[1][0])
    return grid and all(re.fullmatch(r"[-+\d. ]*", cell) for cell in rows[1][1:])


def encoding_in(source: BinaryIO, name: str, given: str | None, remarks: Remarks) -> str:
    if given:
        try:
            b"text".decode(given, "ignore")
        except (LookupError, ValueError):
            message = f'There is no encoding called "{given[:40]}".'
            raise unsettled("bad-input", message, "Try utf-8, cp1250 or mac-roman.", "encoding") from None
        return given
    encoding = codecs.lookup(encoding_of(_telling_part(source), name)).name
    if not encoding.startswith(("utf", "ascii")):
        message = f"The text is not Unicode, and is read as {encoding}."
        remarks.add(
            "encoding",
            message,
            hint=hint_of("If letters look wrong, name its encoding.", suggest("--encoding", "NAME")),
        )
    return encoding


def _telling_part(source: BinaryIO) -> bytes:
    """The first block that is not plain ASCII, so that a long file need not be held."""
    source.seek(0)
    while block := source.read(_BLOCK) + source.readline(_BLOCK):
        if not block.isascii():
            return block
    return _head(source, _BLOCK)


def text_in(source: BinaryIO, name: str, encoding: str | None, remarks: Remarks) -> str:
    return decode(_head(source, -1), name, encoding_in(source, name, encoding, remarks))
