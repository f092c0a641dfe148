"""The cookies that keep a browser signed in.

A campaign's cookie holds several tokens, and the first that works counts. So a GM who tries a player's link
keeps their own. Browsers share cookies between ports, so a restored copy's token must not push out the
original's either.
"""

import re
from http.cookies import SimpleCookie
from urllib.parse import quote, unquote

from fastapi import Request, Response

from ledger.access import MemberAccess

PREFIX = "ledger-"  # and the campaign's id, so that one browser can be in several campaigns
LASTS = 400 * 24 * 60 * 60  # the longest that browsers allow
MOST_TOKENS = 12
_WANTED, _WANTED_LASTS = "wanted", 60 * 60


def held(request: Request, campaign: str | None = None) -> list[str]:
    """Of one campaign, or of all."""
    cookies = request.cookies
    names = [name for name in cookies if name.startswith(PREFIX)] if campaign is None else [PREFIX + campaign]
    return [token for name in names for token in cookies.get(name, "").split(".")[:MOST_TOKENS] if token]


def gms_token(request: Request, access: MemberAccess) -> str | None:
    """One that this browser holds, whoever it is signed in as now."""
    for token in held(request, access.shared.id):
        if (invited := access.shared.invitation_of(token, access.membership)) and invited.gm:
            return token
    return None


def hold(response: Response, campaign: str, tokens: list[str], secure: bool) -> None:
    if tokens:
        value = ".".join(list(dict.fromkeys(tokens))[:MOST_TOKENS])
        response.set_cookie(PREFIX + campaign, value, LASTS, httponly=True, secure=secure)
    else:
        response.delete_cookie(PREFIX + campaign)


def remembering(address: str) -> dict[str, str]:
    """Headers that keep the page that a stranger asked for, until they open their link."""
    cookie = SimpleCookie({_WANTED: quote(address, safe="")})[_WANTED]
    cookie.update({"path": "/join", "max-age": str(_WANTED_LASTS), "httponly": "yes", "samesite": "lax"})
    return {"set-cookie": cookie.OutputString()}


def first_page(request: Request, campaign: str) -> str:
    """The page that they had asked for, if it is one of this campaign's."""
    wanted, home = unquote(request.cookies.get(_WANTED, "")), f"/c/{campaign}"
    return wanted if re.fullmatch(rf"{re.escape(home)}([/?][!-\[\]-~]*)?", wanted) else home


def forget_page(request: Request, response: Response) -> None:
    if _WANTED in request.cookies:
        response.delete_cookie(_WANTED, path="/join")
