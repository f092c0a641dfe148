"""Who is at the table, what they play, and the table's settings."""

from fastapi import Request, Response

from ledger.access.membership import Settings
from ledger.web.pages.dependencies import AtDesk, Form, done, routes, text_of, texts_of
from ledger.web.pages.paging import MOST_LISTED, page_of
from ledger.web.render import render
from ledger.web.signin import site_url

router = routes()


@router.get("/desk/members")
def members(request: Request, access: AtDesk, page: int = 1) -> Response:
    some = page_of(list(access.membership.members.values()), page, MOST_LISTED)
    party = request.state.about.characters[-MOST_LISTED:]
    return render(
        request,
        "members",
        page=some,
        members=[access.shared.view(one, access.membership) for one in some.items],
        party=party,
        characters=[(name, name) for name in party],
        players=[(one.name, one.name) for one in some.items],
        settings=Settings.model_fields,
    )


@router.post("/desk/invite")
def invite(request: Request, access: AtDesk, form: Form) -> Response:
    name, characters = text_of(form, "name"), texts_of(form, "characters")
    response = render(
        request, "invited", invitation=access.shared.invite(name, "gm" in form, characters, site_url(request))
    )
    response.headers["HX-Trigger-After-Swap"] = "sent"
    return response


@router.post("/desk/revoke")
def revoke(request: Request, access: AtDesk, form: Form) -> Response:
    return done(request, f"{access.shared.revoke(text_of(form, 'name'))}'s links and tokens no longer work.")


@router.post("/desk/hand")
def hand(request: Request, access: AtDesk, form: Form) -> Response:
    handed = access.shared.hand(text_of(form, "character"), text_of(form, "to"))
    return done(request, f"{handed.to} now plays {handed.character}.")


@router.post("/desk/settings")
def configure(request: Request, access: AtDesk, form: Form) -> Response:
    access.configure({name: name in form for name in Settings.model_fields})
    return done(request, "The settings are saved.")
