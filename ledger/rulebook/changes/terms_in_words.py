"""A place in a pack, and what stands there, as a player would be told of them."""

from typing import Any, cast

from ledger.rulebook.check.outline import FAMILIES, Place, is_check, is_member
from ledger.rulebook.phrasing import check_in_words, in_words, price_in_words
from ledger.rulebook.phrasing.facts import facts
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Check, Limit, Part
from ledger.text import title

_PHASES = {"creation": "at creation", "play": "in play"}
_FORMULAS = {
    "formula",
    "max",
    "min",
    "start",
    "fills",
    "buy",
    "sell",
    "days",
    "lead",
    "dice",
    "drop",
    "again",
    "plus",
}
_TEXTS = {"about", "aliases", "label", "say", "told", "unit"}
_PLAIN = {"settings", "notes", "slots", "tables"}
_FIELDS = {"about": "description", "aliases": "other names", "label": "name", "gives": "gain", "max": "cap"}
_FIELDS |= {"min": "lowest", "buy": "price of a purchase", "sell": "price of a sale"}
_FIELDS |= dict.fromkeys(("formula", "properties", "values", "each"), "")
_NOUNS = {"values": "derived value", "notes": "description", "procedures": "command", "slots": "demand"}
_NOUNS |= {"traits": "list", "holdings": "list", "items": "kind of gear", "kinds": "kind of sheet"}
_PARTS = {"finish": "Finishing creation", "gear": "Gear", "award": "Awards"}


def split(place: Place) -> tuple[Place, Place]:
    """The thing that a place belongs to, and the field of it."""
    if is_member(place[:4]):
        return place[:4], place[4:]
    length = 1 if place[0] in _PARTS else 2
    return place[:length], place[length:]


def owner_of(place: Place) -> str | None:
    """The trait, or the family of traits or items, that a formula at this place is written for."""
    thing, _ = split(place)
    if thing[0] == "traits":
        return thing[-1]
    return thing[1] if thing[0] == "items" else None


def name_of(thing: Place, rules: Rules) -> str:
    if thing[0] == "settings":
        return title(thing[-1])
    if thing[0] == "choices" and is_member(thing) and thing[1] in rules.pack.choices:
        option = (rules.pack.choices[thing[1]].each or {}).get(thing[-1])
        return (option and option.label) or title(thing[-1])
    return _PARTS[thing[0]] if thing[0] in _PARTS else rules.label(thing[-1])


def noun_of(thing: Place, rules: Rules) -> str:
    """What sort of thing it is: a skill, a pool."""
    if is_member(thing):
        return rules.label(thing[1]).lower()
    return _NOUNS.get(thing[0], thing[0].removesuffix("s"))


def field_of(place: Place) -> str:
    thing, field = split(place)
    if is_check(place):
        field = (*field[:-2], "condition")
    elif thing[0] == "pools" and field == ("max",):
        field = ("maximum",)
    words = [_FIELDS.get(part, part.replace("-", " ")) for part in field if part not in _PHASES]
    return " ".join(filter(None, [*words, *(_PHASES[part] for part in field if part in _PHASES)]))


def subject_of(place: Place, rules: Rules, with_field: bool = True) -> str:
    """`Longsword, price`; `Every specialty, price in play`."""
    thing, _ = split(place)
    name = name_of(thing, rules)
    if len(thing) == 2 and thing[0] in FAMILIES and thing[1] not in rules.traits:
        name = f"Every {name.lower()}"
    phase = (part for part in place[len(thing) :] if part in _PHASES)
    return ", ".join(filter(None, [name, field_of(place if with_field else (*thing, *phase))]))


def value_of(place: Place, value: Any, rules: Rules) -> str | None:
    """None for a field that is better told by the facts of the part that holds it."""
    (thing, fields), field, owner = split(place), place[-1], owner_of(place)
    if is_check(place) or thing[0] in ("limits", "reminders"):
        model = Limit if thing[0] == "limits" else Check
        return check_in_words(model.model_validate(value), rules, owner).rstrip(".") if value else "none"
    if thing[0] in _PLAIN or (thing[0] == "items" and is_member(thing)) or "properties" in fields:
        return plain(value)
    if field == "gives":
        return price_in_words(value, rules, owner) if value else "none"
    if field == "price":
        nothing = "not for sale" if value is None else "free"
        return price_in_words(value, rules, owner) if value else nothing
    if field in _FORMULAS and not isinstance(value, list | dict):
        return "none" if value is None else in_words(value, rules, owner)
    if field in _TEXTS or (isinstance(value, str) and not fields):
        return f"“{plain(value)}”" if value else "none"
    return plain(value) if isinstance(value, bool) and field != "when" else None


def plain(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(plain, value)) or "none"
    return "none" if value is None else str(value)


def facts_at(place: Place, rules: Rules) -> list[str]:
    """What the part of the pack at this place states, or else the part that holds the place."""
    part, here = None, cast(Any, rules.pack)
    for key in place:
        here = here.get(key) if isinstance(here, dict) else getattr(here, key.replace("-", "_"), None)
        part = here if isinstance(here, Part) else part
    stated = facts(part, rules, owner_of(place)) if part and here is not None else ()
    return [fact for fact in stated if not fact.startswith("hint:")]  # a hint is a command, and no rule
