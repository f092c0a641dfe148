"""A campaign's entries, in a file of their own."""

from pathlib import Path
from tempfile import TemporaryDirectory

from ledger.domain.events import CampaignStarted
from ledger.errors import Conflict, Refusal
from ledger.store.journal import Journal
from ledger.store.store import Listing, Store


def copy_campaign(journal: Journal, path: Path, through: int | None = None) -> None:
    """Byte for byte, up to that entry, with no members. The file is private, and is whole or absent."""
    started, taken = journal.entry(1).event, Conflict("file-exists", f"{path} exists.", "Name another file.")
    assert isinstance(started, CampaignStarted)
    if path.exists() or Path(f"{path}-wal").exists():
        raise taken
    try:
        with TemporaryDirectory(prefix=".ledger-", dir=path.parent) as folder:
            with (
                Store(draft := Path(folder, path.name), create=True) as store,
                store.founding(Listing(journal.id, started.name)) as copy,
            ):
                for entry, stored in journal.stored(through or journal.head):
                    copy.append_stored(entry, stored)
            if store.recorder.warning:
                raise Refusal("disk-full", f"There is no room for {path}.", "Make room, then try again.")
            path.touch(0o600, exist_ok=False)  # claims the name
            draft.replace(path)
    except FileExistsError:
        raise taken from None
    except OSError as problem:
        message = f"{path} cannot be written: {problem.strerror}."
        raise Refusal("no-file", message, "Check the folder, and who may write in it.") from None
