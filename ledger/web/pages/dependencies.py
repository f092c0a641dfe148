"""What every page of a campaign needs: who is looking, what they sent, and how to say that it is done."""

from collections.abc import AsyncIterator, Callable
from functools import wraps
from typing import Annotated, Any, BinaryIO

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import FormData, UploadFile

from ledger.access import MemberAccess
from ledger.views.about import about
from ledger.views.context import ViewContext
from ledger.views.roster import roster
from ledger.web.render import for_panel, render
from ledger.web.signin import admit, current_access


def routes() -> APIRouter:
    return APIRouter(prefix="/c/{id}")


async def _signed_in(request: Request, id: str) -> MemberAccess:
    """The page cache has usually found the member already."""
    signed_in = getattr(request.state, "signed_in", None) or await current_access(request, id)
    access, request.state.revision = signed_in
    request.state.access = access
    return admit(request, access, id)


def _viewing(request: Request, access: Annotated[MemberAccess, Depends(_signed_in)]) -> MemberAccess:
    request.state.about = access.ledger.about()
    return access


Member = Annotated[MemberAccess, Depends(_signed_in)]  # for a page that is drawn `at_one_moment`
Viewing = Annotated[MemberAccess, Depends(_viewing)]


def at_one_moment(page: Callable[..., Response]) -> Callable[..., Response]:
    """All that a page asks is answered from one snapshot, so its parts agree, and the store is opened once."""

    @wraps(page)
    def drawn(request: Request, access: MemberAccess, **asked: Any) -> Response:
        def draw(context: ViewContext) -> Response:
            request.state.about = about(context)
            return page(request, access, **asked)

        return access.ledger.view(draw)

    return drawn


async def _at_desk(access: Viewing) -> MemberAccess:
    access.as_gm()
    return access


AtDesk = Annotated[MemberAccess, Depends(_at_desk)]


async def _form(request: Request) -> AsyncIterator[FormData]:
    async with request.form(max_files=1) as form:
        yield form


Form = Annotated[FormData, Depends(_form)]  # name it after the member, so that a stranger's is never read


def text_of(form: FormData, name: str) -> str:
    return next(iter(texts_of(form, name)), "")


def texts_of(form: FormData, name: str) -> list[str]:
    typed = (value.replace("\r\n", "\n").strip() for value in form.getlist(name) if isinstance(value, str))
    return [text for text in typed if text]


def number_of(form: FormData, name: str) -> int | None:
    text = text_of(form, name)
    return int(text) if text.isdecimal() and len(text) < 12 else None


def file_in(form: FormData) -> tuple[BinaryIO, str] | None:
    """The file that was chosen, with its name."""
    file = form.get("file")
    return (file.file, file.filename[-80:]) if isinstance(file, UploadFile) and file.filename else None


def name_of(access: MemberAccess, who: str) -> str:
    """An address holds a character's number, which outlasts a change of name; a name will do too."""
    return access.ledger.view(roster).get(int(who), who) if who.isdecimal() and len(who) < 12 else who


def go_to(request: Request, path: str) -> Response:
    if for_panel(request):
        return Response(headers={"Ledger-Outcome": "go", "Location": path})
    return RedirectResponse(path, 303)


def written(response: Response) -> Response:
    """The form is cleared and the page brought up to date, and the panel shows this."""
    response.headers["Ledger-Outcome"] = "written"
    return response


def done(request: Request, said: str = "", then: str | None = None, **shown: Any) -> Response:
    """The same, but the panel closes, and a line says what happened: here, or on the page that comes `then`."""
    if then and not for_panel(request):
        return go_to(request, then)
    response = render(request, "done", said=said, **shown)
    response.headers.update({"Ledger-Outcome": "done"} | ({"Location": then} if then else {}))
    return response
