"""Connections to a file that a sync tool, or a GM with a backup, may replace or remove at any time.

SQLite finds its write-ahead log by the file's name, and trusts the pages that it has cached, so a connection
that outlives its file ruins the next one. These last only a moment, and are dropped when the file changes.
"""

import os
import sqlite3
import sys
import threading
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from eventsourcing.persistence import InterfaceError
from eventsourcing.sqlite import SQLiteConnection, SQLiteConnectionPool

from ledger.errors import StoreError

LIFETIME = 0.05  # seconds for which a connection is used again
_COARSEST_CLOCK = 3_000_000_000  # nanoseconds: some disks keep times to the nearest two seconds
READ_WAIT = 30_000  # milliseconds. Only SQLite's own recovery or clearing up makes a reader wait at all


class Stamp(NamedTuple):
    inode: int
    size: int
    modified: int


def stamp_of(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return Stamp(status.st_ino, status.st_size, status.st_mtime_ns)


def connect(path: Path, mode: str = "mode=rw") -> sqlite3.Connection:
    uri, wait = f"{path.as_uri()}?{mode}", READ_WAIT / 1000
    connection = sqlite3.connect(uri, timeout=wait, isolation_level=None, check_same_thread=False, uri=True)
    connection.execute("PRAGMA trusted_schema = OFF")  # people swap these files
    connection.execute("PRAGMA cell_size_check = ON")
    return connection


class FilePool(SQLiteConnectionPool):
    def __init__(self, path: Path) -> None:
        super().__init__(db_name=path.as_uri(), max_overflow=1000, max_age=LIFETIME)
        self.path, self.wal = path, Path(f"{path}-wal")
        self.stamps = WeakKeyDictionary[SQLiteConnection, Stamp | None]()  # the file, as each one knows it
        self.left_behind: Stamp | None = None  # a write-ahead log that could not be emptied
        self._known, self._changing = stamp_of(path), threading.Lock()

    @property
    def wal_is_empty(self) -> bool:
        return not (stamp := stamp_of(self.wal)) or not stamp.size

    def at_rest(self) -> Stamp | None:
        """The file's stamp, if it alone holds everything, and any write from now on must change that stamp."""
        stamp = stamp_of(self.path) if self.wal_is_empty else None
        return stamp if stamp and time.time_ns() - stamp.modified > _COARSEST_CLOCK else None

    def get_connection(
        self, timeout: float | None = None, *, is_writer: bool | None = None
    ) -> SQLiteConnection:
        """Not as a writer: while one waits in the library's queue, so does every reader."""
        with self._changing:
            if not (now := stamp_of(self.path)):
                message = f"{self.path} has been moved or removed, so nothing was written."
                raise StoreError("no-store", message, "Put it back, or restore a backup in its place.")
            if self._known and now.inode != self._known.inode:
                self._let_go()
            self._known = now
            while self.stamps.setdefault(connection := super().get_connection(timeout), now) != now:
                connection.close()
                self.put_connection(connection)
            return connection

    def close(self) -> None:
        # As Python exits, it stops the threads that close old connections, and one may hold a lock for ever.
        if not sys.is_finalizing():
            super().close()

    def _let_go(self) -> None:
        """Of the file that was replaced, here and in any other process, before the new one is opened."""
        deadline = time.monotonic() + 1
        while self.num_in_use:
            if time.monotonic() > deadline:
                raise replaced(self.path)
            time.sleep(0.01)
        time.sleep(2 * LIFETIME)
        if self.left_behind and stamp_of(self.wal) == self.left_behind:
            with suppress(OSError):
                self.wal.replace(f"{self.path}-wal.former")

    def read_without_room(self, query: str, values: list[object]) -> list[Any]:
        """On a full disk SQLite cannot make the index of its log that connections share. One that has the
        file to itself keeps that index in memory."""
        with self._changing:
            deadline = time.monotonic() + READ_WAIT / 1000
            while True:
                try:
                    with closing(connect(self.path, self._mode(unchanging=self.wal_is_empty))) as connection:
                        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
                        connection.execute("PRAGMA busy_timeout = 25")
                        return connection.execute(query, values).fetchall()
                except sqlite3.OperationalError as problem:
                    if problem.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise

    @staticmethod
    def _mode(unchanging: bool) -> str:
        return "mode=ro&immutable=1" if unchanging else "mode=rw"

    def _create_connection(self) -> SQLiteConnection:
        """Our one use of a private part of the library. Its own connections switch any file that they are
        shown to WAL, cache one statement and take no pragmas, and it has no public way to say otherwise."""
        # Even to read, SQLite makes two files beside this one. Beside a read-only file they would be
        # read-only too, and bar every write long after the file itself was unlocked.
        locked = not (os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK))
        try:
            mode = self._mode(unchanging=locked and not self.wal.exists())
            return SQLiteConnection(connect(self.path, mode), self.max_age)
        except sqlite3.Error as problem:
            raise InterfaceError(problem) from problem


def replaced(path: Path) -> StoreError:
    message = f"{path} was replaced or removed just now, so nothing was written."
    return StoreError("replaced", message, "Try again. Keep the campaign out of folders that are synced.")
