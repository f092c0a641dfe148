"""What our two recorders add to the library's: a unit of work, reading by topic, and plain rows for replay."""

import threading
import time
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from typing import Any

from eventsourcing.persistence import AggregateRecorder, PersistenceError, StoredEvent

from ledger.errors import StoreError

Row = tuple[int, str, bytes]  # version, topic, state

PAGE = 1000  # rows read or inserted at once
WAIT = 60  # seconds that a writer waits for its turn
# Bytes that every correction, or else every replacement, holds. A stray match costs only the reading of it.
_REVISING = ('-corrected"', 'place":[')


class Busy(Exception):
    """Another process holds the write lock."""


def busy() -> StoreError:
    message = f"Another writer has held the campaign for {WAIT} seconds, so nothing was written."
    return StoreError("busy", message, "Try again.")


class _UnitOfWork(threading.local):
    def __init__(self) -> None:
        self.cursor: Any = None
        self.pending: list[StoredEvent] = []
        self.last: StoredEvent | None = None  # that was inserted, and not rolled back


class LedgerRecorder(AggregateRecorder):
    """The library's recorders commit each call by itself. A command must read, judge and write in one
    transaction, holding its campaign's lock, so here every call joins the thread's open unit of work."""

    where: str  # safe to show: it holds no password
    one_campaign: bool
    warning: str | None = None  # what is amiss with the last write, which is stored nevertheless
    _table = "stored_events"
    _mark: str  # the driver's placeholder
    _holds: str  # SQL that tests for some text in a row's state

    def __init__(self, closing: threading.Event) -> None:
        self._work, self._closing = _UnitOfWork(), closing
        self._turns: dict[str, threading.Lock] = {}
        self._revising = " OR ".join(map(self._holds.format, _REVISING))

    def _indexes(self) -> list[str]:
        create = f"CREATE INDEX IF NOT EXISTS stored_events_{{}} ON {self._table} (originator_id, {{}})".format
        return [
            create("by_topic", "topic, originator_version"),
            create("revising", "originator_version") + f" WHERE {self._revising}",
        ]

    @abstractmethod
    def _transaction(self, stream: str) -> AbstractContextManager[Any]:
        """A cursor that holds that stream's write lock, or `Busy`. It raises only if nothing was stored."""

    @abstractmethod
    def _read(self, query: str, values: list[object]) -> list[Any]: ...

    @abstractmethod
    def _insert(self, cursor: Any, rows: list[tuple[Any, ...]]) -> None: ...

    @abstractmethod
    def _explain(self, problem: Exception) -> StoreError: ...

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
        """Writers wait here, holding no connection, so that however many they are, readers have theirs."""
        deadline, pause = time.monotonic() + WAIT, 0.001
        turn = self._turns.setdefault("" if self.one_campaign else stream, threading.Lock())
        try:
            with ExitStack() as held:
                while not turn.acquire(timeout=0.25):
                    self._go_on(deadline)
                held.callback(turn.release)
                while not self.is_writing:
                    self._go_on(deadline)
                    try:
                        self._work.cursor = held.enter_context(self._transaction(stream))
                    except Busy:
                        time.sleep(pause := min(pause * 2, 0.02))
                try:
                    yield
                finally:
                    self._work.cursor = None
        except PersistenceError as problem:
            raise self._explain(problem) from problem
        finally:
            self._work.last = None

    def _go_on(self, deadline: float | None = None) -> None:
        if self._closing.is_set():
            raise StoreError("closing", "The ledger is closing, so nothing was written.", "Try again.")
        if deadline and time.monotonic() > deadline:
            raise busy()

    @contextmanager
    def _savepoint(self) -> Iterator[None]:
        cursor, last = self._work.cursor, self._work.last
        cursor.execute("SAVEPOINT part")
        try:
            yield
        except BaseException:
            self._work.last = last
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
            self._work.last = pending[-1]
            self._go_on()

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
        query = f"SELECT originator_version, topic, state FROM {self._table} WHERE {' AND '.join(tests)}"
        query += f" AND ({self._revising})" * revising + " ORDER BY originator_version" + " DESC" * desc
        query += f" LIMIT {int(limit)}" if limit else ""
        return self._query(query, [*tests.values()], "revising" if revising else topic and "by_topic")

    def select_states(self, stream: str, gt: int, lte: int) -> list[bytes]:
        mark = self._mark
        query = f"SELECT state FROM {self._table} WHERE originator_id = {mark} AND originator_version > {mark}"
        query += f" AND originator_version <= {mark} ORDER BY originator_version"
        return [state for (state,) in self._query(query, [stream, gt, lte])]

    def count(self, stream: str, gt: int) -> int:
        where = f"originator_id = {self._mark} AND originator_version > {self._mark}"
        return int(self._query(f"SELECT count(*) FROM {self._table} WHERE {where}", [stream, gt])[0][0])

    def in_use(self) -> bool:
        return bool(self._query(f"SELECT state FROM {self._table} LIMIT 1", []))

    def _query(self, query: str, values: list[object], index: str | None = None) -> list[Any]:
        if self.is_writing:
            self._flush()
            return list(self._work.cursor.execute(query, values).fetchall())
        try:
            return self._read(query, values)
        except (PersistenceError, UnicodeDecodeError) as problem:
            raise self._explain(problem) from problem
