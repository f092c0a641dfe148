"""Saving a backup: whole or not at all, and never in the place of something that it does not contain."""

import os
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from tempfile import mkstemp
from typing import BinaryIO

from pydantic import Field

from ledger.domain.membership import MembershipEvent
from ledger.errors import Conflict, Refusal, StoreError
from ledger.exchange.backup import table
from ledger.exchange.backup.format import ENTRY, closing_of, last_lines
from ledger.exchange.backup.scrub import Scrubber
from ledger.hints import hint_of, suggest
from ledger.history.replay import campaign_from
from ledger.store.chain import hash_of
from ledger.store.salvage import readable_membership, sound_entries
from ledger.store.store import Store
from ledger.views.context import Progress
from ledger.views.entry import View


class Exported(View):
    file: str | None = None
    entries: int = 0
    head: str = ""
    members: int = 0
    scrubbed: int = Field(0, description="Redacted entries, whose text was left out.")
    original_head: str | None = Field(None, description="The campaign's own, if scrubbing has changed it.")
    damage: str | None = Field(None, description="What is wrong with the store, if anything is.")
    remnants: int = Field(0, description="Entries past the damage that are sound in themselves.")
    remnants_file: str | None = None


@dataclass
class Export:
    address: str
    campaign: str | None = None
    progress: Progress | None = None
    scrub: bool = False
    former_head: str | None = None  # of the backup to be replaced, until the chain has passed through it

    def to_stream(self, out: BinaryIO, beside: Path | None = None) -> Exported:
        """Of a damaged store, what is sound. Entries past the damage go to a file `beside`."""
        make_private(out)
        result = Exported()
        try:
            with Store(self.address) as store:
                events = (self._scrubbed if self.scrub else self._whole)(store, out, result)
                store.recorder.check()  # a torn index can hide the newest entries
        except StoreError as error:
            if error.rule != "damaged" or self.scrub:  # what was redacted may be among what is lost
                raise
            result.damage = error.message
            self._salvage(out, beside, result)
            events = list(table.salvaged(readable_membership(self.address, self.campaign), result.entries))
        marks = {"salvaged": bool(result.damage), "scrubbed": bool(result.original_head)}
        out.writelines(last_lines(result.entries, result.head, events, **marks))
        result.members = len(table.folded(events).members)
        return result

    def _whole(self, store: Store, out: BinaryIO, result: Exported) -> list[MembershipEvent]:
        entries, events = table.moment_of(store, journal := store.journal(self.campaign))
        for entry, stored in journal.stored(entries):
            self._write(out, entry.number, stored, result)
        return events

    def _scrubbed(self, store: Store, out: BinaryIO, result: Exported) -> list[MembershipEvent]:
        entries, events = table.moment_of(store, journal := store.journal(self.campaign))
        journal.refresh()
        scrubber = Scrubber(campaign_from(journal.own).redacted)
        for entry, stored in journal.stored(entries):
            self._write(out, entry.number, scrubber.entry(entry, stored), result)
            if self.former_head == entry.hash:  # a backup that still has the text may be replaced
                self.former_head = None
        result.scrubbed = len(scrubber.scrubbed)
        result.original_head = None if entry.hash == result.head else entry.hash
        return list(scrubber.membership(events))

    def _write(self, out: BinaryIO, number: int, stored: bytes, result: Exported) -> None:
        out.write(stored + b"\n")
        result.entries, result.head = number, hash_of(stored)
        if self.former_head == result.head:
            self.former_head = None
        if self.progress:
            self.progress(1)

    def _salvage(self, out: BinaryIO, beside: Path | None, result: Exported) -> None:
        with ExitStack() as files:
            remnants = None
            for number, stored, linked in sound_entries(self.address, self.campaign):
                if number <= result.entries:
                    continue
                if linked:
                    self._write(out, number, stored, result)
                    continue
                result.remnants += 1
                if beside and remnants is None:
                    result.remnants_file = str(unused_beside(beside, "remnants"))
                    remnants = files.enter_context(replacing(Path(result.remnants_file)))
                if remnants:
                    remnants.write(stored + b"\n")
        if not result.entries:
            kept = f" The {result.remnants:,} sound ones after it are in {result.remnants_file}."
            message = f"{result.damage} Its first entry, with the rules, is lost, so no backup can be made."
            raise StoreError(
                "damaged", message + kept * bool(result.remnants_file), "Restore an earlier backup."
            )

    def to_file(self, path: Path, force: bool = False) -> Exported:
        refuse_a_ledger(path)
        taken = path.is_file() and path.stat().st_size > 0
        if taken:
            with path.open("rb") as former:
                ours, closing = former.read(len(ENTRY)) == ENTRY, closing_of(former)
            if not (force or ours or closing or path.suffix.lower() == ".jsonl"):
                raise Conflict("file-exists", f"{path} exists, and is not a backup.", _OR_FORCE)
            self.former_head = closing.head if closing else None
        with _Draft(path) as draft:
            result = self.to_stream(draft.file, path)
            if result.damage and taken:
                draft.path = unused_beside(path, "salvaged")
            elif self.former_head and not force:
                message = f"{path} is a backup with entries that this campaign lacks, so it stays as it is."
                raise Conflict("backup-differs", message, _OR_FORCE)
        result.file = str(draft.path)
        return result


_OR_FORCE = hint_of("Name another file.", suggest("--force", label="Replace this one"))


def make_private(out: BinaryIO) -> None:
    """A shell makes the file that it redirects to readable by all."""
    with suppress(OSError, AttributeError):  # it is no file, or not ours, or the system has no such permissions
        if stat.S_ISREG(os.fstat(out.fileno()).st_mode):
            os.fchmod(out.fileno(), 0o600)


def unused_beside(path: Path, word: str) -> Path:
    names = (path.with_name(f"{path.stem}.{word}{n if n > 1 else ''}.jsonl") for n in count(1))
    return next(name for name in names if not name.exists())


def refuse_a_ledger(path: Path) -> None:
    """Any ledger, sound or not, and the files that SQLite keeps beside one."""
    main = Path(str(path.resolve()).removesuffix("-wal").removesuffix("-shm").removesuffix("-journal"))
    if main.is_file():
        with main.open("rb") as file:
            if main.suffix == ".ledger" or file.read(15) == b"SQLite format 3":
                message = f"{path} is a ledger, or a part of one, and is never written over."
                raise Refusal("is-a-ledger", message, "Name another file.")


class _Draft:
    """A file that takes its name only once all of it is on the disk. Only its owner may read it."""

    def __init__(self, path: Path) -> None:
        self.path, self._scratch = path, None
        try:
            if path.exists() and not path.is_file():  # a pipe or a device is written to, not replaced
                self.file: BinaryIO = path.open("wb")
                return
            handle, self._scratch = mkstemp(prefix=".ledger-", suffix=".part", dir=path.resolve().parent)
        except OSError as problem:
            message = f"{path} cannot be written: {problem.strerror}."
            raise Refusal("no-file", message, "Check the folder, and who may write in it.") from None
        self.file = os.fdopen(handle, "wb")

    def __enter__(self) -> "_Draft":
        return self

    def __exit__(self, failed: type[BaseException] | None, *raised: object) -> None:
        if self._scratch is None:
            return self.file.close()
        try:
            with self.file:
                self.file.flush()
                os.fsync(self.file.fileno())
            if not failed:
                Path(self._scratch).replace(self.path.resolve())
        finally:
            Path(self._scratch).unlink(missing_ok=True)
        return None


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    refuse_a_ledger(path)
    with _Draft(path) as draft:
        yield draft.file
