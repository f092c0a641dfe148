"""What every import does alike: one transaction, the `--key`, the note, and knowing a name from before."""

from collections.abc import Iterator
from contextlib import contextmanager

from ledger.commands.command import Command
from ledger.commands.decision import Decision
from ledger.commands.fields import MAX_NAME
from ledger.domain import events as e
from ledger.domain.entry import Entry
from ledger.domain.names import tidy_name
from ledger.errors import Refusal
from ledger.exchange.report import MOST_ENTRIES, ImportReport, Remarks
from ledger.service.idempotency import key_of, written_under
from ledger.service.ledger import Ledger
from ledger.text import slug


class ImportTransaction:
    def __init__(self, ledger: Ledger, source: str, command: Command, digest: str, remarks: Remarks) -> None:
        self.ledger, self.source, self.command, self.remarks = ledger, source, command, remarks
        self.report = ImportReport(source=source, dry_run=command.dry_run)
        self._key = key_of(command, digest)
        self._entries: list[Entry] = []

    @contextmanager
    def writing(self) -> Iterator[ImportReport]:
        repository = self.ledger.repository
        with self.ledger.together(self.command.dry_run):
            if span := written_under(self._key, self.ledger.author.name, repository):
                self._entries = list(repository.journal.scan(span[0], min(span[1], span[0] + MOST_ENTRIES - 1)))
            yield self.report
            self.report.entries = list(map(self.ledger.handler.presenter().present, self._entries))
            self.report.remarks = self.remarks.all()

    def write(self, decision: Decision) -> None:
        # The first entry carries the key, and so do the others that a repeat would list.
        keyed = self.report.added < MOST_ENTRIES
        self.ledger.handler.write(decision.outcome(), self._key if keyed else None)
        self._entries += decision.entries[: MOST_ENTRIES - len(self._entries)]
        self.report.added += len(decision.entries)

    def called(self, name: str) -> int | None:
        """By today's name or an earlier one, so that a rename does not bring a file in twice."""
        repository, key = self.ledger.repository, slug(name)
        if key in repository.campaign.by_name:
            return repository.campaign.by_name[key]
        former = (
            entry.character
            for entry in reversed(repository.journal.own)
            if isinstance(entry.event, e.CharacterCreated | e.CharacterRenamed)
            and slug(entry.event.name) == key
        )
        return next((who for who in former if who in repository.campaign.roster), None)


def fit_name(name: str) -> str:
    if len(name) > MAX_NAME:
        message = f'"{name[:40]}…" is too long for a name, which has at most {MAX_NAME} characters.'
        raise Refusal("too-large", message, "Shorten it.")
    return tidy_name(name)
