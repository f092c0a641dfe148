from typing import Annotated

from ledger.commands import fields as f
from ledger.commands.command import Command, Resolved
from ledger.commands.decision import Outcome
from ledger.commands.state import State
from ledger.domain import events as e
from ledger.errors import Refusal
from ledger.hints import suggest
from ledger.text import slug

_ABOUT = f.Is("party", "About", acts=True, advice="A note for the whole table goes in quotes.")


class Note(Command):
    """Record a ruling or a piece of story."""

    verb, usage, arguments = "note", "[WHO] TEXT", ("who", "text")
    group, example = "Playing", 'Mira "Owes the ferryman"'
    who: Annotated[f.Word | None, _ABOUT] = None
    text: Annotated[f.Text, f.Is("text", "Note", rest=True)]

    def decide(self, resolved: Resolved, state: State) -> Outcome:
        if not self.text.strip():
            raise Refusal("bad-input", "The note is empty.", suggest("note", "TEXT"))
        decision = resolved.begin(state)
        decision.note = f"{self.text}\n{self.note}".strip()
        for who in decision.party():
            decision.enter(who, e.Noted())
        if not decision.entries:
            if named := state.campaign.by_name.get(slug(self.text)):
                name = state.campaign.roster[named]
                raise Refusal("bad-input", f"The note on {name} is empty.", suggest("note", name, "TEXT"))
            decision.record(None, e.Noted())
        return decision.outcome()
