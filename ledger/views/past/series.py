"""Points earned and spent, and any number over time, at each stop of the track."""

from collections import Counter
from decimal import Decimal
from functools import cache, partial
from typing import NamedTuple

from ledger.domain.adoption import renames
from ledger.domain.evolve import touches
from ledger.domain.sheet import Sheet
from ledger.history.points import Point
from ledger.history.replay import standing
from ledger.rulebook.amounts import DOWNTIME, Amount, plain
from ledger.rulebook.rules import Rules
from ledger.views.clocks import along
from ledger.views.context import ViewContext
from ledger.views.entry import Number, View
from ledger.views.past.track import Track, plotted_points
from ledger.views.sheet import value_keys, value_of
from ledger.views.statement import spendable


class Series(View):
    name: str
    who: int
    values: list[Number | None]  # at each of the track's plotted stops
    here: Number | None  # at the point asked for, which may lie between two of those
    shown: str
    dashed: bool = False


class Plot(View):
    key: str
    keys: list[tuple[str, str]]  # what else could be plotted, with its label
    series: list[Series]
    unit: str = ""
    worth: int = 1  # of the unit, which the axis counts in


class _Reading(NamedTuple):
    earned: Number | None
    spent: Number | None
    value: Number | None


class _Chartable(NamedTuple):
    numbers: list[str]
    changes: Counter[str]  # to traits, in play


def plots(
    context: ViewContext, party: list[int], track: Track, at: Point, corrected: bool, pool: str, trait: str
) -> dict[str, Plot]:
    rules, found = context.campaign.rules, {}
    theirs = [context.remembered(who, "chartable", partial(_chartable, context, who)) for who in party]
    pools, numbers = spendable(rules), list(dict.fromkeys(key for one in theirs for key in one.numbers))
    pool = pool if pool in pools else _points_pool(rules, pools)
    if numbers and trait not in numbers:
        changes = sum((one.changes for one in theirs), Counter[str]())
        trait = max(numbers, key=lambda key: (changes[key] * (1 if _nested(key, rules) else 2), key == pool))
    flows, values, stops = list[Series](), list[Series](), plotted_points(context, track, corrected)
    stop = stops.index(at) if at in stops else -1 if at.label == track.point(track.last) else None
    for who in party:
        read, name = partial(_readings, context, who, corrected, pool, trait), context.presenter.name(who)
        readings = context.remembered(who, (track, corrected, pool, trait), partial(read, stops))
        if stop is None:
            [here] = context.remembered_of_the_past(who, [at], (corrected, pool, trait), partial(read, [at]))
        else:
            here = readings[stop]
        earned, spent, value = map(list, zip(*readings, strict=True))
        flows.append(_series(f"{name} earned", who, earned, here.earned, pool, rules))
        flows.append(_series(f"{name} spent", who, spent, here.spent, pool, rules, dashed=True))
        values.append(_series(name, who, value, here.value, trait, rules))
    if party and pool:
        found["pool"] = _plot(pool, pools, flows, rules)
    if numbers:
        found["trait"] = _plot(trait, numbers, values, rules)
    return found


def _readings(
    context: ViewContext, who: int, corrected: bool, pool: str, trait: str, points: list[Point]
) -> list[_Reading]:
    names, readings = cache(partial(renames, context.campaign.rules)), list[_Reading]()
    earned: Amount = 0
    spent: Amount = 0
    for character, lines, afresh in along(context, who, points, corrected):
        if not (lines or afresh):
            readings.append(readings[-1])
            continue
        if afresh:
            earned = spent = 0
        for line in lines:
            for movement in line.movements:
                if movement.pool == names(line.rules).get(pool, pool):
                    earned, spent = earned + movement.earned, spent + movement.spent
        value = value_of(Sheet(character), names(character.rules).get(trait, trait))
        reading = _Reading(plain(earned), plain(spent), None if isinstance(value, str) else value)
        readings.append(reading if character.name else _Reading(None, None, None))
    return readings


def _series(
    name: str,
    who: int,
    values: list[Number | None],
    here: Number | None,
    key: str,
    rules: Rules,
    dashed: bool = False,
) -> Series:
    shown = rules.figure(Decimal(str(here)), key) if here is not None and key in rules.pack.pools else str(here)
    return Series.model_construct(name=name, who=who, values=values, here=here, shown=shown, dashed=dashed)


def _plot(key: str, keys: list[str], series: list[Series], rules: Rules) -> Plot:
    """Money is counted in the largest coin of which there are several."""
    plot = Plot(key=key, keys=[(one, rules.label(one)) for one in keys], series=series)
    coins = rules.pack.pools[key].coins if key in rules.pack.pools else {}
    if whole := sorted(
        (c.worth, c.plural or f"{name}s") for name, c in coins.items() if isinstance(c.worth, int)
    ):
        most = max((abs(value) for one in series for value in one.values if value), default=0)
        plot.worth, plot.unit = max((coin for coin in whole if 3 * coin[0] <= most), default=whole[0])
    elif key == DOWNTIME:
        plot.unit = "days"
    return plot


def _chartable(context: ViewContext, who: int) -> _Chartable:
    """Changes leave out the character's first session, in which everything changes."""
    character, entries = context.state(who), standing(context.archive.entries_of(who))
    sheet, rules, session_at = Sheet(character), character.rules, context.campaign.session_at
    numbers = [key for key in value_keys(character) if isinstance(value_of(sheet, key), int | float)]
    first = session_at(entries[0].order) if entries else 0
    later = (entry for entry in entries if session_at(entry.order) > first)
    return _Chartable(numbers, Counter(k for x in later for k in touches(x.event, rules) if k in rules.traits))


def _nested(key: str, rules: Rules) -> bool:
    return key in rules.traits and bool(rules.traits[key].parent)


def _points_pool(rules: Rules, pools: list[str]) -> str:
    prices = (pool for key in rules.traits for pool in rules.terms(key, "play").price or ())
    return next((key for key in (rules.pack.award.pool, *prices, *pools) if key and key in pools), "")
