"""What every page of a campaign needs: who is looking, what they sent, and how to say that it is done."""

from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import FormData

from ledger.domain.character import Character
from ledger.service.access import Seat
from ledger.web.drawing import draw, from_htmx
from ledger.web.signin import Seated


def routes() -> APIRouter:
    return APIRouter(prefix="/c/{id}")


def _looking(request: Request, seat: Seated) -> Seat:
    # The pulse is taken before the page is read, so that an entry made meanwhile is not missed.
    request.state.pulse, request.state.about = seat.room.pulse(), seat.ledger.about()
    request.state.seat = seat
    return seat


Looking = Annotated[Seat, Depends(_looking)]


def _at_desk(seat: Looking) -> Seat:
    seat.as_gm()
    return seat


AtDesk = Annotated[Seat, Depends(_at_desk)]


async def _form(request: Request) -> AsyncIterator[FormData]:
    async with request.form(max_files=1) as form:
        yield form


Form = Annotated[FormData, Depends(_form)]  # name it after the seat, so that a stranger's is never read


def text_of(form: FormData, name: str) -> str:
    return next(iter(texts_of(form, name)), "")


def texts_of(form: FormData, name: str) -> list[str]:
    typed = (value.replace("\r\n", "\n").strip() for value in form.getlist(name) if isinstance(value, str))
    return [text for text in typed if text]


def number_of(form: FormData, name: str) -> int | None:
    text = text_of(form, name)
    return int(text) if text.isdecimal() and len(text) < 12 else None


def name_of(seat: Seat, who: str) -> str:
    """An address holds a character's number, which outlasts a change of name; a name will do too."""
    return seat.ledger.book.campaign.roster.get(int(who), who) if who.isdecimal() and len(who) < 12 else who


def character_at(seat: Seat, who: str) -> Character:
    return seat.ledger.character(name_of(seat, who))


def go_to(request: Request, path: str) -> Response:
    return Response(headers={"HX-Redirect": path}) if from_htmx(request) else RedirectResponse(path, 303)


def done(request: Request, said: str = "", **shown: Any) -> Response:
    """The panel closes, the page is brought up to date, and a line says what happened."""
    response = draw(request, "done", said=said, **shown)
    response.headers.update({"HX-Retarget": "#toast", "HX-Trigger-After-Swap": "done"})
    return response
