from typing import Annotated

from pydantic import Field

from ledger.commands import fields as f
from ledger.commands.command import Command, Resolved
from ledger.commands.decision import Outcome
from ledger.commands.state import State
from ledger.domain import events as e
from ledger.domain.days import parse_day
from ledger.domain.entry import Entry


class BeginSession(Command):
    """Begin the next session; what follows belongs to it."""

    verb, usage, arguments = "session", "[TITLE]", ("title",)
    example = '"The ford" --date 2026-05-01 --with Mira,Tam'
    group, amends, gm_only = "Starting", False, True
    title: Annotated[f.Title | None, f.Is("name", "Title", rest=True)] = None
    date: Annotated[f.Word | None, f.Is("day", "Date")] = Field(
        None, description="The day it is played; today otherwise."
    )
    game_date: Annotated[f.Title | None, f.Is("name", "Date in the story")] = Field(
        None, description="The date in the story."
    )
    present: Annotated[f.Text | None, f.Is("attendance", "Who is there")] = Field(
        None, alias="with", description="Who is there."
    )

    def decide(self, resolved: Resolved, state: State) -> Outcome:
        decision = resolved.begin(state)
        event = self._over(e.SessionBegun(session=len(state.campaign.sessions) + 1, date=state.today), resolved)
        decision.session, decision.day = event.session, event.date
        decision.record(None, event)
        return decision.outcome()

    def restate(self, resolved: Resolved, target: Entry, state: State) -> Entry | None:
        if not isinstance(target.event, e.SessionBegun):
            return None
        decision = resolved.begin(state)
        decision.session = target.session
        if not self.note:
            decision.note, decision.secret = target.note, target.secret
        return decision.record(None, self._over(target.event, resolved))

    def _over(self, was: e.SessionBegun, resolved: Resolved) -> e.SessionBegun:
        """`was`, with whatever the command states."""
        return e.SessionBegun(
            session=was.session,
            date=was.date if self.date is None else parse_day(self.date),
            title=was.title if self.title is None else self.title.strip() or None,
            game_date=was.game_date if self.game_date is None else self.game_date.strip() or None,
            present=was.present if self.present is None else resolved.characters.get("present"),
        )
