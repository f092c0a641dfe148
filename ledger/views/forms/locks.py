"""In creation, some choices fix others. This says so beforehand, and finds the way back."""

from ledger.domain import events as e
from ledger.domain.character import Character
from ledger.domain.entry import Entry
from ledger.rulebook.rules import Rules
from ledger.views.entry import View
from ledger.views.forms.offers import chosen_by
from ledger.views.spending.creation import Question, questions


class Lock(View):
    label: str
    by: list[int]  # the entries that fixed it
    entry: int | None  # the one that chose it, which can still be amended in its place


def _sort_of(verb: str, key: str, rules: Rules) -> str:
    """What a pack's `locked-by` would call it."""
    if verb in rules.pack.procedures:
        return verb
    member = rules.traits.get(key) or rules.holdings.get(key)
    return member.family if member else rules.items.get(key, key)


def _fixes(verb: str, key: str, fixed: str, rules: Rules) -> bool:
    if verb == "roll":
        return key in rules.rolls_fixing.get(fixed, ())
    lockable = key != fixed and (fixed in rules.traits or fixed in rules.pack.choices)
    return lockable and _sort_of(verb, key, rules) in (rules.terms(fixed, "creation").locked_by or ())


def _deed(entry: Entry) -> tuple[str, str] | None:
    match entry.event:
        case e.Rolled(roll=key):
            return "roll", key
        case e.ChoiceMade(choice=key):
            return "set", key
    return chosen_by(entry)


def lock_on(key: str, character: Character, made: list[Entry]) -> Lock | None:
    deeds = {entry.number: deed for entry in made if (deed := _deed(entry))}
    if not (by := [number for number, deed in deeds.items() if _fixes(*deed, key, character.rules)]):
        return None
    own = max(
        (number for number, deed in deeds.items() if deed in (("set", key), ("raise", key))), default=None
    )
    return Lock(label=character.rules.label(key), by=by, entry=own)


def fixed_by(asked: Question, rules: Rules) -> list[str]:
    others = dict.fromkeys(one.what for one in questions(rules) if one.verb in ("set", "raise"))
    return [rules.label(key) for key in others if _fixes(asked.verb, asked.what, key, rules)]
