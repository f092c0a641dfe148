"""Replay. It trusts each entry: it never rolls, refuses or prices."""

from collections.abc import Callable, Iterable
from typing import Any

from ledger.domain import events as e
from ledger.domain.character import Character, Course, Held, Owned, Whereabouts, which_one
from ledger.domain.entry import Entry
from ledger.domain.sheet import Sheet
from ledger.rulebook.rules import Rules

_ENDS_UP: dict[str, Whereabouts] = {
    "equip": "equipped",
    "unequip": "carried",
    "stow": "stowed",
    "carry": "carried",
}


def evolve(character: Character, entry: Entry) -> None:
    apply(character, entry.event, entry.number, entry.session)


def apply(character: Character, event: Any, number: int, session: int) -> None:
    step, priced, touched = _STEPS[type(event)]
    if step:
        step(character, event, number, session)
    if priced:
        pools = character.pools
        for pool, amount in event.amounts.items():
            pools[pool] = pools.get(pool, 0) + amount
    if character.gauges:
        resting = character.rules.gauges_resting_on
        for key in touched(event, character.rules):
            if key in resting:
                clamp(character, resting[key])


def clamp(character: Character, gauges: Iterable[str]) -> None:
    """When a maximum changes, the current value stays where it is, but never above it."""
    now = character.gauges
    for gauge in gauges:
        character.maxima[gauge] = most = _maximum(character, gauge)
        if now.get(gauge, most) >= most:
            now[gauge] = most


def _maximum(character: Character, gauge: str) -> int:
    """Characters pass through the same ranks, so in a long replay most maxima have been worked out before."""
    if not (memo := character.rules.maxima_by_rank.get(gauge)):
        return Sheet(character).maximum(gauge)
    pick, known = memo
    if (ranks := pick(character.ranks)) not in known:
        known[ranks] = Sheet(character).maximum(gauge)
    return known[ranks]


def touches(event: Any, rules: Rules) -> Iterable[str]:
    """The keys that an event changes by itself, named as `Rules.reads` names them."""
    return _STEPS[type(event)][2](event, rules)


def _created(character: Character, event: e.CharacterCreated, number: int, session: int) -> None:
    character.name = event.name
    character.ranks = character.rules.starting_ranks.copy()
    for item in event.items:
        _gain(character, Owned(item))
    if character.rules.pack.finish is None and not event.imported:
        _finished(character, None, number, session)


def _renamed(character: Character, event: e.CharacterRenamed, number: int, session: int) -> None:
    character.name = event.name


def _described(character: Character, event: e.Described, number: int, session: int) -> None:
    character.notes[event.field] = event.text
    if not event.text:
        del character.notes[event.field]


def _chosen(character: Character, event: e.ChoiceMade, number: int, session: int) -> None:
    character.choices |= {event.choice: event.value, **event.sets}
    for choice in (event.choice, *event.sets) if event.amounts else ():
        given = character.budgets.get(choice, {})
        character.budgets[choice] = given | {pool: given.get(pool, 0) + n for pool, n in event.amounts.items()}


def _rolled(character: Character, event: e.Rolled, number: int, session: int) -> None:
    character.rolls[event.roll] = (*character.rolls.get(event.roll, ()), event.results)
    character.choices |= event.sets


def _finished(character: Character, event: object, number: int, session: int) -> None:
    finish, pools = character.rules.pack.finish, character.pools
    for source, target in finish.moves.items() if finish else ():
        pools[target] = pools.get(target, 0) + pools.pop(source, 0)
    character.phase = "play"
    clamp(character, character.rules.gauges)


def _retired(character: Character, event: e.Event, number: int, session: int) -> None:
    character.retired = type(event) is e.Retired


def _raised(character: Character, event: e.TraitRaised, number: int, session: int) -> None:
    character.ranks[event.trait] = event.rank
    character.paid[event.trait, event.rank] = event.amounts
    if character.courses:
        character.courses.pop((event.trait, None, event.rank), None)


def _ranked(character: Character, event: e.TraitChanged, number: int, session: int) -> None:
    _set_ranks(character, {event.trait: (event.was, event.rank)})


