"""Who is asking: a bearer token, or the cookie that an invitation left."""

from typing import Annotated

from fastapi import Depends, Path, Request, Response
from fastapi.security import HTTPBearer
from starlette.concurrency import run_in_threadpool

from ledger.errors import Unknown
from ledger.service import Ledger
from ledger.service.access import Hall, Seat
from ledger.service.access.hall import NotSignedIn
from ledger.service.access.room import campaign_of
from ledger.web import pace
from ledger.web.guards import SAFE_METHODS

COOKIE = "ledger-"  # and the campaign's id, so that one browser can sit at several tables
COOKIE_LASTS = 400 * 24 * 60 * 60  # the longest that browsers allow
BEARER = HTTPBearer(auto_error=False, scheme_name="token", description="From `ledger invite NAME`.")


def hall_of(request: Request) -> Hall:
    hall: Hall = request.app.state.hall
    return hall


def site_url(request: Request) -> str:
    return str(request.app.state.site.seen_from(request))


def tokens_of(request: Request, campaign: str | None = None) -> list[str]:
    """The API takes a cookie only for reading, so that no page anywhere can make a browser write with it."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return [token.strip()]
    if request.scope["path"].startswith("/api/") and request.method not in SAFE_METHODS:
        return []
    wanted = COOKIE + (campaign or "")
    return [
        token
        for name, token in request.cookies.items()
        if (name == wanted if campaign else name.startswith(wanted))
    ]


def turn_away(request: Request) -> NotSignedIn:
    request.app.state.pace.charge(request.client and request.client.host, pace.STRANGER)
    return NotSignedIn()


def admit(request: Request, seat: Seat, campaign: str, cost: float = pace.USUAL) -> Seat:
    request.app.state.pace.charge((seat.room.id, seat.name), cost)
    if seat.room.id != campaign:  # the same answer whether or not there is such a campaign
        raise Unknown("unknown-campaign", "You are a member of no such campaign.", "GET /api/campaigns")
    return seat


def seats_of(request: Request, campaign: str | None = None) -> list[Seat]:
    return [seat for token in tokens_of(request, campaign) if (seat := hall_of(request).seat(token))]


def _seat(request: Request, id: Annotated[str, Path(description="The campaign's id.")]) -> Seat:
    if not (seats := seats_of(request, id)):
        raise turn_away(request)
    return admit(request, seats[0], id)


Seated = Annotated[Seat, Depends(_seat)]


async def glance(request: Request, campaign: str) -> tuple[Seat, str]:
    """The seat and the campaign's pulse, both as of now, without a thread or a query for each request."""
    hall = hall_of(request)
    for token in tokens_of(request, campaign):
        wanted = campaign_of(token)
        if room := hall.open_rooms.get(wanted) or await run_in_threadpool(hall.room, wanted):
            pulse = await request.app.state.lookout.pulse(room)
            if seat := Seat.taken(room, room.registrar.last_read, token):
                return admit(request, seat, campaign, pace.GLANCE), pulse
    raise turn_away(request)


def _sweeping(request: Request, seat: Seated) -> Ledger:
    return admit(request, seat, seat.room.id, pace.SWEEP).apart()


Sweeping = Annotated[Ledger, Depends(_sweeping)]


def _gm(seat: Seated) -> Seat:
    seat.as_gm()
    return seat


AsGM = Annotated[Seat, Depends(_gm)]


def _founder(request: Request) -> str:
    tokens = tokens_of(request)
    if not (seats_of(request) or any(map(hall_of(request).opens, tokens))):
        raise turn_away(request)
    name = hall_of(request).founder(tokens)
    request.app.state.pace.charge(("founding", name), pace.STRANGER)
    return name


Founder = Annotated[str, Depends(_founder)]


def sign_in(request: Request, response: Response, token: str) -> Response:
    secure = site_url(request).startswith("https:")
    response.set_cookie(COOKIE + campaign_of(token), token, COOKIE_LASTS, httponly=True, secure=secure)
    return response
