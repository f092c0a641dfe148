"""The characters' histories that were last read, so that the next question reads only what is new."""

import threading

from ledger.domain.entry import Entry

MOST = 30_000  # entries, at about 700 bytes each


class Histories:
    """Safe to share between threads. What it holds may since have been rolled back, or replaced by a backup,
    so a reader compares the last hash with the store's. That hash covers every entry before it."""

    def __init__(self) -> None:
        self._held: dict[int, tuple[Entry, ...]] = {}
        self._size, self._lock = 0, threading.Lock()

    def of(self, character: int) -> tuple[Entry, ...]:
        return self._held.get(character, ())

    def keep(self, character: int, entries: list[Entry]) -> None:
        with self._lock:
            self._size += len(entries) - len(self._held.pop(character, ()))
            self._held[character] = tuple(entries)
            while self._size > MOST:
                self._size -= len(self._held.pop(next(iter(self._held))))