def _set_ranks(character: Character, ranks: e.Ranks) -> None:
    for trait, (was, rank) in ranks.items():
        character.ranks[trait] = rank
        for gone in range(rank + 1, was + 1):  # it cannot be refunded later
            character.paid.pop((trait, gone), None)


def _trained(character: Character, event: e.Trained, number: int, session: int) -> None:
    goal = event.goal, event.choice, event.rank
    course = character.courses.get(goal) or Course(event.length, 0, event.teacher, event.teacher_rank, ())
    length, done, teacher, teacher_rank, entries = course
    character.courses[goal] = Course(length, done + event.days, teacher, teacher_rank, (*entries, number))


def _procedure_done(character: Character, event: e.ProcedureDone, number: int, session: int) -> None:
    what = event.procedure, event.pick
    character.done[what] = character.done.get(what, 0) + 1
    character.booked.add((event.procedure, event.pick, session))
    if event.ranks:
        _set_ranks(character, event.ranks)


def _gained(character: Character, event: e.HoldingGained, number: int, session: int) -> None:
    rule = character.rules.holdings.get(event.holding)
    paid = event.amounts if type(event) is e.HoldingTaken else None
    _hold(character, Held(event.holding, rule.family if rule else "", event.choice, paid))
    character.courses.pop((event.holding, event.choice, None), None)
    _set_ranks(character, event.ranks)
    for key in event.removes:
        character.holdings.pop(key, None)
    for item in event.brings:
        _gain(character, Owned(item))


def _hold(character: Character, held: Held) -> None:
    character.holdings[held.key] = (*character.holdings.get(held.key, ()), held)


def _released(character: Character, event: e.HoldingChanged, number: int, session: int) -> None:
    copies = list(character.holdings.get(event.holding, ()))
    if alike := [index for index, held in enumerate(copies) if held.choice == event.choice]:
        del copies[alike[-1]]
    _keep(character.holdings, event.holding, copies)


def _keep(table: dict[str, Any], key: str, copies: list[Any]) -> None:
    table[key] = tuple(copies)
    if not copies:
        del table[key]


def _gain(character: Character, owned: Owned) -> None:
    character.items[owned.item.key] = (*character.items.get(owned.item.key, ()), owned)


def _acquired(character: Character, event: e.ItemChanged | e.Received, number: int, session: int) -> None:
    if event.item:
        _gain(character, Owned(event.item, "carried", event.amounts if type(event) is e.ItemBought else None))


def _parted(character: Character, event: e.ItemChanged | e.Sent, number: int, session: int) -> None:
    copies = character.items.get(event.item.key, ()) if event.item else ()
    if event.item and (index := which_one(copies)) is not None:
        _keep(character.items, event.item.key, [*copies[:index], *copies[index + 1 :]])


def _moved(character: Character, event: e.ItemMoved, number: int, session: int) -> None:
    copies = character.items.get(event.item.key, ())
    if (index := which_one(copies, event.move)) is not None:
        moved = Owned(copies[index].item, _ENDS_UP[event.move], copies[index].paid)
        character.items[event.item.key] = (*copies[:index], moved, *copies[index + 1 :])


def _gauge_changed(character: Character, event: e.GaugeChanged, number: int, session: int) -> None:
    gauges = character.gauges
    if event.pool in gauges and event.how == "regain":
        gauges[event.pool] = min(gauges[event.pool] + event.amount, character.maxima[event.pool])
    elif event.pool in gauges:
        gauges[event.pool] = max(gauges[event.pool] - event.amount, 0)


def _refills(event: e.GaugesRefilled | e.ProcedureDone, rules: Rules) -> tuple[str, ...]:
    procedure = rules.pack.procedures.get(event.procedure)
    return procedure.refills if procedure else ()


def _refilled(character: Character, event: e.GaugesRefilled, number: int, session: int) -> None:
    for gauge in _refills(event, character.rules) if character.gauges else ():
        character.gauges[gauge] = character.maxima[gauge]


