"""A fork as a download, for the pages and the API alike."""

from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import BinaryIO, cast

from fastapi import Request, Response

from ledger.access import MemberAccess
from ledger.remote import transfers
from ledger.web.signin import site_url
from ledger.web.uploads import download


def fork_download(request: Request, access: MemberAccess, at: str | None) -> Response:
    file = cast(BinaryIO, TemporaryFile())  # noqa: SIM115
    made = transfers.fork(access, file, at, site_url(request))

    def blocks() -> Iterator[bytes]:
        with file:
            file.seek(0)
            yield from iter(lambda: file.read(250_000), b"")

    return download(blocks(), "application/octet-stream", f"{made.campaign} fork {made.entries}", "ledger")
