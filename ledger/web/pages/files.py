"""What the GM uploads: logs, sheets and backups."""

from collections.abc import Iterator
from io import BytesIO
from typing import BinaryIO, Literal, get_args, get_origin

from fastapi import Request, Response
from starlette.datastructures import FormData

from ledger.errors import Refusal
from ledger.exchange.options import ImportOptions, options_from
from ledger.views.forms.form import Field
from ledger.web.pages.dependencies import AtDesk, Form, file_in, routes, text_of, written
from ledger.web.pages.import_answers import Answers
from ledger.web.render import for_panel, render
from ledger.web.uploads import attempt

router = routes()

# The options that the preview has no control of its own for.
_FIELDS = {
    "note": "Note",
    "secret": "Secret",
    "form": "It is a",
    "pool": "Only this pool",
    "grid": "A column each",
    "sideways": "A row each",
    "dates": "Dates",
    "order": "Order",
    "decimal_mark": "Decimal mark",
    "delimiter": "Delimiter",
    "encoding": "Encoding",
}


def upload_in(form: FormData) -> tuple[BinaryIO, str]:
    found, pasted = file_in(form), text_of(form, "text")
    if found and pasted:
        raise Refusal("two-files", "A file is chosen, and there is pasted text too.", "Clear one of them.")
    if pasted:  # as it was sent, since a table with a blank corner begins with a tab
        return BytesIO(str(form["text"]).encode(errors="replace")), "pasted.txt"
    if not found:
        raise Refusal("no-file", "No file was chosen.", "Choose one, then try again.")
    return found


def _import_fields() -> Iterator[Field]:
    for name, label in _FIELDS.items():
        field = ImportOptions.model_fields[name]
        literals = (get_args(one) for one in get_args(field.annotation) if get_origin(one) is Literal)
        options, hint = [(value, value) for values in literals for value in values], field.description or ""
        if field.annotation is bool:
            yield Field(name, label, "checks", [("yes", hint)])
        else:
            yield Field(name, label, "select" if options else "text", options, hint)


@router.get("/desk/files")
def files(request: Request, access: AtDesk) -> Response:
    return render(request, "files", blanks=list(_import_fields()))


@router.post("/desk/import")
def bring(request: Request, access: AtDesk, form: Form) -> Response:
    """The first time, a dry run. The confirmation sends the same form again."""
    answers, (source, name) = Answers(form), upload_in(form)
    given = {blank.name: text for blank in _import_fields() if (text := text_of(form, blank.name))}
    options = options_from(given | {"dry_run": "confirm" not in form}, answers.words)
    reading, report, refusal = attempt(access, source, name, options)
    done = report is not None and not report.dry_run
    shown = {"reading": reading, "report": report, "refusal": refusal, "answers": answers, "source": name}
    response = render(
        request, "imported", 422 if refusal else 200, editing=for_panel(request) and not done, **shown
    )
    return written(response) if done else response
