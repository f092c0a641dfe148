"""The one way in: a command is looked up by its key, resolved, decided and stored."""

import os
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from msgspec import Struct

from ledger.commands.command import Command, Resolved
from ledger.commands.decide import decide
from ledger.commands.decision import Decision, HasDependents, Outcome
from ledger.commands.forecast import forecast
from ledger.commands.resolve import resolve
from ledger.commands.state import State
from ledger.service.author import Author
from ledger.service.idempotency import Key, first_answer, key_of
from ledger.service.repository import Repository
from ledger.views.entry import EntryPresenter

Clock = Callable[[], datetime]  # local time, with its zone
Guard = Callable[[Command, Outcome], None]  # sees the outcome before it is written, and may refuse it


def local_time() -> datetime:
    return _local(int(time.time()))


@lru_cache(maxsize=1)
def _local(second: int) -> datetime:
    return datetime.fromtimestamp(second, UTC).astimezone()


@lru_cache(maxsize=1)
def time_and_day(now: datetime, offset: timedelta | None) -> tuple[str, str]:
    """The same instant has another day in another zone, hence `offset`."""
    return now.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"), now.date().isoformat()


class CommandHandler(Struct):
    """Carries out one author's commands. Everything here runs with the repository held."""

    repository: Repository
    author: Author
    clock: Clock

    def presenter(self, outcome: Outcome | None = None) -> EntryPresenter:
        return EntryPresenter(
            self.repository.journal,
            outcome.campaign if outcome else self.repository.campaign,
            self.author.gm,
            self.author.name,
        )

    def state(self, preview: bool = False) -> State:
        repository, now = self.repository, self.clock()
        recorded, today = time_and_day(now, now.utcoffset())
        sessions = repository.campaign.sessions
        return State(
            campaign=repository.campaign,
            archive=repository.journal,
            character=repository.character,
            preload=repository.preload,
            rerolls=repository.rerolls,
            session=len(sessions),
            day=sessions[-1].event.date if sessions else today,
            author=self.author.name,
            member=None if self.author.gm else self.author.name,
            command_id=os.urandom(8).hex(),
            recorded=recorded,
            today=today,
            preview=preview,
        )

    def answered(self, key: Key | None) -> Outcome | None:
        return first_answer(key, self.author.name, self.repository)

    def execute(
        self, request: Command | Resolved, guard: Guard | None = None, write: bool = True, preview: bool = False
    ) -> Outcome:
        """The key comes first, so that a retry gets its first answer whatever its words would mean by now."""
        command = request.command if isinstance(request, Resolved) else request
        if first := self.answered(key := key_of(command)):
            return first
        state = self.state(command.dry_run)
        try:
            resolved = request if isinstance(request, Resolved) else resolve(command, state)
            outcome = forecast(resolved, state).preview if preview else decide(resolved, state)
        except HasDependents as refused:
            from ledger.views.writes.dependents import explained

            raise explained(refused, self.presenter()) from None
        if guard:
            guard(command, outcome)
        if write:
            self.write(outcome, key)
        return outcome

    def decision(self, options: Command) -> Decision:
        """For a batch of events that no command stands for, as in an import. `write` takes its outcome."""
        state = self.state(options.dry_run)
        return resolve(options, state).begin(state)

    def write(self, outcome: Outcome, key: Key | None = None) -> None:
        if key:
            for entry in outcome.entries:
                entry.key, entry.digest = key
        self.repository.append(outcome.entries, outcome.after)
