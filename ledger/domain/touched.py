"""The keys that each kind of event changes, so that only what rests on them is worked out again."""

from collections.abc import Iterable, Iterator

from ledger.domain import events as e
from ledger.rulebook.rules import Rules
from ledger.rulebook.vocabulary import PHASE


def nothing(event: e.Event, rules: Rules) -> Iterable[str]:
    return ()


def pools(event: e.Priced, rules: Rules) -> Iterable[str]:
    return event.amounts


def pool(event: e.PoolChanged | e.GaugeChanged, rules: Rules) -> Iterable[str]:
    return event.__dict__.get("amounts") or (event.pool,)


def _items(*items: e.Item | None) -> list[str]:
    return [f"held.{name}" for item in items if item for name in (item.key, item.kind)]


def _holdings(words: Iterable[str], rules: Rules) -> Iterator[str]:
    for key in (word.partition(":")[0] for word in words):
        yield f"held.{key}"
        yield from [f"held.{rules.holdings[key].family}"] if key in rules.holdings else ()


def _effects(event: e.Effective, rules: Rules) -> Iterable[str]:
    if (also := event.also) is None:
        return event.amounts
    tables = also.ranks, also.sets, also.gains, also.gauges, also.resets, also.starts
    held = _holdings((*(also.holds or ()), *(also.removes or ())), rules)
    return *(key for table in tables for key in table or ()), *held, *_items(*also.brings or ()), *event.amounts


def creation(event: e.CharacterCreated, rules: Rules) -> Iterable[str]:
    return *_effects(event, rules), *_items(*event.items)


def shared(event: e.Joined, rules: Rules) -> Iterable[str]:
    return [f"shared.{name}" for name in rules.shared_keys]


def field(event: e.Described, rules: Rules) -> Iterable[str]:
    return (event.field,)


def choice(event: e.ChoiceMade | e.Rolled, rules: Rules) -> Iterable[str]:
    return (
        f"rolls.{event.roll}" if isinstance(event, e.Rolled) else event.choice,
        *event.sets,
        *_effects(event, rules),
    )


def finish(event: e.Finished, rules: Rules) -> Iterable[str]:
    moves = rules.pack.finish.moves if rules.pack.finish else {}
    return *moves, *moves.values(), *rules.gauges, PHASE


def trait(event: e.TraitChanged, rules: Rules) -> Iterable[str]:
    return event.trait, *(_effects(event, rules) if event.also else event.amounts)


def procedure(event: e.ProcedureDone, rules: Rules) -> Iterable[str]:
    return f"done.{event.procedure}", *event.ranks, *_effects(event, rules)


def holding(event: e.HoldingChanged, rules: Rules) -> Iterable[str]:
    yield from _holdings([event.holding], rules)
    if isinstance(event, e.HoldingGained):
        yield from (*_holdings(event.removes, rules), *event.ranks, *_items(*event.brings))
    yield from _effects(event, rules)


def item(event: e.ItemChanged | e.Transfer, rules: Rules) -> Iterable[str]:
    return *_items(event.item), *event.amounts


def opening(event: e.BalanceOpened, rules: Rules) -> Iterable[str]:
    held = [f"held.{name}" for holding in event.holdings for name in (holding.key, holding.kind)]
    held += _items(*(item for item, _ in event.items)) + [f"done.{procedure}" for procedure in event.picks]
    return (
        *rules.traits,
        *event.ranks,
        *event.choices,
        *event.notes,
        *event.amounts,
        *rules.gauges,
        *held,
        *(event.gains or ()),
    )
