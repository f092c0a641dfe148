"""Answers that are kept, so that they can be given again without asking the routes."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

OVERHEAD = 1_000  # bytes, for an answer's headers and its key


@dataclass
class Answer:
    messages: list[Message] = field(default_factory=list)
    version: Hashable = None  # of the campaign that it shows

    @classmethod
    async def of(cls, app: ASGIApp, scope: Scope, receive: Receive, version: Hashable = None) -> "Answer":
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        await app(scope, receive, keep)
        return cls(messages, version)

    @property
    def status(self) -> int:
        return int(self.messages[0]["status"])

    @property
    def headers(self) -> Headers:
        return Headers(raw=self.messages[0]["headers"])

    @property
    def size(self) -> int:
        return OVERHEAD + sum(len(message.get("body", b"")) for message in self.messages)

    async def send(self, send: Send) -> None:
        start, *body = self.messages
        await send({**start, "headers": list(start["headers"])})  # outer layers change these in place
        for message in body:
            await send({**message})


class Answers:
    """The newest, up to a size in bytes. Only the event loop touches it."""

    def __init__(self, most: int) -> None:
        self._room = most
        self._kept: OrderedDict[Hashable, Answer] = OrderedDict()
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def get(self, key: Hashable) -> Answer | None:
        return self._kept.get(key)

    def keep(self, key: Hashable, answer: Answer) -> None:
        if old := self._kept.pop(key, None):
            self._room += old.size
        self._kept[key] = answer
        self._room -= answer.size
        while self._room < 0:
            self._room += self._kept.popitem(last=False)[1].size

    @asynccontextmanager
    async def turn(self, key: Hashable) -> AsyncIterator[Answer | None]:
        """Requests with one key go one at a time, so that the later ones find the first one's answer."""
        async with self._locks.setdefault(key, asyncio.Lock()):
            yield self.get(key)
