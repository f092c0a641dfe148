"""What no one character's entries can show: names, and an entry beside its own replacement."""

from itertools import pairwise

from ledger.domain import events as e
from ledger.errors import Refusal
from ledger.hints import suggest
from ledger.history.corrections.revision import Revision
from ledger.history.corrections.targets import Successors, was_amended
from ledger.text import slug


def check_whole(revision: Revision) -> None:
    if any(isinstance(entry.event, e.CampaignStarted) for entry in revision.removes.values()):
        message = "The campaign's first entry cannot be undone."
        raise Refusal("not-undoable", message, "Start another campaign instead.", [1])
    if (campaign := revision.campaign()) is not revision.today:
        names = sorted(campaign.roster.values(), key=slug)
        if twice := next((b for a, b in pairwise(names) if slug(a) == slug(b)), None):
            hint = suggest("set", "WHO", "name=NAME", label="Rename one")
            raise Refusal("name-taken", f"Two characters would be called {twice}.", hint)
    successors = Successors(revision)
    for entry in revision.restores.values():
        if isinstance(entry.event, e.Joined) and (to := entry.event.to) and to not in campaign.roster:
            message = f"#{entry.number} joins a sheet whose creation has been undone."
            raise Refusal("no-character", message, suggest("redo", to, label="Put that back first"), [to])
        if others := successors.of(entry):
            raise Refusal("replaced", was_amended(entry, others), suggest("undo", others[0]), others)
