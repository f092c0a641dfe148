"""The party at any point, marked against any other, with charts."""

from functools import lru_cache
from typing import Annotated

from fastapi import Query, Request, Response

from ledger.access import SharedCampaign
from ledger.errors import Refusal
from ledger.views.series import Plot, plots
from ledger.views.timeline import timeline as timeline_view
from ledger.web.pages.charts import Chart
from ledger.web.pages.dependencies import Viewing, routes
from ledger.web.pages.paging import company, page_of
from ledger.web.render import render

router = routes()
SHEETS = 8


@lru_cache(maxsize=64)
def _plots(
    shared: SharedCampaign, version: str, party: tuple[int, ...], pool: str, trait: str
) -> dict[str, Plot]:
    """Kept until the campaign changes, since dragging through the sessions asks for the same ones each time."""
    return shared.ledger.view(plots, list(party), pool, trait)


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
    some, error = page_of(company(access, who), page, SHEETS), None
    try:
        found = access.ledger.view(timeline_view, list(some.items), at, start, corrected)
    except Refusal as refusal:
        found, error, at = access.ledger.view(timeline_view, list(some.items)), refusal, ""
    plotted = _plots(access.shared, request.state.revision, tuple(some.items), pool, trait)
    charts = {name: Chart(plot, found.track) for name, plot in plotted.items()}
    shown = dict(found, error=error, page=some, at=at, corrected=corrected, charts=charts)
    return render(request, "timeline", error.http_status if error else 200, **shown)
