"""The party at one point, marked against another."""

from ledger.views.context import ViewContext
from ledger.views.diff import Difference, difference
from ledger.views.entry import View
from ledger.views.sessions import SessionView, session_view
from ledger.views.sheet import SheetView, sheet_view
from ledger.views.track import Track, track_of


class Timeline(View):
    track: Track
    stop: int
    session: SessionView
    start: str
    sheets: list[tuple[SheetView, dict[str, int], Difference]]  # each with the ranks that everyone starts at


def timeline(
    context: ViewContext, party: list[int], at: str = "", start: str = "", corrected: bool = False
) -> Timeline:
    """With no `start`, the marks show what the session or day had changed by then."""
    party, now = context.seen(party), context.moment(at or None, corrected)
    track = track_of(context.campaign, map(context.archive.entries_of, party))
    stop = track.stop_at(now.point, context)
    then = context.moment(start := start or (track.point(stop - 1) if stop else "1"), corrected)
    pairs = [(then.character(who), now.character(who)) for who in party]
    sheets = [
        (sheet_view(one), one.rules.starting_ranks, difference(was, one)) for was, one in pairs if one.name
    ]
    session = session_view(context, max(0, stop - track.s0))
    return Timeline(track=track, stop=stop, session=session, start=start, sheets=sheets)
