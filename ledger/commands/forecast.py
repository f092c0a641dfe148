"""Deciding a command without the ledger's dice, so that neither a preview nor a refusal can give them away."""

from typing import NamedTuple

from msgspec.structs import replace

from ledger.commands.command import Resolved
from ledger.commands.decide import decide
from ledger.commands.decision import Outcome
from ledger.commands.state import State
from ledger.domain.dice_source import StandIn
from ledger.errors import Refusal


class Forecast(NamedTuple):
    outcomes: list[Outcome]  # with the highest faces and with the lowest, where each is allowed
    rolls: bool  # whether the ledger would roll at all
    doubt: Refusal | None = None  # why one of the two is refused

    @property
    def preview(self) -> Outcome:
        if self.doubt is None:
            return self.outcomes[0]
        remark = f"It may yet be refused, as the dice fall. {self.doubt.message}"
        return replace(self.outcomes[0], remark=remark)


def forecast(resolved: Resolved, state: State) -> Forecast:
    """Refuses what is refused both with the highest faces and with the lowest."""
    outcomes: list[Outcome] = []
    refusals: list[Refusal] = []
    for stand_in in (StandIn(highest=True), StandIn(highest=False)):
        try:
            outcomes.append(decide(resolved, replace(state, preview=True, stand_in=stand_in)))
        except Refusal as refusal:
            refusals.append(refusal)
        if not stand_in.used:
            break
    if not outcomes:
        raise refusals[0]
    return Forecast(outcomes, stand_in.used, next(iter(refusals), None))
