"""A request with a key is carried out once. Commands, scripts, imports and proposals all ask here."""

from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from ledger.commands.command import Command
from ledger.commands.decision import Outcome
from ledger.domain import events as e
from ledger.errors import Conflict
from ledger.history.moment import Moment
from ledger.history.points import Point
from ledger.service.repository import Repository


class Key(NamedTuple):
    name: str
    digest: str  # of the request, as it was typed

    def check(self, digest: str | None, which: str, entries: Iterable[int] = ()) -> None:
        """`digest` is that of the request that used this name first."""
        if digest != self.digest:
            message = f'The key "{self.name}" was used for another request, which {which}.'
            raise Conflict("key-reused", message, "Give each request a key of its own.", entries)


def digest_of(*request: str) -> str:
    return sha256("\0".join(request).encode(errors="surrogatepass")).hexdigest()[:32]


def request_digest(command: Command) -> str:
    return digest_of(command.verb, command.model_dump_json(exclude={"key", "dry_run"}, exclude_defaults=True))


def key_of(command: Command, digest: str = "") -> Key | None:
    return None if command.key is None else Key(command.key, digest or request_digest(command))


def written_under(key: Key | None, author: str, repository: Repository) -> tuple[int, int] | None:
    """The first and last entries that this author's key wrote, if it has been used."""
    span = key and repository.journal.keyed(author, key.name)
    if key and span:
        key.check(repository.journal.entry(span[0]).digest, f"wrote #{span[0]}", span[:1])
    return span


def first_answer(key: Key | None, author: str, repository: Repository) -> Outcome | None:
    if not (span := written_under(key, author, repository)):
        return None
    journal = repository.journal
    entries = list(journal.scan(*span))
    then, since = (
        Moment(journal, repository.campaign, Point(number=n)) for n in (max(span[0] - 1, 1), span[1])
    )
    party = dict.fromkeys(entry.character for entry in entries if entry.character)
    before, after = ({who: moment.character(who) for who in party} for moment in (then, since))
    outcome = Outcome(entries, before, after, since.campaign)
    for event in (entry.event for entry in entries if isinstance(entry.event, e.Corrected)):
        outcome.removed += map(journal.entry, event.removes)
        outcome.restored += map(journal.entry, event.restores)
    return outcome
