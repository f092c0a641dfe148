"""What our two recorders add to the library's: a unit of work, reading by topic, and plain rows for replay."""

import threading
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any

from eventsourcing.persistence import AggregateRecorder, PersistenceError, StoredEvent

from ledger.errors import StoreError

Row = tuple[int, str, bytes]  # version, topic, state

PAGE = 1000  # rows read or inserted at once
WAIT = 60  # seconds that a writer waits for its turn
# Bytes that every correction, or else every replacement, holds. A stray match costs only the reading of it.
_REVISING = ('-corrected"', 'place":[')


class _UnitOfWork(threading.local):
    def __init__(self) -> None:
        self.cursor: Any = None
        self.pending: list[StoredEvent] = []


class LedgerRecorder(AggregateRecorder):
    """The library's recorders commit each call by itself. A command must read, judge and write in one
    transaction, holding its campaign's lock, so here every call joins the thread's open unit of work."""

    where: str  # safe to show: it holds no password
    one_campaign: bool
    _mark: str  # the driver's placeholder
    _holds: str  # SQL that tests for some text in a row's state

    def __init__(self) -> None:
        self._work = _UnitOfWork()
        self._revising = " OR ".join(map(self._holds.format, _REVISING))
        create = "CREATE INDEX IF NOT EXISTS stored_events_{} ON stored_events (originator_id, {})".format
        self._indexes = [
            create("by_topic", "topic, originator_version"),
            create("revising", "originator_version") + f" WHERE {self._revising}",
        ]

    @abstractmethod
    def _transaction(self, lock: str | None) -> AbstractContextManager[Any]:
        """A cursor; with `lock`, in a transaction that holds that stream's write lock."""

    @abstractmethod
    def _insert(self, cursor: Any, rows: list[tuple[Any, ...]]) -> None: ...

    @abstractmethod
    def _explain(self, problem: Exception) -> StoreError: ...

    def settle(self) -> None:
        """Bring the main file up to date, where there is one."""

    def check(self) -> None:
        """Have the database check its own pages and indexes, where it can."""

    @property
    def is_writing(self) -> bool:
        return self._work.cursor is not None

    @contextmanager
    def writing(self, stream: str) -> Iterator[None]:
        """All or nothing. An inner block can fail by itself."""
        self._flush()
        with self._savepoint() if self.is_writing else self._unit_of_work(stream):
            try:
                yield
                self._flush()
            finally:
                self._work.pending = []

    @contextmanager
    def _unit_of_work(self, stream: str) -> Iterator[None]:
        try:
            with self._transaction(stream) as self._work.cursor:
                yield
        except PersistenceError as problem:
            raise self._explain(problem) from problem
        finally:
            self._work.cursor = None

    @contextmanager
    def _savepoint(self) -> Iterator[None]:
        cursor = self._work.cursor
        cursor.execute("SAVEPOINT part")
        try:
            yield
        except BaseException:
            with suppress(Exception):  # a full disk or a lost server has ended the whole transaction already
                cursor.execute("ROLLBACK TO part")
                cursor.execute("RELEASE part")
            raise
        cursor.execute("RELEASE part")

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        assert self.is_writing
        self._work.pending += stored_events
        if len(self._work.pending) >= PAGE:
            self._flush()

    def _flush(self) -> None:
        if pending := self._work.pending:
            self._work.pending = []
            rows = [(one.originator_id, one.originator_version, one.topic, one.state) for one in pending]
            self._insert(self._work.cursor, rows)

    def select_events(self, originator_id: Any, **bounds: Any) -> list[StoredEvent]:
        return [StoredEvent(originator_id, *row) for row in self.select_rows(originator_id, **bounds)]

    def select_rows(
        self,
        stream: str,
        *,
        topic: str | None = None,
        revising: bool = False,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> list[Row]:
        bounds = {"originator_id =": stream, "topic =": topic}
        given = bounds | {"originator_version >": gt, "originator_version <=": lte}
        tests = {f"{test} {self._mark}": value for test, value in given.items() if value is not None}
        query = f"SELECT originator_version, topic, state FROM stored_events WHERE {' AND '.join(tests)}"
        query += f" AND ({self._revising})" * revising + " ORDER BY originator_version" + " DESC" * desc
        query += f" LIMIT {int(limit)}" if limit else ""
        return self._query(query, [*tests.values()], "revising" if revising else topic and "by_topic")

    def in_use(self) -> bool:
        return bool(self._query("SELECT state FROM stored_events LIMIT 1", []))

    def _query(self, query: str, values: list[object], index: str | None = None) -> list[Any]:
        if self.is_writing:
            self._flush()
            return list(self._work.cursor.execute(query, values).fetchall())
        try:
            with self._transaction(None) as cursor:
                return list(cursor.execute(query, values).fetchall())
        except (PersistenceError, UnicodeDecodeError) as problem:
            raise self._explain(problem) from problem
