"""What every request passes before any route sees it: its Host, its origin and its size."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ledger.commands import pictures
from ledger.errors import Forbidden, LedgerError, Misuse, Refusal
from ledger.web.refusals import refused

MAX_BODY, MAX_UPLOAD = 1_000_000, 200_000_000
SAFE_METHODS = ("GET", "HEAD")
# These read their body only once they know who sent it.
_UPLOADS = ("/import", "/restore", "/compare", "/merge", "/desk/forks")
_HOST = re.compile(r"([a-z0-9._-]+|\[[0-9a-f:.]+\])(:[0-9]{1,5})?")
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
    (b"ledger-outcome", b"shown"),  # tells a page's script that it is the ledger, and no proxy, that answers
]


def _most_for(path: str) -> int:
    if "/characters/" in path and path.endswith("/portrait"):
        return pictures.MAX_BYTES + MAX_BODY
    return MAX_UPLOAD if path.endswith(_UPLOADS) or "/calls/" in path else MAX_BODY


class TooLarge(Refusal):
    http_status = 413

    def __init__(self, most: int) -> None:
        super().__init__("too-large", f"This request may hold at most {most:,} bytes.", "Send less at once.")


@dataclass(frozen=True)
class Site:
    url: str
    stated: bool = False  # by --url
    open: bool = False  # it listens beyond loopback

    @property
    def exposed(self) -> bool:
        return self.open and not self.url.startswith("https:")

    def answers_to(self, host: str) -> bool:
        """A stranger's name that points here would let their pages read ours. A bare address cannot."""
        if not (found := _HOST.fullmatch(host.lower())):
            return False
        if (
            found[1] in ("localhost", "127.0.0.1", "[::1]")
            or found[1].strip("[]") == urlsplit(self.url).hostname
        ):
            return True
        return self.open and bool(re.fullmatch(r"[0-9.]+|\[.*\]", found[1]))

    def seen_from(self, request: Request) -> str:
        return self.url if self.stated else str(request.base_url).rstrip("/")


class Guards:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self.app, self.site = app, site

    def _objection(self, scope: Scope, most: int) -> LedgerError | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        if not self.site.answers_to(host):
            return Misuse("foreign-host", "This server does not answer to that name.", "Start it with --url.")
        if scope["method"] in SAFE_METHODS:
            return None
        ours = (None, self.site.url, f"http://{host}", f"https://{host}")
        if headers.get("sec-fetch-site") not in (None, "same-origin") or headers.get("origin") not in ours:
            return Forbidden(
                "cross-site", "Another site cannot write to the ledger.", "Use the ledger's own pages."
            )
        return TooLarge(most) if int(headers.get("content-length", 0)) > most else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        most, received = _most_for(scope["path"]), 0

        async def counting() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > most:  # the framework lets only its own exception out of a body being read
                raise HTTPException(413) from TooLarge(most)
            return message

        async def marking(message: Message) -> None:
            if message["type"] == "http.response.start":
                stated = {name for name, _ in message["headers"]}
                message["headers"] = [*message["headers"], *(one for one in _HEADERS if one[0] not in stated)]
            await send(message)

        if objection := self._objection(scope, most):
            await refused(Request(scope), objection)(scope, receive, marking)
        else:
            await self.app(scope, counting, marking)
