"""Answers that are kept, so that they can be given again without asking the routes."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HTML = "text/html"
OVERHEAD = 1_000  # bytes, for an answer's headers and its key


@dataclass
class Answer:
    messages: list[Message] = field(default_factory=list)
    version: Hashable = None  # of the campaign that it shows

    @classmethod
    async def of(cls, app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> "Answer":
        """A file may be large, so it is sent as it comes, and what is returned is empty."""
        messages: list[Message] = []
        is_file = False

        async def keep(message: Message) -> None:
            nonlocal is_file
            if message["type"] == "http.response.start":
                is_file = not Headers(raw=message["headers"]).get("content-type", HTML).startswith(HTML)
            if is_file:
                await send(message)
            else:
                messages.append(message)

        await app(scope, receive, keep)
        return cls(messages)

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
        for message in self.messages:  # outer layers change what they are given
            await send({**message, "headers": list(message.get("headers", ()))})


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
