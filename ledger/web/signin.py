"""Who is asking: a bearer token, or the cookie that an invitation left."""

from typing import Annotated
from urllib.parse import quote

from fastapi import Depends, Path, Request, Response
from fastapi.security import HTTPBearer
from starlette.concurrency import run_in_threadpool

from ledger.access import CampaignDirectory, MemberAccess
from ledger.access.directory import NotSignedIn
from ledger.access.shared_campaign import campaign_of
from ledger.errors import Unknown
from ledger.service import Ledger
from ledger.web import cookies, rate_limit
from ledger.web.guards import SAFE_METHODS
from ledger.web.loopback import is_this_computer

MAX_ADDRESS = 1_000  # that is kept in a cookie
BEARER = HTTPBearer(auto_error=False, scheme_name="token", description="From `ledger invite NAME`.")


def directory_of(request: Request) -> CampaignDirectory:
    directory: CampaignDirectory = request.app.state.directory
    return directory


def site_url(request: Request) -> str:
    """The address to put in links. The GM may be using one that means "this computer" on every phone."""
    site = request.app.state.site
    local = is_this_computer(str(request.url))
    return str(site.url if site.open and local else site.seen_from(request))


def tokens_of(request: Request, campaign: str | None = None) -> list[str]:
    """The API takes a cookie only for reading, so that no page anywhere can make a browser write with it."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return [token.strip()]
    if request.scope["path"].startswith("/api/") and request.method not in SAFE_METHODS:
        return []
    return cookies.held(request, campaign)


def _is_for_a_page(request: Request) -> bool:
    """As against a panel, a picture or anything else that an open page fetches."""
    path, accept = request.url.path, request.headers.get("accept", "")
    fetched = "ledger-panel" in request.headers or accept.startswith("image/") or path.endswith("/revision")
    return request.method == "GET" and path.startswith("/c/") and not fetched


class SignInFirst(NotSignedIn):
    def __init__(self, request: Request, fault: str) -> None:
        super().__init__()
        asked = quote(request.url.path) + (f"?{request.url.query}" if request.url.query else "")
        self.fault = fault
        self.headers = (
            cookies.remembering(asked) if _is_for_a_page(request) and len(asked) < MAX_ADDRESS else {}
        )


def turn_away(request: Request, fault: str = "") -> NotSignedIn:
    """`fault` says what is wrong with the link that they tried."""
    request.app.state.rate_limiter.charge(request.client and request.client.host, rate_limit.STRANGER)
    return SignInFirst(request, fault)


def admit(
    request: Request, access: MemberAccess, campaign: str, cost: float = rate_limit.USUAL
) -> MemberAccess:
    request.app.state.rate_limiter.charge((access.shared.id, access.name), cost)
    if access.shared.id != campaign:  # the same answer whether or not there is such a campaign
        raise Unknown("unknown-campaign", "You are a member of no such campaign.", "GET /api/campaigns")
    return access


def accesses_of(request: Request, campaign: str | None = None) -> list[MemberAccess]:
    """One for each campaign."""
    found: dict[str, MemberAccess] = {}
    for access in directory_of(request).accesses(tokens_of(request, campaign)):
        found.setdefault(access.shared.id, access)
    return list(found.values())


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
    """It takes the place of any player's token here. A GM's stays behind it, for going back to."""
    campaign, directory = campaign_of(token), directory_of(request)
    earlier = [(one, directory.access(one)) for one in cookies.held(request, campaign)]
    gms = {access.name: one for one, access in reversed(earlier) if access and access.gm}
    if access := directory.access(token):
        gms.pop(access.name, None)
    elsewhere = [one for one, access in earlier if not access]
    cookies.hold(response, campaign, [token, *gms.values(), *elsewhere], _is_secure(request))
    return response


def sign_out(request: Request, response: Response, campaign: str) -> Response:
    """As everyone that this browser is here. Tokens for a copy on another port stay."""
    directory = directory_of(request)
    elsewhere = [token for token in cookies.held(request, campaign) if not directory.access(token)]
    cookies.hold(response, campaign, elsewhere, _is_secure(request))
    return response


def _is_secure(request: Request) -> bool:
    return site_url(request).startswith("https:")
