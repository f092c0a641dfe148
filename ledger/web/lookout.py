"""Whether a campaign has changed, asked of the store once for all the requests that are waiting to know."""

import asyncio
from collections import defaultdict

from starlette.concurrency import run_in_threadpool

from ledger.service.access import Room


class Lookout:
    """Each request waits for a look that begins after it arrived, so no answer is ever out of date."""

    def __init__(self) -> None:
        self._next: dict[Room, asyncio.Task[str]] = {}
        self._turns: dict[Room, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def pulse(self, room: Room) -> str:
        if room not in self._next:
            self._next[room] = asyncio.create_task(self._look(room))
        return await asyncio.shield(self._next[room])  # one who hangs up must not end it for the others

    async def _look(self, room: Room) -> str:
        async with self._turns[room]:
            del self._next[room]
            return await run_in_threadpool(room.pulse)
