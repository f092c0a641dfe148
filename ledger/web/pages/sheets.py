"""The party, a sheet, the reason for a number, and what there is to buy."""

from itertools import islice

from fastapi import Request, Response

from ledger.access import MemberAccess
from ledger.domain.character import Character
from ledger.rulebook.amounts import DOWNTIME
from ledger.rulebook.reference import topics
from ledger.rulebook.rules import Rules
from ledger.views.story import session_view
from ledger.web.pages.dependencies import Viewing, character_at, name_of, routes
from ledger.web.pages.forms import Forms, title_of
from ledger.web.pages.offers import budgets, every_option, offers, shelves
from ledger.web.pages.paging import company, page_of
from ledger.web.render import render

router = routes()
RECENT, CARDS, BOXES = 8, 12, 8
_MENU = {
    "Record": "spend lose regain train note set roll",
    "Gear": "buy sell transfer equip unequip stow carry drop",
    "The GM's": "award downtime give grant refund catch-up rewind",
}


@router.get("")
def party(request: Request, access: Viewing, who: str = "", page: int = 1) -> Response:
    ledger = access.ledger
    with ledger.repository.reading():
        some = page_of(company(access, who), page, CARDS)
        party = access.among(some.items).party(retired=True)
        party.characters.sort(key=lambda one: (one.retired, some.items.index(one.id)))
        return render(
            request,
            "party",
            party=party,
            page=some,
            characters={one: ledger.repository.character(one) for one in some.items},
            rules=ledger.rules(),
            session=session_view(request.state.about.sessions, ledger.handler.presenter()),
            recent=list(ledger.log(last=RECENT))[::-1],
            proposals=[] if access.gm else list(islice(access.proposals(newest_first=True), RECENT)),
        )


def _boxed(rules: Rules) -> set[str]:
    """The traits of a small family, which a paper sheet gives a box each."""
    families = (rules.members(family) for family in rules.pack.traits)
    return {key for members in families if len(members) <= BOXES for key in members if key in rules.traits}


def _menu(access: MemberAccess, character: Character) -> dict[str, list[tuple[str, str]]]:
    forms = Forms(character.rules, character, access.ledger.about().characters)
    groups = {heading: verbs.split() for heading, verbs in _MENU.items()}
    for key, procedure in character.rules.pack.procedures.items():
        groups["The GM's" if procedure.by == "gm" else "Record"].insert(0, key)
    groups["Record"].append("return" if character.retired else "retire")
    return {name: [(v, title_of(v)) for v in verbs if forms.offered(v)] for name, verbs in groups.items()}


@router.get("/characters/{who}")
def sheet(
    request: Request, access: Viewing, who: str, at: str | None = None, corrected: bool = False
) -> Response:
    ledger, name, at = access.ledger, name_of(access, who), at or None
    with ledger.repository.reading():
        view, character = ledger.sheet(name, at, corrected), ledger.character(name, at, corrected)
        playing = at is None and access.plays(view.id)
        options = every_option(access, character) if playing and not view.retired else []
        return render(
            request,
            "sheet",
            sheet=view,
            rules=character.rules,
            boxed=_boxed(character.rules),
            at=at,
            corrected=corrected,
            playing=playing,
            next_ranks={option.key: option for option in options if option.verb == "raise"},
            menu=_menu(access, character) if playing else {},
            for_sale=bool(options or character.rules.items),
            proposals=[] if access.gm or not playing else list(access.proposals("waiting")),
        )


@router.get("/characters/{who}/why/{key}")
def why(
    request: Request, access: Viewing, who: str, key: str, at: str | None = None, corrected: bool = False
) -> Response:
    character = access.ledger.character(name := name_of(access, who), at or None, corrected)
    found = access.ledger.why(name, key, at or None, corrected)
    return render(
        request,
        "why",
        why=found,
        character=character,
        at=at,
        corrected=corrected,
        advice=character.rules.about(found.key),
    )


@router.get("/characters/{who}/options")
def options(request: Request, access: Viewing, who: str, family: str = "") -> Response:
    with access.ledger.repository.reading():
        character = character_at(access, who)
        found = offers(access, character)
        families = list(dict.fromkeys(offer.option.family for offer in found))
        family = family if family in families else next(iter(families), "")
        chosen = [offer for offer in found if offer.option.family == family]
        pools = dict.fromkeys(pool for offer in chosen for pool in offer.option.price)
        return render(
            request,
            "options",
            character=character,
            families=families,
            family=family,
            shelves=shelves(chosen, character),
            budgets=budgets(
                character, [*pools, *[DOWNTIME] * any(offer.option.shown_time for offer in chosen)]
            ),
        )


@router.get("/rules")
def rules(request: Request, access: Viewing) -> Response:
    found = access.ledger.rules()
    return render(request, "rules", pack=found.pack, topics=topics(found))
