from typing import Annotated

from pydantic import Field

from ledger.commands import fields as f
from ledger.commands.command import Command, Resolved
from ledger.commands.decision import Outcome
from ledger.commands.state import State
from ledger.domain import events as e
from ledger.domain.campaign import Campaign, Session
from ledger.domain.days import parse_day
from ledger.errors import Refusal
from ledger.hints import hint_of, suggest
from ledger.text import slug


class BeginSession(Command):
    """Begin the next session; what follows belongs to it."""

    verb, usage, arguments = "session", "[TITLE]", ("title",)
    example = '"The ford" --date 2026-05-01 --with Mira,Tam'
    group, amends, gm_only, goes_late = "Starting", False, True, False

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
    after: Annotated[f.Word | None, f.Is("session", "It was played after")] = Field(
        None, description="For a session that was missed: the one that it followed, as s3."
    )

    def decide(self, resolved: Resolved, state: State) -> Outcome:
        sessions = state.campaign.sessions
        after = len(sessions) if self.after is None else resolved.session_in(state.campaign) or 0
        if after < len(sessions) and self.date is None:
            raise Refusal(
                "bad-input", "A missed session needs the day it was played.", suggest("--date", "DAY")
            )
        # With no date given, a clock that is behind the last session's does not make time run backwards.
        event = self._applied_to(e.SessionBegun(session=after + 1, date=max(state.today, state.day)), resolved)
        _check_fits(event, sessions[:after], sessions[after:])
        if after < len(sessions):
            return _insert(event, resolved, state)
        decision = resolved.begin(state)
        decision.session, decision.day = event.session, event.date
        decision.record(None, event)
        return decision.outcome()

    def amending(self, number: int, resolved: Resolved, campaign: Campaign) -> e.SessionBegun:
        if self.after is not None:
            raise Refusal(
                "not-amendable", "An amend leaves a session in its place.", "Remove it, and enter it again."
            )
        was = campaign.sessions[number - 1].event
        event = self._applied_to(was, resolved)
        if event.date != was.date:
            _check_order(event, campaign.sessions[: number - 1], campaign.sessions[number:], new=False)
        return event

    def _applied_to(self, was: e.SessionBegun, resolved: Resolved) -> e.SessionBegun:
        """`was`, with whatever the command states."""
        return e.SessionBegun(
            session=was.session,
            date=was.date if self.date is None else parse_day(self.date),
            title=was.title if self.title is None else self.title.strip() or None,
            game_date=was.game_date if self.game_date is None else self.game_date.strip() or None,
            present=was.present if self.present is None else resolved.characters.get("present"),
        )


def _check_fits(event: e.SessionBegun, earlier: list[Session], later: list[Session]) -> None:
    for other in (*earlier[-1:], *later[:1]) if event.title else ():
        if (slug(other.event.title or ""), other.event.date) == (slug(event.title or ""), event.date):
            message = f"Session {other.event.session} has that title and date already."
            raise Refusal(
                "repeated-session", message, "If this is another, give it another title.", [other.entry]
            )
    _check_order(event, earlier, later, new=True)


def _check_order(event: e.SessionBegun, earlier: list[Session], later: list[Session], new: bool) -> None:
    if earlier and event.date < earlier[-1].event.date:
        side, other = "before", earlier[-1].event
    elif later and event.date > later[0].event.date:
        side, other = "after", later[0].event
    else:
        return
    message = f"{event.date} is {side} session {other.session}, which was played on {other.date}."
    fits = max((one.event.session for one in (*earlier, *later) if one.event.date <= event.date), default=0)
    insert = suggest("--after", f"s{fits}", label="Put it in as a missed session")
    hint = hint_of("Check the date.", insert) if new else "Mend that session's date first."
    raise Refusal("session-out-of-order", message, hint)


def _insert(event: e.SessionBegun, resolved: Resolved, state: State) -> Outcome:
    from msgspec.structs import replace

    from ledger.commands.correction import conclude
    from ledger.domain.entry import just_before
    from ledger.history.corrections.revision import Revision
    from ledger.history.placing import end_of_session

    campaign, after = state.campaign, event.session - 1
    place = just_before(end_of_session(after, state.archive, campaign, event.date))
    decision = resolved.begin(replace(state, place=place, session=event.session, day=event.date))
    revision = Revision(state.archive, campaign, "late")
    revision.added = [decision.append(None, event)]
    return conclude(resolved, revision, state)
