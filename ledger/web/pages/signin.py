"""Signing in and out, and starting a campaign."""

import re
from datetime import datetime
from secrets import compare_digest

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from ledger.access.directory import pack_from
from ledger.access.shared_campaign import PRINTED_LINK_LASTS, Invitation, campaign_of
from ledger.views.packs.rules import bundled_packs
from ledger.web import cookies
from ledger.web.pages.dependencies import Form, Viewing, go_to, text_of, written
from ledger.web.pages.files import upload_in
from ledger.web.pages.form_parsing import key_of
from ledger.web.pages.house_rules import pack_in
from ledger.web.render import render
from ledger.web.signin import (
    Founder,
    SignedIn,
    accesses_of,
    admit,
    directory_of,
    sign_in,
    sign_out,
    site_url,
    tokens_of,
    turn_away,
)
from ledger.web.uploads import restore_backup

router = APIRouter()
_WHOLE = re.compile(r"([0-9a-f]+_)?[0-9a-f]{48}")
_CUT_OFF = "That link is cut off or mistyped. Copy all of it: a message may have broken it over two lines."
_NO_LONGER_WORKS = (
    "That link no longer works here. It has run out or been revoked, or it is older than a restore."
)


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


def _join(request: Request, link: str) -> Response:
    """The token moves from the address into a cookie. A message may have put a full stop or a bracket on it."""
    directory = directory_of(request)
    token = re.sub(r"^\W+|\W+$|\s", "", link.partition("?")[0].rstrip("/").rpartition("/")[2])
    if directory.opens(token):
        return sign_in(request, go_to(request, "/campaigns"), token)
    token = _founders_token(request, token) or token
    if not (access := directory.access(token)):
        raise turn_away(request, _NO_LONGER_WORKS if _WHOLE.fullmatch(token) else _CUT_OFF)
    admit(request, access, access.shared.id)
    response = go_to(request, cookies.first_page(request, access.shared.id))
    cookies.forget_page(request, response)
    return sign_in(request, response, access.lasting(token))


def _founders_token(request: Request, key: str) -> str | None:
    """The link that started the first campaign signs in its GM for a day, as other printed links do."""
    directory = directory_of(request)
    if not (directory.first and compare_digest(key.encode(errors="replace"), directory.opening_key.encode())):
        return None
    token = directory.first.token
    shared = directory.shared(campaign_of(token))
    if not (shared and (invited := shared.invitation_of(token, shared.memberships.read()))):
        return None
    age = shared.ledger.clock() - datetime.fromisoformat(invited.when)
    return token if age.total_seconds() < PRINTED_LINK_LASTS else None


@router.get("/join/{token}")
def join(request: Request, token: str) -> Response:
    return _join(request, token)


@router.post("/join")
def join_by_hand(request: Request, form: Form) -> Response:
    return _join(request, text_of(form, "link"))


@router.post("/c/{id}/leaving")
def leaving(request: Request, access: Viewing) -> Response:
    """A GM has nobody to ask for a new link, so they are shown their own before they sign out."""
    if not (token := cookies.gms_token(request, access)):
        return leave(request, access)
    return render(request, "leaving", link=f"{site_url(request)}/join/{token}")


@router.post("/c/{id}/leave")
def leave(request: Request, access: SignedIn) -> Response:
    return sign_out(request, go_to(request, "/"), access.shared.id)


@router.post("/c/{id}/as-gm")
def back_to_gm(request: Request, access: SignedIn) -> Response:
    """After trying a player's link."""
    response, token = go_to(request, f"/c/{access.shared.id}"), cookies.gms_token(request, access)
    return sign_in(request, response, token) if token else response


def _enter(request: Request, invitation: Invitation) -> Response:
    return sign_in(request, go_to(request, f"/c/{campaign_of(invitation.token)}"), invitation.token)


@router.post("/campaigns")
def start(request: Request, founder: Founder, form: Form) -> Response:
    name, pack, directory = text_of(form, "name"), pack_from(*pack_in(form)), directory_of(request)
    return _enter(request, directory.start(founder, name, pack, site_url(request), key=key_of(form)))


@router.post("/campaigns/restore")
def restore(request: Request, founder: Founder, form: Form) -> Response:
    invitation = restore_backup(request, founder, *upload_in(form))
    if not invitation.remarks:
        return _enter(request, invitation)
    page = render(request, "restored", remarks=invitation.remarks, campaign=campaign_of(invitation.token))
    return sign_in(request, written(page), invitation.token)
