"""What the ledger asks of a database: numbered streams of bytes, in the library's one table."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any

from eventsourcing.persistence import PersistenceError, StoredEvent

from ledger.errors import StoreError

Row = tuple[int, str, bytes]  # version, topic, state

_SELECT = "SELECT originator_version, topic, state FROM stored_events WHERE originator_id ="
WAIT = 60  # seconds that a writer waits for its turn
# Bytes that every correction, or else every replacement, holds. A stray match costs only the reading of it.
_REVISING = ('-corrected"', 'place":[')


class Streams(ABC):
    """The library's recorders open a transaction for each call. A command must read, judge and write
    in one, holding its campaign's write lock, so that no writer ever loses a race or starves."""

    name: str  # safe to show: it holds no password
    one_campaign: bool
    _mark: str  # the driver's placeholder
    _holds: str  # SQL that tests for some text in a row's state

    def __init__(self) -> None:
        self._held = threading.local()

    @property
    def _revising(self) -> str:
        return " OR ".join(map(self._holds.format, _REVISING))

    def _indexes(self) -> list[str]:
        create = "CREATE INDEX IF NOT EXISTS stored_events_{} ON stored_events (originator_id, {})".format
        return [
            create("by_topic", "topic, originator_version"),
            create("revising", "originator_version") + f" WHERE {self._revising}",
        ]

    @abstractmethod
    def _transaction(self, lock: str | None) -> AbstractContextManager[Any]:
        """A cursor; with `lock`, in a transaction that holds that stream's write lock."""

    @abstractmethod
    def _insert(self, cursor: Any, events: Sequence[StoredEvent]) -> None: ...

    @abstractmethod
    def _explain(self, problem: Exception) -> StoreError: ...

    @abstractmethod
    def close(self) -> None: ...

    def settle(self) -> None:  # noqa: B027
        """Bring the main file up to date, where there is one."""

    def check(self) -> None:  # noqa: B027
        """Have the database check its own pages and indexes, where it can."""

    @contextmanager
    def writing(self, stream: str) -> Iterator[None]:
        """All or nothing. An inner block is part of the outer one."""
        if getattr(self._held, "cursor", None) is not None:
            yield
            return
        try:
            with self._transaction(stream) as self._held.cursor:
                yield
        except PersistenceError as problem:
            raise self._explain(problem) from problem
        finally:
            self._held.cursor = None

    @contextmanager
    def part(self) -> Iterator[None]:
        """Inside `writing`, a block that can fail by itself."""
        cursor = self._held.cursor
        cursor.execute("SAVEPOINT part")
        try:
            yield
        except BaseException:
            with suppress(Exception):  # a full disk or a lost server has ended the whole transaction already
                cursor.execute("ROLLBACK TO part")
                cursor.execute("RELEASE part")
            raise
        cursor.execute("RELEASE part")

    def insert(self, events: Sequence[StoredEvent]) -> None:
        self._insert(self._held.cursor, events)

    def select(
        self,
        stream: str,
        topic: str | None = None,
        after: int | None = None,
        through: int | None = None,
        newest_first: bool = False,
        limit: int | None = None,
    ) -> list[Row]:
        query = f"{_SELECT} {self._mark}"
        values: list[object] = [stream]
        for test, value in (
            ("topic =", topic),
            ("originator_version >", after),
            ("originator_version <=", through),
        ):
            if value is not None:
                query += f" AND {test} {self._mark}"
                values.append(value)
        query += " ORDER BY originator_version" + (" DESC" if newest_first else "")
        query += f" LIMIT {int(limit)}" if limit else ""
        return self._query(query, values, None if topic is None else "by_topic")

    def revising(self, stream: str) -> list[Row]:
        query = f"{_SELECT} {self._mark} AND ({self._revising}) ORDER BY originator_version"
        return self._query(query, [stream], "revising")

    def in_use(self) -> bool:
        return bool(self._query("SELECT state FROM stored_events LIMIT 1", []))

    def _query(self, query: str, values: list[object], index: str | None = None) -> list[Row]:
        if (cursor := getattr(self._held, "cursor", None)) is not None:
            return list(cursor.execute(query, values).fetchall())
        try:
            with self._transaction(None) as cursor:
                return list(cursor.execute(query, values).fetchall())
        except (PersistenceError, UnicodeDecodeError) as problem:
            raise self._explain(problem) from problem
