"""What a character still has to choose, and from what."""

from collections.abc import Iterable

from ledger.domain.allowances import allowances_of
from ledger.domain.character import Held
from ledger.domain.sheet import Sheet, holding_label
from ledger.views.entry import View
from ledger.views.spending.option import Option


class Candidate(View):
    word: str  # as `take` has it
    label: str
    about: str = ""
    places: int = 1  # how much of the allowance it uses
    repeats: bool = False  # it may be taken more than once
    choice: str | None = None  # what must be typed after a colon, where it is free text
    properties: dict[str, bool | int | str] = {}


class AllowanceView(View):
    key: str
    label: str
    about: str
    count: int
    left: int
    optional: bool
    chosen: list[str]
    candidates: list[Candidate]


def allowance_views(sheet: Sheet, options: Iterable[Option]) -> list[AllowanceView]:
    """Those with room. `options` is what the character could take now."""
    rules, allowances = sheet.rules, allowances_of(sheet)
    views = {
        key: AllowanceView(
            key=key,
            label=rules.label(key),
            about=rules.about(key),
            count=count,
            left=allowances.left(key),
            optional=rules.pack.allowances[key].optional,
            chosen=[holding_label(held.key, held.choice, rules) for held in allowances.chosen(key)],
            candidates=[],
        )
        for key, count in allowances.counts.items()
        if allowances.left(key)
    }
    for option in options if views else ():
        if option.verb == "take" and option.key in rules.allowances_for:
            for choice in option.choices or [""]:
                held = Held(option.key, option.family, choice or None)
                candidate = _candidate(held, option, sheet)
                for key in views.keys() & allowances.accepting(held):
                    views[key].candidates.append(candidate)
    return [view for view in views.values() if view.candidates or not view.optional]


def _candidate(held: Held, option: Option, sheet: Sheet) -> Candidate:
    rules = sheet.rules
    return Candidate(
        word=f"{held.key}:{held.choice}" if held.choice else held.key,
        label=holding_label(held.key, held.choice, rules),
        about=rules.about(held.choice if held.choice in rules.holdings else held.key),
        places=allowances_of(sheet).places(held),
        repeats=rules.holdings[held.key].spec.repeat == "freely",
        choice=None if held.choice else option.choice,
        properties=rules.properties(held.key),
    )
