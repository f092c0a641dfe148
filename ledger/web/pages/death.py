"""One form for a death: it is told, the belongings are shared out, and a successor is begun."""

from collections.abc import Iterator
from typing import Any

from fastapi import Request, Response
from starlette.datastructures import FormData

from ledger.commands.table import COMMANDS
from ledger.errors import Refusal
from ledger.text import slug
from ledger.views.forms.succession import Estate, estate
from ledger.web.pages.dependencies import Form, Viewing, done, name_of, routes, text_of
from ledger.web.pages.form_parsing import key_of, validated
from ledger.web.render import render

router = routes()
AMONG_THE_PARTY, STAYS = "*", "-"  # no name comes to either


@router.get("/characters/{who}/death")
def death(request: Request, access: Viewing, who: str) -> Response:
    return render(request, "death", form=FormData(), **dict(access.ledger.view(estate, name_of(access, who))))


def _asked(form: FormData, left: Estate) -> Iterator[tuple[str, dict[str, Any]]]:
    if "died" not in form:  # every other field may be empty
        raise Refusal("bad-input", "The form did not arrive.", "Fill it in again.")
    dead = slug(left.character.name)
    yield "retire", {"who": dead, "died": True, "note": text_of(form, "note")}
    if successor := text_of(form, "successor"):
        share = text_of(form, "share")
        yield "new", {"name": successor, "succeeds": dead, "share": None if share in ("", "0") else share}
    for item in left.gear:
        if (heir := text_of(form, f"heir.{item.key}") or text_of(form, "gear")) not in ("", STAYS):
            yield "transfer", {"giver": dead, "taker": heir, "amount": str(item.count), "what": item.key}
    for pool, amount in left.money.items() if (heir := text_of(form, "money")) else ():
        takers = ",".join(map(slug, left.party)) if heir == AMONG_THE_PARTY else heir
        yield "transfer", {"giver": dead, "taker": takers, "amount": amount, "what": pool, "split": True}


@router.post("/characters/{who}/death")
def record_death(request: Request, access: Viewing, who: str, form: Form) -> Response:
    left, key = access.ledger.view(estate, name_of(access, who)), key_of(form)
    try:
        asked = enumerate(_asked(form, left))
        answers = access.do_all(
            [validated(COMMANDS[x], fields | {"key": key and f"{key}/{n}"}) for n, (x, fields) in asked]
        )
    except Refusal as refusal:
        return render(request, "death", refusal.http_status, form=form, error=refusal, **dict(left))
    if access.gm and (successor := text_of(form, "successor")):
        for player in (one for one in access.shared.members() if left.character.name in one.characters):
            access.shared.hand(slug(successor), player.name)
    return done(request, answers=answers)
