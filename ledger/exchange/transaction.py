"""What every import does alike: one transaction, the `--key`, the note, and knowing a name from before."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from ledger.commands.command import Command
from ledger.commands.decision import Decision
from ledger.commands.fields import MAX_NAME
from ledger.domain import events as e
from ledger.domain.entry import Entry
from ledger.domain.names import tidy_name
from ledger.errors import Refusal
from ledger.exchange.remarks import Remarks
from ledger.exchange.report import MOST_ENTRIES, ImportReport
from ledger.history.replay import removed_by
from ledger.service.idempotency import key_of, written_under
from ledger.service.ledger import Ledger
from ledger.text import slug


class ImportTransaction:
    def __init__(self, ledger: Ledger, source: str, command: Command, digest: str, remarks: Remarks) -> None:
        self.ledger, self.source, self.command, self.remarks = ledger, source, command, remarks
        self.report = ImportReport(source=source, dry_run=command.dry_run)
        self._key = key_of(command, digest)
        self._entries: list[Entry] = []
        self.taken_back = False  # what its key wrote has been undone, and a late retry must not bring it back

    @contextmanager
    def writing(self) -> Iterator[ImportReport]:
        repository = self.ledger.repository
        with self.ledger.together(self.command.dry_run):
            if span := written_under(self._key, self.ledger.author.name, repository):
                self._entries = list(repository.journal.scan(span[0], min(span[1], span[0] + MOST_ENTRIES - 1)))
                self._entries = self._without_the_first(self._entries)
                self.taken_back = span[0] in removed_by(repository.journal.own)
            yield self.report
            self.report.entries = list(map(self.ledger.handler.presenter().present, self._entries))
            self.report.remarks = self.remarks.all()

    def write(self, decision: Decision) -> None:
        # The first entry carries the key, and so do the others that a repeat would list.
        keyed = self.report.added < MOST_ENTRIES
        self.ledger.handler.write(decision.outcome(), self._key if keyed else None)
        entries = self._without_the_first(decision.entries)
        self._entries += entries[: MOST_ENTRIES - len(self._entries)]
        self.report.added += len(entries)

    def _without_the_first(self, entries: list[Entry]) -> list[Entry]:
        """The entry that heads an import is reported apart from what it brought."""
        if not isinstance(entries[0].event, e.ImportBegun):
            return entries
        self.report.begun = entries[0].number
        return entries[1:]

    def ever_called(self, name: str) -> list[int]:
        """Today's bearer of the name, then earlier ones, so that a rename does not bring a file in twice."""
        repository, key = self.ledger.repository, slug(name)
        found = [repository.campaign.by_name.get(key), *reversed(self._named.get(key, ()))]
        return [who for who in dict.fromkeys(found) if who is not None and who in repository.campaign.roster]

    @cached_property
    def _named(self) -> dict[str, list[int | None]]:
        found = defaultdict(list)
        for entry in self.ledger.repository.journal.own:
            if isinstance(entry.event, e.CharacterCreated | e.CharacterRenamed):
                found[slug(entry.event.name)].append(entry.character)
        return found


def fit_name(name: str) -> str:
    if len(name) > MAX_NAME:
        message = f'"{name[:40]}…" is too long for a name, which has at most {MAX_NAME} characters.'
        raise Refusal("too-large", message, "Shorten it.")
    return tidy_name(name)
