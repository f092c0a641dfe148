"""What each kind of event does to a character, beside moving its amounts."""

from collections.abc import Iterable
from typing import Any

from ledger.domain import events as e
from ledger.domain.character import Character, Course, Held, Owned, Whereabouts, which_one
from ledger.domain.sheet import Sheet, as_held
from ledger.rulebook.rules import Rules

_ENDS_UP: dict[str, Whereabouts] = {"equip": "equipped", "stow": "stowed"}


def clamp(character: Character, gauges: Iterable[str]) -> None:
    """When a maximum changes, the current value stays where it is, or grows with it, but is never above it."""
    now, maxima, pools = character.gauges, character.maxima, character.rules.pack.pools
    for gauge in gauges:
        most = _maximum(character, gauge)
        if gauge not in now:
            now[gauge] = most if pools[gauge].starts_full else Sheet(character).starting(gauge)
        elif pools[gauge].grows:
            now[gauge] += max(0, most - maxima.get(gauge, most))
        maxima[gauge] = most
        if now[gauge] > most:
            now[gauge] = most


def _maximum(character: Character, gauge: str) -> int:
    """Characters pass through the same ranks, so in a long replay most maxima have been worked out before."""
    if not (memo := character.rules.maxima_by_rank.get(gauge)):
        return Sheet(character).maximum(gauge)
    pick, known = memo
    if (ranks := pick(character.ranks)) not in known:
        known[ranks] = Sheet(character).maximum(gauge)
    return known[ranks]


def created(character: Character, event: e.CharacterCreated, number: int, session: int) -> None:
    character.name, character.kind = event.name, event.sheet
    character.rules = character.rules.for_kind(event.sheet)
    character.ranks = character.rules.starting_ranks.copy()
    for item in event.items:
        _gain(character, Owned(item))
    if event.also:
        _also(character, event.also)
    if character.rules.pack.finish is None and not event.imported:
        finished(character, None, number, session)


def renamed(character: Character, event: e.CharacterRenamed, number: int, session: int) -> None:
    character.name = event.name


def described(character: Character, event: e.Described, number: int, session: int) -> None:
    character.notes[event.field] = event.text
    if not event.text:
        del character.notes[event.field]


def chosen(character: Character, event: e.ChoiceMade, number: int, session: int) -> None:
    character.choices |= {event.choice: event.value, **event.sets}
    if event.also:
        _also(character, event.also)
    if event.price and not (event.also and event.also.budgets):
        _budgeted(character, dict.fromkeys((event.choice, *event.sets), event.price))


def _budgeted(character: Character, budgets: dict[str, e.Amounts]) -> None:
    for choice, amounts in budgets.items():
        given = character.budgets.get(choice, {})
        character.budgets[choice] = given | {pool: given.get(pool, 0) + n for pool, n in amounts.items()}


def _also(character: Character, also: e.Also) -> None:
    """All but its gauges, which `move_gauges` changes once their maximums are known."""
    rules = character.rules
    _set_ranks(character, also.ranks or {})
    character.choices |= also.sets or {}
    _budgeted(character, also.budgets or {})
    for word in also.removes or ():
        _remove(character, word)
    for word in also.holds or ():
        _hold(character, as_held(word, rules))
    for item in also.brings or ():
        _gain(character, Owned(item))
    if also.gains:
        character.gains = character.gains | {k: character.gains.get(k, 0) + n for k, n in also.gains.items()}
    for key, moved in (also.starts or {}).items():
        if key in character.ranks:
            character.ranks[key] += int(moved)
            character.paid = {
                (trait, rank + int(moved) if trait == key else rank): paid
                for (trait, rank), paid in character.paid.items()
            }


def move_gauges(character: Character, also: e.Also) -> None:
    now = character.gauges
    wanted = {key: now[key] + n for key, n in (also.gauges or {}).items() if key in now} | (also.resets or {})
    for gauge in wanted.keys() & now.keys():
        now[gauge] = max(0, min(wanted[gauge], character.maxima[gauge]))


def _remove(character: Character, word: str) -> None:
    key, _, choice = word.partition(":")
    _keep(
        character.holdings,
        key,
        [one for one in character.holdings.get(key, ()) if choice and one.choice != choice],
    )


def rolled(character: Character, event: e.Rolled, number: int, session: int) -> None:
    character.rolls[event.roll] = (*character.rolls.get(event.roll, ()), event.results)
    character.choices |= event.sets
    if event.also:
        _also(character, event.also)


def finished(character: Character, event: object, number: int, session: int) -> None:
    finish, pools = character.rules.pack.finish, character.pools
    for source, target in finish.moves.items() if finish else ():
        pools[target] = pools.get(target, 0) + pools.pop(source, 0)
    character.phase = "play"
    clamp(character, character.rules.gauges)


def retired(character: Character, event: e.Event, number: int, session: int) -> None:
    character.retired = type(event) is e.Retired
    character.died = type(event) is e.Retired and bool(event.died)


def joined(character: Character, event: e.Joined, number: int, session: int) -> None:
    character.belongs_to = event.to
    share(character, {})


def share(character: Character, shared: dict[str, int | str]) -> None:
    if shared != character.shared:
        character.shared = shared
        clamp(character, character.rules.gauges if character.phase == "play" else ())


def portrayed(character: Character, event: e.PortraitSet, number: int, session: int) -> None:
    character.portrait = None if event.image is None else number


def closed(character: Character, event: e.StashClosed, number: int, session: int) -> None:
    character.closed = event.closed


