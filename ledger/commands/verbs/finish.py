from ledger.commands.command import Personal
from ledger.commands.decision import Decision
from ledger.domain import events as e


class Finish(Personal):
    """End creation, or list everything still missing."""

    verb, usage, arguments, example, group = "finish", "WHO", ("who",), "Mira", "Starting"

    def decide_for(self, who: int, decision: Decision) -> None:
        decision.enter(who, e.Finished())
