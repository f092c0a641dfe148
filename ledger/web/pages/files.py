"""What the GM uploads: logs, sheets and backups."""

from collections.abc import Iterator
from io import BytesIO
from typing import BinaryIO, Literal, get_args, get_origin

from fastapi import Request, Response
from starlette.datastructures import FormData, UploadFile

from ledger.errors import Refusal
from ledger.exchange.options import ImportOptions, options_from
from ledger.text import slug, title
from ledger.views.form import Field
from ledger.web.pages.dependencies import AtDesk, Form, routes, text_of
from ledger.web.render import render
from ledger.web.uploads import bring_in

router = routes()


def _file_in(form: FormData) -> tuple[BinaryIO, str] | None:
    file = form.get("file")
    return (file.file, file.filename[-80:]) if isinstance(file, UploadFile) and file.filename else None


def upload_in(form: FormData) -> tuple[BinaryIO, str]:
    if found := _file_in(form):
        return found
    if pasted := text_of(form, "text"):
        return BytesIO(pasted.encode()), "pasted.txt"
    raise Refusal("no-file", "No file was chosen.", "Choose one, then try again.")


def _import_fields() -> Iterator[Field]:
    for name, field in ImportOptions.model_fields.items():
        if name in ("dry_run", "key"):
            continue
        literals = (get_args(one) for one in get_args(field.annotation) if get_origin(one) is Literal)
        options, hint = [(value, value) for values in literals for value in values], field.description or ""
        if field.annotation is bool:
            yield Field(name, title(slug(name)), "checks", [("yes", hint)])
        else:
            yield Field(name, title(slug(name)), "select" if options else "text", options, hint)


@router.get("/desk/files")
def files(request: Request, access: AtDesk) -> Response:
    return render(request, "files", blanks=list(_import_fields()))


@router.post("/desk/import")
def bring(request: Request, access: AtDesk, form: Form) -> Response:
    """The first time, a dry run. The confirmation sends the same form again."""
    given = {blank.name: text for blank in _import_fields() if (text := text_of(form, blank.name))}
    options = options_from(given | {"dry_run": "confirm" not in form})
    response = render(request, "imported", report=bring_in(access, *upload_in(form), options))
    if not options.dry_run:
        response.headers["HX-Trigger-After-Swap"] = "sent"
    return response
