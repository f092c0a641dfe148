"""Stopwatches, and tables of what they read."""

import gc
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from math import isnan
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import NamedTuple

from ledger.store.chain import read_event

LEDGER = str(Path(sys.executable).with_name("ledger"))


def timed(work: Callable[[], object]) -> float:
    """Seconds, starting with no event left over from an earlier round."""
    read_event.cache_clear()
    gc.collect()
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def afresh(measure: Callable[..., float], *arguments: object) -> float:
    """In a new process, as a command is: what one side leaves on the heap would slow the other."""
    with ProcessPoolExecutor(1, get_context("spawn"), gc.set_threshold, gc.get_threshold()) as process:
        return process.submit(measure, *arguments).result()


class Run(NamedTuple):
    seconds: float
    megabytes: float
    silence: float  # the longest that its terminal showed no progress, in seconds


def process(*words: object) -> Run:
    """It must succeed: a refusal would be timed for the wrong thing."""
    command = [sys.executable, "-IS", str(Path(__file__).with_name("watch.py")), *map(str, words)]
    return Run(*map(float, subprocess.check_output(command, stdin=subprocess.DEVNULL).split()))


def ledger(store: Path, line: str) -> Run:
    return process(LEDGER, "--store", store, *shlex.split(line))


def ratio(over: Iterable[float], under: Iterable[float]) -> str:
    """The median of the rounds' own ratios, since a shared machine's speed changes between rounds."""
    return f"{median(a / b for a, b in zip(over, under, strict=True)):.2f} ×"


def against(over: Sequence[float], under: Sequence[float]) -> str:
    return f"{ratio(over, under)} ({duration(median(over))})"


def duration(seconds: float) -> str:
    if isnan(seconds):
        return "refused"
    if seconds < 0.001:
        return f"{seconds * 1e6:.{int(seconds < 2e-5)}f} µs"
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.{int(seconds < 0.01)}f} ms"


def table(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(headings)} |\n|---{'|--:' * (len(headings) - 1)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
