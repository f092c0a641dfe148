"""Many campaigns and many servers, in one PostgreSQL database."""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any
from urllib.parse import quote

import psycopg
from eventsourcing.persistence import OperationalError, PersistenceError, StoredEvent
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresFactory
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import dict_row, tuple_row
from psycopg.sql import Identifier

from ledger.errors import StoreError
from ledger.signals import committing
from ledger.store.chain import START, newer
from ledger.store.recorder import WAIT, Busy, LedgerRecorder, busy

MARK = "campaign-ledger layout 1"  # the table's comment
RECONNECT = 15  # seconds
_LOCK = "SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))"
_TRY_LOCK = "SELECT pg_try_advisory_xact_lock(hashtextextended(%s, 0))"
# Whatever the server's or the role's defaults: a writer sees the last one's entries once it has the lock,
# is not cut off by a timer, and is answered only when its entries are on the disk.
_SETTINGS = f"""
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    SET LOCAL lock_timeout = '{WAIT}s';
    SET LOCAL statement_timeout = 0;
    SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off';
    SELECT set_config('transaction_timeout', '0', true) WHERE current_setting('transaction_timeout', true) > ''
"""
# The table is in the public schema, or else in one on the role's search path.
_FIND = """
    SELECT nspname, coalesce(obj_description(pg_class.oid, 'pg_class'), '')
    FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE relname = 'stored_events' AND (nspname = 'public' OR nspname = ANY (current_schemas(false)))
    ORDER BY nspname <> 'public'
"""
_OWN_SCHEMA = "SELECT coalesce(current_schema(), 'public')"


def _without_password(address: dict[str, Any]) -> str:
    user, host, port, database = (
        quote(str(address.get(part, "")), safe=",") for part in ("user", "host", "port", "dbname")
    )
    return f"postgresql://{user and f'{user}@'}{host}{port and f':{port}'}/{database}"


def _parts(url: str) -> dict[str, Any]:
    try:
        return {"connect_timeout": 10} | conninfo_to_dict(url) | {"client_encoding": "UTF8"}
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

    def __init__(self, factory: PostgresFactory, closing: threading.Event, address: str, create: bool) -> None:
        LedgerRecorder.__init__(self, closing)
        parts, datastore = _parts(address), factory.datastore
        self.where, self._parts = _without_password(parts), parts
        # The library takes five parts of an address, and a URL may hold more, such as sslmode.
        # A prepared plan made while the table was small would scan all of it throughout a long import.
        datastore.pool.kwargs = parts | {"row_factory": dict_row, "prepare_threshold": None}
        try:
            # A plain connection fails at once and says why, where the pool would only time out.
            with psycopg.connect(**parts) as first:
                first.isolation_level = psycopg.IsolationLevel.READ_COMMITTED
                if not (found := first.execute(_FIND).fetchone()) and create:
                    first.execute(_SETTINGS)
                    first.execute(_LOCK, ["campaign-ledger"])  # simultaneous first starts race on DDL
                    found = first.execute(_FIND).fetchone()
                if found or not create:
                    self._recognise(found and found[1])
                datastore.schema = (found or first.execute(_OWN_SCHEMA).fetchall()[0])[0]
                self._table = Identifier(datastore.schema, "stored_events").as_string()
                PostgresAggregateRecorder.__init__(self, datastore)
                if not found:
                    first.execute(self.sql_create_statements[self.create_table_statement_index])
                    for index in self._indexes():
                        first.execute(index)
                    first.execute(f"COMMENT ON TABLE {self._table} IS '{MARK}'")
        except (psycopg.Error, PersistenceError) as problem:
            raise self._explain(problem) from None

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

    def _read(self, query: str, values: list[object]) -> list[Any]:
        with self._connection() as connection, _cursor(connection) as cursor:
            return cursor.execute(query, values).fetchall()

    @contextmanager
    def _transaction(self, stream: str) -> Iterator[Any]:
        with ExitStack() as outcome:
            sent = None
            try:
                with self._connection() as connection, _cursor(connection) as cursor, connection.transaction():
                    connection.execute(_SETTINGS)
                    if not cursor.execute(_TRY_LOCK, [stream]).fetchall()[0][0]:
                        raise Busy
                    yield cursor
                    sent = self._work.last
                    outcome.enter_context(committing())
            except OperationalError:
                if not (sent and self._arrived(stream, sent)):
                    raise

    def _arrived(self, stream: str, sent: StoredEvent) -> bool:
        """The connection was lost during the commit, so only the database knows how that ended."""
        deadline, version = time.monotonic() + RECONNECT, sent.originator_version
        while time.monotonic() < deadline:
            with suppress(psycopg.Error), psycopg.connect(**self._parts) as connection:
                connection.execute(_SETTINGS)
                connection.execute(_LOCK, [stream])  # which is free once that transaction is over
                query = f"SELECT state FROM {self._table} WHERE originator_id = %s AND originator_version = %s"
                return connection.execute(query, [sent.originator_id, version]).fetchone() == (sent.state,)
            time.sleep(0.2)
        message = f"{self.where} was lost just as this was being stored, so it may or may not have been."
        raise StoreError("outcome-unknown", message, "Look at the log, or repeat it with the same key.")

    def _insert(self, cursor: Any, rows: list[tuple[Any, ...]]) -> None:
        with cursor.copy(f"COPY {self._table} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)

    def _explain(self, problem: Exception) -> StoreError:
        cause = problem.__cause__ or problem
        reason = (str(cause).strip().splitlines() or ["no answer"])[0]
        match cause:
            case errors.LockNotAvailable():
                return busy()
            case errors.DiskFull():
                message = "The database's disk is full, so nothing was written."
                return StoreError("disk-full", message, "Make room.")
            case errors.InsufficientPrivilege():
                message = f"The role at {self.where} lacks a right that the ledger needs: {reason}."
                hint = "Grant it CREATE on a schema to start with, and SELECT and INSERT on stored_events."
                return StoreError("not-permitted", message, hint)
            case errors.ReadOnlySqlTransaction():
                message = f"{self.where} is read-only, so nothing was written."
                return StoreError("read-only", message, "Use the primary server, and a role that may write.")
            case errors.QueryCanceled():
                message = f"{self.where} gave up, so nothing was written: {reason}."
                return StoreError("cancelled", message, "Give this role a longer statement_timeout.")
        hint = "Check the server. A write that is repeated with the same key is recorded once."
        return StoreError("unreachable", f"{self.where} did not answer: {reason}", hint)


def _cursor(connection: psycopg.Connection[Any]) -> psycopg.Cursor[Any]:
    return connection.cursor(binary=True, row_factory=tuple_row)
