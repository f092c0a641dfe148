from typing import Annotated

from pydantic import Field

from ledger.commands import fields as f
from ledger.commands.command import Command, Resolved
from ledger.commands.decision import Outcome
from ledger.commands.state import State
from ledger.commands.verbs.catch_up import parse_share
from ledger.domain import events as e
from ledger.domain import names
from ledger.errors import Misuse
from ledger.hints import suggest


class New(Command):
    """Begin a character, or another kind of sheet."""

    verb, usage, arguments, example = "new", "NAME", ("name",), '"Mira Reed"'
    group, amends = "Starting", False
    name: Annotated[f.Name, f.Is("name", "Name", rest=True)]
    kind: Annotated[f.Word | None, f.Is("sheet", "Kind of sheet")] = Field(
        None, description="Not a player character: a stash, an npc, or a kind that the game has, such as house."
    )
    succeeds: Annotated[f.Word | None, f.Is("who", "Succeeds", reads=True, retired=True)] = Field(
        None, description="The character whose place they take."
    )
    share: Annotated[f.Word | None, f.Is("number", "Share, in percent")] = Field(
        None,
        description="The percentage of that one's experience that their sheet offers, once they are in play.",
    )

    def decide(self, resolved: Resolved, state: State) -> Outcome:
        decision, rules = resolved.begin(state), state.rules
        kind = rules.find(self.kind, rules.kinds, "kind of sheet") if self.kind else None
        name = names.free_name(self.name, state.campaign)
        if others := names.known_by(name, state.campaign):
            decision.remarks.append(f'"{name}" now means this sheet. For {others[0]}, give more of the name.')
        predecessor, share = (
            next(iter(decision.party("succeeds")), None),
            self.share and parse_share(self.share),
        )
        if share and not predecessor:
            raise Misuse("usage", "A share is of another character's experience.", suggest("--succeeds", "WHO"))
        event = e.CharacterCreated(name=name, sheet=kind, succeeds=predecessor, share=share or None)
        decision.enter(decision.next_number, event)
        return decision.outcome()
