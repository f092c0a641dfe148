from pydantic import Field

from ledger.commands import fields as f
from ledger.commands.command import Correction, Resolved
from ledger.commands.correction import settle
from ledger.commands.decision import Outcome
from ledger.commands.state import State
from ledger.history.corrections import targets
from ledger.history.corrections.revision import Revision


class Undo(Correction):
    """Take back entries; with no number, your own newest command."""

    verb, usage, arguments, example = "undo", "[N...]", ("entries",), "14 --cascade --dry-run"
    entries: f.Entries = Field(default_factory=list)
    cascade: f.Cascade = False

    def decide(self, resolved: Resolved, state: State) -> Outcome:
        revision = Revision(state.archive, state.campaign, "undo")
        if resolved.entries:
            targets.undo(revision, list(map(state.archive.entry, resolved.entries)))
        else:
            targets.undo_newest(revision, state.author)
        return settle(resolved, revision, state, self.cascade)


class Redo(Correction):
    """Put undone entries back in their place; with no number, reverse your own newest undo."""

    verb, usage, arguments, example = "redo", "[N...]", ("entries",), "14"
    entries: f.Entries = Field(default_factory=list)
    cascade: f.Cascade = False

    def decide(self, resolved: Resolved, state: State) -> Outcome:
        revision = Revision(state.archive, state.campaign, "redo")
        if resolved.entries:
            targets.redo(revision, list(map(state.archive.entry, resolved.entries)))
        else:
            targets.redo_newest(revision, state.author)
        return settle(resolved, revision, state, self.cascade)
