"""The party at any point, marked against any other, with charts."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Annotated

from fastapi import Query, Request, Response

from ledger.errors import Refusal, Unknown
from ledger.views.caching import Recent
from ledger.views.past.timeline import Timeline, timeline
from ledger.views.past.track import Track
from ledger.web.pages.charts import Chart
from ledger.web.pages.dependencies import Viewing, routes
from ledger.web.pages.paging import company, page_of
from ledger.web.render import render

router = routes()
SHEETS = 8
_drawn = Recent(512)


def _once(part: object, *alike: Hashable, caller: Callable[[], str]) -> str:
    """For the template: a part is drawn once for as long as the view gives the same object."""
    return _drawn.get((id(part), *alike), lambda: (caller(), part))[0]


@lru_cache(maxsize=16)
def _stops(track: Track) -> str:
    return "".join(f"{track.point(stop)} " for stop in range(track.last + 1))


@router.get("/timeline")
def timeline_page(
    request: Request,
    access: Viewing,
    at: str = "",
    start: Annotated[str, Query(alias="from")] = "",
    who: str = "",
    pool: str = "",
    trait: str = "",
    seen: bool = False,
    page: int = 1,
) -> Response:
    some, error = page_of(company(access, who), page, SHEETS), None

    def ask(at: str = "", start: str = "") -> Timeline:
        return access.ledger.view(timeline, list(some.items), at, start, not seen, pool, trait)

    try:
        found = ask(at, start)
    except (Refusal, Unknown) as refusal:
        found, error = ask(), refusal
    charts = {name: Chart(plot, found.track) for name, plot in found.plots.items()}
    shown = dict(found, error=error, page=some, seen=seen, charts=charts, once=_once, stops=_stops(found.track))
    return render(request, "timeline", error.http_status if error else 200, **shown)
