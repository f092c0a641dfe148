"""Import and export. A file that comes in is the request's whole body."""

from collections.abc import AsyncIterator
from tempfile import SpooledTemporaryFile
from typing import Annotated, BinaryIO, Literal, cast

from fastapi import Depends, Query, Request, Response
from pydantic import ConfigDict, Field

from ledger.exchange.backup.format import backup_lines
from ledger.exchange.options import FileName, ImportOptions
from ledger.exchange.printable import MEDIA_TYPES, printed
from ledger.exchange.report import ImportReport
from ledger.exchange.spreadsheet import log_csv
from ledger.web.api.campaigns import Founded, founded
from ledger.web.api.queries import LogFilters
from ledger.web.api.routing import CHARACTER, At, Corrected, Key, Who, gives_a_file, routes, takes_a_file
from ledger.web.guards import MAX_BODY
from ledger.web.signin import AsGM, Founder, SignedIn, WholeHistory
from ledger.web.uploads import bring_in, download, restore_backup

router = routes("Import and export", "/api/campaigns")


class Import(ImportOptions):
    model_config = ConfigDict(defer_build=False)

    filename: FileName = Field(
        "upload", description="For the record. Its ending helps to tell what the file is."
    )


async def _body(request: Request) -> AsyncIterator[BinaryIO]:
    with SpooledTemporaryFile(MAX_BODY) as file:
        async for chunk in request.stream():
            file.write(chunk)
        yield cast(BinaryIO, file)


File = Annotated[BinaryIO, Depends(_body)]  # name it after the member, so that a stranger's is never read


@router.post("/{id}/import", name="import", openapi_extra=takes_a_file())
def bring(access: AsGM, file: File, options: Annotated[Import, Query()], key: Key = None) -> ImportReport:
    """The GM brings in a log or a character. All of it comes in or none, and a repeat adds only what is new."""
    given = ImportOptions(**options.model_dump(exclude={"filename"}) | {"key": key or options.key})
    return bring_in(access, file, options.filename, given)


@router.post("/restore", status_code=201, openapi_extra=takes_a_file())
def restore(request: Request, founder: Founder, file: File, filename: FileName = "backup.jsonl") -> Founded:
    """Restore a backup as another campaign, where the server holds a folder or a database."""
    return founded(request, restore_backup(request, founder, file, filename))


@router.get("/{id}/export", **gives_a_file("application/jsonl"))
def export(access: AsGM, ledger: WholeHistory) -> Response:
    """The GM's backup of everything, with the secret notes and the dice seed."""
    name = f"{ledger.about().name} {ledger.clock().date()}"
    return download(backup_lines(ledger), "application/jsonl", name, "jsonl")


@router.get("/{id}/log.csv", **gives_a_file("text/csv"))
def spreadsheet(ledger: WholeHistory, filters: LogFilters) -> Response:
    """The log, for a spreadsheet."""
    lines = log_csv(ledger.log(**filters))
    return download(lines, "text/csv", f"{ledger.about().name} log", "csv")


@router.get(f"/{{id}}{CHARACTER}/sheet.{{format}}", **gives_a_file(*MEDIA_TYPES.values()))
def sheet_file(
    access: SignedIn,
    name: Who,
    format: Literal["md", "html", "pdf"],
    at: At = None,
    corrected: Corrected = False,
) -> Response:
    """A sheet to print or to post."""
    sheet = access.ledger.sheet(name, at, corrected)
    return download(printed(sheet, format), MEDIA_TYPES[format], sheet.name, format)
