"""What every page of a campaign needs: who is looking, what they sent, and how to say that it is done."""

from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import FormData

from ledger.access import MemberAccess
from ledger.views.roster import roster
from ledger.web.render import from_htmx, render
from ledger.web.signin import SignedIn


def routes() -> APIRouter:
    return APIRouter(prefix="/c/{id}")


def _viewing(request: Request, access: SignedIn) -> MemberAccess:
    # The revision is taken before the page is read, so that an entry made meanwhile is not missed.
    request.state.revision = request.state.pulse = access.shared.revision()
    request.state.about = access.ledger.about()
    request.state.access = access
    return access


Viewing = Annotated[MemberAccess, Depends(_viewing)]


def _at_desk(access: Viewing) -> MemberAccess:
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


def name_of(access: MemberAccess, who: str) -> str:
    """An address holds a character's number, which outlasts a change of name; a name will do too."""
    return access.ledger.view(roster).get(int(who), who) if who.isdecimal() and len(who) < 12 else who


def go_to(request: Request, path: str) -> Response:
    return Response(headers={"HX-Redirect": path}) if from_htmx(request) else RedirectResponse(path, 303)


def done(request: Request, said: str = "", **shown: Any) -> Response:
    """The panel closes, the page is brought up to date, and a line says what happened."""
    response = render(request, "done", said=said, **shown)
    response.headers.update({"HX-Retarget": "#toast", "HX-Trigger-After-Swap": "done"})
    return response
