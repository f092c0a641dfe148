"""One holding of a character's, with the marks that can be put on it, as a spell is prepared."""

from ledger.domain.allowances import allowances_of
from ledger.domain.judge.holdings import choices_now
from ledger.domain.sheet import Sheet
from ledger.errors import Unknown
from ledger.views.context import ViewContext, Who
from ledger.views.entry import View
from ledger.views.forms.form_choices import Choice
from ledger.views.roster import Subject, subject_of
from ledger.views.sheet import HoldingView, detail_of, held_view


class Mark(View):
    word: str  # as `take` and `drop` have it
    label: str
    on: bool


class HeldView(View):
    character: Subject
    holding: HoldingView
    detail: str
    marks: list[Mark]
    copies: list[Choice]  # those that can be given up: not what the rules bring by themselves


def holding_view(context: ViewContext, who: Who, key: str) -> HeldView:
    character = context.character(who)
    rules, sheet = character.rules, Sheet(character)
    if not (held := next((one for one in sheet.holdings() if one.key == key), None)):
        raise Unknown("unknown-holding", f"{character.name} no longer has that.")
    choices = {
        mark: one.spec.choice for mark, one in rules.holdings.items() if one.spec.mark and one.spec.choice
    }
    fitting = (mark for mark, choice in choices.items() if key in (choices_now(choice, sheet) or ()))
    allowed = [x for x in fitting if x not in rules.allowances_for or allowances_of(sheet).may_hold(x)]
    view = held_view(held, rules)
    copies = dict.fromkeys(one._replace(paid=None) for one in character.holdings.get(key, ()))
    return HeldView(
        character=subject_of(character),
        holding=view,
        detail=detail_of(view),
        marks=[
            Mark(word=f"{mark}:{key}", label=rules.label(mark), on=bool(sheet.count(mark, key)))
            for mark in allowed
        ],
        copies=[(f"{key}:{one.choice}" if one.choice else key, held_view(one, rules).label) for one in copies],
    )
