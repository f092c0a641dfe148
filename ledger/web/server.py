"""Listening, and stopping cleanly."""

import asyncio
import logging
import mimetypes
import socket
from collections.abc import Callable
from ipaddress import ip_address

import uvicorn
from anyio.to_thread import current_default_thread_limiter
from starlette.types import ASGIApp, Receive, Scope, Send

from ledger import signals
from ledger.access import CampaignDirectory
from ledger.access.shared_campaign import DEFAULT_PORT
from ledger.errors import Refusal
from ledger.web.app import create_app
from ledger.web.guards import SAFE_METHODS, Site

# The system's own list, as in the Windows registry, may say otherwise, and a browser then refuses the file.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


def listen(host: str, port: int | None) -> socket.socket:
    port = DEFAULT_PORT if port is None else port
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as problem:
        message = f"Cannot listen on {host}, port {port}: {str(problem.strerror).partition(' (')[0]}."
        raise Refusal("cannot-listen", message, "Choose another with --port or --host.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # inherited; else each answer waits 40 ms
    return listener


def site_of(listener: socket.socket, url: str | None) -> Site:
    host, port = listener.getsockname()[:2]
    address = ip_address(host)
    shown = f"[{host}]" if address.version == 6 else host
    if address.is_unspecified:
        shown = socket.gethostname()
    return Site(url or f"http://{shown.lower()}:{port}", stated=url is not None, open=not address.is_loopback)


def _with_a_thread_for_each_write(app: ASGIApp) -> ASGIApp:
    """Requests share a few threads. Writers that wait for their turn would soon hold them all."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        threads, more = current_default_thread_limiter(), scope.get("method") not in SAFE_METHODS
        threads.total_tokens += more
        try:
            await app(scope, receive, send)
        finally:
            threads.total_tokens -= more

    return answer


def _is_worth_telling(record: logging.LogRecord) -> bool:
    """Cutting off a client that has stalled is a usual part of stopping."""
    cancelled = record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError)
    return not (cancelled or "timeout graceful shutdown exceeded" in str(record.msg))


class _Server(uvicorn.Server):
    directory: CampaignDirectory

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.directory.stop_writing()
        await super().shutdown(sockets)


def serve(
    directory: CampaignDirectory, listener: socket.socket, site: Site, rate: int, ready: Callable[[], None]
) -> None:
    logging.basicConfig(format="%(message)s")
    for ending, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, ending)
    config = uvicorn.Config(
        _with_a_thread_for_each_write(create_app(directory, site, rate)),
        access_log=False,  # an invitation's path is its token
        log_level="warning",
        server_header=False,
        lifespan="off",
        ws="none",
        timeout_graceful_shutdown=5,
    )
    logging.getLogger("uvicorn.error").addFilter(_is_worth_telling)
    server = _Server(config)
    server.directory = directory
    # uvicorn knows only two signals, and raises them again once it has stopped, before the store is closed.
    signals.on_stop(server.handle_exit)
    ready()
    server.run([listener])
