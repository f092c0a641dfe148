"""The state that a command is decided against when its entries will go into the past."""

from functools import cache

from msgspec.structs import replace

from ledger.commands.state import State
from ledger.domain.entry import END, Entry, Order, just_before
from ledger.history.calendar import Calendar
from ledger.history.corrections.revision import Revision
from ledger.history.placing import end_of_session


def _at(place: Order | None, session: int, day: str, revision: Revision, state: State) -> State:
    before = place and ((*place, END) if place[-1] == END else place)
    character = cache(lambda who: revision.character(who, state.campaign, before))
    return replace(state, character=character, place=place, session=session, day=day)


def in_place_of(entry: Entry, revision: Revision, state: State) -> State:
    calendar = Calendar(state.archive, state.campaign)
    return _at(entry.order, calendar.session(entry), calendar.own_day(entry), revision, state)


def at_end_of(session: int, revision: Revision, state: State, day: str | None = None) -> State:
    """`day` is an imported row's own."""
    sessions = state.campaign.sessions
    if session == len(sessions):
        return _at(None, session, day or state.day, revision, state)
    place = just_before(end_of_session(session, state.archive, state.campaign, day))
    return _at(place, session, day or sessions[max(session, 1) - 1].day, revision, state)


def for_amend(target: Entry, session: int | None, revision: Revision, state: State) -> State:
    """Where a replacement goes: in its target's place, unless it is for another session than that lies in."""
    campaign = state.campaign
    session = campaign.counts_toward(target) if session is None else session
    if session == campaign.session_at(target.order):
        return in_place_of(target, revision, state)
    return at_end_of(session, revision, state)
