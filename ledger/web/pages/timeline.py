"""The party at any point, marked against any other, with charts."""

from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import Query, Request, Response

from ledger.errors import Refusal
from ledger.history.points import Moment, parse_point
from ledger.service import Ledger
from ledger.views.diff import difference
from ledger.views.sheet import sheet_view
from ledger.views.story import session_view
from ledger.web.pages.charts import charts_for
from ledger.web.pages.dependencies import Viewing, routes
from ledger.web.pages.paging import company, page_of
from ledger.web.pages.track import Track, track_of
from ledger.web.render import render

router = routes()
SHEETS = 8


def _moment(
    ledger: Ledger, party: Sequence[int], track: Track, at: str | None, start: str, corrected: bool
) -> dict[str, Any]:
    """With no `start`, the marks show what the session or day had changed by then."""
    journal, campaign = ledger.repository.journal, ledger.repository.campaign
    point = parse_point(at, journal, campaign)
    stop = track.stop_at(point, ledger.repository)
    start = start or (track.point(stop - 1) if stop else "1")
    then, now = (
        Moment(journal, campaign, x, corrected) for x in (parse_point(start, journal, campaign), point)
    )
    pairs = [(then.character(who), now.character(who)) for who in party]
    return {
        "stop": stop,
        "session": session_view(max(0, stop - track.s0), ledger.handler.presenter()),
        "start": start,
        "sheets": [(sheet_view(one), one.rules, difference(was, one)) for was, one in pairs if one.name],
    }


@router.get("/timeline")
def timeline(
    request: Request,
    access: Viewing,
    at: str = "",
    start: Annotated[str, Query(alias="from")] = "",
    who: str = "",
    pool: str = "",
    trait: str = "",
    corrected: bool = False,
    page: int = 1,
) -> Response:
    with access.ledger.repository.reading():
        some, error = page_of(company(access, who), page, SHEETS), None
        track = track_of(
            access.ledger.repository.campaign, map(access.ledger.repository.journal.entries_of, some.items)
        )
        try:
            moment = _moment(access.ledger, some.items, track, at or None, start, corrected)
        except Refusal as refusal:
            moment, error = _moment(access.ledger, some.items, track, None, "", False), refusal
        return render(
            request,
            "timeline",
            error.http_status if error else 200,
            error=error,
            page=some,
            track=track,
            at=None if error else at,
            corrected=corrected,
            charts=charts_for(access.shared, request.state.pulse, tuple(some.items), pool, trait),
            **moment,
        )
