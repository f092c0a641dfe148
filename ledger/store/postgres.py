"""Many campaigns and many servers, in one PostgreSQL database."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import quote

import psycopg
from eventsourcing.persistence import PersistenceError
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresFactory
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import dict_row, tuple_row

from ledger.errors import StoreError
from ledger.store.chain import START, newer
from ledger.store.recorder import WAIT, LedgerRecorder

MARK = "campaign-ledger layout 1"  # the table's comment
_LOCK = "SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))"


def _without_password(address: dict[str, Any]) -> str:
    user, host, port, database = (
        quote(str(address.get(part, "")), safe=",") for part in ("user", "host", "port", "dbname")
    )
    return f"postgresql://{user and f'{user}@'}{host}{port and f':{port}'}/{database}"


def _parts(url: str) -> dict[str, Any]:
    try:
        return {"connect_timeout": 10} | conninfo_to_dict(url)
    except psycopg.Error:
        # The driver's message would repeat the address, password and all.
        hint = "Write it as postgresql://USER@HOST/DATABASE."
        raise StoreError("no-store", "That is not a PostgreSQL address.", hint) from None


class DatabaseRecorder(LedgerRecorder, PostgresAggregateRecorder):
    one_campaign = False
    _mark = "%s"
    _holds = "position('{}'::bytea IN state) > 0"

    @staticmethod
    def environment(address: str) -> dict[str, str]:
        parts = _parts(address)
        settings = {
            part.upper(): parts.get(part, "") for part in ("dbname", "host", "port", "user", "password")
        }
        settings |= {"POOL_SIZE": "1", "MAX_OVERFLOW": "9", "CONNECT_TIMEOUT": "15"}
        settings |= {"IDLE_IN_TRANSACTION_SESSION_TIMEOUT": "0"}  # an import works between its statements
        named = {f"POSTGRES_{name}": value for name, value in settings.items()}
        return {"PERSISTENCE_MODULE": "eventsourcing.postgres", **named}

    def __init__(self, factory: PostgresFactory, address: str, create: bool) -> None:
        LedgerRecorder.__init__(self)
        parts = _parts(address)
        self.where = _without_password(parts)
        # The library takes five parts of an address, and a URL may hold more, such as sslmode.
        # A prepared plan made while the table was small would scan all of it throughout a long import.
        factory.datastore.pool.kwargs = parts | {"row_factory": dict_row, "prepare_threshold": None}
        try:
            # A plain connection fails at once and says why, where the pool would only time out.
            with psycopg.connect(**parts) as first:
                PostgresAggregateRecorder.__init__(self, factory.datastore)
                if self._comment(first) is None and create:
                    first.execute(_LOCK, ["campaign-ledger"])  # simultaneous first starts race on DDL
                    if self._comment(first) is None:
                        first.execute(self.sql_create_statements[self.create_table_statement_index])
                        for index in self._indexes:
                            first.execute(index)
                        first.execute(f"COMMENT ON TABLE stored_events IS '{MARK}'")
                self._recognise(self._comment(first))
        except (psycopg.Error, PersistenceError) as problem:
            raise self._explain(problem) from None

    @staticmethod
    def _comment(connection: psycopg.Connection[Any]) -> str | None:
        query = (
            "SELECT coalesce(obj_description(oid, 'pg_class'), '') FROM pg_class "
            "WHERE relname = 'stored_events' AND relnamespace = 'public'::regnamespace"
        )
        row = connection.execute(query).fetchone()
        return str(row[0]) if row else None

    def _recognise(self, comment: str | None) -> None:
        if comment is None:
            raise StoreError("no-store", f"There is no ledger at {self.where}.", START)
        if not comment.startswith("campaign-ledger"):
            message = f"{self.where} holds another program's events."
            raise StoreError("not-a-ledger", message, "Give the ledger a database of its own.")
        if comment != MARK:
            raise newer(self.where)

    @contextmanager
    def _connection(self) -> Iterator[psycopg.Connection[Any]]:
        """After a restart every pooled connection is dead. The pool's own check would find them one at a
        time, pausing longer after each, until it timed out."""
        pool = self.datastore.pool
        with self.datastore.get_connection() as connection:
            with suppress(psycopg.OperationalError):
                pool.check_connection(connection)
            if not connection.closed:
                yield connection
                return
        pool.check()
        with self.datastore.get_connection() as connection:
            yield connection

    @contextmanager
    def _transaction(self, lock: str | None) -> Iterator[Any]:
        with (
            self._connection() as connection,
            connection.cursor(binary=True, row_factory=tuple_row) as cursor,
        ):
            if lock is None:
                yield cursor
                return
            with connection.transaction():
                cursor.execute(f"SET LOCAL lock_timeout = '{WAIT}s'")
                cursor.execute(_LOCK, [lock])
                yield cursor

    def _insert(self, cursor: Any, rows: list[tuple[Any, ...]]) -> None:
        with cursor.copy("COPY stored_events FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)

    def _explain(self, problem: Exception) -> StoreError:
        cause = problem.__cause__ or problem
        reason = (str(cause).strip().splitlines() or ["no answer"])[0]
        if isinstance(cause, psycopg.errors.LockNotAvailable):
            return StoreError("busy", f"Another writer has held the campaign for {WAIT} seconds.", "Try again.")
        if isinstance(cause, psycopg.errors.DiskFull):
            return StoreError("disk-full", "The database's disk is full, so nothing was written.", "Make room.")
        hint = "Check the server. A write that is repeated with the same key is recorded once."
        return StoreError("unreachable", f"{self.where} did not answer: {reason}", hint)
