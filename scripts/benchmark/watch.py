"""Runs a command with a terminal for its errors, and prints its seconds, megabytes and longest silence.

A child's peak memory starts at its parent's, so this small process stands between it and the benchmark.
"""

import os
import subprocess
import sys
from contextlib import suppress
from itertools import pairwise
from time import perf_counter

screen, terminal = os.openpty()
moments, shown = [perf_counter()], b""
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=terminal)
os.close(terminal)
with suppress(OSError):  # which is how a terminal says that its other end has closed
    while more := os.read(screen, 65536):
        moments.append(perf_counter())
        shown = shown[-1000:] + more
_, status, usage = os.wait4(child.pid, 0)
moments.append(perf_counter())
if status:
    sys.exit(shown.decode(errors="replace"))
print(moments[-1] - moments[0], usage.ru_maxrss / 1024, max(b - a for a, b in pairwise(moments)))
