"""Whether a campaign has changed, asked of the store once for all the requests that are waiting to know."""

import asyncio
from collections import defaultdict

from starlette.concurrency import run_in_threadpool

from ledger.access import SharedCampaign


class ChangeWatcher:
    """Each request waits for a look that begins after it arrived, so no answer is ever out of date."""

    def __init__(self) -> None:
        self._next: dict[SharedCampaign, asyncio.Task[str]] = {}
        self._turns: dict[SharedCampaign, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def revision(self, shared: SharedCampaign) -> str:
        if shared not in self._next:
            self._next[shared] = asyncio.create_task(self._look(shared))
        return await asyncio.shield(self._next[shared])  # one who hangs up must not end it for the others

    async def _look(self, shared: SharedCampaign) -> str:
        async with self._turns[shared]:
            del self._next[shared]
            return await run_in_threadpool(shared.revision)
