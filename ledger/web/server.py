"""Listening, and stopping cleanly."""

import logging
import signal
import socket
from collections.abc import Callable
from ipaddress import ip_address

import uvicorn

from ledger.access import CampaignDirectory
from ledger.access.shared_campaign import DEFAULT_PORT
from ledger.errors import Refusal
from ledger.web.app import create_app
from ledger.web.guards import Site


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
    shown = socket.gethostname() if address.is_unspecified else f"[{host}]" if address.version == 6 else host
    return Site(url or f"http://{shown.lower()}:{port}", stated=url is not None, open=not address.is_loopback)


def serve(
    directory: CampaignDirectory, listener: socket.socket, site: Site, rate: int, ready: Callable[[], None]
) -> None:
    logging.basicConfig(format="%(message)s")
    config = uvicorn.Config(
        create_app(directory, site, rate),
        access_log=False,  # an invitation's path is its token
        log_level="warning",
        server_header=False,
        lifespan="off",
        ws="none",
        timeout_graceful_shutdown=5,
    )
    server = uvicorn.Server(config)
    for stop in (signal.SIGINT, signal.SIGTERM):
        # uvicorn raises the signal again once it has stopped, which would leave the store unclosed.
        signal.signal(stop, lambda *_: setattr(server, "should_exit", True))
    ready()
    server.run([listener])
