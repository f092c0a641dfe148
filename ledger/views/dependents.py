"""Why a correction was refused: the later entries that rest on it, and what can be done."""

from ledger.commands.decision import HasDependents
from ledger.domain import events as e
from ledger.domain.wording import numbers
from ledger.errors import Refusal
from ledger.hints import hint_of, suggest
from ledger.text import counted
from ledger.views.entry import EntryPresenter
from ledger.views.receipt import dependent_views

MAX_LISTED = 20


def explained(refused: HasDependents, presenter: EntryPresenter) -> Refusal:
    views, removed = dependent_views(refused.dependents, presenter), refused.removed
    lines = [f"\n  #{view.number} {view.summary}: {view.reason}" for view in views[:MAX_LISTED]]
    lines += [f"\n  and {len(views) - MAX_LISTED} more"] * (len(views) > MAX_LISTED)
    stands = f"{counted(len(views), 'later entry', 'later entries')} would no longer stand"
    message = f"If you {refused.how} {numbers(refused.named)}, {stands}:{''.join(lines)}"
    cascade = suggest("--cascade", label=f"Take {'it' if len(views) == 1 else 'them'} back too")
    hint = hint_of(cascade, suggest("--dry-run", label="See the sheets first"))
    if removed and removed.character and refused.how == "undo":
        amend = "amend", removed.number, "COMMAND..."
        if isinstance(removed.event, e.CharacterCreated):
            retire = suggest("retire", presenter.name(removed.character), label="To keep their history")
            hint = hint_of(retire, suggest("--cascade", label="Take back all of it"))
        elif any(isinstance(dependent.entry.event, e.Finished) for dependent in refused.dependents):
            hint = hint_of(suggest(*amend, label="Creation needs that choice, so put another in its place"))
        elif isinstance(removed.event, e.Awarded | e.DowntimeGiven):
            hint = hint_of(hint, suggest(*amend, label="If only the amount was wrong"))
    details = [view.model_dump(mode="json") for view in views]
    return Refusal(refused.rule, message, hint, [view.number for view in views], dependents=details)
