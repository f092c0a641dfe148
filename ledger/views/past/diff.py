"""What changed between two points."""

from pydantic import Field

from ledger.history.points import Point
from ledger.views.changes import Change, Difference, difference
from ledger.views.clocks import other_clock
from ledger.views.context import Progress, ViewContext, label_of
from ledger.views.entry import View


class Diff(View):
    start: str
    end: str
    characters: list[Difference]
    corrected: bool = Field(False, description="It is in story time, as asked or because one of its ends is.")
    other_clock: str | None = Field(None, description="Where the other clock gives other numbers, a sentence.")


def one_clock(points: list[Point], corrected: bool) -> bool:
    """Whether a span is in story time. It all is, if either end is."""
    return corrected or any(point.number is None and point != Point() for point in points)


def diff(
    context: ViewContext,
    start: str,
    end: str | None = None,
    who: str | None = None,
    corrected: bool = False,
    progress: Progress | None = None,
) -> Diff:
    corrected = one_clock(points := [context.point(start), context.point(end)], corrected)
    then, now = (context.at(point, corrected) for point in points)
    found = Diff(start=label_of(then), end=label_of(now), characters=[], corrected=corrected)
    alike: dict[tuple[object, ...], Change] = {}  # shared, or a world's would not fit in memory
    for one in context.several(who) or context.seen(context.archive.roster):
        if changed := difference(context.state(one, then), context.state(one, now)):
            changed.changes = [alike.setdefault((*vars(x).values(),), x) for x in changed.changes]
            found.characters.append(changed)
        for moment in (then, now):
            found.other_clock = found.other_clock or other_clock(context, [one], moment)
        if progress:
            progress(len(context.archive.entries_of(one)))
    return found
