from typing import Annotated

from ledger.commands import fields as f
from ledger.commands.command import Command, Resolved
from ledger.commands.decision import Outcome
from ledger.commands.state import State
from ledger.domain import events as e
from ledger.domain.names import free_name


class New(Command):
    """Begin a character."""

    verb, usage, arguments, example = "new", "NAME", ("name",), '"Mira Reed"'
    group, amends = "Starting", False
    name: Annotated[f.Name, f.Is("name", "Name", rest=True)]

    def decide(self, resolved: Resolved, state: State) -> Outcome:
        decision = resolved.begin(state)
        decision.enter(decision.next_number, e.CharacterCreated(name=free_name(self.name, state.campaign)))
        return decision.outcome()
