"""From a template to a response. Everything that a template prints is escaped."""

import secrets
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader
from starlette.requests import Request
from starlette.responses import HTMLResponse

from ledger.text import counted, listed, slug, title
from ledger.views.roster import roster
from ledger.web import assets, cookies
from ledger.web.hints import in_page_words, links

COLORS = 8  # that the style sheet has for characters


def _query(**fields: Any) -> str:
    given = {name: value for name, value in fields.items() if value not in (None, "") and value is not False}
    return f"?{urlencode(given, True)}" if given else ""


_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters.update(slug=slug, label=title, listed=listed, counted=counted, in_page_words=in_page_words)
_templates.globals.update(query=_query, links=links, static=assets.PREFIX, styles=assets.STYLES)


def for_panel(request: Request) -> bool:
    return "ledger-panel" in request.headers


def render(request: Request, template: str, status: int = 200, **shown: Any) -> HTMLResponse:
    """A panel is drawn bare for the script, and inside a page for a browser that asks for it by its address."""
    access, asked = getattr(request.state, "access", None), dict(request.query_params)
    frame = {
        "access": access,
        "path": request.scope["path"],
        "asked": asked,
        "here": lambda **changes: _query(**asked | changes) or "?",
        "bare": for_panel(request),
        "nonce": secrets.token_hex(8),
    }
    if access:
        names = access.ledger.view(roster)
        frame["ids"] = {name: who for who, name in names.items()}
        frame["colors"] = {who: n % COLORS for n, who in enumerate(names)}
        frame |= {
            "home": f"/c/{access.shared.id}",
            "was_gm": not access.gm and bool(cookies.gms_token(request, access)),
            "revision": request.state.revision,
            "about": request.state.about,
        }
    return HTMLResponse(_templates.get_template(f"{template}.html").render(frame | shown), status)
