"""A campaign's aggregates, kept warm. It reads only new entries, and rebuilds a character on a correction."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple

from ledger.domain.campaign import Campaign
from ledger.domain.character import Character
from ledger.domain.entry import Entry
from ledger.domain.events import Corrected, Dice
from ledger.domain.evolve import evolve
from ledger.history.timeline import campaign_from, replay, standing
from ledger.store.journal import Journal


class _Warm(NamedTuple):
    character: Character  # never changed once it is here, so anyone may hold on to it
    through: int
    tip: str | None


def _in_order(entries: list[Entry]) -> bool:
    return not any(entry.place or type(entry.event) is Corrected for entry in entries)


class Book:
    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.campaign = Campaign()
        self._lock = threading.RLock()
        self._depth = 0
        self._own_seen = self._generation = 0
        self._warm: dict[int, _Warm] = {}
        self._rerolls: dict[int, tuple[int, dict[str, int]]] = {}

    def holding(self) -> AbstractContextManager[object]:
        """For reading stored bytes, which must work even where the campaign cannot be built from them."""
        return self._lock

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Up to date, and holding still until the block ends."""
        with self._lock:
            if not self._depth:
                self.journal.refresh()
                self._catch_up()
            self._depth += 1
            try:
                yield
            finally:
                self._depth -= 1

    @contextmanager
    def writing(self) -> Iterator[None]:
        """The same, with the store's write lock. If the block fails, nothing of it is kept."""
        with self._lock, self.journal.writing(self._forget):
            self._catch_up()
            self._depth += 1
            try:
                yield
            finally:
                self._depth -= 1

    def _forget(self) -> None:
        head = self.journal.head
        self._warm = {who: warm for who, warm in self._warm.items() if warm.through <= head}
        self._rerolls.clear()
        if self._own_seen > len(self.journal.own):
            self._own_seen = 0
            self._catch_up()

    def _catch_up(self) -> None:
        own = self.journal.own
        if self._generation != self.journal.generation:
            self._generation, self._own_seen, self._warm, self._rerolls = self.journal.generation, 0, {}, {}
        if self._own_seen == len(own):
            return
        eras, news = self.campaign.eras.copy(), own[self._own_seen :]
        if self._own_seen and _in_order(news):
            for entry in news:
                self.campaign.evolve(entry)
        else:
            self.campaign = campaign_from(standing(own))
        self._own_seen = len(own)
        if self.campaign.eras != eras:
            self._warm.clear()

    def character(self, who: int) -> Character:
        journal, warm = self.journal, self._warm.get(who)
        if warm and warm.through >= journal.others_wrote:
            return warm.character
        if warm and _in_order(news := journal.entries_of(who, warm.through, warm.tip)):
            character, tip = (warm.character.copy(), news[-1].hash) if news else (warm.character, warm.tip)
            for entry in news:
                evolve(character, entry)
        else:
            written = journal.entries_of(who)
            character, tip = (
                replay(who, standing(written), self.campaign.eras),
                written[-1].hash if written else None,
            )
        if tip:
            self._warm[who] = _Warm(character, journal.head, tip)
        return character

    def rerolls(self, who: int, purpose: str) -> int:
        """Undone rerolls count too, or undoing one would bring the first faces back."""
        if who not in self._rerolls or self._rerolls[who][0] < self.journal.others_wrote:
            thrown = (entry.event.__dict__.get("dice") for entry in self.journal.entries_of(who))
            counts = {dice.purpose: dice.reroll for dice in thrown if isinstance(dice, Dice) and dice.reroll}
            self._rerolls[who] = self.journal.head, counts
        return self._rerolls[who][1].get(purpose, 0)

    def append(self, entries: list[Entry], after: dict[int, Character]) -> None:
        """`after` is each character as these entries leave them."""
        self.journal.append(entries)
        self._catch_up()
        for entry in entries:
            if entry.character:
                self._warm[entry.character] = _Warm(after[entry.character], self.journal.head, entry.hash)
                if (dice := entry.event.__dict__.get("dice")) and dice.reroll:
                    self._rerolls.pop(entry.character, None)
