"""The mapper: an entry to its stored bytes and back.

A stored entry is one JSON object that begins with its own hash, which is the SHA-256 of every byte
after that first field. So a read checks what is stored, and never writes JSON out again to do it.
"""

from hashlib import sha256

from pydantic import ValidationError

from ledger.domain.entry import FORMAT, Entry
from ledger.errors import StoreError

CAMPAIGN = "campaign"  # the topic of the campaign's own entries; any other's is its character's id
_HASH, _BODY = slice(9, 73), 75  # in {"hash":"…",

SALVAGE = "Restore a backup, or save the sound entries with: ledger export --salvage FILE.jsonl"


def topic_of(entry: Entry) -> str:
    return CAMPAIGN if entry.is_campaigns else str(entry.character)


def hash_of(stored: bytes) -> str:
    return stored[_HASH].decode(errors="replace")


def seal(entry: Entry) -> bytes:
    body = entry.__pydantic_serializer__.to_json(entry, exclude_none=True)[1:]
    entry.__dict__["hash"] = digest = sha256(body).hexdigest()
    return b'{"hash":"%s",%s' % (digest.encode(), body)


def damaged(number: int, what: str) -> StoreError:
    return StoreError("damaged", f"The ledger is damaged at entry {number}: {what}.", SALVAGE, [number])


def newer(what: str, *entries: int) -> StoreError:
    message = f"{what} was written by a newer release of Campaign Ledger."
    return StoreError("newer-release", message, "Upgrade Campaign Ledger, then try again.", entries)


def unseal(number: int, stored: bytes) -> Entry:
    try:
        entry: Entry = Entry.__pydantic_validator__.validate_json(stored)
    except ValidationError:
        if isinstance(stored, bytes) and sha256(stored[_BODY:]).hexdigest() == hash_of(stored):
            raise newer(
                f"Entry {number}, which is not of format {FORMAT} as this release knows it,", number
            ) from None
        raise damaged(number, "it has been changed since it was written") from None
    if type(stored) is not bytes or sha256(stored[_BODY:]).hexdigest() != entry.hash:
        raise damaged(number, "it has been changed since it was written")
    if entry.number != number:
        raise damaged(number, f"entry {entry.number} is in its place")
    return entry


class Chain:
    """Follows a whole history from its first entry, checking every link."""

    def __init__(self) -> None:
        self.count = 0
        self.head: str | None = None
        self._tips: dict[int | None, str | None] = {}  # by character; None for the campaign's own

    def follow(self, number: int, stored: bytes) -> Entry:
        if number != self.count + 1:
            missing = isinstance(number, int) and number > self.count
            raise damaged(self.count + 1, "it is missing" if missing else "another has been put before it")
        entry = unseal(number, stored)
        if entry.follows != self.head:
            # Its own hash is sound, so it is the one before that was replaced whole, or this one slipped in.
            error = damaged(max(number - 1, 1), f"entry {number} does not follow from the one before it")
            error.entries = [number - 1, number] if number > 1 else [number]
            raise error
        own = entry.is_campaigns
        mine = self._tips.get(entry.character) if entry.character else None
        if (entry.follows_character, entry.follows_campaign) != (mine, self._tips.get(None) if own else None):
            raise damaged(number, "its links to earlier entries are wrong")
        if entry.character:
            self._tips[entry.character] = entry.hash
        if own:
            self._tips[None] = entry.hash
        self.count, self.head = number, entry.hash
        return entry
