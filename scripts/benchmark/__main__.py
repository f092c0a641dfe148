"""Prints the tables of docs/performance.md."""

import gc
import shutil
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

import click

from ledger.cli.main import GC_THRESHOLD
from scripts.benchmark import commands, engine, routes
from scripts.benchmark.campaigns import HERO, campaign
from scripts.benchmark.timing import duration, ratio, table
from scripts.simulation import GAMES

T = TypeVar("T")
FOUR = ["`sheet`", "`why`", "`raise`", "`undo`"]


class Bench(NamedTuple):
    folder: Path
    games: tuple[str, ...]
    sizes: tuple[int, ...]
    seed: int
    rounds: int

    def store(self, game: str, size: int, characters: int | None = None) -> Path:
        return campaign(self.folder, game, size, self.seed, characters)

    def slowest(self, measure: Callable[[Path, int], dict[str, T]]) -> dict[str, list[T]]:
        """For each thing measured and each size, the game that took longest."""
        by_size = [[measure(self.store(game, size), self.rounds) for game in self.games] for size in self.sizes]
        names = dict.fromkeys(name for games in by_size for found in games for name in found)
        return {name: [max(x[name] for x in games if name in x) for games in by_size] for name in names}


def against_the_baseline(bench: Bench) -> None:
    rows = (
        [f"{game}, {size:,}", *engine.against_baseline(bench.store(game, size), bench.seed, bench.rounds)]
        for size in bench.sizes
        for game in bench.games
    )
    table("Against the baseline", ["Campaign", *engine.HEADINGS], rows)


def start_up(bench: Bench) -> None:
    def rows() -> Iterator[list[str]]:
        for game in bench.games:
            ends = [bench.store(game, size) for size in (min(bench.sizes), max(bench.sizes))]
            copies = [
                (shutil.copy(path, bench.folder / f"end-{n}.ledger"), HERO) for n, path in enumerate(ends)
            ]
            stores = [commands.demo_store(bench.folder, game), *copies]
            floor, demo, small, large = commands.four_commands(stores, 5 * bench.rounds)
            for words, over, under in (
                ("demo against the floor", demo, floor),
                ("large against small", large, small),
            ):
                yield [
                    f"{game}, {words}",
                    *(f"{ratio(a, b)} ({duration(min(a))})" for a, b in zip(over, under, strict=True)),
                ]

    table("Whole processes", ["", *FOUR], rows())


def long_characters(bench: Bench) -> None:
    def rows() -> Iterator[list[str]]:
        for game in bench.games:
            short, long = (
                commands.long_character(bench.store(game, n, 1), bench.rounds) for n in (1_000, 10_000)
            )
            pairs = zip(short, long, strict=True)
            yield [game, *(f"{duration(a)}, {duration(b)} ({b / a:.1f} ×)" for a, b in pairs)]

    headings = ["Game", "Sheet", "Undo the oldest spend", "Undo the oldest award"]
    table("One character with 1,000 and 10,000 entries", headings, rows())


def every_command(bench: Bench) -> None:
    whole = {*commands.SWEEPS.split("; "), "export", "import"}
    found = bench.slowest(commands.every_command).items()
    rows = ([f"`{name}`", *(commands.shown(run, name in whole) for run in runs)] for name, runs in found)
    table("Every command", ["Command", *(f"{size:,}" for size in bench.sizes)], rows)


def every_route(bench: Bench) -> None:
    rows = ([f"`{name}`", *map(duration, times)] for name, times in bench.slowest(routes.every_route).items())
    table("Every route", ["Route", *(f"{size:,}" for size in bench.sizes)], rows)


def under_load(bench: Bench) -> None:
    rates = (
        (game, *routes.under_load(bench.store(game, max(bench.sizes)), bench.rounds)) for game in bench.games
    )
    rows = (
        [game, f"{max(empty):,.0f}", f"{max(sheet):,.0f}", ratio(sheet, empty)] for game, empty, sheet in rates
    )
    table("Requests a second from 32 clients", ["Game", "Empty route", "Sheet", "Ratio"], rows)


PARTS = {
    "baseline": against_the_baseline,
    "start-up": start_up,
    "long": long_characters,
    "load": under_load,
    "commands": every_command,
    "routes": every_route,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--game", "games", multiple=True, default=GAMES, show_default=True)
@click.option(
    "--size", "sizes", multiple=True, type=int, default=[1_000, 100_000, 1_000_000], show_default=True
)
@click.option("--seed", default=1, show_default=True)
@click.option("--rounds", default=3, show_default=True, help="A time is the fastest round's.")
@click.option("--folder", type=Path, help="Keep the generated campaigns here for the next run.")
def main(parts: tuple[str, ...], folder: Path | None, **more: object) -> None:
    """Measure the named parts, or all of them. `load` needs wrk."""
    gc.set_threshold(GC_THRESHOLD)  # as every command and the server run; the baseline has it too
    with tempfile.TemporaryDirectory() as scratch:
        (folder := folder or Path(scratch)).mkdir(parents=True, exist_ok=True)
        for part in parts or PARTS:
            PARTS[part](Bench(folder, **more))


if __name__ == "__main__":
    main(prog_name="scripts/bench")
