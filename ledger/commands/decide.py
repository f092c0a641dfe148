"""From a resolved command to its entries. It reads only its arguments, and changes neither."""

from ledger.commands.command import Resolved
from ledger.commands.decision import Outcome
from ledger.commands.state import State


def decide(resolved: Resolved, state: State) -> Outcome:
    session = resolved.session_in(state.campaign)
    if session is None or session == state.session or not resolved.command.goes_late:
        return resolved.command.decide(resolved, state)
    from ledger.commands.correction import book_late

    return book_late(resolved, session, state)