def raised(character: Character, event: e.TraitRaised, number: int, session: int) -> None:
    if event.trait not in character.ranks:
        character.learn_of(event.trait)
    character.ranks[event.trait] = event.rank
    if event.prices:
        each = (price for ranks, price in event.prices for _ in range(ranks))
        character.paid |= {(event.trait, rank): price for rank, price in enumerate(each, event.was + 1)}
    else:
        character.paid[event.trait, event.rank] = event.price if event.also else event.amounts
    if event.also:
        _also(character, event.also)
    if character.courses:
        character.courses.pop((event.trait, None, event.rank), None)


def ranked(character: Character, event: e.TraitChanged, number: int, session: int) -> None:
    _set_ranks(character, {event.trait: (event.was, event.rank)})
    if event.also:
        _also(character, event.also)


def _set_ranks(character: Character, ranks: e.Ranks) -> None:
    for trait, (was, rank) in ranks.items():
        character.learn_of(trait)
        character.ranks[trait] = rank
        for gone in range(rank + 1, was + 1):  # it cannot be refunded later
            character.paid.pop((trait, gone), None)


def trained(character: Character, event: e.Trained, number: int, session: int) -> None:
    if event.rank and event.goal not in character.ranks:
        character.learn_of(event.goal)
    goal = event.goal, event.choice, event.rank
    course = character.courses.get(goal) or Course(event.length, 0, event.teacher, event.teacher_rank, ())
    length, done, teacher, teacher_rank, entries = course
    character.courses[goal] = Course(length, done + event.days, teacher, teacher_rank, (*entries, number))


def procedure_done(character: Character, event: e.ProcedureDone, number: int, session: int) -> None:
    what = event.procedure, event.pick
    character.done[what] = character.done.get(what, 0) + 1
    character.booked.add((event.procedure, event.pick, session))
    if event.ranks:
        _set_ranks(character, event.ranks)
    if event.also:
        _also(character, event.also)


def gained(character: Character, event: e.HoldingGained, number: int, session: int) -> None:
    rule = character.rules.holdings.get(event.holding)
    paid = event.price if type(event) is e.HoldingTaken else None
    _hold(character, Held(event.holding, rule.family if rule else "", event.choice, paid, text=event.text))
    character.courses.pop((event.holding, event.choice, None), None)
    _set_ranks(character, event.ranks)
    for word in event.removes:
        _remove(character, word)
    for item in event.brings:
        _gain(character, Owned(item))
    if event.also:
        _also(character, event.also)


def _hold(character: Character, held: Held) -> None:
    character.holdings[held.key] = (*character.holdings.get(held.key, ()), held)


def released(character: Character, event: e.HoldingChanged, number: int, session: int) -> None:
    copies = list(character.holdings.get(event.holding, ()))
    if alike := [index for index, held in enumerate(copies) if held.choice == event.choice]:
        del copies[alike[-1]]
    _keep(character.holdings, event.holding, copies)
    if event.also:
        _also(character, event.also)


def _keep(table: dict[str, Any], key: str, copies: list[Any]) -> None:
    table[key] = tuple(copies)
    if not copies:
        del table[key]


def _gain(character: Character, owned: Owned) -> None:
    character.items[owned.item.key] = (*character.items.get(owned.item.key, ()), owned)


def acquired(character: Character, event: e.ItemChanged | e.Received, number: int, session: int) -> None:
    if event.item:
        _gain(character, Owned(event.item, "carried", event.amounts if type(event) is e.ItemBought else None))


def parted(character: Character, event: e.ItemChanged | e.Sent, number: int, session: int) -> None:
    copies = character.items.get(event.item.key, ()) if event.item else ()
    if event.item and (index := which_one(copies)) is not None:
        _keep(character.items, event.item.key, [*copies[:index], *copies[index + 1 :]])


def moved(character: Character, event: e.ItemMoved, number: int, session: int) -> None:
    copies = character.items.get(event.item.key, ())
    if (index := which_one(copies, event.move)) is not None:
        moved = Owned(copies[index].item, _ENDS_UP.get(event.move, "carried"), copies[index].paid)
        character.items[event.item.key] = (*copies[:index], moved, *copies[index + 1 :])


def gauge_changed(character: Character, event: e.GaugeChanged, number: int, session: int) -> None:
    gauges = character.gauges
    if event.pool in gauges and event.how == "regain":
        gauges[event.pool] = min(gauges[event.pool] + event.amount, character.maxima[event.pool])
    elif event.pool in gauges:
        gauges[event.pool] = max(gauges[event.pool] - event.amount, 0)


def refills(event: e.GaugesRefilled | e.ProcedureDone, rules: Rules) -> tuple[str, ...]:
    procedure = rules.pack.procedures.get(event.procedure)
    return procedure.refills if procedure else ()


def refilled(character: Character, event: e.GaugesRefilled, number: int, session: int) -> None:
    for gauge in refills(event, character.rules) if character.gauges else ():
        character.gauges[gauge] = 0 if character.rules.pack.pools[gauge].marked else character.maxima[gauge]


def opened(character: Character, event: e.BalanceOpened, number: int, session: int) -> None:
    for trait in event.ranks:
        character.learn_of(trait)
    character.ranks |= event.ranks
    character.gains = event.gains or {}
    character.choices |= event.choices
    character.notes |= event.notes
    character.done |= {(procedure, pick): 1 for procedure, picks in event.picks.items() for pick in picks}
    for holding in event.holdings:
        held = Held(holding.key, holding.kind, holding.choice, label=holding.label, text=holding.text)
        _hold(character, held._replace(imported=True, extra=bool(holding.extra)))
    for item, where in event.items:
        _gain(character, Owned(item, where))
    character.phase = "play"
    character.maxima = {}
    character.gauges = {gauge: now for gauge, now in event.gauges.items() if gauge in character.rules.gauges}
    clamp(character, character.rules.gauges)
