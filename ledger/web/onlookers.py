"""A page that is the same for every player who only looks on is drawn once for all of them.

A route says so by setting `request.state.except_for`, to the members for whom it would be another page.
"""

import re
from dataclasses import dataclass

from markupsafe import escape
from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from ledger.web.answers import Answer, Answers
from ledger.web.cookies import gms_token

MOST_KEPT = 8_000_000  # bytes
_MEMBER = re.compile(rb'(?<=<summary id="member">)[^<]*')  # the one place where base.html names its reader


@dataclass
class _Common(Answer):
    except_for: frozenset[str] = frozenset()


class Onlookers:
    """It sits inside the page cache, which has found the member, and inside the compression."""

    def __init__(self, app: ASGIApp) -> None:
        self.app, self.pages = app, Answers(MOST_KEPT)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        access, revision = getattr(request.state, "signed_in", (None, None))
        if access is None or access.gm or access.settings.private_sheets or gms_token(request, access):
            return await self.app(scope, receive, send)
        key = access.shared, scope["path"], scope["query_string"], request.headers.get("ledger-panel")
        async with self.pages.turn(key) as page:
            if not isinstance(page, _Common) or page.version != revision or access.name in page.except_for:
                drawn = await Answer.of(self.app, scope, receive, send)
                if hasattr(request.state, "except_for") and drawn.status == 200:
                    self.pages.keep(key, _Common(drawn.messages, revision, request.state.except_for))
                return await drawn.send(send)
        body = b"".join(message["body"] for message in page.messages[1:])
        name = escape(access.name).encode()
        return await HTMLResponse(_MEMBER.sub(lambda _: name, body, count=1))(scope, receive, send)
