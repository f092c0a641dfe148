"""The Desk's house rules: what is in force, and adopting others."""

from fastapi import Request, Response
from starlette.datastructures import FormData, UploadFile

from ledger.access.directory import pack_from
from ledger.commands import grammar
from ledger.commands.verbs.rules_adopt import Adopt
from ledger.errors import Conflict, Refusal
from ledger.files import decode
from ledger.service.packs import MAX_BYTES
from ledger.views.rules import adoptions, changed_settings
from ledger.web.pages.dependencies import AtDesk, Form, done, number_of, routes, text_of
from ledger.web.render import render

router = routes()


def pack_in(form: FormData) -> tuple[str, str]:
    """Its text and its name."""
    if isinstance(file := form.get("file"), UploadFile) and (name := (file.filename or "")[-80:]):
        return decode(file.file.read(2 * MAX_BYTES), name), name
    if not text_of(form, "rules"):
        raise Refusal("no-file", "No rules were given.", "Choose a file, or type them in.")
    return text_of(form, "rules"), text_of(form, "filename") or "house.toml"


@router.get("/desk/rules")
def house_rules(request: Request, access: AtDesk) -> Response:
    ledger = access.ledger
    return render(request, "house-rules", pack=ledger.rules().pack, adoptions=ledger.view(adoptions))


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
    changes, audit = access.ledger.view(changed_settings, pack), access.ledger.audit(None, pack)
    return render(request, "adopting", changes=changes, answer=answer, audit=audit, sent=sent, notice=notice)
