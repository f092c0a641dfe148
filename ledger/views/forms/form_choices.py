"""What a field of each kind can be set to, under these rules and for this character."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import get_args

from ledger.domain.character import Character, which_one
from ledger.domain.sheet import held_label, item_label
from ledger.rulebook.amounts import DOWNTIME
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Phase
from ledger.text import slug, title
from ledger.views.context import ViewContext

Choice = tuple[str, ...]  # a value and its label; perhaps what it does, and the heading that it goes under
Choices = Sequence[Choice]
MOST_LISTED = 40  # names in a form, past which they are typed
MOST_SESSIONS = 200
MOVES = ("equip", "unequip", "stow", "carry")


def labelled(keys: Iterable[str], rules: Rules) -> Iterator[Choice]:
    for key in keys:
        member = rules.traits.get(key) or rules.holdings.get(key)
        yield key, rules.label(key), rules.about(key), rules.label(member.family) if member else ""


def named_ranks(family: str, rules: Rules) -> list[Choice]:
    """The highest first; none where its ranks are plain numbers."""
    if not (traits := rules.pack.traits.get(family)):
        return []
    return [(str(rank), name) for rank, name in reversed(list(enumerate(traits.rank_names, traits.min)))]


def units_of(key: str, rules: Rules) -> list[Choice]:
    coins = rules.pack.pools[key].coins.items()
    return [(name, title(coin.plural or f"{name}s")) for name, coin in coins] or [(key, rules.label(key))]


def pools_for(verb: str, rules: Rules) -> list[str]:
    """The likeliest comes first, since a form opens on it."""
    pools = sorted(rules.pack.pools.items(), key=lambda pool: pool[0] != rules.pack.award.pool)
    balances = [key for key, pool in pools if key != DOWNTIME and pool.max is None and not pool.closed]
    money, gauges = [key for key in balances if rules.pack.pools[key].money], rules.gauges
    wanted = {"award": balances, "regain": gauges, "transfer": money, "lose": gauges + balances}
    return wanted.get(verb, balances + gauges)


def choices(kind: str, verb: str, character: Character) -> Iterator[Choice] | None:
    """None for a kind that is typed. They are worked out as they are read."""
    rules = character.rules
    match kind:
        case "trait":
            return labelled((key for key in rules.traits if _for_sale(key, rules)), rules)
        case "holding":
            return labelled((key for key in rules.holdings if key not in rules.automatic), rules)
        case "goal" if verb == "refund":
            return chain(labelled(dict.fromkeys(key for key, _ in character.paid), rules), _kept(character))
        case "goal":
            goals = chain(rules.traits, rules.holdings)
            return labelled((x for x in goals if verb != "train" or rules.terms(x, "play").training), rules)
        case "owned":
            return owned(character, verb if verb in MOVES else "part")
        case "kept":
            return _kept(character)
        case "pool":
            return _units(verb, rules)
        case "goods":
            goods = [*_units(verb, rules), *owned(character)]
            return iter([*goods, ("everything", "Everything")] if goods else [])
        case "roll":
            return labelled(
                (key for key, roll in rules.pack.rolls.items() if roll.phase == character.phase), rules
            )
    return None


def _units(verb: str, rules: Rules) -> Iterator[Choice]:
    return (unit for key in pools_for(verb, rules) for unit in units_of(key, rules))


def _for_sale(trait: str, rules: Rules) -> bool:
    return any(rules.terms(trait, phase).price is not None for phase in get_args(Phase))


def owned(character: Character, move: str = "part") -> Iterator[Choice]:
    for key, copies in character.items.items():
        if which_one(copies, move) is not None:
            yield key, item_label(copies[0].item, character.rules), "", "Gear"


def _kept(character: Character) -> Iterator[Choice]:
    copies = (held._replace(paid=None) for some in character.holdings.values() for held in some)
    for held in dict.fromkeys(copies):
        label = held_label(held, character.rules)
        yield f"{held.key}:{held.choice}" if held.choice else held.key, label, "", title(held.kind)
    yield from owned(character)


def people(context: ViewContext, verb: str = "", field: str = "") -> list[Choice] | None:
    """Those who could be named in this field; None where there are too many to list."""
    campaign, found = context.campaign, list[Choice]()
    if len(campaign.roster) > MOST_LISTED:
        return None
    for who, name in campaign.roster.items():
        kind, retired = campaign.kinds.get(who), context.state(who).retired
        fits = {
            "teacher": kind in (None, "npc"),
            "like": not kind,
            "present": not kind,
            "to": kind in campaign.rules.pack.kinds,
        }
        if fits.get(field, True) and (retired == (verb == "return") or field in ("like", "present")):
            found.append((slug(name), name))
    return found


def sessions(context: ViewContext) -> list[Choice]:
    """The newest first."""
    begun = (session.event for session in reversed(context.campaign.sessions[-MOST_SESSIONS:]))
    named = [
        (f"s{x.session}", f"Session {x.session}{f': {x.title}' if x.title else ''} ({x.date})") for x in begun
    ]
    return [*named, ("s0", "Before the first session")]
