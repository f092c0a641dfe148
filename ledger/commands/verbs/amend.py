from typing import Annotated

from ledger.commands import fields as f
from ledger.commands.command import Correction, Resolved
from ledger.commands.correction import replace_entry, settle
from ledger.commands.decision import Outcome
from ledger.commands.state import State
from ledger.history.corrections import targets
from ledger.history.corrections.revision import Revision


class Amend(Correction):
    """Put another choice in the place of those entries."""

    verb, usage, arguments = "amend", "N[,N...] COMMAND...", ("entries", "words")
    example = "7 raise Mira lore"
    entries: Annotated[f.Word, f.Is("entries", "Entries")]
    words: Annotated[f.Texts, f.Is("command", "In their place")]
    cascade: f.Cascade = False

    def decide(self, resolved: Resolved, state: State) -> Outcome:
        assert resolved.inner
        revision = Revision(state.archive, state.campaign, "amend")
        target = targets.make_room(revision, list(map(state.archive.entry, resolved.entries)))
        ranges = replace_entry(resolved.inner, target, revision, state)
        return settle(resolved, revision, state, self.cascade, ranges)
