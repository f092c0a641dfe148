"""Changing the past, at ten times the entries touched."""

from functools import partial
from pathlib import Path

from ledger.commands.merge import Merge
from ledger.exchange import forks
from ledger.service import Ledger
from scripts.benchmark.bench import Bench
from scripts.benchmark.campaigns import HERO, words_for
from scripts.benchmark.timing import against, table, timed

SIZES = 1_000, 10_000


def _do(store: Path, line: str) -> None:
    with Ledger.open(store) as ledger:
        ledger.do(line)


def _merge(store: Path, other: Path) -> None:
    with Ledger.open(store) as ledger, forks.opened(other) as theirs:
        forks.merge(ledger, theirs, Merge(source=other.name, keep=True))


def _seconds(bench: Bench, path: Path) -> list[float]:
    """Each from opening the store. The merge brings the last three sessions into a copy that lacks them."""
    store, behind = bench.copy(path), bench.scratch("behind.ledger")
    with Ledger.open(store) as ledger:
        forks.fork(ledger, behind, "s1")
    award = "award {who} 1 {pool}".format(**words_for(behind, HERO))  # by the name that the pool had then
    _do(behind, f"note {HERO} Meanwhile")
    late, removal, redo = (
        timed(partial(_do, store, line))
        for line in (f"{award} --for s1 --keep", "undo s2 --cascade", "redo --keep")
    )
    return [late, removal, timed(partial(_merge, behind, path)), redo]


def corrections(bench: Bench) -> None:
    def row(game: str) -> list[str]:
        paths = [bench.campaign(game, size, table=True) for size in SIZES]
        _seconds(bench, paths[0])  # to warm the code
        rounds = [[_seconds(bench, path) for path in paths] for _ in range(bench.rounds)]
        small, large = (zip(*side, strict=True) for side in zip(*rounds, strict=True))
        return [game, *map(against, large, small)]

    headings = ["Game", "A late entry", "A session's removal", "A merge", "A redo"]
    table("Corrections among 10,000 entries, against 1,000 (at most 12 ×)", headings, map(row, bench.games))
