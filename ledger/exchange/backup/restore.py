"""Putting a backup's entries into a store. It adds to what is there, and never changes any of it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from ledger.domain import events as e
from ledger.domain.entry import Entry
from ledger.domain.membership import MembershipEvent
from ledger.errors import Conflict, Refusal, StoreError
from ledger.exchange.backup import table
from ledger.exchange.report import MOST_ENTRIES, ImportReport
from ledger.hints import hint_of, suggest
from ledger.rulebook.check.pack import problems_in, refusal_for
from ledger.service.author import Author
from ledger.service.handlers import CommandHandler, local_time
from ledger.service.repository import Repository
from ledger.store.journal import Journal
from ledger.store.store import Listing, Store, is_postgres
from ledger.text import counted

Stored = Iterator[tuple[Entry, bytes]]  # from the first entry, with every link checked
Events = list[MembershipEvent]


def restore_entries(
    where: Store | str | Path, stored: Stored, events: Events, report: ImportReport, only_as_new: bool
) -> None:
    """`events` is whole once `stored` has been read to its end."""
    first = next(stored)
    started = first[0].event
    if not isinstance(started, e.CampaignStarted) or not re.fullmatch("[0-9a-f]{16}", started.id):
        raise _senseless(1, "it does not start a campaign")
    listing, stored = Listing(started.id, started.name), _sensible(chain([first], stored), report)
    if isinstance(where, Store):
        return _restore(where, listing, stored, events, report, only_as_new)
    path = None if is_postgres(where) else Path(where).expanduser()
    fresh = path is not None and not path.exists()
    try:
        with Store(where, create=not report.dry_run) as store:
            return _restore(store, listing, stored, events, report, only_as_new)
    except BaseException as problem:
        if report.dry_run and isinstance(problem, StoreError) and problem.rule == "no-store":
            return _add(None, stored, events, report)
        if path and fresh:
            _remove_if_empty(path)
        raise


def _remove_if_empty(path: Path) -> None:
    with suppress(StoreError):
        with Store(path) as store:
            if store.campaigns():  # someone else started one meanwhile
                return
        path.unlink()


def _senseless(number: int, why: str) -> Refusal:
    message = f"The backup cannot be used at line {number}: {why}."
    return Refusal("bad-backup", message, "Use another copy.", line=number)


def _sensible(stored: Stored, report: ImportReport) -> Stored:
    """Anyone can compute hashes, so a sound chain does not show that a ledger wrote it."""
    people: set[int | None] = {None}
    for entry, line in stored:
        event = entry.event
        if isinstance(event, e.Adoption):
            if problems := problems_in(event.pack):
                raise refusal_for(f"The pack at line {entry.number} of the backup", problems)
            if isinstance(event, e.CampaignStarted):
                if report.campaign:
                    raise _senseless(entry.number, "it starts a second campaign")
                report.campaign = event.name
        elif isinstance(event, e.CharacterCreated):
            people.add(entry.character)
        if entry.character not in people:
            raise _senseless(entry.number, "it is about a character who was never created")
        yield entry, line
    report.head = entry.hash


def _restore(
    store: Store, listing: Listing, stored: Stored, events: Events, report: ImportReport, only_as_new: bool
) -> None:
    if only_as_new or all(other.id != listing.id for other in store.campaigns()):
        store.check_can_add(listing)
        if report.dry_run:
            return _add(None, stored, events, report)
        with store.founding(listing) as journal:
            _add(journal, stored, events, report)
            return table.save(store, listing.id, events)
    journal = store.journal(listing.id)
    with journal.writing():
        _pass_what_is_here(journal, stored, report)
        return _add(None if report.dry_run else journal, stored, events, report)


def _pass_what_is_here(journal: Journal, stored: Stored, report: ImportReport) -> None:
    hint = suggest("import", report.source, "--store", "restored.ledger", label="Restore it beside this one")
    for ours, _ in journal.stored():
        theirs, _ = next(stored, (None, None))
        if theirs is None:
            more = counted(journal.head - report.already, "entry", "entries")
            message = f"{report.campaign} has all of this backup and {more} made since, so it stays as it is."
            raise Conflict("campaign-ahead", message, hint)
        if theirs.hash != ours.hash:
            message = (
                f"{report.campaign} and this backup have diverged: they differ from entry {ours.number} on."
            )
            merge = suggest("merge", report.source, label="Bring in what was played there")
            raise Conflict("diverged", message, hint_of(merge, hint), [ours.number])
        report.already += 1


def _add(journal: Journal | None, stored: Stored, events: Events, report: ImportReport) -> None:
    """With no journal, the entries are only checked."""
    for entry, line in stored:
        report.added += 1
        if journal:
            journal.append_stored(entry, line)
    if journal:
        repository = Repository(journal)
        with repository.reading():
            presenter = CommandHandler(repository, Author(), local_time).presenter()
            report.entries = list(
                map(presenter.present, journal.scan(report.already + 1, report.already + MOST_ENTRIES))
            )
    if events:
        report.remarks.append(table.remark_on(events, restored=not report.already))
    elif not report.already:
        report.remarks.append(table.NONE_HELD)
    entries = counted(report.added, "entry", "entries")
    if not report.added:
        report.summary = f"{report.campaign} is here already, exactly as in {report.source}."
    elif report.already:
        report.summary = f"{report.campaign} is brought up to date with {entries} from {report.source}."
    else:
        report.summary = f"{report.campaign} is restored from {report.source}, with {entries}."
