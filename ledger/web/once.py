"""A form that is sent again gets its first answer, whatever its route does.

The browser gives each press a key (static/outbox.js). Commands also store that key with their entries, which
covers a repeat that reaches another server, or this one after a restart.
"""

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from ledger.web.answers import Answer, Answers

MOST_KEPT = 16_000_000  # bytes
_NOT_FINAL = (401, 429)


class Once:
    def __init__(self, app: ASGIApp) -> None:
        self.app, self.answers = app, Answers(MOST_KEPT)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        if scope["method"] != "POST" or not (press := headers.get("ledger-key")):
            return await self.app(scope, receive, send)
        key = press[:100], scope["path"][:200], hash((headers.get("cookie"), headers.get("authorization")))
        async with self.answers.turn(key) as answer:
            if answer is None:
                answer = await Answer.of(self.app, scope, receive, send)
                if answer.messages and answer.status < 500 and answer.status not in _NOT_FINAL:
                    self.answers.keep(key, answer)
        return await answer.send(send)
