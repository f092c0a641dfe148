"""The same events, the `eventsourcing` library's usual way: a declarative aggregate and the default mapper."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any
from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from ledger.domain.entry import Entry
from scripts.benchmark.timing import timed

# The least that a process can cost which uses these three libraries.
FLOOR = """
import click, eventsourcing.sqlite
from pydantic import create_model
for n in range(40):
    create_model(f"Model{n}", name=(str, ...), rank=(int, ...), note=(str | None, None))
"""


class Character(Aggregate):
    def __init__(self) -> None:
        self.pools: dict[str, Any] = {}
        self.ranks: dict[str, int] = {}

    @event("Recorded")
    def record(
        self, kind: str, fields: dict[str, Any], author: str, command: str, session: int, day: str
    ) -> None:
        for pool, amount in fields.get("amounts", {}).items():
            self.pools[pool] = self.pools.get(pool, 0) + amount
        if "trait" in fields:
            self.ranks[fields["trait"]] = fields["rank"]


Plain = tuple[int | None, tuple[Any, ...]]


def plain(entries: Iterable[Entry]) -> Iterator[Plain]:
    for entry in entries:
        fields = entry.event.model_dump(mode="json", exclude={"kind", "pack"}, exclude_none=True)
        yield entry.character, (entry.event.kind, fields, entry.author, entry.command, entry.session, entry.day)


def _application(path: Path) -> Application[UUID]:
    return Application(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)})


def replay(path: Path, ids: list[UUID]) -> float:
    """Seconds, after one character to warm the code."""
    app = _application(path)
    app.repository.get(ids[-1])
    return timed(lambda: list(map(app.repository.get, ids)))


class Baseline:
    def __init__(self, path: Path) -> None:
        for leftover in path.parent.glob(f"{path.name}*"):
            leftover.unlink()
        self.path, self.app = path, _application(path)
        self.characters: dict[int | None, Character] = {}

    def _record(self, who: int | None, arguments: tuple[Any, ...]) -> Character:
        character = self.characters.get(who) or self.characters.setdefault(who, Character())
        character.record(*arguments)
        return character

    def append_each(self, events: Iterable[Plain]) -> None:
        for one in events:
            self.app.save(self._record(*one))

    def append_all(self, events: Iterable[Plain]) -> None:
        """In one transaction, and in the campaign's order, as if the table had played it."""
        self.app.save(*(pending for one in events for pending in self._record(*one).collect_events()))

    def fill(self, events: Iterator[Plain]) -> None:
        """In lots, since the library holds a transaction's events in memory."""
        while lot := list(islice(events, 50_000)):
            self.append_all(lot)

    def ids(self) -> list[UUID]:
        return [character.id for character in self.characters.values()]

    def close(self) -> None:
        self.app.close()
