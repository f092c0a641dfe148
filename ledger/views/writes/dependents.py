"""Why a correction was refused: the later entries that rest on it, and what can be done."""

from ledger.commands.decision import HasDependents
from ledger.domain import events as e
from ledger.domain.wording import numbers
from ledger.errors import Refusal
from ledger.hints import Hint, hint_of, suggest
from ledger.text import counted
from ledger.views.entry import EntryPresenter
from ledger.views.writes.receipt import dependent_views

MAX_LISTED = 5


def explained(refused: HasDependents, presenter: EntryPresenter) -> Refusal:
    """The root causes and a count. Its details have every entry that a cascade would take."""
    views = dependent_views(refused.dependents, presenter)
    failing = {one.entry.number for one in refused.causes}
    # A cause may be a week of training, which a cascade lists under its rank.
    causes = [view for view in views if view.number in failing] or views[:1]
    listed = views if len(views) <= MAX_LISTED else causes[:MAX_LISTED]
    lines = [f"\n  #{view.number} {view.summary}: {view.reason}" for view in listed]
    if (more := len(views) - len(lines)) and len(causes) > MAX_LISTED:
        lines.append(f"\n  and {more:,} more")
    elif more:
        lines.append(f"\n  and {more:,} more that would go with {'it' if len(lines) == 1 else 'them'}")
    act = "book it there" if refused.how == "late" else f"{refused.how} {numbers(refused.named)}".strip()
    stands = f"{counted(len(views), 'later entry', 'later entries')} would no longer stand"
    return Refusal(
        refused.rule,
        f"If you {act}, {stands}:{''.join(lines)}",
        _hint(refused, presenter),
        [view.number for view in views],
        dependents=[view.model_dump(mode="json") for view in views],
        causes=[view.number for view in causes],
    )


def _hint(refused: HasDependents, presenter: EntryPresenter) -> Hint:
    them, removed = "it" if len(refused.dependents) == 1 else "them", refused.removed
    ways = [suggest("--cascade", label=f"Take {them} back too")]
    if all(one.keepable for one in refused.causes):
        ways.append(suggest("--keep", label=f"Let {them} stand, marked"))
    if not (removed and removed.character and refused.how == "undo"):
        return hint_of(*ways)
    amend = "amend", removed.number, "COMMAND..."
    if isinstance(removed.event, e.CharacterCreated):
        return hint_of(
            *ways, suggest("retire", presenter.name(removed.character), label="To keep their history")
        )
    if any(isinstance(one.entry.event, e.Finished) for one in refused.dependents):
        return hint_of(suggest(*amend, label="Creation needs that choice, so put another in its place"), *ways)
    if isinstance(removed.event, e.Awarded | e.DowntimeGiven):
        return hint_of(*ways, suggest(*amend, label="If only the amount was wrong"))
    return hint_of(*ways)
