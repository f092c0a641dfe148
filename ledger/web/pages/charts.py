"""Points earned and spent, and any number over time, as lines across the sessions."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from ledger.history.recap import Chapter
from ledger.history.telling import Number
from ledger.rulebook.keys import slug
from ledger.rulebook.rules import Rules
from ledger.service import Author, Ledger
from ledger.service.access import Room
from ledger.service.reading import Member

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 560, 170, 40, 14, 10, 24


@dataclass
class Series:
    name: str
    who: int
    values: Sequence[Number | None]  # at the end of each session
    dashed: bool = False


class Chart:
    size, left, right, floor = (WIDTH, HEIGHT), LEFT, WIDTH - RIGHT, HEIGHT - BOTTOM

    def __init__(self, key: str, keys: list[tuple[str, str]], series: list[Series], sessions: int) -> None:
        self.key, self.keys, self.series, self.sessions = key, keys, series, sessions
        known = [0, 1, *(value for one in series for value in one.values if value is not None)]
        rough = (max(known) - min(known)) / 4
        step = max(1, next(s for n in (1, 2, 5, 10) if (s := n * 10 ** math.floor(math.log10(rough))) >= rough))
        self.levels = [n * step for n in range(math.floor(min(known) / step), math.ceil(max(known) / step) + 1)]
        self.marked = range(0, sessions + 1, math.ceil((sessions + 1) / 12))

    def x(self, session: int) -> float:
        return round(LEFT + (self.right - LEFT) * session / max(self.sessions, 1), 1)

    def y(self, value: Number) -> float:
        low, high = self.levels[0], self.levels[-1]
        return float(round(self.floor - (self.floor - TOP) * (value - low) / (high - low), 1))

    def nudge(self, series: Series) -> float:
        """A party often moves in step, and then one line would hide the rest."""
        party = list(dict.fromkeys(one.who for one in self.series))
        return round((party.index(series.who) - (len(party) - 1) / 2) * 1.6, 1)

    def line(self, series: Series) -> str:
        """Years of sessions are thinned to about a point for every few pixels."""
        drawn = (*range(0, self.sessions, self.sessions // 150 + 1), self.sessions)
        return " ".join(
            f"{self.x(n)},{self.y(value)}" for n in drawn if (value := series.values[n]) is not None
        )


def _earned_and_spent(ledger: Ledger, member: Member, pool: str, sessions: int) -> list[Series]:
    earned, spent = [0.0] * (sessions + 1), [0.0] * (sessions + 1)
    for line in ledger.why(member.name, pool).entries:
        change = line.change or 0
        (earned if change > 0 else spent)[min(line.session, sessions)] += abs(change)
    totals = [[round(total, 2) for total in accumulate(amounts)] for amounts in (earned, spent)]
    return [
        Series(f"{member.name} earned", member.id, totals[0]),
        Series(f"{member.name} spent", member.id, totals[1], dashed=True),
    ]


def _over_time(member: Member, key: str, chapters: list[Chapter], sessions: int) -> list[Number | None]:
    """Back from today's value, through each session's change."""
    changes = {chapter.number: chapter.characters for chapter in chapters}
    born = min((chapter.number for chapter in chapters if chapter.characters), default=0)
    value, values = member.values.get(key), list[Number | None]()
    for session in range(sessions, -1, -1):
        values.append(value if session >= born and not isinstance(value, str) else None)
        before = (x.before for one in changes.get(session, ()) for x in one.changes if x.key == key)
        value = next(before, value)
    return values[::-1]


def _changes_to_traits(told: list[list[Chapter]], rules: Rules) -> Counter[str]:
    """Leaving out each character's first session, in which everything changes."""
    later = ([one for chapter in chapters for one in chapter.characters][1:] for chapters in told)
    return Counter(x.key for some in later for one in some for x in one.changes if x.key in rules.traits)


def _points_pool(rules: Rules, pools: list[str]) -> str:
    prices = (pool for key in rules.traits for pool in rules.terms(key, "play").price or ())
    return next((key for key in (rules.pack.award.pool, *prices, *pools) if key and key in pools), "")


@lru_cache(maxsize=64)
def charts_for(room: Room, pulse: str, some: tuple[int, ...], pool: str, trait: str) -> dict[str, Chart]:
    """Kept until the pulse changes, since dragging through the sessions asks for the same ones each time."""
    ledger = room.ledger.by(Author(gm=False, sees=frozenset(some)))
    party = ledger.party(retired=True).characters
    rules, sessions, charts = ledger.rules(), ledger.about().sessions, {}
    pools = [key for key in rules.pack.pools if key not in rules.gauges]
    if party and (pool := pool if pool in pools else _points_pool(rules, pools)):
        lines = [line for one in party for line in _earned_and_spent(ledger, one, pool, sessions)]
        charts["pool"] = Chart(pool, [(key, rules.label(key)) for key in pools], lines, sessions)
    numbers = {
        key: None for one in party for key, value in one.values.items() if isinstance(value, int | float)
    }
    if numbers:
        told = [list(ledger.replay(slug(one.name))) for one in party]
        trait = trait if trait in numbers else max(numbers, key=_changes_to_traits(told, rules).__getitem__)
        lines = [Series(x.name, x.id, _over_time(x, trait, told[n], sessions)) for n, x in enumerate(party)]
        charts["trait"] = Chart(trait, [(key, rules.label(key)) for key in numbers], lines, sessions)
    return charts
