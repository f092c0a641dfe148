"""Reading whatever is still sound in a damaged store."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from ledger.errors import StoreError
from ledger.store.chain import Chain, unseal
from ledger.store.recorder import PAGE
from ledger.store.store import Store, is_postgres

_GIVE_UP = 50_000  # unreadable rows running, after which the rest of the file is taken to be gone


def sound_entries(address: str | Path, campaign: str | None) -> Iterator[tuple[int, bytes, bool]]:
    """Each entry that matches its own hash, and whether the chain reaches it from the first."""
    chain = Chain()
    for number, stored in _in_database(address, campaign) if is_postgres(address) else _in_file(Path(address)):
        try:
            chain.follow(number, stored)
        except StoreError:
            with suppress(StoreError):
                yield unseal(number, stored).number, stored, False
        else:
            yield number, stored, True


def _in_database(address: str | Path, campaign: str | None) -> Iterator[tuple[int, bytes]]:
    with Store(address) as store:
        stream, number = store.journal(campaign).id, 0
        while rows := store.recorder.select_rows(stream, gt=number, limit=PAGE):
            for number, _, stored in rows:
                yield number, stored


def _in_file(path: Path) -> Iterator[tuple[int, bytes]]:
    """By row id, which needs no index, stepping over each page that SQLite cannot read."""
    query = (
        "SELECT rowid, CAST(originator_version AS INTEGER), CAST(state AS BLOB) FROM stored_events NOT INDEXED "
        "WHERE rowid >= ? ORDER BY rowid LIMIT ?"
    )
    address = f"{path.expanduser().resolve().as_uri()}?mode=rw"
    with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as connection:
        connection.execute("PRAGMA query_only = ON")
        connection.execute("PRAGMA trusted_schema = OFF")
        connection.execute("PRAGMA writable_schema = ON")  # or a file shorter than its header says is refused
        row, size, failures = 1, PAGE, 0
        while failures < _GIVE_UP:
            try:
                rows = connection.execute(query, (row, size)).fetchall()
            except sqlite3.DatabaseError:
                row, size, failures = row + (size == 1), 1, failures + 1
                continue
            if not rows:
                return
            yield from (
                (number, stored) for _, number, stored in rows if (stored or b"").startswith(b'{"hash"')
            )
            row, size, failures = max(row, rows[-1][0]) + 1, min(size * 2, PAGE), 0
