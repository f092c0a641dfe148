"""Carrying out a command: once for each key, all of it or none."""

import os
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from hashlib import sha256
from typing import Any

from msgspec import Struct

from ledger.domain import commands as c
from ledger.domain import events as e
from ledger.domain.decide import decide
from ledger.domain.decision import Decision
from ledger.domain.dice_source import DiceSource
from ledger.domain.entry import FORMAT
from ledger.domain.judge.context import waivable
from ledger.errors import Conflict, Refusal, unknown
from ledger.history.points import Moment, Point, session_number
from ledger.rulebook.rules import Rules
from ledger.service.author import Author
from ledger.service.repository import Repository
from ledger.text import slug
from ledger.views.entry import EntryPresenter
from ledger.views.receipt import Outcome

Clock = Callable[[], datetime]  # local time, with its zone
Guard = Callable[[c.Command, Outcome], None]  # sees the outcome before it is written, and may refuse it

_ON_HISTORY = {*c.Correction.__subclasses__(), c.CatchUp}


def local_time() -> datetime:
    return _local(int(time.time()))


@lru_cache(maxsize=1)
def _local(second: int) -> datetime:
    return datetime.fromtimestamp(second, UTC).astimezone()


@lru_cache(maxsize=1)
def time_and_day(now: datetime, offset: timedelta | None) -> tuple[str, str]:
    """The same instant has another day in another zone, hence `offset`."""
    return now.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"), now.date().isoformat()


def digest_of(*request: str) -> str:
    return sha256("\0".join(request).encode(errors="surrogatepass")).hexdigest()[:32]


class CommandHandler(Struct):
    """Carries out one author's commands. Everything here runs with the repository held."""

    repository: Repository
    author: Author
    clock: Clock

    def presenter(self, outcome: Outcome | None = None) -> EntryPresenter:
        return EntryPresenter(
            self.repository.journal, outcome.campaign if outcome else self.repository.campaign, self.author.gm
        )

    def decision(self, command: c.Command, rules: Rules | None = None) -> Decision:
        campaign, now = self.repository.campaign, self.clock()
        recorded, today = time_and_day(now, now.utcoffset())
        rules, sessions = rules or campaign.rules, campaign.sessions
        stamp: dict[str, Any] = {
            "format": FORMAT,
            "author": self.author.name,
            "command": os.urandom(8).hex(),
            "recorded": recorded,
            "session": len(sessions)
            if command.for_session is None
            else session_number(command.for_session, campaign),
            "day": sessions[-1].event.date if sessions else today,
        }
        if command.note or command.secret:
            stamp |= {"note": command.note or None, "secret": command.secret or None}
        dice_source = DiceSource(campaign.seed, command.dice, command.reroll, self.repository.rerolls)
        waive = _waivers(command, rules) if command.waive else ()
        return Decision(
            campaign,
            rules,
            self.repository.character,
            self.repository.journal.head + 1,
            stamp,
            today,
            dice_source,
            waive,
            command.dry_run,
        )

    def decide(self, command: c.Command) -> Outcome:
        if type(command) in _ON_HISTORY or (command.reroll and isinstance(command, c.Roll)):
            from ledger.service import catch_up, corrections

            if isinstance(command, c.CatchUp):
                return catch_up.catch_up(command, self)
            if outcome := corrections.correct(command, self):
                return outcome
        decision = self.decision(command)
        decide(command, decision)
        return outcome_of(decision)

    def write(self, outcome: Outcome, key: str | None = None, digest: str | None = None) -> None:
        for entry in outcome.entries if key is not None else ():
            entry.key, entry.digest = key, digest
        self.repository.append(outcome.entries, outcome.after)

    def answered(self, key: str | None, digest: str) -> Outcome | None:
        """What this author's key gave the first time, if it has been used."""
        journal = self.repository.journal
        span = None if key is None else journal.keyed(self.author.name, key)
        if span is None:
            return None
        entries = list(journal.scan(*span))
        if entries[0].digest != digest:
            message = f'The key "{key}" was used for another request, which wrote #{span[0]}.'
            raise Conflict("key-reused", message, "Give each request a key of its own.", span[:1])
        then, since = (
            Moment(journal, self.repository.campaign, Point(number=n)) for n in (max(span[0] - 1, 1), span[1])
        )
        party = dict.fromkeys(entry.character for entry in entries if entry.character)
        before, after = ({who: moment.character(who) for who in party} for moment in (then, since))
        outcome = Outcome(entries, before, after, since.campaign)
        for event in (entry.event for entry in entries if isinstance(entry.event, e.Corrected)):
            outcome.removed += map(journal.entry, event.removes)
            outcome.restored += map(journal.entry, event.restores)
        return outcome


def outcome_of(decision: Decision) -> Outcome:
    return Outcome(decision.entries, decision.before, decision.after, decision.campaign, decision.ranges)


def request_digest(command: c.Command) -> str:
    return digest_of(command.verb, command.model_dump_json(exclude={"key", "dry_run"}, exclude_defaults=True))


def _waivers(command: c.Command, rules: Rules) -> list[str]:
    asked, known = [slug(part) for word in command.waive for part in word.split(",")], waivable(rules)
    if not command.note.strip():
        raise Refusal(
            "needs-note", "A waiver is an exception, so it is recorded with its reason.", 'Add --note "WHY".'
        )
    for rule in asked:
        if rule == "cannot-afford":
            hint = "Award the points first, or use grant, which has no price."
            raise Refusal("not-waivable", "A waiver sets a rule aside, but the price is still paid.", hint)
        if rule not in known:
            raise unknown("waivable rule", rule, known, "A refusal names its rule in [brackets].")
    return asked
