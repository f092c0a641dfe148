"""Changing a store behind the ledger's back."""

import sqlite3
from contextlib import closing
from hashlib import sha256

ENTRY = "originator_id != 'campaigns' AND originator_version"


def execute(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def stored(path, number):
    return execute(path, f"SELECT state FROM stored_events WHERE {ENTRY} = ?", number)[0][0]


def sealed(state):
    """As docs/format.md says."""
    return b'{"hash":"%s",%s' % (sha256(state[75:]).hexdigest().encode(), state[75:])


def rewrite(path, number, state, reseal=False):
    execute(
        path,
        f"UPDATE stored_events SET state = ? WHERE {ENTRY} = ?",
        sealed(state) if reseal else state,
        number,
    )


def delete(path, number):
    execute(path, f"DELETE FROM stored_events WHERE {ENTRY} = ?", number)


def renumber(path, number, to):
    execute(path, f"UPDATE stored_events SET originator_version = ? WHERE {ENTRY} = ?", to, number)
