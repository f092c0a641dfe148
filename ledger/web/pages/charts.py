"""Points earned and spent, and any number over time, as lines along the track."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, groupby

from ledger.access import SharedCampaign
from ledger.domain.adoption import renames
from ledger.domain.campaign import Campaign, Era
from ledger.domain.character import Character
from ledger.domain.entry import Entry
from ledger.domain.evolve import touches
from ledger.domain.sheet import Sheet
from ledger.history.replay import advance, standing, with_eras
from ledger.rulebook.rules import Rules
from ledger.service import Author, Ledger
from ledger.service.queries import Member
from ledger.views.entry import Number
from ledger.views.sheet import value_of
from ledger.web.pages.track import Track, counted_from, track_of

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 560, 170, 40, 14, 10, 24


@dataclass
class Series:
    name: str
    who: int
    values: Sequence[Number | None]  # at the end of each session or day
    dashed: bool = False


class Chart:
    size, left, right, floor = (WIDTH, HEIGHT), LEFT, WIDTH - RIGHT, HEIGHT - BOTTOM

    def __init__(self, key: str, keys: list[tuple[str, str]], series: list[Series], track: Track) -> None:
        self.key, self.keys, self.series, self.last = key, keys, series, track.last
        known = [0, 1, *(value for one in series for value in one.values if value is not None)]
        rough = (max(known) - min(known)) / 4
        step = max(1, next(s for n in (1, 2, 5, 10) if (s := n * 10 ** math.floor(math.log10(rough))) >= rough))
        self.levels = [n * step for n in range(math.floor(min(known) / step), math.ceil(max(known) / step) + 1)]
        self.marked = range(0, self.last + 1, math.ceil((self.last + 1) / (5 if track.days else 12)))

    def x(self, stop: int) -> float:
        return round(LEFT + (self.right - LEFT) * stop / max(self.last, 1), 1)

    def y(self, value: Number) -> float:
        low, high = self.levels[0], self.levels[-1]
        return float(round(self.floor - (self.floor - TOP) * (value - low) / (high - low), 1))

    def nudge(self, series: Series) -> float:
        """A party often moves in step, and then one line would hide the rest."""
        party = list(dict.fromkeys(one.who for one in self.series))
        return round((party.index(series.who) - (len(party) - 1) / 2) * 1.6, 1)

    def line(self, series: Series) -> str:
        """Years of sessions are thinned to about a point for every few pixels."""
        drawn = (*range(0, self.last, self.last // 150 + 1), self.last)
        return " ".join(
            f"{self.x(n)},{self.y(value)}" for n in drawn if (value := series.values[n]) is not None
        )


def _earned_and_spent(
    ledger: Ledger, member: Member, written: list[Entry], pool: str, track: Track
) -> list[Series]:
    earned, spent = [0.0] * (track.last + 1), [0.0] * (track.last + 1)
    days = counted_from(written)
    for line in ledger.why(member.name, pool).entries:
        change = line.change or 0
        stop = track.stop_of(line.session, days.get(line.number, line.day))
        (earned if change > 0 else spent)[stop] += abs(change)
    totals = [[round(total, 2) for total in accumulate(amounts)] for amounts in (earned, spent)]
    return [
        Series(f"{member.name} earned", member.id, totals[0]),
        Series(f"{member.name} spent", member.id, totals[1], dashed=True),
    ]


def _over_time(
    campaign: Campaign, who: int, written: list[Entry], key: str, track: Track
) -> list[Number | None]:
    """Forward through the character's entries, once, as they stand today."""
    days, character = counted_from(written), Character(who, campaign.eras[0].rules)
    values, value = list[Number | None](), None

    def stop_of(step: Entry | Era) -> int:
        return track.stop_of(campaign.session_at(step.order[0]), days.get(step.order[0], ""))

    for stop, steps in groupby(with_eras(standing(written), campaign.eras), stop_of):
        values += [value] * (stop - len(values))
        for step in steps:
            advance(character, step)
        found = value_of(Sheet(character), renames(campaign.rules, character.rules).get(key, key))
        value = found if character.name and not isinstance(found, str) else None
    return values + [value] * (track.last + 1 - len(values))


def _changes_to_traits(histories: Iterable[list[Entry]], rules: Rules) -> Counter[str]:
    """Leaving out each character's first session, in which everything changes."""
    later = (entry for entries in histories for entry in entries if entry.session > entries[0].session)
    return Counter(key for entry in later for key in touches(entry.event, rules) if key in rules.traits)


def _points_pool(rules: Rules, pools: list[str]) -> str:
    prices = (pool for key in rules.traits for pool in rules.terms(key, "play").price or ())
    return next((key for key in (rules.pack.award.pool, *prices, *pools) if key and key in pools), "")


@lru_cache(maxsize=64)
def charts_for(
    shared: SharedCampaign, pulse: str, some: tuple[int, ...], pool: str, trait: str
) -> dict[str, Chart]:
    """Kept until the pulse changes, since dragging through the sessions asks for the same ones each time."""
    ledger = shared.ledger.by(Author(gm=False, sees=frozenset(some)))
    party = ledger.party(retired=True).characters
    campaign, written = (
        ledger.repository.campaign,
        {who: ledger.repository.journal.entries_of(who) for who in some},
    )
    rules, track, charts = campaign.rules, track_of(campaign, written.values()), {}
    pools = [key for key in rules.pack.pools if key not in rules.gauges]
    if party and (pool := pool if pool in pools else _points_pool(rules, pools)):
        lines = [line for one in party for line in _earned_and_spent(ledger, one, written[one.id], pool, track)]
        charts["pool"] = Chart(pool, [(key, rules.label(key)) for key in pools], lines, track)
    numbers = {
        key: None for one in party for key, value in one.values.items() if isinstance(value, int | float)
    }
    if numbers:
        if trait not in numbers:
            changes = _changes_to_traits(map(standing, written.values()), rules)
            trait = max(numbers, key=lambda key: (changes[key], key == pool))
        lines = [
            Series(one.name, one.id, _over_time(campaign, one.id, written[one.id], trait, track))
            for one in party
        ]
        charts["trait"] = Chart(trait, [(key, rules.label(key)) for key in numbers], lines, track)
    return charts
