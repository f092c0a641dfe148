"""The party at any point, marked against any other, with charts."""

from typing import Annotated

from fastapi import Query, Request, Response

from ledger.errors import Refusal, Unknown
from ledger.views.timeline import Timeline, timeline
from ledger.web.pages.charts import Chart
from ledger.web.pages.dependencies import Viewing, routes
from ledger.web.pages.paging import company, page_of
from ledger.web.render import render

router = routes()
SHEETS = 8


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
    shown = dict(found, error=error, page=some, seen=seen, charts=charts)
    return render(request, "timeline", error.http_status if error else 200, **shown)
