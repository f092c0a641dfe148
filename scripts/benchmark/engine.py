"""Replay and writing through `Ledger`, against the baseline on the same events."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from ledger.cli.receipts import MOST
from ledger.service import Ledger
from scripts.benchmark import baseline
from scripts.benchmark.baseline import Baseline, Plain, baselines, plain
from scripts.benchmark.bench import Bench
from scripts.benchmark.campaigns import HERO, legal_lines
from scripts.benchmark.timing import afresh, duration, ratio, table, timed

SINGLES, BULK = 500, 10_000


def _versus(ours: list[float], ways: list[list[float]]) -> list[str]:
    """The baseline's faster way over ours, so more is better."""
    best = min(ways, key=median)
    return [ratio(best, ours), duration(median(ours)), duration(median(best))]


def _party(path: Path) -> float:
    """Seconds from opening the store, after one character to warm the code."""

    def ask(question: str, *about: str) -> None:
        with Ledger.open(path) as ledger:
            getattr(ledger, question)(*about)

    ask("sheet", HERO)
    return timed(partial(ask, "party"))


def replay(bench: Bench) -> None:
    def row(game: str, size: int) -> list[str]:
        stores = baselines(path := bench.campaign(game, size))
        with Ledger.open(path) as ledger, ledger.repository.reading():
            party = [None, *ledger.repository.journal.roster]
        sides = [(_party, path), *((baseline.replay, store, party) for store in stores)]
        rounds = [[afresh(*side) / size for side in sides] for _ in range(bench.rounds)]
        ours, *ways = map(list, zip(*rounds, strict=True))
        return [f"{game}, {size:,}", *_versus(ours, ways), duration(max(map(median, ways)))]

    headings = ["Campaign", "Speed (4 × from 100,000)", "An entry", "Baseline", "Its slower order"]
    table("Replay, with the chain checked", headings, (row(g, n) for n in bench.sizes for g in bench.games))


def _our_writes(path: Path, lines: list[str]) -> tuple[list[float], list[list[Plain]]]:
    """Seconds for each of three lots of lines, with their events. The first lot only warms the code."""
    seconds, events = [], []
    with Ledger.open(path) as ledger:
        for name in ledger.about().characters[:200]:
            ledger.character(name)
        lots = [partial(list, map(ledger.do, lines[n : n + SINGLES])) for n in (0, SINGLES)]
        for lot in (*lots, partial(ledger.run, "\n".join(lines[2 * SINGLES :]), most=MOST)):
            head = ledger.count()
            seconds.append(timed(lot))
            events.append(list(plain(ledger.repository.journal.scan(head + 1))))
    return seconds, events


def _their_writes(path: Path, events: list[list[Plain]]) -> Iterator[float]:
    warming, singles, bulk = events
    with Baseline(path) as app:
        app.load({who for lot in events for who, _ in lot})
        app.append_each(warming[:SINGLES])
        yield timed(partial(app.append_each, singles[:SINGLES]))
        yield min(timed(partial(append, bulk)) for append in (app.append_grouped, app.append_in_order))


def writes(bench: Bench) -> None:
    def row(game: str, size: int) -> list[str]:
        stores = baselines(path := bench.campaign(game, size))
        lines, rounds = legal_lines(path, 2 * SINGLES + BULK, bench.seed), []
        for _ in range(bench.rounds):
            (_, *ours), events = _our_writes(bench.copy(path), lines)
            sides = [ours, *([*_their_writes(bench.copy(store), events)] for store in stores)]
            rounds.append([(single / SINGLES, bulk / len(events[-1])) for single, bulk in sides])
        cells = [f"{game}, {size:,}"]
        for work in (0, 1):
            ours, *ways = ([one[work] for one in side] for side in zip(*rounds, strict=True))
            cells += _versus(ours, ways)
        return cells

    headings = ["Campaign", "One command (0.7 ×)", "Ours", "Baseline", "`run` (0.7 ×)", "An entry", "Baseline"]
    table("Writing", headings, (row(game, size) for size in bench.sizes for game in bench.games))
