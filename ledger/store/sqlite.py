"""One file, one campaign, no server."""

import logging
import os
import sqlite3
import stat
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from eventsourcing.persistence import PersistenceError
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteFactory

from ledger.errors import StoreError
from ledger.hints import hint_of, suggest
from ledger.signals import committing
from ledger.store.chain import SALVAGE, START, newer
from ledger.store.recorder import WAIT, Busy, LedgerRecorder, busy
from ledger.store.sqlite_pool import READ_WAIT, FilePool, Stamp, connect, replaced, stamp_of

APPLICATION_ID = 0x434C4447  # "CLDG"
LAYOUT = 1

_UNFOLDED = (
    "This is stored, but in {file}-wal, so {file} alone is not the whole campaign. {why}. "
    "Until that is over, keep the two files together, and export a backup in place of a copy."
)

log = logging.getLogger(__name__)


class FileRecorder(LedgerRecorder, SQLiteApplicationRecorder):
    one_campaign = True
    _mark = "?"
    _holds = "instr(state, CAST('{}' AS BLOB))"

    @staticmethod
    def environment(address: str) -> dict[str, str]:
        return {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": address or "."}

    def __init__(self, factory: SQLiteFactory, closing: threading.Event, address: str, create: bool) -> None:
        LedgerRecorder.__init__(self, closing)
        SQLiteApplicationRecorder.__init__(self, factory.datastore)
        self.where = str(Path(address).expanduser())
        path = Path(self.where).resolve()
        if create and not path.exists():
            self._make(path)
        if not path.exists():
            hint = hint_of(START, suggest("--store", "FILE", label="Name yours"))
            raise StoreError("no-store", f"There is no ledger at {self.where}.", hint)
        if not path.is_file():
            raise self._not_a_ledger()
        self._newest: dict[tuple[object, ...], tuple[Stamp | None, list[Any]]] = {}
        self.datastore.pool = self._pool = FilePool(path)
        query = "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        application, layout, _ = marks = self._query(query, [])[0]
        if not any(marks) and create:
            self._lay_out()
        elif not any(marks):
            raise StoreError("no-store", f"{self.where} is empty: it holds no campaign.", START)
        elif application != APPLICATION_ID:
            raise self._not_a_ledger()
        elif layout > LAYOUT:
            raise newer(self.where)

    def _make(self, path: Path) -> None:
        """SQLite gives the files that it keeps beside this one the same permissions."""
        try:
            os.close(os.open(path, os.O_CREAT | os.O_EXCL, 0o600))
        except FileExistsError:
            pass
        except OSError as problem:
            message = f"{self.where} cannot be made: {problem.strerror}."
            raise StoreError("read-only", message, "Use a folder that you can write in.") from None

    def _lay_out(self) -> None:
        # Changing the journal mode does not wait for a lock, so simultaneous first opens take turns here.
        deadline = time.monotonic() + WAIT
        while True:
            try:
                with closing(connect(self._pool.path)) as connection:
                    connection.execute("PRAGMA journal_mode = WAL")
                    connection.execute("BEGIN IMMEDIATE")
                    for statement in (*self.create_table_statements, *self._indexes()):
                        connection.execute(statement)
                    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                    connection.execute(f"PRAGMA user_version = {LAYOUT}")
                    return connection.commit()
            except sqlite3.Error as problem:
                if _code(problem) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise self._explain(problem) from problem
                time.sleep(0.01)

    # Reading

    def _query(self, query: str, values: list[object], index: str | None = None) -> list[Any]:
        if index:  # left alone, the planner may walk the whole campaign in order to save a sort
            query = query.replace(" WHERE", f" INDEXED BY stored_events_{index} WHERE")
        return super()._query(query, values)

    def _read(self, query: str, values: list[object]) -> list[Any]:
        """Every request and every follower asks for the newest row. A file at rest is not opened for that."""
        if not (query.endswith("DESC LIMIT 1") and (stamp := self._pool.at_rest())):
            return self._read_file(query, values)
        then, rows = self._newest.get(key := (query, *values), (None, []))
        if then != stamp:
            self._newest[key] = stamp, (rows := self._read_file(query, values))
        return rows

    def _read_file(self, query: str, values: list[object]) -> list[Any]:
        try:
            with self.datastore.get_connection(commit=False) as connection, connection.cursor() as cursor:
                return cursor.execute(query, values).fetchall()
        except sqlite3.Error as problem:
            if _code(problem) not in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL, sqlite3.SQLITE_CANTOPEN):
                raise PersistenceError(problem) from problem
        try:
            return self._pool.read_without_room(query, values)
        except sqlite3.Error as problem:
            raise PersistenceError(problem) from problem

    def count(self, stream: str, gt: int) -> int:
        if gt:
            return super().count(stream, gt)
        # SQLite counts a whole table by its pages, five times as fast as it counts the rows that pass a test.
        others = ("originator_id < ?1", "originator_id > ?1", "originator_id = ?1 AND originator_version <= 0")
        query = " - ".join(f"(SELECT count(*) FROM stored_events WHERE {test})" for test in others)
        return int(self._query(f"SELECT (SELECT count(*) FROM stored_events) - {query}", [stream])[0][0])

    def check(self) -> None:
        if (verdict := str(self._query("PRAGMA integrity_check(1)", [])[0][0])) != "ok":
            raise StoreError("damaged", f"{self.where} is damaged: {verdict.splitlines()[-1]}.", SALVAGE)

    # Writing

    @contextmanager
    def _transaction(self, stream: str) -> Iterator[Any]:
        pool, begun = self._pool, False
        try:
            with self.datastore.get_connection(commit=True) as connection, connection.cursor() as cursor:
                cursor.execute("PRAGMA busy_timeout = 25")  # the waiting is ours, so that a signal can end it
                try:
                    cursor.execute("PRAGMA journal_mode = WAL")  # some ways of copying a database turn it off
                    cursor.execute("PRAGMA synchronous = FULL")
                    cursor.execute("BEGIN IMMEDIATE")
                    # While the log holds anything, another process may be folding that into the file.
                    found, still = pool.stamps[connection], pool.wal_is_empty
                    if still and found != stamp_of(pool.path):
                        raise Busy
                    begun = True
                    yield cursor
                    self._check_file(found, still)
                    with committing():
                        connection.commit()
                        self._fold_in(cursor)
                        pool.stamps[connection] = self._check_file(found, still=False)
                finally:
                    connection.rollback()
                    cursor.execute(f"PRAGMA busy_timeout = {READ_WAIT}")
        except sqlite3.Error as problem:
            waiting = not begun and _code(problem) == sqlite3.SQLITE_BUSY
            raise (Busy() if waiting else PersistenceError(problem)) from problem

    def _insert(self, cursor: Any, rows: list[tuple[Any, ...]]) -> None:
        if self._work.last is None:
            self._make_private()
        cursor.executemany(self.insert_events_statement, rows)

    def _make_private(self) -> None:
        """A copy, or what an earlier release made, may be open to all. One shared with a group stays so."""
        with suppress(OSError):  # it is not ours to change
            if (mode := self._pool.path.stat().st_mode) & stat.S_IRWXO:
                for ending in ("", "-wal", "-shm"):
                    Path(f"{self._pool.path}{ending}").chmod(mode & stat.S_IRWXU)

    def _check_file(self, found: Stamp | None, still: bool) -> Stamp:
        now = stamp_of(self._pool.path)
        if not (now and found) or now.inode != found.inode or (still and now != found):
            raise replaced(self._pool.path)
        return now

    def _fold_in(self, cursor: sqlite3.Cursor) -> None:
        """Empty the write-ahead log into the file. The write is stored whether or not that can be done."""
        why, blocked = "Another program is reading it", True
        try:
            for _ in range(40):
                blocked, pages, folded = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
                if not blocked or pages == folded >= 0:
                    why = ""
                    break
                time.sleep(0.002)
        except sqlite3.Error:
            why = "The disk is full, or failing"
        self._pool.left_behind = stamp_of(self._pool.wal) if blocked else None
        self.warning = _UNFOLDED.format(file=self._pool.path.name, why=why) if why else None
        if self.warning:
            log.warning(self.warning)

    def _not_a_ledger(self) -> StoreError:
        hint = hint_of("Name a .ledger file.", suggest("import", "FILE.jsonl", label="To restore a backup"))
        return StoreError("not-a-ledger", f"{self.where} is not a campaign ledger.", hint)

    def _explain(self, problem: Exception) -> StoreError:
        match _code(problem):
            case sqlite3.SQLITE_NOTADB:
                return self._not_a_ledger()
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                return busy()
            case sqlite3.SQLITE_FULL:
                return StoreError(
                    "disk-full", "The disk is full, so nothing was written.", "Make room, then try again."
                )
            case sqlite3.SQLITE_IOERR:
                message = (
                    f"The disk refused to read or write {self.where}; it may be full. Nothing was written."
                )
                return StoreError("disk-error", message, hint_of("Check the disk.", suggest("verify")))
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                message = (
                    f"{self.where} cannot be opened for writing: it, or its folder, is read-only or missing."
                )
                return StoreError("read-only", message, "Use, or copy it to, a folder that you can write in.")
        return StoreError("damaged", f"{self.where} is damaged or cut short: {problem}.", SALVAGE)


def _code(problem: BaseException) -> int:
    """SQLite's primary result code, through the library's wrapping."""
    return int(getattr(problem.__cause__ or problem, "sqlite_errorcode", 0)) & 0xFF
