"""The backup file: line N is entry N exactly as stored. The table's members, settings and proposals follow,
and a last line says that nothing is missing."""

import itertools
import json
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable, Iterator
from functools import partial
from io import SEEK_END, BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, Literal

from pydantic import ValidationError

from ledger.domain.entry import Entry
from ledger.domain.events import CampaignStarted
from ledger.domain.membership import MembershipEvent
from ledger.errors import Refusal, StoreError
from ledger.exchange.backup import table
from ledger.exchange.backup.restore import restore_entries
from ledger.exchange.report import ImportReport, Remark
from ledger.service import Ledger
from ledger.store.chain import Chain, newer
from ledger.store.store import Store
from ledger.views.context import Progress
from ledger.views.entry import View

ENTRY = b'{"hash":"'
MAX_LINE = 8_000_000  # the longest entries are those that hold a pack


class Closing(View):
    backup: Literal["campaign-ledger"]
    entries: int
    head: str
    table: str | None = None  # the digest of those lines, if there are any
    salvaged: bool = False
    scrubbed: bool = False


def last_lines(entries: int, head: str, events: Iterable[MembershipEvent], **marks: bool) -> list[bytes]:
    lines = table.lines_of(events)
    fields = {"backup": "campaign-ledger", "entries": entries, "head": head, "table": table.digest_of(lines)}
    closing = Closing.model_validate(fields | marks).model_dump_json(exclude_defaults=True)
    return [line + b"\n" for line in (*lines, closing.encode())]


def _closing(line: bytes) -> Closing | None:
    try:
        return Closing.model_validate_json(line)
    except ValidationError:
        return None


def closing_of(source: BinaryIO) -> Closing | None:
    source.seek(max(0, source.seek(0, SEEK_END) - 1000))
    return _closing(source.read().strip().rpartition(b"\n")[2])


def backup_lines(ledger: Ledger) -> Iterator[bytes]:
    """Damage is raised before the first line is asked for, since a download that has begun cannot say why
    it ends."""
    journal = ledger.repository.journal
    entries, events = table.moment_of(ledger.store, journal)
    for entry, _ in journal.stored(entries):  # noqa: B007
        pass
    ledger.store.recorder.check()  # a torn index can hide the newest entries
    lines = (stored + b"\n" for _, stored in journal.stored(entry.number))
    return itertools.chain(lines, last_lines(entry.number, str(entry.hash), events))


def restore(
    where: Store | str | Path,
    source: bytes | BinaryIO,
    name: str,
    dry_run: bool = False,
    progress: Progress | None = None,
    only_as_new: bool = False,
) -> ImportReport:
    """`progress` counts bytes."""
    report = ImportReport(form="backup", source=name, dry_run=dry_run)
    stream = BytesIO(source) if isinstance(source, bytes) else source
    events: list[MembershipEvent] = []
    restore_entries(where, _entries(stream, events, report, progress), events, report, only_as_new)
    return report


def restore_as_new(where: Store | str | Path, source: BinaryIO, name: str) -> ImportReport:
    """A longer backup would add to a campaign that is there, and whoever sends it may be no member of that."""
    return restore(where, source, name, only_as_new=True)


def campaign_in(source: BinaryIO, name: str) -> str | None:
    """Its id, read as a restore would read it."""
    first, _ = next(_entries(source, [], ImportReport(source=name), None))
    return first.event.id if isinstance(first.event, CampaignStarted) else None


def checked(source: BinaryIO, name: str, dry_run: bool) -> ImportReport:
    """What restoring it into an empty store would say."""
    with TemporaryDirectory(prefix="ledger-") as scratch:
        return restore(Path(scratch, "none.ledger"), source, name, dry_run)


def _refusal(name: str, line: int, why: str, hint: str = "Use another copy, or export it again.") -> Refusal:
    message = f"{name} is damaged at line {line}: {why}. Nothing was restored."
    return Refusal("bad-backup", message, hint, line=line)


def _lines(source: BinaryIO, progress: Progress | None) -> Iterator[tuple[int, bytes]]:
    source.seek(0)
    for number, line in enumerate(iter(partial(source.readline, MAX_LINE), b""), 1):
        if progress:
            progress(len(line))
        if line := line.removeprefix(BOM_UTF8).strip():
            yield number, line


def _entries(
    source: BinaryIO, events: list[MembershipEvent], report: ImportReport, progress: Progress | None
) -> Iterator[tuple[Entry, bytes]]:
    """The table's `events` are filled in once the last entry has been taken."""
    table_lines: list[bytes] = []
    chain, name, number, lines = Chain(), report.source, 0, _lines(source, progress)
    for number, line in lines:
        if not line.startswith(ENTRY) and (closing := _closing(line)):
            break
        if chain.count and line.startswith(table.TABLE):
            table_lines.append(line)
            continue
        try:
            yield chain.follow(chain.count + 1, line), line
        except StoreError as error:
            if error.rule != "damaged":
                raise
            raise _refusal(name, number, _what_is_wrong(line, chain.count + 1, error)) from None
    else:
        why = f"it is cut off after line {number}, before its closing line" if number else "it is empty"
        raise _refusal(name, number + 1, why)
    if (closing.entries, closing.head) != (chain.count, chain.head):
        why = f"it should end on entry {closing.entries} with head {closing.head[:12]}, and does not"
        raise _refusal(name, number, why)
    if closing.table != table.digest_of(table_lines):
        raise _refusal(name, chain.count + 1, "its members, settings or proposals have been changed")
    try:
        table.folded(found := table.events_in(table_lines))
    except (ValueError, KeyError):
        raise newer(f"The list of members in {name}") from None
    events += found
    for number, _ in lines:
        raise _refusal(name, number, "there is more after its closing line")
    if closing.salvaged:
        message = f"This backup was salvaged from a damaged ledger, and ends at entry {closing.entries}."
        message += " Proposals are not salvaged. Check the members and the settings."
        report.remarks.append(Remark(rule="salvaged", message=message))
    if closing.scrubbed:
        message = "Redacted text was scrubbed from this backup, so its head is not the original's."
        report.remarks.append(Remark(rule="scrubbed", message=message))


def _what_is_wrong(line: bytes, due: int, error: StoreError) -> str:
    if line.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) or b"\0" in line[:4]:
        return "it has been saved again as UTF-16, and a backup is UTF-8"
    try:
        found = json.loads(line)
    except UnicodeError:
        return "it is not UTF-8 text, as a backup is"
    except (ValueError, RecursionError):
        return "the line is cut off, or is not JSON"
    if not isinstance(found, dict) or "hash" not in found:
        return "the line is neither an entry of a campaign ledger nor a backup's closing line"
    if isinstance(there := found.get("number"), int) and there != due:
        return f"entry {due} is due, and entry {there} is there"
    return error.message.partition(": ")[2].rstrip(".")
