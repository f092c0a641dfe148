"""Forks, which are the GM's alone. One that comes in is the request's whole body."""

from typing import Annotated

from fastapi import Query, Request, Response

from ledger.commands import grammar
from ledger.commands.fields import MAX_TEXT, MAX_WORDS
from ledger.commands.merge import Merge
from ledger.exchange.options import FileName
from ledger.remote import transfers
from ledger.views.past.diff import Diff
from ledger.views.writes.receipt import Receipt
from ledger.web.api.files import File
from ledger.web.api.routing import At, Several, gives_a_file, routes, takes_a_file
from ledger.web.forks import fork_download
from ledger.web.signin import AsGM, WholeHistory

router = routes("Forks")


@router.get("/fork", **gives_a_file("application/octet-stream"))
def fork(request: Request, access: AsGM, _: WholeHistory, at: At = None) -> Response:
    """A copy to play on, as a ledger file. It holds the secret notes and the dice seed."""
    return fork_download(request, access, at)


@router.post("/compare", openapi_extra=takes_a_file())
def compare(access: AsGM, file: File, filename: FileName = "the fork", who: Several = None) -> Diff:
    """How the sheets of a fork, another copy or a backup differ from the campaign's. It writes nothing."""
    return transfers.compare(access, file, filename, who)


@router.post("/merge", openapi_extra=takes_a_file())
def merge(
    access: AsGM,
    file: File,
    filename: FileName = "a fork",
    skip: Annotated[
        list[str], Query(max_length=MAX_WORDS, description="The fork's entries to leave out.")
    ] = [],  # noqa: B006
    keep: Annotated[bool, Query(description="Let what does not fit stand, marked.")] = False,
    note: Annotated[str, Query(max_length=MAX_TEXT)] = "",
    dry_run: bool = False,
) -> Receipt:
    """Bring in what was played there. Conflicts refuse all of it, and merging twice adds nothing."""
    fields = {"source": filename, "skip": skip, "keep": keep, "note": note, "dry_run": dry_run}
    return transfers.merge(access, file, grammar.validated(Merge, fields))