def _opened(character: Character, event: e.BalanceOpened, number: int, session: int) -> None:
    character.ranks |= event.ranks
    character.choices |= event.choices
    character.notes |= event.notes
    character.done |= {(procedure, pick): 1 for procedure, picks in event.picks.items() for pick in picks}
    for holding in event.holdings:
        _hold(character, Held(holding.key, holding.kind, holding.choice, None, holding.label))
    for item, where in event.items:
        _gain(character, Owned(item, where))
    character.phase = "play"
    character.gauges = {gauge: now for gauge, now in event.gauges.items() if gauge in character.rules.gauges}
    clamp(character, character.rules.gauges)


def _held_keys(key: str, rules: Rules) -> list[str]:
    rule = rules.holdings.get(key)
    return [f"held.{key}", f"held.{rule.family}"] if rule else [f"held.{key}"]


def _item_keys(*items: e.Item | None) -> list[str]:
    return [f"held.{name}" for item in items if item for name in (item.key, item.kind)]


def _gained_keys(event: e.HoldingGained, rules: Rules) -> list[str]:
    held = [name for key in (event.holding, *event.removes) for name in _held_keys(key, rules)]
    return [*held, *event.ranks, *event.amounts, *_item_keys(*event.brings)]


def _opened_keys(event: e.BalanceOpened, rules: Rules) -> list[str]:
    held = [f"held.{name}" for holding in event.holdings for name in (holding.key, holding.kind)]
    held += _item_keys(*(item for item, _ in event.items)) + [f"done.{procedure}" for procedure in event.picks]
    return [*rules.traits, *event.ranks, *event.choices, *event.notes, *event.amounts, *rules.gauges, *held]


def _finished_keys(event: object, rules: Rules) -> list[str]:
    moves = rules.pack.finish.moves if rules.pack.finish else {}
    return [*moves, *moves.values(), *rules.gauges]


Step = Callable[[Character, Any, int, int], None]
Touch = Callable[[Any, Rules], Iterable[str]]

_BY_FAMILY: list[tuple[type | tuple[type, ...], Step | None, Touch]] = [
    (e.CharacterCreated, _created, lambda event, rules: [*event.amounts, *_item_keys(*event.items)]),
    (e.CharacterRenamed, _renamed, lambda event, rules: ()),
    (e.Described, _described, lambda event, rules: (event.field,)),
    (e.ChoiceMade, _chosen, lambda event, rules: (event.choice, *event.sets, *event.amounts)),
    (e.Rolled, _rolled, lambda event, rules: (f"rolls.{event.roll}", *event.sets, *event.amounts)),
    (e.Finished, _finished, _finished_keys),
    ((e.Retired, e.Returned), _retired, lambda event, rules: ()),
    (e.TraitRaised, _raised, lambda event, rules: (event.trait, *event.amounts)),
    (e.TraitChanged, _ranked, lambda event, rules: (event.trait, *event.amounts)),
    (e.Trained, _trained, lambda event, rules: event.amounts),
    (
        e.ProcedureDone,
        _procedure_done,
        lambda event, rules: (f"done.{event.procedure}", *event.ranks, *event.amounts),
    ),
    (e.HoldingGained, _gained, _gained_keys),
    (e.HoldingChanged, _released, lambda event, rules: (*_held_keys(event.holding, rules), *event.amounts)),
    (
        (e.ItemBought, e.ItemGiven, e.Received),
        _acquired,
        lambda event, rules: (*_item_keys(event.item), *event.amounts),
    ),
    (e.ItemMoved, _moved, lambda event, rules: _item_keys(event.item)),
    ((e.ItemChanged, e.Sent), _parted, lambda event, rules: (*_item_keys(event.item), *event.amounts)),
    (e.GaugeChanged, _gauge_changed, lambda event, rules: (event.pool,)),
    (e.GaugesRefilled, _refilled, _refills),
    (e.BalanceOpened, _opened, _opened_keys),
    (e.PoolChanged, None, lambda event, rules: event.amounts or (event.pool,)),
    (e.Event, None, lambda event, rules: ()),
]

# Looked up by exact type, since replay is the hot path and `match` would test each class in turn.
_STEPS = {
    kind: next(
        (step, issubclass(kind, e.Priced), touch) for of, step, touch in _BY_FAMILY if issubclass(kind, of)
    )
    for kind in e.EVENTS
}
