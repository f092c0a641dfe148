"""Replay, audit and writing, in one process, against the baseline on the same events."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random

from ledger.cli.receipts import MOST
from ledger.exchange.importing import import_file
from ledger.exchange.options import ImportOptions
from ledger.service import Ledger
from scripts.benchmark.baseline import Baseline, plain
from scripts.benchmark.campaigns import legal_lines, working_copy
from scripts.benchmark.timing import fastest, timed

SINGLES, BULK = 1_000, 20_000
HEADINGS = ["Replay", "`audit`", "One command", "`run`", "`import`"]


def _cold(path: Path, question: str) -> None:
    with Ledger.open(path) as ledger:
        getattr(ledger, question)()


def _log_of(names: list[str], seed: int) -> bytes:
    rng = Random(seed)
    rows = (
        f"2026-01-{1 + n * 28 // BULK:02},{rng.choice(names)},{rng.randint(1, 40)},Loot {n}"
        for n in range(BULK)
    )
    return "\n".join(["Date,Character,Amount,Note", *rows]).encode()


def _writes(path: Path, lines: list[str], seed: int) -> Iterator[float]:
    """Seconds for each command given singly, then for each entry of a script and of an import."""
    with Ledger.open(working_copy(path)) as ledger:
        names = ledger.about().characters[:200]
        for name in names:
            ledger.character(name)
        yield timed(lambda: [ledger.do(line) for line in lines[:SINGLES]]) / SINGLES
        script, log = "\n".join(lines[SINGLES:]), _log_of(names, seed)
        options = ImportOptions(pool=ledger.rules().pack.gear.pool)
        for bulk in (
            partial(ledger.run, script, most=MOST),
            partial(import_file, ledger, log, "log.csv", options),
        ):
            before = ledger.about().entries
            yield timed(bulk) / (ledger.about().entries - before)


def against_baseline(path: Path, seed: int, rounds: int) -> list[str]:
    """Each cell is the baseline's time over ours, with the microseconds for one entry or command."""
    baseline, lines = Baseline(path.with_name("baseline.db")), legal_lines(path, SINGLES + BULK, seed)
    with Ledger.open(path) as ledger, ledger.book.reading():
        size, scan = ledger.about().entries, ledger.book.journal.scan
        baseline.fill(plain(scan()))
        sample = list(islice(plain(scan(size // 2)), BULK))
    theirs, ours = [], []
    for _ in range(rounds):  # in turns, so that both meet the same load on the machine
        replay = timed(baseline.replay) / size
        reads = [fastest(partial(_cold, path, question), 1) / size for question in ("party", "audit")]
        theirs.append([replay, replay])
        ours.append(reads)
    singles, many = (sample * SINGLES)[:SINGLES], (sample * (BULK // len(sample) + 1))[:BULK]
    for their, our in zip(theirs, ours, strict=True):
        their += [timed(partial(baseline.append_each, singles)) / SINGLES]
        their += [timed(partial(baseline.append_all, many)) / BULK] * 2
        our += _writes(path, lines, seed)
    baseline.close()
    best = ([min(column) for column in zip(*side, strict=True)] for side in (theirs, ours))
    return [f"{a / b:.2f} × ({b * 1e6:.{int(b < 2e-5)}f} µs)" for a, b in zip(*best, strict=True)]
