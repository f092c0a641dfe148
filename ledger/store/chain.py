"""The hash chain: an entry to its stored bytes and back.

A stored entry is one JSON object that begins with its own hash, which is the SHA-256 of every byte
after that first field. So a read checks what is stored, and never writes JSON out again to do it.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import sha256
from typing import Any

from msgspec import Raw, Struct, json

from ledger.domain.entry import FORMAT, Entry
from ledger.domain.events import KINDS, Event
from ledger.errors import StoreError
from ledger.hints import hint_of, suggest
from ledger.store.frozen import frozen

CAMPAIGN = "campaign"  # the topic of the campaign's own entries; any other's is its character's id
_HASH, _BODY = slice(9, 73), 75  # in {"hash":"…",

SALVAGE = hint_of(
    "Restore a backup.", suggest("export", "--salvage", "FILE.jsonl", label="Or save what is sound")
)
START = suggest("init", "NAME", "--rules", "PACK", label="Start one")


def topic_of(entry: Entry) -> str:
    return CAMPAIGN if entry.is_campaigns else str(entry.character)


def hash_of(stored: bytes) -> str:
    return stored[_HASH].decode(errors="replace")


class _Kind(Struct):
    kind: str


def _event_bytes(event: Event) -> Raw:
    return Raw(event.__pydantic_serializer__.to_json(event, exclude_none=True))


_write = json.Encoder(enc_hook=_event_bytes).encode
_read = json.Decoder(Entry[Raw]).decode
_read_kind = json.Decoder(_Kind).decode


@lru_cache(maxsize=1 << 15)
def read_event(stored: bytes) -> Event:
    """Events never change, and the same award or rank recurs, so alike ones are read once and shared."""
    event: Event = frozen(KINDS[_read_kind(stored).kind].__pydantic_validator__.validate_json(stored))
    return event


def _sealed(body: bytes) -> bytes:
    return b'{"hash":"%s",%s' % (sha256(body).hexdigest().encode(), body)


def seal(entry: Entry) -> bytes:
    stored = _sealed(_write(entry)[1:])
    entry.hash = hash_of(stored)
    return stored


def stored_event(stored: bytes) -> Any:
    """As its bytes, for sealing again unchanged: a pack that has been read may be in a newer language."""
    return _read(stored).event


def damaged(number: int, what: str) -> StoreError:
    return StoreError("damaged", f"The ledger is damaged at entry {number}: {what}.", SALVAGE, [number])


def newer(what: str, *entries: int) -> StoreError:
    message = f"{what} was written by a newer release of Campaign Ledger."
    return StoreError("newer-release", message, "Upgrade Campaign Ledger, then try again.", entries)


def unseal(number: int, stored: bytes) -> Entry:
    try:
        entry: Entry[Any] = _read(stored)
        sound = sha256(stored[_BODY:]).hexdigest() == entry.hash
        if sound:
            entry.event = read_event(bytes(entry.event))
    except (ValueError, TypeError, KeyError, RecursionError):
        if isinstance(stored, bytes) and stored == _sealed(stored[_BODY:]):
            what = f"Entry {number}, which is not of format {FORMAT} as this release knows it,"
            raise newer(what, number) from None
        sound = False
    if not sound:
        raise damaged(number, "it has been changed since it was written")
    if entry.number != number:
        raise damaged(number, f"entry {entry.number} is in its place")
    return entry


def unseal_run(numbers: Iterable[int], run: Sequence[bytes]) -> list[Entry] | None:
    """`unseal` for a replay, with no call for each entry. It gives None where that would raise."""
    try:
        entries: list[Entry[Any]] = list(map(_read, run))
        for number, entry, stored in zip(numbers, entries, run, strict=True):
            if sha256(stored[_BODY:]).hexdigest() != entry.hash or entry.number != number:
                return None
            entry.event = read_event(bytes(entry.event))
    except (ValueError, TypeError, KeyError, RecursionError):
        return None
    return entries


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
