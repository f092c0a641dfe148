"""Reading whatever is still sound in a damaged store."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from ledger.domain.membership import MembershipEvent, read_event
from ledger.errors import StoreError
from ledger.store.chain import Chain, unseal
from ledger.store.mapper import MEMBERSHIP
from ledger.store.recorder import PAGE
from ledger.store.store import Store, is_postgres

_GIVE_UP = 50_000  # unreadable rows running, after which the rest of the file is taken to be gone


def sound_entries(address: str | Path, campaign: str | None) -> Iterator[tuple[int, bytes, bool]]:
    """Each entry that matches its own hash, and whether the chain reaches it from the first."""
    chain = Chain()
    for number, stored in _rows(address, campaign, "", b'{"hash"'):
        try:
            chain.follow(number, stored)
        except StoreError:
            with suppress(StoreError):
                yield unseal(number, stored).number, stored, False
        else:
            yield number, stored, True


def readable_membership(address: str | Path, campaign: str | None) -> Iterator[MembershipEvent]:
    for _, stored in _rows(address, campaign, MEMBERSHIP, b'{"kind"'):
        with suppress(ValueError):
            yield read_event(stored)


def _rows(address: str | Path, campaign: str | None, suffix: str, start: bytes) -> Iterator[tuple[int, bytes]]:
    """A file holds one campaign, and damage may have reached a row's stream, so rows go by how they start."""
    rows = _in_database(address, campaign, suffix) if is_postgres(address) else _in_file(Path(address))
    return ((number, stored) for number, stored in rows if stored and stored.startswith(start))


def _in_database(address: str | Path, campaign: str | None, suffix: str) -> Iterator[tuple[int, bytes]]:
    with Store(address) as store:
        stream, number = store.journal(campaign).id + suffix, 0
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
            yield from ((number, stored) for _, number, stored in rows)
            row, size, failures = max(row, rows[-1][0]) + 1, min(size * 2, PAGE), 0
