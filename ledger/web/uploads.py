"""Files that come in and go out, for the pages and the API alike."""

from collections.abc import Iterator
from typing import BinaryIO
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.responses import StreamingResponse

from ledger.access import MemberAccess
from ledger.access.shared_campaign import Invitation
from ledger.errors import Refusal
from ledger.exchange.imports import form_of, import_file
from ledger.exchange.options import ImportOptions
from ledger.exchange.report import ImportReport
from ledger.text import slug
from ledger.web.signin import directory_of, site_url


def bring_in(access: MemberAccess, source: BinaryIO, name: str, options: ImportOptions) -> ImportReport:
    shared = access.as_gm()
    if (options.form or form_of(source, name)) == "backup":
        message = f"{name} is a backup, which becomes a campaign of its own and is never merged into another."
        raise Refusal("not-importable", message, "Restore it from the list of campaigns.")
    with shared.writing():
        return import_file(access.ledger, source, name, options)


def restore_backup(request: Request, founder: str, source: BinaryIO, name: str) -> Invitation:
    return directory_of(request).restore(founder, source, name, site_url(request))


def download(content: bytes | Iterator[bytes], media_type: str, name: str, ending: str) -> Response:
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(slug(name), safe='')}.{ending}"}
    if isinstance(content, bytes):
        return Response(content, media_type=media_type, headers=headers)
    return StreamingResponse(_in_lots(content), media_type=media_type, headers=headers)


def _in_lots(lines: Iterator[bytes]) -> Iterator[bytes]:
    """Each piece of a streamed answer costs a trip to a thread."""
    lot = bytearray()
    for line in lines:
        lot += line
        if len(lot) > 250_000:
            yield bytes(lot)
            lot.clear()
    yield bytes(lot)
