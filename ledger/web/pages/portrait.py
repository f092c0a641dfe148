"""A sheet's portrait, and the panel that changes it."""

from fastapi import Request, Response
from starlette.datastructures import UploadFile

from ledger.commands import grammar, pictures
from ledger.commands.verbs.portrait import Portrait
from ledger.errors import Refusal
from ledger.web.api.portraits import Version, picture_response
from ledger.web.pages.dependencies import Form, Viewing, done, name_of, routes
from ledger.web.pages.form_parsing import key_of
from ledger.web.render import render
from ledger.web.signin import SignedIn

router = routes()


@router.get("/characters/{who}/portrait")
def picture(request: Request, access: SignedIn, who: str, v: Version = None) -> Response:
    return picture_response(request, access, name_of(access, who), v)


@router.get("/characters/{who}/portrait/form")
def panel(request: Request, access: Viewing, who: str) -> Response:
    sheet = access.ledger.sheet(name_of(access, who))
    return render(request, "portrait", sheet=sheet, megabytes=pictures.MAX_BYTES // 10**6)


@router.post("/characters/{who}/portrait")
def change(request: Request, access: Viewing, who: str, form: Form) -> Response:
    fields: dict[str, object] = {"who": name_of(access, who), "key": key_of(form)}
    if "remove" in form:
        fields["remove"] = True
    elif isinstance(file := form.get("file"), UploadFile) and file.filename:
        fields["image"] = file.file.read(pictures.MAX_BYTES + 1)
    else:
        raise Refusal("no-file", "No picture was chosen.", "Choose one, then try again.")
    return done(request, answers=[access.do(grammar.validated(Portrait, fields))])
