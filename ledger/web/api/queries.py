"""Reading."""

from typing import Annotated, Any, Literal

from fastapi import Depends, Query, Request
from pydantic import BaseModel, Field

from ledger.commands.fields import MAX_WORDS
from ledger.service import Ledger
from ledger.views.about import ever_made
from ledger.views.checks.expect import Comparison
from ledger.views.checks.findings import Audit
from ledger.views.checks.verify import Verified
from ledger.views.entry import EntryView
from ledger.views.past.diff import Diff
from ledger.views.past.log import Totals, totals
from ledger.views.past.story import Chapter
from ledger.views.sessions import SessionView
from ledger.views.sheets.party import Party
from ledger.views.spending.options import Options, Plan
from ledger.views.why import Why
from ledger.web.api.routing import (
    CHARACTER,
    LARGEST,
    MAX_PAGE,
    PAGE,
    At,
    Corrected,
    From,
    Limit,
    Offset,
    Paged,
    Several,
    Who,
    charge_for_a_search,
    next_offset,
    routes,
)
from ledger.web.signin import SignedIn, WholeHistory

router = routes("Queries")
CHARACTERS = 50  # to a page, since each may have to be replayed


class Page(BaseModel):
    entries: list[EntryView]
    next: int | None = Field(description="Give it as `since` for the next page; null on the last.")


class StoryPage(BaseModel):
    entries: list[EntryView]
    cursor: str | None = Field(description="Give it as `cursor` for the next page; null on the last.")


class PartyPage(Party, Paged):
    pass


class DiffPage(Diff, Paged):
    pass


class Replay(Paged):
    sessions: list[Chapter]


class Sessions(Paged):
    sessions: list[SessionView]


def _some(access: SignedIn, offset: Offset = 0, limit: Limit = CHARACTERS) -> tuple[Ledger, int | None]:
    """A page of the characters, and where the next begins."""
    party = access.ledger.view(ever_made)
    return access.among(party[offset : offset + limit]), next_offset(offset, limit, len(party))


Some = Annotated[tuple[Ledger, int | None], Depends(_some)]


@router.get("/party")
def party(some: Some, at: At = None, corrected: Corrected = False, retired: bool = False) -> PartyPage:
    """Everyone, side by side, a page of characters at a time."""
    ledger, more = some
    return PartyPage(**ledger.party(at, corrected, retired).__dict__, next=more)


@router.get("/sessions")
def sessions(access: SignedIn, offset: Offset = 0, limit: Limit = PAGE) -> Sessions:
    """Each session's title, dates and attendance."""
    found = access.ledger.sessions()
    return Sessions(sessions=found[offset : offset + limit], next=next_offset(offset, limit, len(found)))


@router.get(CHARACTER + "/why/{key}")
def why(access: SignedIn, name: Who, key: str, at: At = None, corrected: Corrected = False) -> Why:
    """How a number came to be, down to the entries."""
    return access.ledger.why(name, key, at, corrected)


@router.get(CHARACTER + "/options")
def options(access: SignedIn, name: Who, gear: bool = False) -> Options:
    """What can be bought now, and why not the rest."""
    return access.ledger.options(name, gear)


@router.get(CHARACTER + "/plan")
def plan(
    access: SignedIn,
    name: Who,
    goal: Annotated[list[str], Query(max_length=MAX_WORDS, description="TRAIT=RANK")],
) -> Plan:
    """What some goals would cost, in points and time."""
    return access.ledger.plan(name, goal)


@router.get(CHARACTER + "/expect")
def expect(
    access: SignedIn,
    name: Who,
    claim: Annotated[list[str], Query(max_length=MAX_WORDS, description="KEY=VALUE")],
    at: At = None,
    corrected: Corrected = False,
) -> Comparison:
    """Compare with a paper sheet. Any difference is a refusal that lists them all."""
    return access.ledger.expect(name, claim, at, corrected)


def _log_filters(
    who: Several = None,
    start: From = None,
    to: At = None,
    session: str | None = None,
    author: str | None = None,
    kind: str | None = None,
    key: str | None = None,
    search: Annotated[str | None, Query(description="Only entries whose words or note hold this.")] = None,
    everything: Annotated[bool, Query(alias="all", description="Undone entries and corrections too.")] = False,
) -> dict[str, Any]:
    narrowed = {"session": session, "author": author, "kind": kind, "key": key, "search": search}
    return {"who": who, "after": start, "through": to, "everything": everything, **narrowed}


LogFilters = Annotated[dict[str, Any], Depends(_log_filters)]


@router.get("/log")
def log(
    request: Request,
    access: SignedIn,
    filters: LogFilters,
    order: Annotated[
        Literal["number", "story"], Query(description="`story` puts late entries in their places.")
    ] = "number",
    since: Annotated[int, Query(ge=0, le=LARGEST, description="Only entries with a higher number.")] = 0,
    cursor: Annotated[
        str | None, Query(pattern="^[0-9]{1,10}$", description="The last page's `cursor`.")
    ] = None,
    limit: Limit = PAGE,
    n: Annotated[int | None, Query(ge=1, le=MAX_PAGE, description="Only the newest so many.")] = None,
) -> Page | StoryPage:
    """Entries with running balances, oldest first. With `all`, they always go by number."""
    if filters["search"]:
        charge_for_a_search(request, access)
    found = access.ledger.log(
        **filters, order=order, since=since, cursor=int(cursor or 0), first=limit + 1, last=n
    )
    entries = list(found)
    shown = entries if n else entries[:limit]
    last = shown[-1].number if len(shown) < len(entries) else None
    if order == "story":
        return StoryPage(entries=shown, cursor=str(last) if last else None)
    return Page(entries=shown, next=last)


@router.get("/log/totals")
def log_totals(ledger: WholeHistory, filters: LogFilters) -> Totals:
    """What each character earned and spent in the entries that `/log?order=story` gives."""
    return ledger.view(totals, **filters)


@router.get("/diff")
def diff(
    access: SignedIn,
    some: Some,
    start: Annotated[str, Query(alias="from", description="A point.")],
    to: At = None,
    who: Several = None,
    corrected: Corrected = False,
) -> DiffPage:
    """What changed between two points: for `who`, or else for a page of the characters."""
    ledger, more = (access.ledger, None) if who else some
    return DiffPage(**ledger.diff(start, to, who, corrected).__dict__, next=more)


@router.get("/replay")
def replay(
    access: SignedIn,
    some: Some,
    who: Several = None,
    start: From = None,
    to: At = None,
    secrets: bool = True,
    seen: Annotated[bool, Query(description="As the table saw it.")] = False,
) -> Replay:
    """The campaign told session by session: for `who`, or else for a page of the characters.

    With `secrets=false`, even the GM's is fit to post.
    """
    ledger, more = (access.ledger, None) if who else some
    return Replay(sessions=list(ledger.replay(who or None, start, to, secrets=secrets, seen=seen)), next=more)


@router.get("/audit")
def audit(ledger: WholeHistory, who: Several = None) -> Audit:
    """Judge every entry again, and list every exception."""
    return ledger.audit(who)


@router.get("/verify")
def verify(ledger: WholeHistory, head: str | None = None) -> Verified:
    """Check the chain, and that it passes through `head`."""
    return ledger.verify(head)
