"""Signing in and out, and starting a campaign."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from ledger.rulebook.loading import bundled, load_pack
from ledger.service.access.hall import pack_from
from ledger.service.access.room import Invitation, campaign_of
from ledger.web.drawing import draw
from ledger.web.moving import restore_backup
from ledger.web.pages.files import pack_in, upload_in
from ledger.web.pages.visiting import Form, go_to, text_of
from ledger.web.signin import (
    COOKIE,
    Founder,
    Seated,
    admit,
    hall_of,
    seats_of,
    sign_in,
    site_url,
    tokens_of,
    turn_away,
)

router = APIRouter()


@router.get("/")
def front_door(request: Request) -> Response:
    seats = seats_of(request)
    return RedirectResponse(f"/c/{seats[0].room.id}", 303) if len(seats) == 1 else campaigns(request)


@router.get("/campaigns")
def campaigns(request: Request) -> Response:
    hall, seats = hall_of(request), [admit(request, seat, seat.room.id) for seat in seats_of(request)]
    founder = any(seat.gm for seat in seats) or any(map(hall.opens, tokens_of(request)))
    if not (seats or founder):
        raise turn_away(request)
    tables = [(seat, seat.ledger.about()) for seat in seats]
    packs = [load_pack(name) for name in bundled()] if founder and hall.has_room else []
    return draw(request, "campaigns", tables=tables, founder=founder, packs=packs)


@router.get("/join/{token}")
def join(request: Request, token: str) -> Response:
    """The token moves from the address into a cookie."""
    hall = hall_of(request)
    if seat := hall.seat(token):
        admit(request, seat, seat.room.id)
        return sign_in(request, go_to(request, f"/c/{seat.room.id}"), seat.lasting(token))
    if hall.opens(token):
        return sign_in(request, go_to(request, "/campaigns"), token)
    raise turn_away(request)


@router.post("/join")
def join_by_hand(request: Request, form: Form) -> Response:
    return join(request, text_of(form, "link").rpartition("/")[2])


@router.post("/c/{id}/leave")
def leave(request: Request, seat: Seated) -> Response:
    response = go_to(request, "/")
    response.delete_cookie(COOKIE + seat.room.id)
    return response


def _enter(request: Request, invitation: Invitation) -> Response:
    return sign_in(request, go_to(request, f"/c/{campaign_of(invitation.token)}"), invitation.token)


@router.post("/campaigns")
def start(request: Request, founder: Founder, form: Form) -> Response:
    pack = pack_from(*pack_in(form))
    return _enter(request, hall_of(request).start(founder, text_of(form, "name"), pack, site_url(request)))


@router.post("/campaigns/restore")
def restore(request: Request, founder: Founder, form: Form) -> Response:
    return _enter(request, restore_backup(request, founder, *upload_in(form)))
