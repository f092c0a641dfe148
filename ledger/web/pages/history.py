"""The log, the campaign told session by session, and the audit."""

from fastapi import Request, Response

from ledger.text import slug
from ledger.views.sessions import session_view
from ledger.web.pages.dependencies import AtDesk, Viewing, routes
from ledger.web.pages.paging import company, page_of
from ledger.web.render import render
from ledger.web.signin import WholeHistory

router = routes()
ENTRIES, CHAPTERS, CHARACTERS = 50, 10, 12


@router.get("/log")
def log(
    request: Request, access: Viewing, who: str = "", all: bool = False, before: int | None = None
) -> Response:
    ledger = access.ledger
    chosen = company(access, who)[:CHARACTERS] if who else []
    names = ",".join(slug(ledger.character(one).name) for one in chosen)
    found = ledger.log(names or None, everything=all, before=before, last=ENTRIES + 1)
    entries = [] if who and not chosen else list(found)
    return render(
        request,
        "log",
        entries=entries[-ENTRIES:][::-1],
        older=entries[-ENTRIES].number if len(entries) > ENTRIES else None,
        sessions={number: ledger.view(session_view, number) for number in {entry.session for entry in entries}},
        names=names,
        before=before,
    )


@router.get("/story")
def story(request: Request, access: Viewing, who: str = "", to: int | None = None, page: int = 1) -> Response:
    newest = request.state.about.sessions
    last = newest if to is None else max(0, min(to, newest))
    after = f"s{last - CHAPTERS}" if last >= CHAPTERS else None
    some = page_of(company(access, who), page, CHARACTERS)
    return render(
        request,
        "story",
        chapters=list(access.among(some.items).replay(None, after, f"s{last}", secrets=False))[::-1],
        page=some,
        older=last - CHAPTERS if after else None,
        newer=last + CHAPTERS if last < newest else None,
    )


@router.get("/desk/audit")
def audit(request: Request, access: AtDesk, ledger: WholeHistory) -> Response:
    return render(request, "audit", audit=ledger.audit(), verified=ledger.verify())
