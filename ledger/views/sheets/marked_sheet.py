"""A sheet, with what its history has to say of it."""

from pydantic import Field

from ledger.domain.judgment import reason
from ledger.history.kept import still_kept
from ledger.views.context import ViewContext, Who
from ledger.views.sheet import SheetView, sheet


class MarkedSheet(SheetView):
    kept: list[int] = Field(default_factory=list, description="Entries that stand but fail. `todo` says why.")
    other_clock: str | None = Field(None, description="Where the other clock gives other numbers, a sentence.")


def marked_sheet(context: ViewContext, who: Who, at: str | None = None, corrected: bool = False) -> MarkedSheet:
    view, moment = MarkedSheet(**dict(sheet(context, who, at, corrected))), context.moment(at, corrected)
    if view.id in context.campaign.kept:
        entries, campaign = moment.history(view.id)
        failing, presenter = still_kept(view.id, entries, campaign), context.presenter_at(moment)
        for entry in (entry for entry in entries if entry.number in failing):
            why = reason(failing[entry.number])
            view.todo.append(f"Mend #{entry.number}, which {presenter.deed(entry)}. It was kept, though {why}")
            view.kept.append(entry.number)
    if moment.point.number:
        from ledger.views.clocks import other_clock

        view.other_clock = other_clock(context, [view.id], moment)
    return view


def sheet_json(context: ViewContext, who: Who) -> bytes:
    """Today's, which is asked for more often than all the rest."""
    found = context.one(who)
    return context.remembered(found, "sheet", lambda: marked_sheet(context, found).model_dump_json().encode())
