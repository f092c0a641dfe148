"""Prints the figures of docs/performance.md."""

import compileall
import gc
import random
import tempfile
from pathlib import Path

import click

import ledger
from ledger.cli.main import GC_THRESHOLD
from ledger.rulebook.loading import bundled
from scripts.benchmark import commands, corrections, engine, load, pages, routes
from scripts.benchmark.baseline import baselines
from scripts.benchmark.bench import Bench


def build(bench: Bench) -> None:
    for game in bench.games:
        for size in bench.sizes:
            baselines(bench.campaign(game, size))
        for size in corrections.SIZES:
            bench.campaign(game, size, table=True)


PARTS = {
    "build": build,
    "pages": pages.pages,
    "timeline": pages.timeline,
    "games": pages.games,
    "weight": pages.weight,
    "unchanged": load.unchanged,
    "crowd": load.crowd,
    "importing": load.importing,
    "start-up": commands.start_up,
    "growth": commands.growth,
    "replay": engine.replay,
    "writes": engine.writes,
    "corrections": corrections.corrections,
    "whole": commands.whole,
    "commands": commands.every_command,
    "routes": routes.every_route,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--game", "games", multiple=True, default=bundled(), show_default=True)
@click.option(
    "--size", "sizes", multiple=True, type=int, default=[1_000, 100_000, 1_000_000], show_default=True
)
@click.option("--seed", type=int, default=lambda: random.randrange(10**6), help="A fresh one otherwise.")
@click.option("--rounds", default=3, show_default=True, help="Quick things take a multiple of this.")
@click.option("--folder", type=Path, help="Keep the campaigns here, for another run with the same seed.")
def main(parts: tuple[str, ...], folder: Path | None, **more: object) -> None:
    """Measure the named parts, or all of them, on Linux. `unchanged` needs wrk, and `weight` Chromium."""
    gc.set_threshold(GC_THRESHOLD)  # as every command and the server run; the baseline has it too
    compileall.compile_dir(Path(ledger.__file__).parent, quiet=1)  # as installing it does
    print(f"Seed {more['seed']}")
    with tempfile.TemporaryDirectory() as scratch:
        (folder := folder or Path(scratch)).mkdir(parents=True, exist_ok=True)
        for part in parts or PARTS:
            PARTS[part](Bench(folder, **more))


if __name__ == "__main__":
    main(prog_name="scripts/bench")
