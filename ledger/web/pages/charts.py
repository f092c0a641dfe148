"""Where a plot's lines and labels go in a drawing."""

import math

from ledger.views.caching import Recent
from ledger.views.entry import Number
from ledger.views.past.series import Plot, Series
from ledger.views.past.track import Track

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 560, 170, 40, 14, 10, 24
_lines = Recent(256)  # a drag draws the same ones again and again


class Chart:
    size, left, right, floor = (WIDTH, HEIGHT), LEFT, WIDTH - RIGHT, HEIGHT - BOTTOM

    def __init__(self, plot: Plot, track: Track) -> None:
        self.key, self.keys, self.series, self.last = plot.key, plot.keys, plot.series, track.last
        self.stops = tuple(track.plotted)
        self.unit, self.worth = plot.unit, plot.worth
        values = (value for one in plot.series for value in (*one.values, one.here) if value is not None)
        known = [0, 1, *(value / plot.worth for value in set(values))]
        rough = (max(known) - min(known)) / 4
        magnitude = 10 ** math.floor(math.log10(rough))
        step = max(1, next(n * magnitude for n in (1, 2, 5, 10) if n * magnitude >= rough))
        self.levels = [
            n * step * plot.worth
            for n in range(math.floor(min(known) / step), math.ceil(max(known) / step) + 1)
        ]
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
        key = self.stops, self.levels[0], self.levels[-1], *series.values
        known = (
            (stop, value) for stop, value in zip(self.stops, series.values, strict=True) if value is not None
        )
        return _lines.get(key, lambda: " ".join(f"{self.x(stop)},{self.y(value)}" for stop, value in known))
