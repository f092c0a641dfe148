"""The party, a sheet, what is on it, and what there is to buy."""

from fastapi import Request, Response

from ledger.views.forms.holding import holding_view
from ledger.views.forms.item import item_view
from ledger.views.forms.offers import catalogue
from ledger.views.forms.play import descriptions, play_sheet
from ledger.views.past.log import page_of_log
from ledger.views.roster import kinds_of_sheet, members_of, subject
from ledger.views.sessions import session_view
from ledger.web.pages.dependencies import Member, at_one_moment, name_of, routes
from ledger.web.pages.paging import company, page_of
from ledger.web.render import render

router = routes()
RECENT, CARDS = 8, 12


@router.get("")
@at_one_moment
def party(request: Request, access: Member, who: str = "", page: int = 1) -> Response:
    ledger, some = access.ledger, page_of(company(access, who), page, CARDS)
    party = access.among(some.items).party(retired=True)
    party.characters.sort(key=lambda one: (one.retired, some.items.index(one.id)))
    return render(
        request,
        "party",
        party=party,
        page=some,
        kinds=ledger.view(kinds_of_sheet),
        descriptions=ledger.view(descriptions, list(some.items)),
        session=ledger.view(session_view, request.state.about.sessions),
        recent=ledger.view(page_of_log, last=RECENT)[::-1],
        proposals=access.requests(),
    )


@router.get("/characters/{who}")
@at_one_moment
def sheet(request: Request, access: Member, who: str, at: str = "", seen: bool = False) -> Response:
    name = name_of(access, who)
    playing = not at and access.may_use(access.ledger.view(subject, name).id)
    view = access.ledger.view(play_sheet, name, at or None, not seen, playing)
    if not (playing or view.sheet.kind):
        handed = (one.name for one in access.membership.members.values() if view.sheet.id in one.characters)
        request.state.except_for = frozenset([view.maker, *handed])
    members = access.ledger.view(members_of, view.sheet.id) if view.sheet.kind and not at else []
    proposals = access.requests(view.sheet.id) if playing and access.membership.proposed else []
    return render(
        request, "sheet", at=at, seen=seen, playing=playing, members=members, proposals=proposals, **dict(view)
    )


@router.get("/characters/{who}/items/{item}")
@at_one_moment
def item_panel(request: Request, access: Member, who: str, item: str) -> Response:
    return render(request, "item", **dict(access.ledger.view(item_view, name_of(access, who), item)))


@router.get("/characters/{who}/holdings/{holding}")
@at_one_moment
def holding_panel(request: Request, access: Member, who: str, holding: str) -> Response:
    return render(request, "holding", **dict(access.ledger.view(holding_view, name_of(access, who), holding)))


@router.get("/characters/{who}/options")
@at_one_moment
def options(request: Request, access: Member, who: str, family: str = "") -> Response:
    return render(request, "options", **dict(access.ledger.view(catalogue, name_of(access, who), family)))
