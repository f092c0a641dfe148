"""A procedure with questions, such as a level-up, or the choices that one has left open."""

from fastapi import Request, Response
from starlette.datastructures import FormData

from ledger.views.forms.guided import guided
from ledger.web.pages.dependencies import Member, at_one_moment, name_of, routes, texts_of
from ledger.web.render import render

router = routes()


@router.get("/characters/{who}/guided/{procedure}")
@at_one_moment
def guided_form(request: Request, access: Member, who: str, procedure: str) -> Response:
    """The answers so far are in the address, so the page is drawn again as each is given."""
    form = FormData([*request.query_params.multi_items()])
    view = access.ledger.view(
        guided, name_of(access, who), procedure, {name: texts_of(form, name) for name in form}
    )
    return render(request, "guided", verb=procedure, form=form, **dict(view))
