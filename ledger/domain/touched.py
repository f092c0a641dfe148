"""The keys that each kind of event changes, so that only what rests on them is worked out again."""

from collections.abc import Iterable

from ledger.domain import events as e
from ledger.rulebook.rules import Rules


def nothing(event: e.Event, rules: Rules) -> Iterable[str]:
    return ()


def pools(event: e.Priced, rules: Rules) -> Iterable[str]:
    return event.amounts


def pool(event: e.PoolChanged | e.GaugeChanged, rules: Rules) -> Iterable[str]:
    return event.__dict__.get("amounts") or (event.pool,)


def _items(*items: e.Item | None) -> list[str]:
    return [f"held.{name}" for item in items if item for name in (item.key, item.kind)]


def creation(event: e.CharacterCreated, rules: Rules) -> Iterable[str]:
    return *event.amounts, *_items(*event.items)


def shared(event: e.Joined, rules: Rules) -> Iterable[str]:
    return [f"shared.{name}" for name in rules.shared_keys]


def field(event: e.Described, rules: Rules) -> Iterable[str]:
    return (event.field,)


def choice(event: e.ChoiceMade | e.Rolled, rules: Rules) -> Iterable[str]:
    return f"rolls.{event.roll}" if isinstance(event, e.Rolled) else event.choice, *event.sets, *event.amounts


def finish(event: e.Finished, rules: Rules) -> Iterable[str]:
    moves = rules.pack.finish.moves if rules.pack.finish else {}
    return *moves, *moves.values(), *rules.gauges


def trait(event: e.TraitChanged, rules: Rules) -> Iterable[str]:
    return event.trait, *event.amounts


def procedure(event: e.ProcedureDone, rules: Rules) -> Iterable[str]:
    return f"done.{event.procedure}", *event.ranks, *event.amounts


def holding(event: e.HoldingChanged, rules: Rules) -> Iterable[str]:
    gained = event if isinstance(event, e.HoldingGained) else None
    for key in (event.holding, *(gained.removes if gained else ())):
        yield f"held.{key}"
        yield from [f"held.{rules.holdings[key].family}"] if key in rules.holdings else ()
    yield from (*gained.ranks, *event.amounts, *_items(*gained.brings)) if gained else event.amounts


def item(event: e.ItemChanged | e.Transfer, rules: Rules) -> Iterable[str]:
    return *_items(event.item), *event.amounts


def opening(event: e.BalanceOpened, rules: Rules) -> Iterable[str]:
    held = [f"held.{name}" for holding in event.holdings for name in (holding.key, holding.kind)]
    held += _items(*(item for item, _ in event.items)) + [f"done.{procedure}" for procedure in event.picks]
    return *rules.traits, *event.ranks, *event.choices, *event.notes, *event.amounts, *rules.gauges, *held
