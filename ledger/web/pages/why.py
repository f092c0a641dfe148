"""The reason for a number, and the rules in force."""

from fastapi import Request, Response

from ledger.views.packs.reference import reference
from ledger.views.why import explain
from ledger.web.pages.dependencies import Viewing, name_of, routes
from ledger.web.render import render

router = routes()


@router.get("/characters/{who}/why/{key}")
def why(
    request: Request, access: Viewing, who: str, key: str, at: str | None = None, seen: bool = False
) -> Response:
    found = access.ledger.view(explain, name_of(access, who), key, at or None, not seen)
    return render(request, "why", why=found, at=at, seen=seen)


@router.get("/rules")
def rules(request: Request, access: Viewing) -> Response:
    found = access.ledger.view(reference)
    return render(request, "rules", pack=found, topics=found.topics)
