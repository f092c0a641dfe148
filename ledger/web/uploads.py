"""Files that come in and go out, for the pages and the API alike."""

from collections.abc import Callable, Iterator
from typing import BinaryIO, TypeVar
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.responses import StreamingResponse

from ledger.access import MemberAccess
from ledger.access.shared_campaign import Invitation
from ledger.access.worker import with_upload
from ledger.errors import Refusal
from ledger.exchange.forms import form_of
from ledger.exchange.imports import Attempt, attempt_import, import_file
from ledger.exchange.options import ImportOptions
from ledger.exchange.remarks import Remark
from ledger.exchange.report import ImportReport
from ledger.service import Ledger
from ledger.text import slug
from ledger.web.signin import directory_of, site_url

T = TypeVar("T")


def bring_in(access: MemberAccess, source: BinaryIO, name: str, options: ImportOptions) -> ImportReport:
    return _warned(_as_gm(import_file, access, source, name, options), access)


def attempt(access: MemberAccess, source: BinaryIO, name: str, options: ImportOptions) -> Attempt:
    made = _as_gm(attempt_import, access, source, name, options)
    return made._replace(report=made.report and _warned(made.report, access))


def _as_gm(
    run: Callable[[Ledger, BinaryIO, str, ImportOptions], T],
    access: MemberAccess,
    source: BinaryIO,
    name: str,
    options: ImportOptions,
) -> T:
    access.as_gm()
    if (options.form or form_of(source, name)) == "backup":
        message = f"{name} is a backup, which becomes a campaign of its own and is never merged into another."
        raise Refusal("not-importable", message, "Restore it from the list of campaigns.")
    return with_upload(run, access.ledger, source, name, options)


def _warned(report: ImportReport, access: MemberAccess) -> ImportReport:
    if (warning := access.shared.warning) and not report.dry_run:
        report.remarks.append(Remark(rule="store-warning", message=warning))
    return report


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
