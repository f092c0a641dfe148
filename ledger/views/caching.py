"""What views remember: histories for the length of one question, and answers until their character changes."""

import threading
from collections.abc import Callable, Hashable, Iterator
from typing import Any, TypeVar

from ledger.domain.entry import Entry
from ledger.history.replay import Archive

T = TypeVar("T")
HISTORIES = 16


class Recent:
    """The values that were last asked for. Safe to share between threads."""

    def __init__(self, most: int) -> None:
        self._most, self._values, self._lock = most, dict[Hashable, Any](), threading.Lock()

    def get(self, key: Hashable, work_out: Callable[[], T]) -> T:
        with self._lock:
            if key in self._values:
                known: T = self._values.pop(key)
                self._values[key] = known
                return known
        value = work_out()
        with self._lock:
            self._values[key] = value
            if len(self._values) > self._most:
                del self._values[next(iter(self._values))]
        return value


class CachedArchive:
    """A view looks at one character's entries several times: for their days, their balances and their sheet."""

    def __init__(self, archive: Archive) -> None:
        self._archive, self._histories = archive, Recent(HISTORIES)
        self.head, self.own, self.roster = archive.head, archive.own, archive.roster

    def entries_of(self, character: int) -> list[Entry]:
        return self._histories.get(character, lambda: self._archive.entries_of(character))

    def revisions(self) -> list[Entry]:
        return self._archive.revisions()

    def entry(self, number: int) -> Entry:
        return self._archive.entry(number)

    def scan(self, first: int = 1, last: int | None = None, backwards: bool = False) -> Iterator[Entry]:
        return self._archive.scan(first, last, backwards)
