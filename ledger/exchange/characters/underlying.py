"""From what a sheet prints to what lies under it, so that nothing the rules add by themselves counts twice."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ledger.domain import events as e
from ledger.domain.allowances import Allowances
from ledger.domain.character import Character, Owned
from ledger.domain.evolve import apply
from ledger.domain.sheet import Sheet
from ledger.exchange.report import Outside
from ledger.rulebook.rules import Rules


def opened(opening: e.BalanceOpened, rules: Rules) -> Sheet:
    character = Character(0, rules, ranks=rules.starting_ranks.copy(), shared=opening.shared or {})
    apply(character, opening, 0, 0)
    return Sheet(character)


def uncover(outside: Outside, rules: Rules) -> None:
    if not outside.bare:
        _take_off_modifiers(outside.opening, rules)
    _drop_what_comes_by_itself(outside.opening, rules)
    _find_gains(outside, rules)
    _mark_extras(outside.opening, rules)


def _take_off_modifiers(opening: e.BalanceOpened, rules: Rules) -> None:
    """A sheet prints ranks and gear as its holdings leave them."""
    sheet = opened(opening, rules)
    for key in opening.ranks.keys() & rules.modifiers.keys():
        held = ((one, source) for holding, source in rules.modifiers[key] for one in sheet.held(holding))
        least = min(0, rules.pack.traits[rules.traits[key].family].min) if key in rules.traits else 0
        opening.ranks[key] = max(least, opening.ranks[key] - sum(sheet.modifier(*pair) for pair in held))
    opening.items = tuple((_unmodified(item, sheet), where) for item, where in opening.items)


def _unmodified(item: e.Item, sheet: Sheet) -> e.Item:
    listed_as, own = item.model_copy(update={"properties": None}), {}
    for key, stated in (item.properties or {}).items():
        worked = sheet.property(Owned(item), key)
        if sheet.property(Owned(listed_as), key) != stated:
            own[key] = 2 * stated - worked if type(stated) is int and type(worked) is int else stated
    return item.model_copy(update={"properties": own or None})


def _drop_what_comes_by_itself(opening: e.BalanceOpened, rules: Rules) -> None:
    """Such a holding must go again when whatever brings it does."""
    for key in dict.fromkeys(one.key for one in opening.holdings if one.key in rules.derived):
        others = tuple(one for one in opening.holdings if one.key != key)
        brought = Counter(
            one.choice for one in opened(opening.model_copy(update={"holdings": others}), rules).held(key)
        )
        kept = []
        for one in opening.holdings:
            if one.key == key and brought[one.choice]:
                brought[one.choice] -= 1
            else:
                kept.append(one)
        fewer = opening.model_copy(update={"holdings": tuple(kept)})
        if len(opened(fewer, rules).held(key)) >= sum(one.key == key for one in opening.holdings):
            opening.holdings = fewer.holdings


def _mark_extras(opening: e.BalanceOpened, rules: Rules) -> None:
    """A spell that was copied or granted must not use up one that the next level gives."""
    allowances = Allowances(opened(opening, rules))
    unplaced = Counter(
        (held.key, held.choice) for unit, held in enumerate(allowances.units) if unit not in allowances.placed
    )
    marked = []
    for one in reversed(opening.holdings):
        unplaced[one.key, one.choice] -= 1
        marked.append(one.model_copy(update={"extra": True}) if unplaced[one.key, one.choice] >= 0 else one)
    opening.holdings = tuple(reversed(marked))


def _find_gains(outside: Outside, rules: Rules) -> None:
    """A value that play adds to, as rolled hit points are, is whatever the sheet says."""
    opening, given = outside.opening, set(_given_to(rules.pack.model_dump()))
    for key in (key for key in rules.values if key in given):
        stated = re.match(r"\+?(-?[0-9]{1,9})\b", outside.printed.get(key, ""))
        gauge = key.removesuffix("-max")
        wanted = int(stated[1]) if stated else opening.gauges.get(gauge) if gauge != key else None
        for _ in range(2):  # the first try may only lift it off its floor
            worked = opened(opening, rules).value(key)
            if wanted is not None and isinstance(worked, int) and worked != wanted:
                gains = opening.gains or {}
                opening.gains = gains | {key: gains.get(key, 0) + int(wanted) - worked}


def _given_to(part: Any) -> Iterator[str]:
    for word, inner in part.items() if isinstance(part, dict) else ():
        yield from inner if word == "gives" and isinstance(inner, dict) else _given_to(inner)
