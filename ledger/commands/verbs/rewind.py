from typing import Annotated

from ledger.commands import fields as f
from ledger.commands.command import Correction, Resolved
from ledger.commands.correction import conclude
from ledger.commands.decision import Outcome
from ledger.commands.state import State
from ledger.history.corrections import targets
from ledger.history.corrections.revision import Revision


class Rewind(Correction):
    """Take back everything about a character after a point, the GM's awards too."""

    verb, usage, arguments, example = "rewind", "WHO POINT", ("who", "point"), "Mira s3"
    who: f.Party
    point: Annotated[f.Word, f.Is("point", "Back to")]
    cascade: f.Cascade = False

    def decide(self, resolved: Resolved, state: State) -> Outcome:
        assert resolved.point
        revision = Revision(state.archive, state.campaign, "rewind")
        targets.rewind(revision, list(resolved.characters["who"]), resolved.point)
        return conclude(resolved, revision, state)
