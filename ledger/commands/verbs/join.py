from typing import Annotated

from ledger.commands import fields as f
from ledger.commands.command import Personal
from ledger.commands.decision import Decision
from ledger.domain import events as e


class Join(Personal):
    """Make a character belong to a house or a crew, in place of any other."""

    verb, usage, arguments, example, group = "join", "WHO SHEET", ("who", "to"), "Ash Emberfell", "Playing"
    to: Annotated[f.Word, f.Is("who", "Belongs to", rest=True)]

    def decide_for(self, who: int, decision: Decision) -> None:
        [to] = decision.party("to")
        decision.enter(who, e.Joined(to=to, sheet=decision.character(to).kind))


class Leave(Personal):
    """Take a character out of their house or crew."""

    verb, usage, arguments, example, group = "leave", "WHO", ("who",), "Ash", "Playing"

    def decide_for(self, who: int, decision: Decision) -> None:
        decision.enter(who, e.Joined())
