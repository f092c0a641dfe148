"""The same events, the `eventsourcing` library's usual way: a declarative aggregate and the default mapper."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any
from uuid import NAMESPACE_OID, UUID, uuid5

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from ledger.domain.entry import Entry
from ledger.history.replay import written_about
from ledger.service import Ledger
from scripts.benchmark.timing import timed

Plain = tuple[int | None, tuple[Any, ...]]  # whose it is, and the arguments of `record`


class Character(Aggregate):
    def __init__(self, who: int | None) -> None:
        self.pools: dict[str, Any] = {}
        self.ranks: dict[str, int] = {}

    @staticmethod
    def create_id(who: int | None) -> UUID:
        return uuid5(NAMESPACE_OID, str(who))

    @event("Recorded")
    def record(
        self, kind: str, fields: dict[str, Any], author: str, command: str, session: int, day: str
    ) -> None:
        for pool, amount in fields.get("amounts", {}).items():
            self.pools[pool] = self.pools.get(pool, 0) + amount
        if "trait" in fields:
            self.ranks[fields["trait"]] = fields["rank"]


def plain(entries: Iterable[Entry]) -> Iterator[Plain]:
    for entry in entries:
        fields = entry.event.model_dump(mode="json", exclude={"kind", "pack"}, exclude_none=True)
        for pool, amount in fields.get("amounts", {}).items():
            fields["amounts"][pool] = float(amount) if type(amount) is str else amount  # a decimal
        yield entry.character, (entry.event.kind, fields, entry.author, entry.command, entry.session, entry.day)


class Baseline(Application[UUID]):
    def __init__(self, path: Path) -> None:
        super().__init__({"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)})
        self.characters: dict[int | None, Character] = {}

    def load(self, party: Iterable[int | None]) -> None:
        self.characters = {who: self.repository.get(Character.create_id(who)) for who in party}

    def _changed(self, who: int | None, arguments: tuple[Any, ...]) -> Character:
        character = self.characters.get(who) or self.characters.setdefault(who, Character(who))
        character.record(*arguments)
        return character

    def append_each(self, events: Iterable[Plain]) -> None:
        for one in events:
            self.save(self._changed(*one))

    def append_in_order(self, events: Iterable[Plain]) -> None:
        self.save(*(pending for one in events for pending in self._changed(*one).collect_events()))

    def append_grouped(self, events: Iterable[Plain]) -> None:
        self.save(*{one[0]: self._changed(*one) for one in events}.values())


def baselines(campaign: Path) -> list[Path]:
    """Its entries in two stores, made once: grouped by character, and in the campaign's order."""
    paths = [campaign.with_suffix(".grouped"), campaign.with_suffix(".in-order")]
    with Ledger.open(campaign) as ledger, ledger.repository.reading():
        journal = ledger.repository.journal
        grouped = chain.from_iterable(written_about(journal, who) for who in (None, *journal.roster))
        for path, entries in zip(paths, (grouped, journal.scan()), strict=True):
            if not path.exists():
                _fill(path, plain(entries))
    return paths


def _fill(path: Path, events: Iterator[Plain]) -> None:
    (draft := Path(f"{path}-unfinished")).unlink(missing_ok=True)
    with Baseline(draft) as baseline:
        while lot := list(islice(events, 50_000)):  # the library holds a transaction's events in memory
            baseline.append_in_order(lot)
    draft.rename(path)


def replay(path: Path, party: list[int | None]) -> float:
    """Seconds, after one character to warm the code."""
    with Baseline(path) as baseline:
        baseline.load(party[-1:])
        return timed(lambda: baseline.load(party))
