"""One file, one campaign, no server."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from eventsourcing.persistence import InterfaceError
from eventsourcing.sqlite import (
    SQLiteApplicationRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteFactory,
)

from ledger.errors import StoreError
from ledger.hints import hint_of, suggest
from ledger.store.chain import SALVAGE, START, newer
from ledger.store.recorder import WAIT, LedgerRecorder

APPLICATION_ID = 0x434C4447  # "CLDG"
LAYOUT = 1


class _Pool(SQLiteConnectionPool):
    """The one use of the library's private parts. Its connections switch any file that they are shown to
    WAL, cache one statement and take no pragmas, and it has no public way to say otherwise."""

    def _create_connection(self) -> SQLiteConnection:
        try:
            connection = sqlite3.connect(
                self.db_name, timeout=WAIT, isolation_level=None, check_same_thread=False, uri=True
            )
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA trusted_schema = OFF")  # people swap these files
            connection.execute("PRAGMA cell_size_check = ON")
        except sqlite3.Error as problem:
            raise InterfaceError(problem) from problem
        return SQLiteConnection(connection, self.max_age)


def _mode(path: Path, create: bool) -> str:
    """Even to read, SQLite makes two files beside this one. Beside a read-only file they would be read-only
    too, and bar every write long after the file itself was unlocked."""
    locked = path.exists() and not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK))
    if locked and not Path(f"{path}-wal").exists():
        return "mode=ro&immutable=1"
    return "mode=rwc" if create else "mode=rw"


class FileRecorder(LedgerRecorder, SQLiteApplicationRecorder):
    one_campaign = True
    _mark = "?"
    _holds = "instr(state, CAST('{}' AS BLOB))"

    @staticmethod
    def environment(address: str) -> dict[str, str]:
        return {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": address or "."}

    def __init__(self, factory: SQLiteFactory, address: str, create: bool) -> None:
        LedgerRecorder.__init__(self)
        SQLiteApplicationRecorder.__init__(self, factory.datastore)
        path = Path(address).expanduser()
        self.where = str(path)
        if not create and not path.exists():
            hint = hint_of(START, suggest("--store", "FILE", label="Name yours"))
            raise StoreError("no-store", f"There is no ledger at {path}.", hint)
        if path.exists() and not path.is_file():
            raise self._not_a_ledger()
        uri = f"{path.resolve().as_uri()}?{_mode(path.resolve(), create)}"
        self.datastore.pool = _Pool(db_name=uri, pool_timeout=WAIT, max_overflow=60)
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

    def _lay_out(self) -> None:
        # Changing the journal mode does not wait for a lock, so simultaneous first opens take turns here.
        deadline = time.monotonic() + WAIT
        with self.datastore.get_connection(commit=True) as connection, connection.cursor() as cursor:
            while True:
                try:
                    cursor.execute("PRAGMA journal_mode = WAL")
                    cursor.execute("BEGIN IMMEDIATE")
                    for statement in (*self.create_table_statements, *self._indexes):
                        cursor.execute(statement)
                    cursor.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                    cursor.execute(f"PRAGMA user_version = {LAYOUT}")
                    connection.commit()
                    return
                except sqlite3.Error as problem:
                    connection.rollback()
                    if _code(problem) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise self._explain(problem) from problem
                    time.sleep(0.01)

    @contextmanager
    def _transaction(self, lock: str | None) -> Iterator[Any]:
        with self.datastore.transaction(commit=lock is not None) as transaction:
            cursor = transaction.sqlite_cursor
            if lock is not None:
                # The library's BEGIN is deferred. Writing nothing takes the lock, and waits for it.
                cursor.execute("DELETE FROM stored_events WHERE 0")
            yield cursor

    def _query(self, query: str, values: list[object], index: str | None = None) -> list[Any]:
        if index:  # left alone, the planner may walk the whole campaign in order to save a sort
            query = query.replace(" WHERE", f" INDEXED BY stored_events_{index} WHERE")
        return super()._query(query, values)

    def _insert(self, cursor: Any, rows: list[tuple[Any, ...]]) -> None:
        cursor.executemany(self.insert_events_statement, rows)

    def settle(self) -> None:
        with self.datastore.get_connection(commit=False) as connection, connection.cursor() as cursor:
            try:
                cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")
            except sqlite3.Error as problem:
                raise self._explain(problem) from problem

    def check(self) -> None:
        if (verdict := str(self._query("PRAGMA integrity_check(1)", [])[0][0])) != "ok":
            raise StoreError("damaged", f"{self.where} is damaged: {verdict.splitlines()[-1]}.", SALVAGE)

    def _not_a_ledger(self) -> StoreError:
        hint = hint_of("Name a .ledger file.", suggest("import", "FILE.jsonl", label="To restore a backup"))
        return StoreError("not-a-ledger", f"{self.where} is not a campaign ledger.", hint)

    def _explain(self, problem: Exception) -> StoreError:
        match _code(problem):
            case sqlite3.SQLITE_NOTADB:
                return self._not_a_ledger()
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                return StoreError(
                    "busy", f"Another program has held {self.where} for {WAIT} seconds.", "Try again."
                )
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
