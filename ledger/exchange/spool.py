"""A list that lives on disk once it is long, for going through a big file more than once."""

import pickle
from collections.abc import Iterator
from io import SEEK_END
from tempfile import TemporaryFile
from typing import IO, Generic, TypeVar
from weakref import finalize

T = TypeVar("T")
_LOT = 5000


class Spool(Generic[T]):
    def __init__(self) -> None:
        self._file: IO[bytes] | None = None
        self._starts: list[int] = []
        self._newest: list[T] = []

    def append(self, item: T) -> None:
        self._newest.append(item)
        if len(self._newest) == _LOT:
            if self._file is None:
                self._file = TemporaryFile()  # noqa: SIM115
                finalize(self, self._file.close)
            self._starts.append(self._file.seek(0, SEEK_END))
            pickle.dump(self._newest, self._file)
            self._newest = []

    def _lot(self, start: int) -> list[T]:
        assert self._file
        self._file.seek(start)
        lot: list[T] = pickle.load(self._file)
        return lot

    def __iter__(self) -> Iterator[T]:
        for start in self._starts:
            yield from self._lot(start)
        yield from self._newest

    def __reversed__(self) -> Iterator[T]:
        yield from reversed(self._newest)
        for start in reversed(self._starts):
            yield from reversed(self._lot(start))
