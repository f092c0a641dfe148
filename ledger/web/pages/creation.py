"""Making a character, a step of the pack's at a time."""

from fastapi import Request, Response
from starlette.datastructures import FormData

from ledger.views.forms.creation_step import creation_step, newest_choice
from ledger.views.roster import subject
from ledger.web.pages.commands import do
from ledger.web.pages.dependencies import Form, Member, Viewing, at_one_moment, go_to, name_of, routes, text_of
from ledger.web.render import render

router = routes()


@router.get("/characters/{who}/create")
@at_one_moment
def create(request: Request, access: Member, who: str, step: str = "") -> Response:
    character = access.ledger.view(subject, name_of(access, who))
    if character.phase == "play" or not access.may_use(character.id):
        return go_to(request, f"/c/{access.shared.id}/characters/{character.id}")
    view = access.ledger.view(creation_step, character.id, step)
    return render(request, "create", proposals=access.requests(character.id), **dict(view))


@router.post("/characters/{who}/take-back")
def take_back(request: Request, access: Viewing, who: str, form: Form) -> Response:
    """The entry is found only now, so that each of several quick taps takes back another."""
    number = access.ledger.view(
        newest_choice, name_of(access, who), text_of(form, "verb"), text_of(form, "key")
    )
    return do(request, access, FormData(verb="undo", entries=str(number), nonce=text_of(form, "nonce")))
