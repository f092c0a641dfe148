"""One file, one campaign, no server."""

import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from eventsourcing.persistence import InterfaceError, StoredEvent
from eventsourcing.sqlite import (
    SQLiteApplicationRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteDatastore,
)

from ledger.errors import StoreError
from ledger.store.chain import SALVAGE, newer
from ledger.store.streams import WAIT, Row, Streams

APPLICATION_ID = 0x434C4447  # "CLDG"
LAYOUT = 1


class _Pool(SQLiteConnectionPool):
    def _create_connection(self) -> SQLiteConnection:
        # The library's own would switch any file that it is shown to WAL, and caches one statement.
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


class SQLiteStreams(Streams):
    one_campaign = True
    _mark = "?"
    _holds = "instr(state, CAST('{}' AS BLOB))"

    def __init__(self, path: Path, create: bool) -> None:
        super().__init__()
        self.name, self.path = str(path), path
        if not create and not path.exists():
            hint = "Start one with: ledger init NAME --rules PACK. Or name yours with --store."
            raise StoreError("no-store", f"There is no ledger at {path}.", hint)
        if path.exists() and not path.is_file():
            raise self._not_a_ledger()
        address = f"{path.resolve().as_uri()}?{_mode(path.resolve(), create)}"
        self._datastore = SQLiteDatastore(address, originator_id_type="text")
        self._datastore.pool = _Pool(db_name=address, pool_timeout=WAIT, max_overflow=60)
        # This recorder's table has row ids, which suit long rows and a second index.
        self._recorder = SQLiteApplicationRecorder(self._datastore)
        try:
            self._recognise(create)
        except BaseException:
            self.close()
            raise

    def _recognise(self, create: bool) -> None:
        query = "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        marks: Any = self._query(query, [])[0]
        application, layout, tables = marks
        if not (application or layout or tables) and create:
            self._lay_out()
        elif not (application or layout or tables):
            raise StoreError(
                "no-store", f"{self.name} is empty: it holds no campaign.", "ledger init NAME --rules PACK"
            )
        elif application != APPLICATION_ID:
            raise self._not_a_ledger()
        elif layout > LAYOUT:
            raise newer(self.name)

    def _lay_out(self) -> None:
        # Changing the journal mode does not wait for a lock, so simultaneous first opens take turns here.
        deadline = time.monotonic() + WAIT
        with self._datastore.get_connection(commit=True) as connection, connection.cursor() as cursor:
            while True:
                try:
                    cursor.execute("PRAGMA journal_mode = WAL")
                    cursor.execute("BEGIN IMMEDIATE")
                    for statement in (*self._recorder.create_table_statements, *self._indexes()):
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
        with self._datastore.transaction(commit=lock is not None) as cursor:
            raw = cursor.sqlite_cursor
            if lock is not None:
                # The library's BEGIN is deferred. Writing nothing takes the lock, and waits for it.
                raw.execute("DELETE FROM stored_events WHERE 0")
            yield raw

    def _query(self, query: str, values: list[object], index: str | None = None) -> list[Row]:
        if index:  # left alone, the planner may walk the whole campaign in order to save a sort
            query = query.replace(" WHERE", f" INDEXED BY stored_events_{index} WHERE")
        return super()._query(query, values)

    def _insert(self, cursor: Any, events: Sequence[StoredEvent]) -> None:
        rows = [(event.originator_id, event.originator_version, event.topic, event.state) for event in events]
        cursor.executemany(self._recorder.insert_events_statement, rows)

    def settle(self) -> None:
        with self._datastore.get_connection(commit=False) as connection, connection.cursor() as cursor:
            try:
                cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")
            except sqlite3.Error as problem:
                raise self._explain(problem) from problem

    def check(self) -> None:
        if (verdict := str(self._query("PRAGMA integrity_check(1)", [])[0][0])) != "ok":
            raise StoreError("damaged", f"{self.name} is damaged: {verdict.splitlines()[-1]}.", SALVAGE)

    def close(self) -> None:
        """The last connection to close folds the write-ahead log into the one file."""
        self._datastore.close()

    def _not_a_ledger(self) -> StoreError:
        hint = "Name a .ledger file with --store. A backup is read with: ledger import FILE.jsonl"
        return StoreError("not-a-ledger", f"{self.name} is not a campaign ledger.", hint)

    def _explain(self, problem: Exception) -> StoreError:
        match _code(problem):
            case sqlite3.SQLITE_NOTADB:
                return self._not_a_ledger()
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                return StoreError(
                    "busy", f"Another program has held {self.name} for {WAIT} seconds.", "Try again."
                )
            case sqlite3.SQLITE_FULL:
                return StoreError(
                    "disk-full", "The disk is full, so nothing was written.", "Make room, then try again."
                )
            case sqlite3.SQLITE_IOERR:
                message = f"The disk refused to read or write {self.name}; it may be full. Nothing was written."
                return StoreError("disk-error", message, "Check the disk, then: ledger verify")
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                message = (
                    f"{self.name} cannot be opened for writing: it, or its folder, is read-only or missing."
                )
                return StoreError("read-only", message, "Use, or copy it to, a folder that you can write in.")
        return StoreError("damaged", f"{self.name} is damaged or cut short: {problem}.", SALVAGE)


def _code(problem: BaseException) -> int:
    """SQLite's primary result code, through the library's wrapping."""
    return int(getattr(problem.__cause__ or problem, "sqlite_errorcode", 0)) & 0xFF
