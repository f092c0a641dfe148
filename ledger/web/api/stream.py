"""Entries as they are written, by whichever process, as server-sent events."""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated

import anyio
from fastapi import Header, Query, Request, Response
from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.concurrency import run_in_threadpool

from ledger.access import MemberAccess
from ledger.errors import LedgerError
from ledger.views.entry import EntryView
from ledger.web.api.routing import LARGEST, routes
from ledger.web.signin import SignedIn, current_access

router = routes("Queries")
POLL, BATCH = 0.2, 500  # seconds; entries
_DATA = {"contentMediaType": "application/json", "contentSchema": {"$ref": "#/components/schemas/EntryView"}}
_EVENT = {"schema": {"type": "object", "properties": {"id": {"type": "string"}, "data": _DATA}}}


def _news(access: MemberAccess, since: int) -> list[EntryView]:
    return list(access.ledger.log(everything=True, since=since, first=BATCH))


async def _events(request: Request, campaign: str, since: int) -> AsyncIterator[ServerSentEvent]:
    """Access is checked afresh each time, so a revoked token or a new setting tells at once."""
    told = None
    with suppress(LedgerError):  # the client comes back with its last id, and is told what is wrong
        while True:
            access, version = await current_access(request, campaign)
            entries = [] if version == told else await run_in_threadpool(_news, access, since)
            for entry in entries:
                yield ServerSentEvent(entry.model_dump_json(), id=str(since := entry.number))
            if len(entries) < BATCH:
                told = version
                await anyio.sleep(POLL)


@router.get("/stream", response_class=Response, responses={200: {"content": {"text/event-stream": _EVENT}}})
def stream(
    request: Request,
    access: SignedIn,
    since: Annotated[int, Query(ge=0, le=LARGEST, description="Begin after this entry.")] = 0,
    last: Annotated[int | None, Header(alias="Last-Event-ID", ge=0, le=LARGEST)] = None,
) -> EventSourceResponse:
    """Every entry, corrections too, then each new one. An event's id is the entry's number: resume from it."""
    return EventSourceResponse(_events(request, access.shared.id, since if last is None else last))
