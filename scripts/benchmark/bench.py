"""One run of the benchmark: what it was asked for, and the campaigns that it measures."""

import os
import shutil
from collections.abc import Callable, Iterable
from math import nan
from pathlib import Path
from typing import NamedTuple

from ledger.service.demo import demo_of, play
from scripts.benchmark.campaigns import generate


class Bench(NamedTuple):
    folder: Path
    games: tuple[str, ...]
    sizes: tuple[int, ...]
    seed: int
    rounds: int

    def campaign(self, game: str, size: int, table: bool = False) -> Path:
        """Made once and kept, so write only to a `copy`."""
        path = self.folder / f"{game}-{size}-{'table' if table else 'world'}-{self.seed}.ledger"
        if not path.exists():
            generate(path, game, size, self.seed, table)
        return path

    def scratch(self, name: str) -> Path:
        for leftover in self.folder.glob(f"scratch-{name}*"):
            leftover.unlink()
        return self.folder / f"scratch-{name}"

    def copy(self, path: Path, name: str = "copy.ledger") -> Path:
        copy = Path(shutil.copy(path, self.scratch(name)))
        with copy.open("rb") as file:  # or the first write would wait for the whole copy to reach the disk
            os.fsync(file.fileno())
        return copy

    def demo(self, game: str) -> tuple[Path, str]:
        """A fresh one, and the character whom it shows."""
        play(demo := demo_of(game), store := self.scratch(f"{game}-demo.ledger")).close()
        return store, demo.who

    @property
    def ends(self) -> tuple[int, int]:
        return min(self.sizes), max(self.sizes)

    def slowest(
        self, measure: Callable[["Bench", str, int], Iterable[tuple[str, float]]]
    ) -> dict[str, list[float]]:
        """For each thing measured and each size, the seconds of the game that took longest."""
        found: dict[str, dict[int, float]] = {}
        for size in self.sizes:
            for game in self.games:
                for name, seconds in measure(self, game, size):
                    times = found.setdefault(name, dict.fromkeys(self.sizes, nan))
                    times[size] = max(seconds, times[size])  # which is `seconds`, against nan
        return {name: [*times.values()] for name, times in found.items()}
