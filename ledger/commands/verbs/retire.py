from typing import Annotated

from pydantic import Field

from ledger.commands import fields as f
from ledger.commands.command import Personal
from ledger.commands.decision import Decision
from ledger.domain import events as e


class Retire(Personal):
    """Take a character out of the party, alive or dead. Their history stays."""

    verb, usage, arguments, example, group = "retire", "WHO", ("who",), "Mira", "Playing"
    died: Annotated[bool, f.Is("switch", "They died")] = Field(False, description="Tell it as a death.")

    def decide_for(self, who: int, decision: Decision) -> None:
        decision.enter(who, e.Retired(died=self.died or None))


class Return(Personal):
    """Bring back a character who retired or died."""

    verb, usage, arguments, example, group = "return", "WHO", ("who",), "Mira", "Playing"
    who: Annotated[f.Word, f.Is("party", "Who", acts=True, retired=True)]

    def decide_for(self, who: int, decision: Decision) -> None:
        decision.enter(who, e.Returned())
