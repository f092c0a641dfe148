"""Who is asking: a bearer token, or the cookie that an invitation left."""

from typing import Annotated

from fastapi import Depends, Path, Request, Response
from fastapi.security import HTTPBearer
from starlette.concurrency import run_in_threadpool

from ledger.access import CampaignDirectory, MemberAccess
from ledger.access.directory import NotSignedIn
from ledger.access.shared_campaign import campaign_of
from ledger.errors import Unknown
from ledger.service import Ledger
from ledger.web import rate_limit
from ledger.web.guards import SAFE_METHODS

COOKIE = "ledger-"  # and the campaign's id, so that one browser can be in several campaigns
COOKIE_LASTS = 400 * 24 * 60 * 60  # the longest that browsers allow
BEARER = HTTPBearer(auto_error=False, scheme_name="token", description="From `ledger invite NAME`.")


def directory_of(request: Request) -> CampaignDirectory:
    directory: CampaignDirectory = request.app.state.directory
    return directory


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
    request.app.state.rate_limiter.charge(request.client and request.client.host, rate_limit.STRANGER)
    return NotSignedIn()


def admit(
    request: Request, access: MemberAccess, campaign: str, cost: float = rate_limit.USUAL
) -> MemberAccess:
    request.app.state.rate_limiter.charge((access.shared.id, access.name), cost)
    if access.shared.id != campaign:  # the same answer whether or not there is such a campaign
        raise Unknown("unknown-campaign", "You are a member of no such campaign.", "GET /api/campaigns")
    return access


def accesses_of(request: Request, campaign: str | None = None) -> list[MemberAccess]:
    return [access for token in tokens_of(request, campaign) if (access := directory_of(request).access(token))]


def _signed_in(request: Request, id: Annotated[str, Path(description="The campaign's id.")]) -> MemberAccess:
    if not (accesses := accesses_of(request, id)):
        raise turn_away(request)
    return admit(request, accesses[0], id)


SignedIn = Annotated[MemberAccess, Depends(_signed_in)]


async def current_access(request: Request, campaign: str) -> tuple[MemberAccess, str]:
    """With the campaign's revision, and without a thread or a query for each request."""
    directory = directory_of(request)
    for token in tokens_of(request, campaign):
        wanted = campaign_of(token)
        if shared := directory.served.get(wanted) or await run_in_threadpool(directory.shared, wanted):
            revision = await request.app.state.watcher.revision(shared)
            if access := MemberAccess.taken(shared, shared.memberships.last_read, token):
                return admit(request, access, campaign, rate_limit.FROM_MEMORY), revision
    raise turn_away(request)


def _whole_history(request: Request, access: SignedIn) -> Ledger:
    return admit(request, access, access.shared.id, rate_limit.WHOLE_HISTORY).ledger


WholeHistory = Annotated[Ledger, Depends(_whole_history)]


def _gm(access: SignedIn) -> MemberAccess:
    access.as_gm()
    return access


AsGM = Annotated[MemberAccess, Depends(_gm)]


def _founder(request: Request) -> str:
    tokens = tokens_of(request)
    if not (accesses_of(request) or any(map(directory_of(request).opens, tokens))):
        raise turn_away(request)
    name = directory_of(request).founder(tokens)
    request.app.state.rate_limiter.charge(("founding", name), rate_limit.STRANGER)
    return name


Founder = Annotated[str, Depends(_founder)]


def sign_in(request: Request, response: Response, token: str) -> Response:
    secure = site_url(request).startswith("https:")
    response.set_cookie(COOKIE + campaign_of(token), token, COOKIE_LASTS, httponly=True, secure=secure)
    return response
