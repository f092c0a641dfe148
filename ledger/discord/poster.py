"""Posting every channel's feed. A channel that fails is left for a while, and holds up no other."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from time import monotonic
from typing import TypeVar

import hikari

from ledger.access import SharedCampaign
from ledger.discord import wire
from ledger.discord.channels import Channels
from ledger.discord.feed import Feed
from ledger.discord.messages import Message
from ledger.discord.setup import ALLOW_POSTS
from ledger.errors import LedgerError

T = TypeVar("T")
POLL, POLLS_A_SCAN, LONGEST_REST = 2.0, 15, 300.0  # seconds; between looks for new campaigns; seconds
REFUSED_FOR_ITS_TEXT = 50035, 200000, 240000  # a bad body, AutoMod, a harmful link: no retry would pass


@dataclass
class _Progress:
    task: asyncio.Task[None] | None = None
    sent: str = ""  # the newest nonce, so that a store that stays busy does not make it post again
    trouble: str = ""  # it is said once
    rest: float = 0
    retry_at: float = 0


class Poster:
    def __init__(self, channels: Channels) -> None:
        self.channels, self.report = channels, channels.report
        self._threads = ThreadPoolExecutor(4)
        self._progress: dict[str, _Progress] = {}
        self._woken, self._closing = asyncio.Event(), False

    async def _apart(self, work: Callable[..., T], *arguments: object) -> T:
        return await asyncio.wrap_future(self._threads.submit(work, *arguments))

    def wake(self, channel: str) -> None:
        """Something may have been written, and whatever kept the channel from its posts may be mended."""
        self._progress.setdefault(channel, _Progress()).retry_at = 0
        self._woken.set()

    async def follow(self, rest: hikari.api.RESTClient) -> None:
        for poll in count():
            self._woken.clear()
            if not poll % POLLS_A_SCAN:
                with suppress(LedgerError):  # each channel says what is wrong with its store
                    await self._apart(self.channels.offer_codes)
            self.begin(rest)
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL):
                    await self._woken.wait()

    def begin(self, rest: hikari.api.RESTClient) -> None:
        for channel, shared in self.channels.tied.items():
            progress = self._progress.setdefault(channel, _Progress())
            if (not progress.task or progress.task.done()) and progress.retry_at <= monotonic():
                progress.task = asyncio.create_task(self._catch_up(rest, shared, channel, progress))

    async def finished(self) -> None:
        await asyncio.gather(*(one.task for one in self._progress.values() if one.task))

    async def pause(self) -> None:
        """A post that is on its way is seen through, so that its position is stored."""
        self._closing = True
        await self.finished()
        self._closing = False

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)

    async def _post(self, rest: hikari.api.RESTClient, channel: str, message: Message, nonce: str) -> None:
        try:
            await rest.create_message(int(channel), nonce=nonce, **wire.body(message))
        except hikari.BadRequestError as problem:
            if problem.code not in REFUSED_FOR_ITS_TEXT:
                raise
            self.report(
                f"Discord refused a post in channel {channel}, so it is left out: {wire.reason(problem)}"
            )

    async def _catch_up(
        self, rest: hikari.api.RESTClient, shared: SharedCampaign, channel: str, progress: _Progress
    ) -> None:
        feed = Feed(shared, channel)
        try:
            while not self._closing and (post := await self._apart(feed.next_post)):
                if post.message and post.nonce != progress.sent:
                    await self._post(rest, channel, post.message, post.nonce)
                    progress.sent = post.nonce
                await self._apart(feed.posted, post)
        except Exception as problem:
            if (trouble := _explained(problem)) != progress.trouble:
                self.report(f"The feed in channel {channel} is waiting, and will catch up. {trouble}")
            progress.trouble, progress.rest = trouble, min(2 * (progress.rest or POLL), LONGEST_REST)
            progress.retry_at = monotonic() + progress.rest
        else:
            if progress.trouble:
                self.report(f"The feed in channel {channel} has caught up.")
            progress.trouble, progress.rest = "", 0


def _explained(problem: Exception) -> str:
    if isinstance(problem, hikari.ForbiddenError):
        return f"The bot may not post there. {ALLOW_POSTS}"
    if isinstance(problem, hikari.NotFoundError):
        return "That channel is gone. Use /table tie in another."
    if isinstance(problem, hikari.HikariError):
        return wire.reason(problem)
    return problem.message if isinstance(problem, LedgerError) else f"{type(problem).__name__}: {problem}"
