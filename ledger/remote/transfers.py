"""The GM's files, as a server takes and gives them. `source` is uploaded, and `out` is downloaded."""

from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import BinaryIO

from ledger.access import CampaignDirectory, MemberAccess
from ledger.access.shared_campaign import Invitation
from ledger.access.worker import with_upload
from ledger.commands.fields import Title, Word
from ledger.commands.merge import Merge
from ledger.exchange import forks
from ledger.exchange.backup import format as backups
from ledger.exchange.backup.save import Export, Exported
from ledger.exchange.options import ImportOptions
from ledger.exchange.remarks import Remark
from ledger.exchange.report import ImportReport
from ledger.views.entry import View
from ledger.views.past.diff import Diff
from ledger.views.writes.receipt import Receipt


def bring_in(access: MemberAccess, source: BinaryIO, name: Word, options: ImportOptions) -> ImportReport:
    from ledger.exchange.imports import import_file

    shared = access.as_gm()
    report = with_upload(import_file, access.ledger, source, name, options)
    if shared.warning and not report.dry_run:
        report.remarks.append(Remark(rule="store-warning", message=shared.warning))
    return report


class Restored(View):
    report: ImportReport
    invitation: Invitation | None = None  # to the campaign that it became


def restore(
    access: MemberAccess, directory: CampaignDirectory, source: BinaryIO, name: Word, dry_run: bool
) -> Restored:
    """A backup adds only to the campaign of which its sender is a GM. Any other becomes a new one."""
    store = access.as_gm().ledger.store
    if backups.campaign_in(source, name) == access.shared.id or not directory.can_add:
        return Restored(report=backups.restore(store, source, name, dry_run))
    report = backups.checked(source, name, dry_run)
    if dry_run:
        return Restored(report=report)
    return Restored(report=report, invitation=directory.restore(access.name, source, name, directory.url or ""))


class Saved(View):
    exported: Exported
    former_head: str | None
    size: int  # of the backup. What follows it is the remnants of a damaged store


def export(access: MemberAccess, out: BinaryIO, scrub: bool, former_head: Word | None) -> Saved:
    """`former_head` is that of the backup to be replaced. It comes back unless the chain passes through it."""
    shared = access.as_gm()
    saving = Export(shared.ledger.store.address, shared.id, None, scrub, former_head)
    with TemporaryDirectory(prefix="ledger-") as scratch:
        exported, size = saving.to_stream(out, Path(scratch, "backup")), out.tell()
        if exported.remnants_file:
            with Path(exported.remnants_file).open("rb") as remnants:
                copyfileobj(remnants, out)
    exported.remnants_file = None
    return Saved(exported=exported, former_head=saving.former_head, size=size)


def fork(access: MemberAccess, out: BinaryIO, at: Word | None, server: Word) -> forks.Forked:
    access.as_gm()
    return forks.fork_into(access.ledger, out, at, server)


def compare(access: MemberAccess, source: BinaryIO, name: Title, who: Word | None) -> Diff:
    access.as_gm()
    with forks.uploaded(source, name) as other:
        return forks.compare(access.ledger, other, name, who)


def merge(access: MemberAccess, source: BinaryIO, options: Merge) -> Receipt:
    access.as_gm()
    with forks.uploaded(source, options.source) as other:
        return forks.merge(access.ledger, other, options)
