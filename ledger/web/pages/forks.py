"""Forks at the Desk: downloading one, and looking through one before it is merged."""

from hashlib import file_digest
from typing import Any

from fastapi import Request, Response

from ledger.access import MemberAccess
from ledger.commands import grammar
from ledger.commands.fields import MAX_WORDS
from ledger.commands.merge import Merge
from ledger.errors import Refusal
from ledger.exchange import forks
from ledger.service import Ledger
from ledger.views.writes.receipt import Receipt
from ledger.web.forks import fork_download
from ledger.web.guards import MAX_UPLOAD
from ledger.web.pages.dependencies import AtDesk, Form, routes, text_of, texts_of, written
from ledger.web.pages.files import upload_in
from ledger.web.render import for_panel, render

router = routes()
Conflicts = dict[int, dict[str, Any]]  # by the fork's numbers


@router.get("/desk/forks")
def desk_forks(request: Request, access: AtDesk) -> Response:
    return render(request, "forks", origin=access.ledger.origin, megabytes=MAX_UPLOAD // 10**6)


@router.get("/desk/forks/download")
def download_fork(request: Request, access: AtDesk, at: str = "") -> Response:
    response = fork_download(request, access, at.strip() or None)
    response.headers["Cache-Control"] = "no-store"
    return response


def _tried(access: MemberAccess, other: Ledger, options: Merge) -> tuple[Receipt | None, Conflicts]:
    try:
        return forks.merge(access.ledger, other, options), {}
    except Refusal as refusal:
        if "conflicts" not in refusal.details:
            raise
        return None, {one["number"]: one for one in refusal.details["conflicts"]}


@router.post("/desk/forks")
def look_or_merge(request: Request, access: AtDesk, form: Form) -> Response:
    """The server keeps no upload, so each step sends the file again."""
    source, name = upload_in(form)
    # Choices are marked with the file that they were made for, since the browser may bring them to another.
    mark = file_digest(source, "sha256").hexdigest()[:12]  # type: ignore[call-overload]
    skip = [text.removeprefix(f"{mark}:") for text in texts_of(form, "skip") if text.startswith(mark)]
    keep, confirmed = text_of(form, "keep") == mark, text_of(form, "confirm") == mark
    fields = {
        "source": name,
        "skip": skip,
        "keep": keep,
        "note": text_of(form, "note"),
        "dry_run": not confirmed,
    }
    options = grammar.validated(Merge, fields)
    shown: dict[str, Any] = {"source": name, "mark": mark, "options": options, "editing": for_panel(request)}
    with forks.uploaded(source, name) as other:
        if who := text_of(form, "sheet"):
            return render(request, "fork-sheet", sheet=other.sheet(who), **shown)
        receipt, unsettled = _tried(access, other, options)
        if receipt and confirmed:
            return written(render(request, "merged", receipt=receipt, **shown))
        conflicts = _tried(access, other, Merge(source=name, dry_run=True))[1] if skip or keep else {}
        listed = [one for _, one in sorted((conflicts | unsettled).items())]
        shown |= {"diff": forks.compare(access.ledger, other, name), "party": other.about().characters}
    return render(
        request, "merging", receipt=receipt, conflicts=listed[:MAX_WORDS], unsettled=unsettled, **shown
    )
