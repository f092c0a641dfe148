"""A copy of a campaign to play on: making one, comparing with it, and merging it. All are the GM's alone."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import BinaryIO

from ledger.commands.merge import HasConflicts, Merge, decide_merge
from ledger.domain.events import Adoption
from ledger.errors import Forbidden, Refusal, StoreError
from ledger.exchange.backup.format import ENTRY, restore
from ledger.exchange.backup.restore import restore_entries
from ledger.exchange.report import ImportReport
from ledger.history.points import end_of
from ledger.rulebook.check.pack import problems_in, refusal_for
from ledger.service import Ledger
from ledger.store.copying import Origin, check_is_plain, copy_campaign
from ledger.store.store import Store, is_postgres
from ledger.views.context import Progress, ViewContext
from ledger.views.entry import View
from ledger.views.past.diff import Diff
from ledger.views.writes import forks
from ledger.views.writes.receipt import Receipt


class Forked(View):
    file: str
    campaign: str
    entries: int
    at: str


def _gm_only(ledger: Ledger) -> None:
    if not ledger.author.gm:
        raise Forbidden(
            "gm-only", "A fork holds the secrets and the dice, so it is the GM's alone.", "Ask the GM."
        )


def reach(context: ViewContext, at: str | None) -> tuple[int, str]:
    """The last entry of a fork made at that point, and the point's label."""
    point, campaign = context.point(at), context.campaign
    if day := point.day:
        point = end_of(sum(session.day <= day for session in campaign.sessions), context.archive, campaign)
    if point.before and not point.number:
        message = f"{point.label} was entered after the fact, so the campaign never stood there."
        raise Refusal("bad-point", message, "Give an entry's number, or another session.")
    return point.number or context.archive.head, point.label


def fork(
    ledger: Ledger,
    path: Path,
    at: str | None = None,
    where: str | None = None,
    progress: Progress | None = None,
) -> Forked:
    """`where` is the campaign's address, if that is not its store's."""
    _gm_only(ledger)
    where = where or (ledger.where if is_postgres(ledger.where) else str(Path(ledger.where).resolve()))

    def copy(context: ViewContext) -> Forked:
        through, label = reach(context, at)
        origin = Origin(where, through, str(ledger.clock().date()))
        copy_campaign(ledger.repository.journal, path, through, origin, progress)
        return Forked(file=str(path), campaign=context.campaign.name, entries=through, at=label)

    return ledger.view(copy)


def fork_into(ledger: Ledger, out: BinaryIO, at: str | None, where: str) -> Forked:
    """For a download."""
    with TemporaryDirectory(prefix="ledger-") as scratch:
        made = fork(ledger, path := Path(scratch, "fork.ledger"), at, where)
        with path.open("rb") as file:
            copyfileobj(file, out)
    return made.model_copy(update={"file": path.name})


def _is_backup(source: BinaryIO) -> bool:
    source.seek(0)
    return ENTRY in source.read(len(ENTRY) + 4)


@contextmanager
def opened(path: Path) -> Iterator[Ledger]:
    """A fork, any other copy of the file, or a backup."""
    if not path.is_file():
        raise Refusal("no-file", f"There is no file at {path}.", "Check the name and the folder.")
    with path.open("rb") as source:
        backup = _is_backup(source)
    if backup:
        with path.open("rb") as source, uploaded(source, path.name) as ledger:
            yield ledger
    else:
        with Ledger.open(path) as ledger:
            yield ledger


@contextmanager
def uploaded(source: BinaryIO, name: str) -> Iterator[Ledger]:
    """The same from anyone's hands. Only its entries are taken, each checked, into a new file of our own."""
    with TemporaryDirectory(prefix="ledger-") as scratch:
        ours = Path(scratch, "checked.ledger")
        if _is_backup(source):
            restore(ours, source, name)
        else:
            _copy_entries(source, name, Path(scratch, "sent.ledger"), ours)
        with Ledger.open(ours) as ledger:
            try:
                ledger.party(retired=True)
            except (LookupError, ValueError, TypeError, ArithmeticError):  # replay trusts entries
                raise _unusable(f"{name} holds entries that no ledger wrote.") from None
            yield ledger


def _copy_entries(source: BinaryIO, name: str, sent: Path, ours: Path) -> None:
    source.seek(0)
    with sent.open("wb") as file:
        copyfileobj(source, file)
    try:
        check_is_plain(sent)
        with Store(sent) as store:
            restore_entries(ours, store.journal().stored(), [], ImportReport(source=name), only_as_new=True)
    except StoreError as error:
        if error.rule in ("disk-full", "disk-error"):  # ours, and no fault of the file
            raise
        raise _unusable(error.message.replace(str(sent), name)) from None


def _unusable(message: str) -> Refusal:
    return Refusal("bad-fork", message, "Choose a fork of this campaign, or a backup of one.")


def check_packs(context: ViewContext, name: str) -> None:
    """Anyone can compute hashes, so a sound chain does not show that a ledger wrote its packs."""
    for entry in context.archive.own[1:]:
        if isinstance(entry.event, Adoption) and (problems := problems_in(entry.event.pack)):
            raise refusal_for(f"The pack in #{entry.number} of {name}", problems)


def compare(ledger: Ledger, other: Ledger, name: str, who: str | None = None) -> Diff:
    _gm_only(ledger)
    other.view(check_packs, name)
    return other.view(lambda theirs: ledger.view(forks.compare, theirs, name, who))


def merge(ledger: Ledger, other: Ledger, options: Merge) -> Receipt:
    """It needs no key: merging twice adds nothing."""
    _gm_only(ledger)

    def bring(theirs: ViewContext) -> Receipt:
        check_packs(theirs, options.source)
        try:
            return ledger.record(lambda state: decide_merge(options, theirs.archive, state), options.dry_run)
        except HasConflicts as refused:
            raise forks.explained(theirs, refused, options.source) from None

    return other.view(bring)
