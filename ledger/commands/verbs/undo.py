from pydantic import Field

from ledger.commands import fields as f
from ledger.commands.command import Correction, Resolved
from ledger.commands.correction import conclude
from ledger.commands.decision import Outcome
from ledger.commands.state import State
from ledger.history.corrections import targets
from ledger.history.corrections.revision import Revision


class Undo(Correction):
    """Take back entries, a whole import, or a session (s3); with no number, your own newest command."""

    verb, usage, arguments, example = "undo", "[N...]", ("entries",), "14 --cascade --dry-run"
    entries: f.Entries = Field(default_factory=list)
    cascade: f.Cascade = False

    def decide(self, resolved: Resolved, state: State) -> Outcome:
        revision = Revision(state.archive, state.campaign, "undo")
        if resolved.entries or resolved.sessions:
            targets.undo(revision, list(map(state.archive.entry, resolved.entries)))
            revision.remove(map(state.archive.entry, resolved.sessions))
        else:
            targets.undo_newest(revision, state.author)
        return conclude(resolved, revision, state)


class Redo(Correction):
    """Put undone entries back, or reverse all of an undo; with no number, your own newest."""

    verb, usage, arguments, example = "redo", "[N...]", ("entries",), "14"
    entries: f.Entries = Field(default_factory=list)
    cascade: f.Cascade = False

    def decide(self, resolved: Resolved, state: State) -> Outcome:
        revision = Revision(state.archive, state.campaign, "redo")
        if named := resolved.entries + resolved.sessions:
            targets.redo(revision, list(map(state.archive.entry, named)))
        else:
            targets.redo_newest(revision, state.author)
        return conclude(resolved, revision, state)
