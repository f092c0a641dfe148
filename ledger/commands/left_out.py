"""Whom `all` or `everyone` passed over, where the table might have expected them."""

from collections.abc import Collection

from ledger.commands.state import State
from ledger.domain import events as e
from ledger.domain import names
from ledger.history.replay import standing
from ledger.text import listed, slug

MOST_NAMED = 8


def left_out(words: str, party: Collection[int], state: State) -> str | None:
    if not any(slug(part) in names.GROUPS for part in words.split(",")):
        return None
    came = names.came_to(state.session, state.campaign)
    others = (who for who in state.campaign.roster if who not in party)
    told = [f"{state.character(who).name} ({why})" for who in others if (why := _why(who, came, state))]
    if len(told) > MOST_NAMED:
        told[MOST_NAMED - 1 :] = [f"{len(told) - MOST_NAMED + 1:,} others"]
    return f"Left out: {listed(told)}." if told else None


def _why(who: int, came: list[int] | None, state: State) -> str | None:
    """Nobody expects a stash, or someone who left the party in an earlier session."""
    character = state.character(who)
    if character.kind or not character.name:
        return None
    if not character.retired:
        return "absent" if character.active else "still in creation"
    expected = who in came if came is not None else _left_in(who, state) == state.session
    if not expected:
        return None
    return "dead" if character.died else "retired"


def _left_in(who: int, state: State) -> int:
    retirements = (one for one in standing(state.archive.entries_of(who)) if isinstance(one.event, e.Retired))
    sessions = map(state.campaign.counts_toward, retirements)
    return max((session for session in sessions if session <= state.session), default=0)
