"""Long writes, in a process of their own. Python runs one thread at a time, so in the server's own process
an import would slow every page of every campaign for as long as it lasted."""

import gc
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO, TypeVar, cast

from ledger import signals
from ledger.errors import LedgerError, StoreError
from ledger.service.ledger import Ledger

SHORT = 50_000  # bytes, below which the work is over before a process could start

T = TypeVar("T")


def with_upload(work: Callable[..., T], ledger: Ledger, source: BinaryIO, *more: Any) -> T:
    """`work(ledger, source, *more)`, which takes the write lock for itself. Hold none while you call this."""
    if is_short(source):
        return work(ledger, source, *more)
    campaign = ledger.store.address, ledger.repository.journal.id, ledger.author, ledger.clock
    return cast(T, run_apart(ledger.store.closing, _with_ledger, campaign, source, work, *more))


def _with_ledger(campaign: tuple[Any, ...], source: BinaryIO, work: Callable[..., T], *more: Any) -> T:
    with Ledger.open(*campaign) as ledger:
        return work(ledger, source, *more)


def is_short(source: BinaryIO) -> bool:
    size = source.seek(0, os.SEEK_END)
    source.seek(0)
    return size < SHORT


def run_apart(closing: threading.Event, work: Callable[..., T], where: Any, source: BinaryIO, *more: Any) -> T:
    """`work(where, source, *more)`. If the server closes meanwhile, it is rolled back and refused."""
    with TemporaryDirectory(prefix="ledger-") as name:
        folder = Path(name)
        with (folder / "upload").open("wb") as upload:
            copyfileobj(source, upload)
        (folder / "job").write_bytes(pickle.dumps((work, where, more)))
        with subprocess.Popen([sys.executable, "-P", "-m", __name__, name], stdin=subprocess.DEVNULL) as child:
            while child.poll() is None:
                if closing.wait(0.05):
                    child.terminate()
                    child.wait()
        answer = None if child.returncode else (folder / "answer").read_bytes()
    if answer is None:
        message = "The import ended without an answer, so it may or may not be stored."
        raise StoreError("outcome-unknown", message, "Send it again: a repeat adds only what is new.")
    failed, result = pickle.loads(answer)
    if failed:
        error = failed.__new__(failed)
        error.__dict__.update(result)
        raise error
    return cast(T, result)


def _main(folder: Path) -> None:
    signals.on_stop(signals.interrupt)
    if sys.platform != "win32":
        os.nice(5)  # pages come first
    gc.set_threshold(100_000)  # an import makes many objects, and few cycles
    work, where, more = pickle.loads((folder / "job").read_bytes())
    answer: tuple[Any, Any]
    try:
        with (folder / "upload").open("rb") as upload:
            answer = None, work(where, upload, *more)
    except KeyboardInterrupt:
        message = f"The server is stopping. {signals.what_was_written()}"
        answer = StoreError, vars(StoreError("closing", message, "Try again."))
    except LedgerError as error:
        answer = type(error), vars(error)
    (folder / "answer").write_bytes(pickle.dumps(answer))


if __name__ == "__main__":
    _main(Path(sys.argv[1]))
