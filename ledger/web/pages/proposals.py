"""The GM's answer to a proposal, and a player's withdrawal of one."""

from fastapi import Request, Response

from ledger.commands.fields import MAX_WORD
from ledger.web.pages.dependencies import AtDesk, Form, Viewing, done, number_of, routes, text_of

router = routes()


@router.post("/proposals/{proposal}/approve")
def approve(request: Request, access: AtDesk, proposal: int, form: Form) -> Response:
    return done(
        request, answers=[access.approve(proposal, seen=number_of(form, "seen"), anyway="anyway" in form)]
    )


@router.post("/proposals/{proposal}/decline")
def decline(request: Request, access: Viewing, proposal: int, form: Form) -> Response:
    settled = access.decline(proposal, text_of(form, "remark")[:MAX_WORD])
    return done(request, f"The proposal is {settled.status}.")
