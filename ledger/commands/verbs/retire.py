from typing import Annotated

from ledger.commands import fields as f
from ledger.commands.command import Personal
from ledger.commands.decision import Decision
from ledger.domain import events as e


class Retire(Personal):
    """Take a character out of the party. Their history stays."""

    verb, usage, arguments, example, group = "retire", "WHO", ("who",), "Mira", "Playing"

    def decide_for(self, who: int, decision: Decision) -> None:
        decision.enter(who, e.Retired())


class Return(Personal):
    """Bring a retired character back."""

    verb, usage, arguments, example, group = "return", "WHO", ("who",), "Mira", "Playing"
    who: Annotated[f.Word, f.Is("party", "Who", acts=True, retired=True)]

    def decide_for(self, who: int, decision: Decision) -> None:
        decision.enter(who, e.Returned())
