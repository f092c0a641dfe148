"""Each member's pages, kept until the campaign changes. A route opts out by setting its own Cache-Control."""

import time

from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from ledger.errors import LedgerError
from ledger.web.answers import Answer, Answers
from ledger.web.cookies import gms_token
from ledger.web.refusals import refused
from ledger.web.signin import current_access

MOST_KEPT = 32_000_000  # bytes
LASTS = 15 * 60  # seconds: forms offer today's date, and every zone's midnight is on a quarter hour
_VARIES = ("host", "accept-encoding", "ledger-panel")


class PageCache:
    def __init__(self, app: ASGIApp) -> None:
        self.app, self.pages = app, Answers(MOST_KEPT)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (
            scope["method"] != "GET"
            or not scope["path"].startswith("/c/")
            or scope["path"].endswith("/revision")
        ):
            return await self.app(scope, receive, send)
        request, campaign = Request(scope), scope["path"].split("/")[2]
        try:
            # The revision is read before the page is drawn, so that an entry made meanwhile is not missed.
            access, revision = request.state.signed_in = await current_access(request, campaign)
        except LedgerError as error:
            return await refused(request, error)(scope, receive, send)
        key = (
            access.shared,
            access.name,
            bool(gms_token(request, access)),  # the menu then offers the way back
            scope["path"],
            scope["query_string"],
            *map(request.headers.get, _VARIES),
        )
        current = revision, time.time() // LASTS
        async with self.pages.turn(key) as page:
            if page is None or page.version != current:
                page = await Answer.of(self.app, scope, receive, send)
                page.version = current
                if page.messages and page.status == 200 and "cache-control" not in page.headers:
                    self.pages.keep(key, page)
        return await page.send(send)
