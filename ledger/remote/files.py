"""The GM's files, from the side that has them: each is uploaded to a server, or downloaded from it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import BinaryIO, cast

from ledger.access.player import gm_only
from ledger.commands.merge import Merge
from ledger.exchange.backup.format import backup_lines
from ledger.exchange.backup.save import Export, Exported, make_private, replacing, unused_beside
from ledger.exchange.forms import form_of
from ledger.exchange.options import ImportOptions
from ledger.exchange.remarks import Remark
from ledger.exchange.report import ImportReport
from ledger.remote import transfers
from ledger.remote.client import RemoteLedger
from ledger.service import Ledger
from ledger.views.past.diff import Diff
from ledger.views.writes.receipt import Receipt


def _before_uploading(ledger: RemoteLedger) -> None:
    """The server would refuse a player's file for its size, before it said that it is the GM's to send."""
    if not ledger.author.gm:
        raise gm_only()


@contextmanager
def _scratch() -> Iterator[BinaryIO]:
    with TemporaryFile() as file:
        yield cast(BinaryIO, file)


@contextmanager
def _as_backup(ledger: RemoteLedger, other: Ledger) -> Iterator[BinaryIO]:
    """Its file alone may lack its newest entries, which SQLite can keep beside it."""
    _before_uploading(ledger)
    with _scratch() as file:
        file.writelines(backup_lines(other))
        yield file


def import_file(ledger: RemoteLedger, source: BinaryIO, name: str, options: ImportOptions) -> ImportReport:
    """A backup too. It needs no key, since a repeat adds only what is new."""
    _before_uploading(ledger)
    write = ledger.connection.write
    if (options.form or form_of(source, name)) != "backup":
        return cast(ImportReport, write(transfers.bring_in, True, source, name, options))
    restored: transfers.Restored = write(
        transfers.restore, True, source=source, name=name, dry_run=options.dry_run
    )
    if restored.invitation:
        joined = ledger.joined(restored.invitation.token)
        message = f"You are logged in to {joined.name} as {joined.author.name}."
        restored.report.remarks.append(Remark(rule="logged-in", message=message))
    return restored.report


@dataclass
class RemoteExport(Export):
    ledger: RemoteLedger = field(kw_only=True)

    def to_stream(self, out: BinaryIO, beside: Path | None = None) -> Exported:
        make_private(out)
        with _scratch() as whole:
            saved: transfers.Saved = self.ledger.connection.ask(
                transfers.export, whole, self.scrub, self.former_head
            )
            if beside and saved.exported.remnants:
                saved.exported.remnants_file = str(path := unused_beside(beside, "remnants"))
                whole.seek(saved.size)
                with replacing(path) as remnants:
                    copyfileobj(whole, remnants)
            whole.truncate(saved.size)
            whole.seek(0)
            copyfileobj(whole, out)
        self.former_head = saved.former_head
        return saved.exported


def compare(ledger: RemoteLedger, other: Ledger, name: str, who: str | None = None) -> Diff:
    with _as_backup(ledger, other) as source:
        return cast(Diff, ledger.connection.ask(transfers.compare, source, name, who))


def merge(ledger: RemoteLedger, other: Ledger, options: Merge) -> Receipt:
    with _as_backup(ledger, other) as source:
        return cast(Receipt, ledger.connection.write(transfers.merge, True, source, options))
