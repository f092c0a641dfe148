"""Entries as they are written, by whichever process, as server-sent events."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from contextlib import suppress
from typing import Annotated, NamedTuple
from weakref import WeakKeyDictionary

from fastapi import Header, Query, Request, Response
from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.concurrency import run_in_threadpool

from ledger.access import MemberAccess, SharedCampaign
from ledger.errors import LedgerError
from ledger.views.past.log import news
from ledger.web.api.routing import LARGEST, routes
from ledger.web.signin import SignedIn, current_access

router = routes("Queries")
POLL, POLLS, BATCH, MOST_KEPT = 0.2, 75, 500, 256  # seconds; before access is checked anyway; entries; batches
_DATA = {"contentMediaType": "application/json", "contentSchema": {"$ref": "#/components/schemas/EntryView"}}
_EVENT = {"schema": {"type": "object", "properties": {"id": {"type": "string"}, "data": _DATA}}}


class Batch(NamedTuple):
    events: bytes
    through: int
    full: bool
    secrets: bool


def _batch(access: MemberAccess, since: int, public: bool) -> Batch:
    entries = access.ledger.view(news, since, BATCH, public)
    events = b"".join(ServerSentEvent(one.model_dump_json(), id=str(one.number)).encode() for one in entries)
    through = entries[-1].number if entries else since
    return Batch(events, through, len(entries) == BATCH, any(one.secret for one in entries))


class Feed:
    """What one campaign's streams share: one wait for a change, and one reading of it for all who see alike."""

    def __init__(self) -> None:
        self._waits: dict[str, asyncio.Task[None]] = {}
        self._batches: dict[Hashable, asyncio.Task[Batch]] = {}
        self._revision = ""

    async def change(self, shared: SharedCampaign, revision: str) -> None:
        if revision not in self._waits:
            self._waits[revision] = asyncio.create_task(self._watch(shared, revision))
        await asyncio.shield(self._waits[revision])  # one who hangs up must not end it for the others

    async def _watch(self, shared: SharedCampaign, revision: str) -> None:
        try:
            for _ in range(POLLS):
                await asyncio.sleep(POLL)
                if await run_in_threadpool(shared.revision) != revision:
                    break
        finally:
            del self._waits[revision]

    async def batch(self, access: MemberAccess, revision: str, since: int) -> Batch:
        if revision != self._revision or len(self._batches) > MOST_KEPT:
            self._revision, self._batches = revision, {}
        if (key := (since, access.gm, access.ledger.author.sees)) not in self._batches:
            self._batches[key] = asyncio.create_task(run_in_threadpool(_batch, access, since, not access.gm))
        batch = await asyncio.shield(task := self._batches[key])
        if batch.full and self._batches.get(key) is task:  # someone is catching up, and nobody else is there
            del self._batches[key]
        if batch.secrets and not access.gm:  # one of them may be this player's own
            return await run_in_threadpool(_batch, access, since, False)
        return batch


_feeds = WeakKeyDictionary[SharedCampaign, Feed]()


async def _events(request: Request, campaign: str, since: int) -> AsyncIterator[bytes]:
    """Access is checked afresh at each change, so a revoked token or a new setting tells at once."""
    with suppress(LedgerError):  # the client comes back with its last id, and is told what is wrong
        while True:
            access, revision = await current_access(request, campaign)
            feed = _feeds.setdefault(access.shared, Feed())
            batch = await feed.batch(access, revision, since)
            if batch.events:
                since = batch.through
                yield batch.events
            if not batch.full:
                await feed.change(access.shared, revision)


@router.get("/stream", response_class=Response, responses={200: {"content": {"text/event-stream": _EVENT}}})
def stream(
    request: Request,
    access: SignedIn,
    since: Annotated[int, Query(ge=0, le=LARGEST, description="Begin after this entry.")] = 0,
    last: Annotated[int | None, Header(alias="Last-Event-ID", ge=0, le=LARGEST)] = None,
) -> EventSourceResponse:
    """Every entry, corrections too, then each new one. An event's id is the entry's number: resume from it."""
    return EventSourceResponse(_events(request, access.shared.id, since if last is None else last))
