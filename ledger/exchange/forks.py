"""A copy of a campaign to play on: making one, comparing with it, and merging it. All are the GM's alone."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ledger.commands.merge import HasConflicts, Merge, decide_merge
from ledger.domain.events import Adoption
from ledger.errors import Forbidden, Refusal
from ledger.exchange.backup.format import ENTRY, restore
from ledger.history.points import end_of
from ledger.rulebook.check.pack import problems_in, refusal_for
from ledger.service import Ledger
from ledger.store.copying import copy_campaign
from ledger.views import forks
from ledger.views.context import ViewContext
from ledger.views.diff import Diff
from ledger.views.entry import View
from ledger.views.receipt import Receipt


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


def fork(ledger: Ledger, path: Path, at: str | None = None) -> Forked:
    _gm_only(ledger)

    def copy(context: ViewContext) -> Forked:
        point, campaign = context.point(at), context.campaign
        if day := point.day:
            point = end_of(sum(session.day <= day for session in campaign.sessions), context.archive, campaign)
        if point.before and not point.number:
            message = f"{point.label} was entered after the fact, so the campaign never stood there."
            raise Refusal("bad-point", message, "Give an entry's number, or another session.")
        through = point.number or context.archive.head
        copy_campaign(ledger.repository.journal, path, through)
        return Forked(file=str(path), campaign=campaign.name, entries=through, at=point.label)

    return ledger.view(copy)


@contextmanager
def opened(path: Path) -> Iterator[Ledger]:
    """A fork, any other copy of the file, or a backup."""
    if not path.is_file():
        raise Refusal("no-file", f"There is no file at {path}.", "Check the name and the folder.")
    with path.open("rb") as source, TemporaryDirectory() as scratch:
        if ENTRY in source.read(len(ENTRY) + 4):
            restore(restored := Path(scratch, "backup.ledger"), source, path.name)
            path = restored
        with Ledger.open(path) as ledger:
            yield ledger


def _check_packs(context: ViewContext, name: str) -> None:
    """Anyone can compute hashes, so a sound chain does not show that a ledger wrote its packs."""
    for entry in context.archive.own[1:]:
        if isinstance(entry.event, Adoption) and (problems := problems_in(entry.event.pack)):
            raise refusal_for(f"The pack in #{entry.number} of {name}", problems)


def compare(ledger: Ledger, other: Ledger, name: str, who: str | None = None) -> Diff:
    _gm_only(ledger)
    other.view(_check_packs, name)
    return other.view(lambda theirs: ledger.view(forks.compare, theirs, name, who))


def merge(ledger: Ledger, other: Ledger, options: Merge) -> Receipt:
    """It needs no key: merging twice adds nothing."""
    _gm_only(ledger)

    def bring(theirs: ViewContext) -> Receipt:
        _check_packs(theirs, options.source)
        try:
            return ledger.record(lambda state: decide_merge(options, theirs.archive, state), options.dry_run)
        except HasConflicts as refused:
            raise forks.explained(theirs, refused, options.source) from None

    return other.view(bring)
