"""What a field of each kind can be set to, under these rules and for this character."""

from collections.abc import Iterable
from typing import get_args

from ledger.domain.character import Character
from ledger.domain.sheet import holding_label, item_label
from ledger.rulebook.amounts import DOWNTIME
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Phase
from ledger.text import title

Choices = list[tuple[str, str]]  # each value, with its label


def labelled(keys: Iterable[str], rules: Rules) -> Choices:
    return [(key, rules.label(key)) for key in keys]


def units_of(key: str, rules: Rules) -> Choices:
    coins = rules.pack.pools[key].coins.items()
    return [(name, title(coin.plural or f"{name}s")) for name, coin in coins] or labelled([key], rules)


def pools_for(verb: str, rules: Rules) -> list[str]:
    pools = sorted(rules.pack.pools.items(), key=lambda pool: pool[0] != rules.pack.award.pool)
    balances = [key for key, pool in pools if key != DOWNTIME and pool.max is None and not pool.closed]
    money = [key for key in balances if rules.pack.pools[key].money]
    return {"award": balances, "regain": rules.gauges, "transfer": money}.get(verb, balances + rules.gauges)


def choices(kind: str, verb: str, character: Character) -> Choices | None:
    """None for a kind that is typed."""
    rules = character.rules
    match kind:
        case "trait":
            priced = (
                x for x in rules.traits for one in get_args(Phase) if rules.terms(x, one).price is not None
            )
            return labelled(dict.fromkeys(priced), rules)
        case "holding":
            return labelled(rules.holdings, rules)
        case "goal" if verb == "refund":
            return labelled(dict.fromkeys(trait for trait, _ in character.paid), rules) + _kept(character)
        case "goal":
            goals = [*rules.traits, *rules.holdings]
            return labelled((x for x in goals if verb != "train" or rules.terms(x, "play").training), rules)
        case "owned":
            return _owned(character)
        case "kept":
            return _kept(character)
        case "pool" | "goods":
            units = [unit for key in pools_for(verb, rules) for unit in units_of(key, rules)]
            return units + _owned(character) if kind == "goods" else units
        case "roll":
            return labelled(
                (key for key, roll in rules.pack.rolls.items() if roll.phase == character.phase), rules
            )
    return None


def _owned(character: Character) -> Choices:
    return [(key, item_label(some[0].item, character.rules)) for key, some in character.items.items() if some]


def _kept(character: Character) -> Choices:
    return [
        (
            f"{x.key}:{x.choice}" if x.choice else x.key,
            x.label or holding_label(x.key, x.choice, character.rules),
        )
        for some in character.holdings.values()
        for x in some
    ] + _owned(character)
