"""The party at any point, marked against any other, with charts."""

from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import Query, Request, Response

from ledger.errors import Refusal
from ledger.history.changes import difference
from ledger.history.points import Moment, parse_point
from ledger.history.recap import session_view
from ledger.history.sheets import sheet_view
from ledger.service import Ledger
from ledger.web.drawing import draw
from ledger.web.pages.charts import charts_for
from ledger.web.pages.paging import company, page_of
from ledger.web.pages.track import Track, track_of
from ledger.web.pages.visiting import Looking, routes

router = routes()
SHEETS = 8


def _moment(
    ledger: Ledger, party: Sequence[int], track: Track, at: str | None, start: str, corrected: bool
) -> dict[str, Any]:
    """With no `start`, the marks show what the session or day had changed by then."""
    journal, campaign = ledger.book.journal, ledger.book.campaign
    point = parse_point(at, journal, campaign)
    stop = track.stop_at(point, ledger.book)
    start = start or (track.point(stop - 1) if stop else "1")
    then, now = (
        Moment(journal, campaign, x, corrected) for x in (parse_point(start, journal, campaign), point)
    )
    pairs = [(then.character(who), now.character(who)) for who in party]
    return {
        "stop": stop,
        "session": session_view(max(0, stop - track.s0), ledger.desk.teller()),
        "start": start,
        "sheets": [(sheet_view(one), one.rules, difference(was, one)) for was, one in pairs if one.name],
    }


@router.get("/timeline")
def timeline(
    request: Request,
    seat: Looking,
    at: str = "",
    start: Annotated[str, Query(alias="from")] = "",
    who: str = "",
    pool: str = "",
    trait: str = "",
    corrected: bool = False,
    page: int = 1,
) -> Response:
    with seat.ledger.book.reading():
        some, error = page_of(company(seat, who), page, SHEETS), None
        track = track_of(seat.ledger.book.campaign, map(seat.ledger.book.journal.entries_of, some.items))
        try:
            moment = _moment(seat.ledger, some.items, track, at or None, start, corrected)
        except Refusal as refusal:
            moment, error = _moment(seat.ledger, some.items, track, None, "", False), refusal
        return draw(
            request,
            "timeline",
            error.http_status if error else 200,
            error=error,
            page=some,
            track=track,
            at=None if error else at,
            corrected=corrected,
            charts=charts_for(seat.room, request.state.pulse, tuple(some.items), pool, trait),
            **moment,
        )
