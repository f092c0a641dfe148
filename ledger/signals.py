"""Being told to stop. A command that has begun to commit is given the time to finish, and to say so."""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic
from types import FrameType

GRACE = 2  # seconds from a commit, for printing its receipt
_STOPS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")  # no system has them all

_put_off_until = -inf
_stored = False


def on_stop(handler: Callable[[int, FrameType | None], None]) -> None:
    for number in (getattr(signal, name) for name in _STOPS if hasattr(signal, name)):
        if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
            signal.signal(number, handler)


def interrupt(number: int, frame: FrameType | None) -> None:
    """Unwinds the command, so that its transaction is rolled back and its store is closed."""
    if monotonic() >= _put_off_until:
        raise KeyboardInterrupt
    again = threading.Timer(0.1, os.kill, [os.getpid(), number])
    again.daemon = True
    again.start()


@contextmanager
def committing() -> Iterator[None]:
    global _put_off_until, _stored
    _put_off_until = inf
    try:
        yield
        _stored = True
    finally:
        _put_off_until = monotonic() + GRACE


def what_was_written() -> str:
    """For a command that is cut short."""
    if _stored:
        return "What it had finished is stored; what was unfinished was not written."
    return "What was unfinished was not written."
