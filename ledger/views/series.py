"""Points earned and spent, and any number over time, at each stop of the track."""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate

from ledger.domain.adoption import renames
from ledger.domain.campaign import Campaign
from ledger.domain.character import Character
from ledger.domain.entry import Entry
from ledger.domain.evolve import touches
from ledger.domain.sheet import Sheet
from ledger.history.replay import Replay, standing
from ledger.rulebook.rules import Rules
from ledger.views.context import ViewContext
from ledger.views.entry import Number, View
from ledger.views.sheet import value_keys, value_of
from ledger.views.track import Track, counted_from, track_of


class Series(View):
    name: str
    who: int
    values: list[Number | None]  # at the end of each session or day
    dashed: bool = False


class Plot(View):
    key: str
    keys: list[tuple[str, str]]  # what else could be plotted, with its label
    series: list[Series]


def plots(context: ViewContext, party: list[int], pool: str, trait: str) -> dict[str, Plot]:
    campaign, rules, found = context.campaign, context.campaign.rules, {}
    written = {who: context.archive.entries_of(who) for who in context.seen(party)}
    track, sheets = track_of(campaign, written.values()), [Sheet(context.state(who)) for who in sorted(written)]
    pools = [key for key in rules.pack.pools if key not in rules.gauges]
    pool = pool if pool in pools else _points_pool(rules, pools)
    values = ((key, value_of(sheet, key)) for sheet in sheets for key in value_keys(sheet.character))
    numbers = {key: None for key, value in values if isinstance(value, int | float)}
    if numbers and trait not in numbers:
        changes = _changes_to_traits(map(standing, written.values()), rules)
        trait = max(numbers, key=lambda key: (changes[key], key == pool))
    lines = [_lines(campaign, one.character, written[one.character.id], track, pool, trait) for one in sheets]
    if lines and pool:
        series = [line for theirs in lines for line in theirs[:2]]
        found["pool"] = Plot(key=pool, keys=[(key, rules.label(key)) for key in pools], series=series)
    if numbers:
        series = [theirs[2] for theirs in lines]
        found["trait"] = Plot(key=trait, keys=[(key, rules.label(key)) for key in numbers], series=series)
    return found


def _lines(
    campaign: Campaign, today: Character, written: list[Entry], track: Track, pool: str, trait: str
) -> list[Series]:
    """What was earned, what was spent, and the trait."""
    days, replay = counted_from(written), Replay(today.id, standing(written), campaign)
    earned, spent, values = [0.0] * (track.last + 1), [0.0] * (track.last + 1), list[Number | None]()
    names = {id(era.rules): renames(campaign.rules, era.rules) for era in campaign.eras}

    def value(character: Character) -> Number | None:
        found = value_of(Sheet(character), names[id(character.rules)].get(trait, trait))
        return found if character.name and not isinstance(found, str) else None

    for step in replay:
        day, key = days.get(step.order[0], ""), names[id(replay.character.rules)].get(pool, pool)
        if (stop := track.stop_of(campaign.session_at(step.order[0]), day)) > len(values):
            values += [value(replay.character)] * (stop - len(values))
        if isinstance(step, Entry):
            change = -replay.character.pools.get(key, 0) + replay.advance().pools.get(key, 0)
            (earned if change > 0 else spent)[track.stop_of(step.session, day)] += abs(float(change))
    values += [value(replay.character)] * (track.last + 1 - len(values))
    totals = [[round(total, 2) for total in accumulate(amounts)] for amounts in (earned, spent)]
    return [
        Series(name=f"{today.name} earned", who=today.id, values=[*totals[0]]),
        Series(name=f"{today.name} spent", who=today.id, values=[*totals[1]], dashed=True),
        Series(name=today.name, who=today.id, values=values),
    ]


def _changes_to_traits(histories: Iterable[list[Entry]], rules: Rules) -> Counter[str]:
    """Leaving out each character's first session, in which everything changes."""
    later = (entry for entries in histories for entry in entries if entry.session > entries[0].session)
    return Counter(key for entry in later for key in touches(entry.event, rules) if key in rules.traits)


def _points_pool(rules: Rules, pools: list[str]) -> str:
    prices = (pool for key in rules.traits for pool in rules.terms(key, "play").price or ())
    return next((key for key in (rules.pack.award.pool, *prices, *pools) if key and key in pools), "")
