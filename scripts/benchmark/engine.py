"""Replay, audit and writing, in one process, against the baseline on the same events."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random

from ledger.cli.receipts import MOST
from ledger.exchange.backup.format import backup_lines, restore
from ledger.exchange.imports import import_file
from ledger.service import Ledger
from scripts.benchmark.baseline import Baseline, plain, replay
from scripts.benchmark.campaigns import HERO, legal_lines, working_copy
from scripts.benchmark.timing import afresh, ratio, timed

SINGLES, BULK = 1_000, 20_000
HEADINGS = ["Replay", "`audit`", "One command", "`run`", "`import` a backup", "`import` a log"]


def _ask(path: Path, question: str, *about: str) -> None:
    with Ledger.open(path) as ledger:
        getattr(ledger, question)(*about)


def _cold(path: Path, question: str) -> float:
    """Seconds from opening the store, after one character to warm the code."""
    _ask(path, "audit", HERO)
    return timed(partial(_ask, path, question))


def _writes(path: Path, lines: list[str]) -> Iterator[float]:
    """Seconds for each command given singly, then for each entry of a script."""
    with Ledger.open(working_copy(path)) as ledger:
        for name in ledger.about().characters[:200]:
            ledger.character(name)
        for some in (lines[:SINGLES], lines[SINGLES : 2 * SINGLES]):  # the first lot warms it
            seconds = timed(partial(list, map(ledger.do, some)))
        yield seconds / SINGLES
        before = ledger.about().entries
        seconds = timed(partial(ledger.run, "\n".join(lines[2 * SINGLES :]), most=MOST))
        yield seconds / (ledger.about().entries - before)


def _imports(path: Path, size: int, seed: int) -> Iterator[float]:
    """Seconds for each entry of the campaign's backup, then for each row of a log as long, into a new store."""
    backup, log, store = (path.with_name(name) for name in ("backup.jsonl", "log.csv", "imported.ledger"))
    with Ledger.open(path) as ledger, backup.open("wb") as file:
        file.writelines(backup_lines(ledger))
        rng, names = Random(seed), ledger.about().characters
    with log.open("w") as file:
        file.write("Date,Character,XP,Note\n")
        for row in range(size):
            day = date(2016, 1, 1) + timedelta(3650 * row // size)
            file.write(f"{day},{rng.choice(names)},{rng.randint(1, 40)},Deed {row}\n")
    store.unlink(missing_ok=True)
    with backup.open("rb") as file:
        yield timed(partial(restore, store, file, backup.name)) / size
    store.unlink()
    with Ledger.start(store, "Imported", "freeform") as ledger, log.open("rb") as file:
        yield timed(partial(import_file, ledger, file, log.name)) / size


def against_baseline(path: Path, seed: int, rounds: int) -> list[str]:
    """Each cell is the baseline's time over ours, with the microseconds for one entry or command."""
    baseline, lines = Baseline(path.with_name("baseline.db")), legal_lines(path, 2 * SINGLES + BULK, seed)
    with Ledger.open(path) as ledger, ledger.repository.reading():
        size, scan = ledger.about().entries, ledger.repository.journal.scan
        baseline.fill(plain(scan()))
        sample = list(islice(plain(scan(size // 2)), BULK))
    theirs, ours = [], []
    for _ in range(rounds):  # in turns, so that both meet the same load on the machine
        plainly = afresh(replay, baseline.path, baseline.ids()) / size
        reads = [afresh(_cold, path, question) / size for question in ("party", "audit")]
        theirs.append([plainly, plainly])
        ours.append(reads)
    singles, many = (sample * SINGLES)[:SINGLES], (sample * (BULK // len(sample) + 1))[:BULK]
    for their, our in zip(theirs, ours, strict=True):
        their += [timed(partial(baseline.append_each, singles)) / SINGLES]
        their += [timed(partial(baseline.append_all, many)) / BULK] * 3
        our += [*_writes(path, lines), *_imports(path, size, seed)]
    baseline.close()
    columns = zip(zip(*theirs, strict=True), zip(*ours, strict=True), strict=True)
    return [f"{ratio(a, b)} ({min(b) * 1e6:.{int(min(b) < 2e-5)}f} µs)" for a, b in columns]
