"""Who is at the table, what they play, and the table's settings."""

import segno
from fastapi import Request, Response

from ledger.access import MemberAccess
from ledger.access.membership import Settings
from ledger.errors import Misuse
from ledger.text import slug
from ledger.views.roster import names_of
from ledger.web.loopback import is_this_computer
from ledger.web.pages.dependencies import AtDesk, Form, done, routes, text_of, texts_of, written
from ledger.web.pages.paging import MOST_LISTED, page_of
from ledger.web.render import render
from ledger.web.signin import site_url

router = routes()


def _players(access: MemberAccess) -> dict[str, list[str]]:
    """Of each character."""
    found = dict[str, list[str]]()
    for member in access.shared.members():
        for character in member.characters:
            found.setdefault(character, []).append(member.name)
    return found


@router.get("/desk/members")
def members(request: Request, access: AtDesk, page: int = 1) -> Response:
    some = page_of(list(access.membership.members.values()), page, MOST_LISTED)
    views = [access.shared.view(one, access.membership) for one in some.items]
    party = request.state.about.characters[-MOST_LISTED:]
    return render(
        request,
        "members",
        page=some,
        members=views,
        party={name: [one.name for one in views if name in one.characters] for name in party},
        characters=[(name, name) for name in party],
        players=[(one.name, one.name) for one in some.items],
        settings=Settings.model_fields,
    )


@router.post("/desk/invite")
def invite(request: Request, access: AtDesk, form: Form) -> Response:
    """The GM is asked first about any character that someone else plays."""
    name, characters = text_of(form, "name"), access.ledger.view(names_of, texts_of(form, "characters"))
    players = _players(access) if characters else {}
    others = {one: [x for x in players.get(one, ()) if slug(x) != slug(name)] for one in characters}
    taken = {character: names for character, names in others.items() if names}
    if taken and "played" not in form:
        return render(request, "inviting", name=name, taken=taken)
    with access.shared.writing():
        invitation = access.shared.invite(name, "gm" in form, characters, site_url(request))
        for character in taken if text_of(form, "played") == "hand" else ():
            access.shared.hand(character, invitation.name)
    code = segno.make(invitation.link, error="m").svg_inline(
        light="#fff", omitsize=True, title="The link, as a QR code"
    )
    local = is_this_computer(invitation.link)
    return written(render(request, "invited", invitation=invitation, code=code, local=local))


@router.post("/desk/revoke")
def revoke(request: Request, access: AtDesk, form: Form) -> Response:
    return done(request, f"{access.shared.revoke(text_of(form, 'name'))}'s links and tokens no longer work.")


@router.post("/desk/hand")
def hand(request: Request, access: AtDesk, form: Form) -> Response:
    handed = access.shared.hand(text_of(form, "character"), text_of(form, "to"))
    return done(request, f"{handed.to} now plays {handed.character}.")


@router.post("/desk/settings")
def configure(request: Request, access: AtDesk, form: Form) -> Response:
    """One at a time, so that a page which is out of date cannot put another setting back."""
    if (name := text_of(form, "setting")) not in Settings.model_fields:
        raise Misuse("usage", "There is no such setting.", "Reload the page.")
    access.configure({name: name in form})
    return done(request, f"{'On' if name in form else 'Off'}: {Settings.model_fields[name].description}")
