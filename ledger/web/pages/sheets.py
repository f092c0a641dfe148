"""The party, a sheet, what there is to buy, and the making of a character."""

from itertools import islice

from fastapi import Request, Response

from ledger.views.creation_step import creation_step
from ledger.views.offers import catalogue
from ledger.views.play import descriptions, play_sheet
from ledger.views.roster import subject
from ledger.views.sessions import session_view
from ledger.web.pages.dependencies import Viewing, go_to, name_of, routes
from ledger.web.pages.paging import company, page_of
from ledger.web.render import render

router = routes()
RECENT, CARDS = 8, 12


@router.get("")
def party(request: Request, access: Viewing, who: str = "", page: int = 1) -> Response:
    ledger, some = access.ledger, page_of(company(access, who), page, CARDS)
    party = access.among(some.items).party(retired=True)
    party.characters.sort(key=lambda one: (one.retired, some.items.index(one.id)))
    return render(
        request,
        "party",
        party=party,
        page=some,
        descriptions=ledger.view(descriptions, [one.id for one in party.characters]),
        session=ledger.view(session_view, request.state.about.sessions),
        recent=list(ledger.log(last=RECENT))[::-1],
        proposals=[] if access.gm else list(islice(access.proposals(newest_first=True), RECENT)),
    )


@router.get("/characters/{who}")
def sheet(request: Request, access: Viewing, who: str, at: str = "", corrected: bool = False) -> Response:
    name = name_of(access, who)
    playing = not at and access.plays(access.ledger.view(subject, name).id)
    view = access.ledger.view(play_sheet, name, at or None, corrected, playing)
    proposals = list(access.proposals("waiting")) if playing and not access.gm else []
    return render(
        request, "sheet", at=at, corrected=corrected, playing=playing, proposals=proposals, **dict(view)
    )


@router.get("/characters/{who}/options")
def options(request: Request, access: Viewing, who: str, family: str = "") -> Response:
    return render(request, "options", **dict(access.ledger.view(catalogue, name_of(access, who), family)))


@router.get("/characters/{who}/create")
def create(request: Request, access: Viewing, who: str, step: str = "") -> Response:
    character = access.ledger.view(subject, name_of(access, who))
    if character.phase == "play" or not access.plays(character.id):
        return go_to(request, f"/c/{access.shared.id}/characters/{character.id}")
    proposals = [] if access.gm else list(access.proposals("waiting"))
    return render(
        request, "create", proposals=proposals, **dict(access.ledger.view(creation_step, character.id, step))
    )
