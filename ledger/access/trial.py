"""A player's command, tried without writing: what it would do, and whether it needs the GM."""

from typing import NamedTuple

from msgspec.structs import replace

from ledger.access.player import Player, gm_only
from ledger.access.policy import Policy
from ledger.access.screening import screened_dependents, screened_refusal
from ledger.commands.command import Command, Resolved
from ledger.commands.decision import HasDependents, Outcome
from ledger.commands.forecast import Forecast, forecast
from ledger.commands.resolve import resolve
from ledger.commands.state import State
from ledger.errors import Refusal
from ledger.hints import hint_of
from ledger.service.handlers import CommandHandler
from ledger.views.writes.dependents import explained

RESTS_ON_DICE = "whether it can be done depends on dice not yet rolled"
_ROLL_FIRST = "Train for part of the time first: that rolls the dice, and fixes how long it takes."


class Trial(NamedTuple):
    resolved: Resolved
    outcome: Outcome  # where it `rolls`, with stand-in dice
    rolls: bool
    reasons: list[str]


def try_out(player: Player, command: Command, handler: CommandHandler) -> Trial:
    if command.gm_only:
        raise gm_only()
    state = handler.state()
    resolved = resolve(command, state)
    player.admit(resolved)
    try:
        resolved, foreseen = _with_private_dependents(player, resolved, state)
        if foreseen.doubt and foreseen.doubt.rule == "training-time":
            foreseen.doubt.help = hint_of(_ROLL_FIRST, *foreseen.doubt.help.actions)
            raise foreseen.doubt
    except HasDependents as refused:
        raise explained(refused, handler.presenter()) from None
    except Refusal as refusal:
        raise screened_refusal(player, resolved, refusal) from None
    reasons = [why for outcome in foreseen.outcomes for why in Policy(player, outcome).reasons(resolved)]
    reasons += [RESTS_ON_DICE] if foreseen.doubt else []
    return Trial(resolved, foreseen.outcomes[0], foreseen.rolls, list(dict.fromkeys(reasons)))


def _with_private_dependents(player: Player, resolved: Resolved, state: State) -> tuple[Resolved, Forecast]:
    """Nobody can be asked to confirm what they may not see. The GM sees it, and is asked."""
    try:
        return resolved, forecast(resolved, state)
    except HasDependents as refused:
        if seen := screened_dependents(player, refused):
            raise seen from None
    command = resolved.command
    way = "cascade" if "cascade" in type(command).model_fields else "keep"
    resolved = replace(resolved, command=command.model_copy(update={way: True}))
    return resolved, forecast(resolved, state)
