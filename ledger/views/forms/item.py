"""One thing that a character owns, and what can be done with it."""

from ledger.domain.character import which_one
from ledger.domain.sheet import Sheet
from ledger.errors import Unknown
from ledger.views.context import ViewContext, Who
from ledger.views.entry import View
from ledger.views.forms.form_choices import MOVES, Choices, people
from ledger.views.roster import Subject, subject_of
from ledger.views.sheet import HoldingView, owned_view


class ItemView(View):
    character: Subject
    item: HoldingView
    places: list[str]  # of each that they have
    moves: list[str]
    sells: bool
    takers: Choices | None  # None where there are too many to list


def item_view(context: ViewContext, who: Who, key: str) -> ItemView:
    character = context.character(who)
    if not (copies := character.items.get(key)):
        raise Unknown("unknown-item", f"{character.name} no longer has that.")
    view, others = owned_view(copies[-1], Sheet(character)), people(context)
    portable = view.where is not None
    movable = portable and not character.retired and character.kind in (None, "npc")
    return ItemView(
        character=subject_of(character),
        item=view,
        places=[owned.where for owned in copies] if movable else [],
        moves=[move for move in MOVES if movable and which_one(copies, move) is not None],
        sells=portable and not character.retired and bool(character.rules.pack.gear.pool),
        takers=others and [one for one in others if portable and one[1] != character.name],
    )
