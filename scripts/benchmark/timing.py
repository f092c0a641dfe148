"""Stopwatches, and tables of what they read."""

import gc
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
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


def fastest(work: Callable[[], object], rounds: int) -> float:
    return min(timed(work) for _ in range(rounds))


class Run(NamedTuple):
    seconds: float
    megabytes: float
    code: int


# A child's peak memory starts at its parent's, so a small process stands between us and the one measured.
_MEASURE = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss, os.waitstatus_to_exitcode(status))
"""


def process(*words: object) -> Run:
    command = [sys.executable, "-IS", "-c", _MEASURE, *map(str, words)]
    seconds, peak, code = subprocess.check_output(command, stdin=subprocess.DEVNULL).split()
    return Run(float(seconds), int(peak) / (2**20 if os.uname().sysname == "Darwin" else 2**10), int(code))


def ledger(store: Path, *words: object) -> Run:
    """A command that must succeed: a refusal would be timed for the wrong thing."""
    run = process(LEDGER, "--store", store, *words)
    if run.code:
        raise SystemExit(f"Exit {run.code} from: ledger --store {store} {' '.join(map(str, words))}")
    return run


def ratio(over: Iterable[float], under: Iterable[float]) -> str:
    """The median of the rounds' own ratios, since a shared machine's speed changes between rounds."""
    return f"{median(a / b for a, b in zip(over, under, strict=True)):.2f} ×"


def duration(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.{int(seconds < 0.01)}f} ms"


def table(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(headings)} |\n|---{'|--:' * (len(headings) - 1)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
