"""What the GM uploads: house rules, logs, sheets and backups."""

from collections.abc import Iterator
from io import BytesIO
from typing import BinaryIO, Literal, get_args, get_origin

from fastapi import Request, Response
from starlette.datastructures import FormData, UploadFile

from ledger.access.directory import pack_from
from ledger.commands import grammar
from ledger.errors import Conflict, Refusal
from ledger.exchange.options import ImportOptions, options_from
from ledger.files import decode
from ledger.rulebook.loading import MAX_BYTES
from ledger.service.adopt import Adopt
from ledger.text import slug, title
from ledger.web.pages.dependencies import AtDesk, Form, done, number_of, routes, text_of
from ledger.web.pages.forms import Blank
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


def pack_in(form: FormData) -> tuple[str, str]:
    """Its text and its name."""
    if found := _file_in(form):
        return decode(found[0].read(2 * MAX_BYTES), found[1]), found[1]
    if not text_of(form, "rules"):
        raise Refusal("no-file", "No rules were given.", "Choose a file, or type them in.")
    return text_of(form, "rules"), text_of(form, "filename") or "house.toml"


@router.get("/desk/rules")
def house_rules(request: Request, access: AtDesk) -> Response:
    ledger = access.ledger
    with ledger.repository.reading():
        entries = (ledger.repository.journal.entry(era.order[-1]) for era in ledger.repository.campaign.eras)
        adoptions = list(map(ledger.handler.presenter().present, entries))
    return render(request, "house-rules", pack=access.ledger.rules().pack, adoptions=adoptions[::-1])


@router.post("/desk/rules")
def adopt(request: Request, access: AtDesk, form: Form) -> Response:
    """The first time, a preview. The confirmation brings back the text, and the head that it was seen at."""
    (text, name), seen, notice = pack_in(form), number_of(form, "seen"), None
    pack, key = pack_from(text, name), text_of(form, "nonce")[:100] or None
    command = grammar.validated(Adopt, {"pack": pack, "note": text_of(form, "note")})
    try:
        if seen is not None:
            return done(request, answers=[access.do(command.model_copy(update={"key": key}), seen)])
    except Conflict as stale:
        notice = stale
    answer = access.do(command.model_copy(update={"dry_run": True}))
    sent = [("rules", text), ("filename", name), ("note", command.note)]
    was = access.ledger.rules().pack.settings
    changes = [(key, was.get(key), now) for key, now in pack.settings.items() if was.get(key) != now]
    return render(
        request,
        "adopting",
        changes=changes,
        answer=answer,
        audit=access.apart().audit(None, pack),
        sent=sent,
        notice=notice,
    )


def _import_blanks() -> Iterator[Blank]:
    for name, field in ImportOptions.model_fields.items():
        if name in ("dry_run", "key"):
            continue
        literals = (get_args(one) for one in get_args(field.annotation) if get_origin(one) is Literal)
        options, hint = [(value, value) for values in literals for value in values], field.description or ""
        if field.annotation is bool:
            yield Blank(name, title(slug(name)), "checks", [("yes", hint)])
        else:
            yield Blank(name, title(slug(name)), "select" if options else "text", options, hint)


@router.get("/desk/files")
def files(request: Request, access: AtDesk) -> Response:
    return render(request, "files", blanks=list(_import_blanks()))


@router.post("/desk/import")
def bring(request: Request, access: AtDesk, form: Form) -> Response:
    """The first time, a dry run. The confirmation sends the same form again."""
    given = {blank.name: text for blank in _import_blanks() if (text := text_of(form, blank.name))}
    options = options_from(given | {"dry_run": "confirm" not in form})
    response = render(request, "imported", report=bring_in(access, *upload_in(form), options))
    if not options.dry_run:
        response.headers["HX-Trigger-After-Swap"] = "sent"
    return response
