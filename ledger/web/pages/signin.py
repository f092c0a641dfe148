"""Signing in and out, and starting a campaign."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from ledger.access.directory import pack_from
from ledger.access.shared_campaign import Invitation, campaign_of
from ledger.views.rules import bundled_packs
from ledger.web.pages.dependencies import Form, go_to, text_of
from ledger.web.pages.files import upload_in
from ledger.web.pages.house_rules import pack_in
from ledger.web.render import render
from ledger.web.signin import (
    COOKIE,
    Founder,
    SignedIn,
    accesses_of,
    admit,
    directory_of,
    sign_in,
    site_url,
    tokens_of,
    turn_away,
)
from ledger.web.uploads import restore_backup

router = APIRouter()


@router.get("/")
def index(request: Request) -> Response:
    accesses = accesses_of(request)
    return RedirectResponse(f"/c/{accesses[0].shared.id}", 303) if len(accesses) == 1 else campaigns(request)


@router.get("/campaigns")
def campaigns(request: Request) -> Response:
    directory, accesses = (
        directory_of(request),
        [admit(request, access, access.shared.id) for access in accesses_of(request)],
    )
    founder = any(access.gm for access in accesses) or any(map(directory.opens, tokens_of(request)))
    if not (accesses or founder):
        raise turn_away(request)
    tables = [(access, access.ledger.about()) for access in accesses]
    packs = bundled_packs() if founder and directory.can_add else []
    return render(request, "campaigns", tables=tables, founder=founder, packs=packs)


@router.get("/join/{token}")
def join(request: Request, token: str) -> Response:
    """The token moves from the address into a cookie."""
    directory = directory_of(request)
    if access := directory.access(token):
        admit(request, access, access.shared.id)
        return sign_in(request, go_to(request, f"/c/{access.shared.id}"), access.lasting(token))
    if directory.opens(token):
        return sign_in(request, go_to(request, "/campaigns"), token)
    raise turn_away(request)


@router.post("/join")
def join_by_hand(request: Request, form: Form) -> Response:
    return join(request, text_of(form, "link").rpartition("/")[2])


@router.post("/c/{id}/leave")
def leave(request: Request, access: SignedIn) -> Response:
    response = go_to(request, "/")
    response.delete_cookie(COOKIE + access.shared.id)
    return response


def _enter(request: Request, invitation: Invitation) -> Response:
    return sign_in(request, go_to(request, f"/c/{campaign_of(invitation.token)}"), invitation.token)


@router.post("/campaigns")
def start(request: Request, founder: Founder, form: Form) -> Response:
    pack = pack_from(*pack_in(form))
    return _enter(request, directory_of(request).start(founder, text_of(form, "name"), pack, site_url(request)))


@router.post("/campaigns/restore")
def restore(request: Request, founder: Founder, form: Form) -> Response:
    return _enter(request, restore_backup(request, founder, *upload_in(form)))
