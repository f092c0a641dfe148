"""The log, the sessions, the campaign told session by session, and the audit."""

from typing import Annotated, Any

from fastapi import Depends, Query, Request, Response

from ledger.errors import Refusal, Unknown
from ledger.exchange.spreadsheet import log_csv
from ledger.views.past.log import page_of_log, totals
from ledger.views.sessions import session_view
from ledger.web.api.routing import LARGEST, charge_for_a_search
from ledger.web.pages.dependencies import AtDesk, Viewing, routes
from ledger.web.pages.paging import company, page_of
from ledger.web.render import render
from ledger.web.signin import WholeHistory
from ledger.web.uploads import download

router = routes()
ENTRIES, CHAPTERS, CHARACTERS, SESSIONS = 50, 10, 12, 50


def _filters(
    who: str = "",
    search: str = "",
    kind: str = "",
    session: str = "",
    start: Annotated[str, Query(alias="from")] = "",
    to: str = "",
    seen: bool = False,
) -> dict[str, Any]:
    given = {"find": who, "search": search, "kind": kind, "session": session, "after": start, "through": to}
    return {name: text.strip() for name, text in given.items() if text.strip()} | {"everything": seen}


Filters = Annotated[dict[str, Any], Depends(_filters)]


@router.get("/log")
def log_page(
    request: Request, access: Viewing, filters: Filters, before: Annotated[int, Query(ge=0, le=LARGEST)] = 0
) -> Response:
    ledger, seen = access.ledger, filters["everything"]
    if "search" in filters:
        charge_for_a_search(request, access)
    # Totals over everyone and all time would read the whole campaign for each page.
    bounded = filters.keys() & {"session", "after"} or (
        "find" in filters and len(company(access, filters["find"])) <= CHARACTERS
    )
    try:
        entries = ledger.view(page_of_log, **filters, cursor=before, last=ENTRIES + 1)
        sums, error = ledger.view(totals, **filters) if bounded else None, None
    except (Refusal, Unknown) as refusal:
        entries, sums, error = [], None, refusal
    numbers = {entry.written_in if seen else entry.session for entry in entries}
    return render(
        request,
        "log",
        error.http_status if error else 200,
        error=error,
        entries=entries[-ENTRIES:][::-1],
        older=entries[-ENTRIES].number if len(entries) > ENTRIES else None,
        sessions={number: ledger.view(session_view, number) for number in numbers},
        sums=sums,
        seen=seen,
        before=before,
    )


@router.get("/log.csv")
def log_file(ledger: WholeHistory, filters: Filters) -> Response:
    response = download(log_csv(ledger.log(**filters)), "text/csv", f"{ledger.about().name} log", "csv")
    response.headers["Cache-Control"] = "no-store"
    return response


@router.get("/log/sessions")
def sessions(request: Request, access: Viewing, page: int = 1) -> Response:
    some = page_of(range(request.state.about.sessions, 0, -1), page, SESSIONS)
    return render(
        request, "sessions", page=some, sessions=[access.ledger.view(session_view, n) for n in some.items]
    )


@router.get("/story")
def story(
    request: Request, access: Viewing, who: str = "", to: int | None = None, page: int = 1, seen: bool = False
) -> Response:
    newest = request.state.about.sessions
    last = newest if to is None else max(0, min(to, newest))
    after = f"s{last - CHAPTERS}" if last >= CHAPTERS else None
    some = page_of(company(access, who), page, CHARACTERS)
    chapters = access.among(some.items).replay(None, after, f"s{last}", secrets=False, seen=seen, entries=False)
    return render(
        request,
        "story",
        chapters=list(chapters)[::-1],
        page=some,
        seen=seen,
        older=last - CHAPTERS if after else None,
        newer=last + CHAPTERS if last < newest else None,
    )


@router.get("/desk/audit")
def audit(request: Request, access: AtDesk, ledger: WholeHistory) -> Response:
    response = render(request, "audit", audit=ledger.audit(), verified=ledger.verify())
    response.headers["Cache-Control"] = "no-store"  # the chain is checked each time
    return response
