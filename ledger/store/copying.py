"""A campaign's entries in a file of their own, which knows where they came from."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from eventsourcing.persistence import StoredEvent

from ledger.domain.events import CampaignStarted
from ledger.errors import Conflict, Refusal, StoreError
from ledger.store.journal import Journal
from ledger.store.store import Listing, Store

ORIGIN = "/origin"  # follows the campaign's id. The stream has one row, and only in a fork


class Origin(NamedTuple):
    where: str  # the store, as it may be shown
    entries: int
    day: str


def origin_of(journal: Journal) -> Origin | None:
    rows = journal.recorder.select_rows(journal.id + ORIGIN, limit=1)
    try:
        return Origin(**json.loads(rows[0][2])) if rows else None
    except (ValueError, TypeError):
        return Origin("an unknown place", 0, "an unknown day")


def _taken(path: Path) -> Conflict:
    return Conflict("file-exists", f"{path} exists.", "Name another file.")


def check_is_free(path: Path) -> None:
    if path.exists() or Path(f"{path}-wal").exists():
        raise _taken(path)
    if not path.parent.is_dir():
        raise Refusal("no-file", f"{path} cannot be written: there is no such folder.", "Check the folder.")


def copy_campaign(
    journal: Journal,
    path: Path,
    through: int | None = None,
    origin: Origin | None = None,
    progress: Callable[[int], None] | None = None,
) -> None:
    """Byte for byte, up to that entry, with no members. The file is private, and is whole or absent."""
    started = journal.entry(1).event
    assert isinstance(started, CampaignStarted)
    check_is_free(path)
    try:
        with TemporaryDirectory(prefix=".ledger-", dir=path.parent) as folder:
            with (
                Store(draft := Path(folder, path.name), create=True) as store,
                store.founding(Listing(journal.id, started.name)) as copy,
            ):
                for entry, stored in journal.stored(through or journal.head):
                    copy.append_stored(entry, stored)
                    if progress:
                        progress(1)
                if origin:
                    state = json.dumps(origin._asdict()).encode()
                    store.recorder.insert_events([StoredEvent(journal.id + ORIGIN, 1, "", state)])
            if store.recorder.warning:
                raise Refusal("disk-full", f"There is no room for {path}.", "Make room, then try again.")
            path.touch(0o600, exist_ok=False)  # claims the name
            draft.replace(path)
    except FileExistsError:
        raise _taken(path) from None
    except OSError as problem:
        message = f"{path} cannot be written: {problem.strerror}."
        raise Refusal("no-file", message, "Check the folder, and who may write in it.") from None


def check_is_plain(path: Path) -> None:
    """A view, a trigger or a computed column in a stranger's database would run as it is read."""
    query = """SELECT count(*) FROM sqlite_master WHERE type NOT IN ('table', 'index') OR rootpage = 0"""
    computed = "SELECT count(*) FROM pragma_table_xinfo('stored_events') WHERE hidden"
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as connection:
            connection.execute("PRAGMA trusted_schema = OFF")
            if not any(connection.execute(one).fetchone()[0] for one in (query, computed)):
                return
    except sqlite3.Error:
        pass
    raise StoreError("not-a-ledger", f"{path} is not a campaign ledger.")
