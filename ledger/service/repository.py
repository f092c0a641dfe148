"""A campaign's aggregates, kept warm. It reads only new entries, and rebuilds a character on a correction."""

import threading
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple

from ledger.domain.campaign import Campaign
from ledger.domain.character import Character
from ledger.domain.entry import Entry
from ledger.domain.events import Rolled, Trained
from ledger.domain.evolve import evolve
from ledger.history.replay import campaign_from, replay, replay_together, standing
from ledger.store.chain import damaged
from ledger.store.journal import Journal

_DICED = {Trained, Rolled}


class _Cached(NamedTuple):
    character: Character  # never changed once it is here, so anyone may hold on to it
    through: int
    tip: str | None
    rerolls: dict[str, int]  # by purpose; undone ones too, or undoing one would bring the first faces back


def _in_order(entries: list[Entry]) -> bool:
    return not any(entry.revises for entry in entries)


def _reroll(entry: Entry) -> dict[str, int]:
    dice = entry.event.__dict__["dice"]
    return {dice.purpose: dice.reroll} if dice and dice.reroll else {}


class Repository:
    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.campaign = Campaign()
        self._lock = threading.RLock()
        self._depth = 0
        self._own_seen = self._generation = 0
        self._cache: dict[int, _Cached] = {}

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
        self._cache = {who: cached for who, cached in self._cache.items() if cached.through <= head}
        if self._own_seen > len(self.journal.own):
            self._own_seen = 0
            self._catch_up()

    def _catch_up(self) -> None:
        own = self.journal.own
        if self._generation != self.journal.generation:
            self._generation, self._own_seen, self._cache = self.journal.generation, 0, {}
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
            self._cache.clear()

    def character(self, who: int) -> Character:
        journal, cached = self.journal, self._cache.get(who)
        if cached and cached.through >= journal.others_wrote:
            return cached.character
        if cached and _in_order(news := journal.entries_of(who, cached.through, cached.tip)):
            character = cached.character.copy() if news else cached.character
            for entry in news:
                evolve(character, entry)
        else:
            cached, news = None, journal.entries_of(who)
            character = replay(who, standing(news), self.campaign)
        if news:
            self._keep(character, news, cached)
        elif cached:
            self._cache[who] = cached._replace(through=journal.head)
        return character

    def preload(self, party: Collection[int]) -> None:
        """Before most of the campaign is wanted: the store is read faster from end to end than by character."""
        journal = self.journal
        if 2 * sum(who not in self._cache for who in party) <= len(journal.roster):
            return
        revisions, tips = journal.revisions(), dict[int | None, str | None]()
        rerolls = defaultdict[int | None, dict[str, int]](dict)
        known = {entry.number for entry in revisions}

        def written() -> Iterator[Entry]:
            for entry in journal.scan():
                tips[entry.character] = entry.hash
                if entry.revises and entry.number not in known:
                    raise damaged(entry.number, "the index of corrections has lost it")
                if type(entry.event) in _DICED and (reroll := _reroll(entry)):
                    rerolls[entry.character] |= reroll
                yield entry

        for who, character in replay_together(journal.roster, written(), revisions, self.campaign).items():
            self._cache[who] = _Cached(character, journal.head, tips[who], rerolls[who])

    def _keep(self, character: Character, news: list[Entry], was: _Cached | None) -> None:
        rerolls = was.rerolls if was else {}
        for entry in news:
            if type(entry.event) in _DICED and (reroll := _reroll(entry)):
                rerolls = rerolls | reroll
        self._cache[character.id] = _Cached(character, self.journal.head, news[-1].hash, rerolls)

    def rerolls(self, who: int, purpose: str) -> int:
        self.character(who)
        return self._cache[who].rerolls.get(purpose, 0) if who in self._cache else 0

    def append(self, entries: list[Entry], after: dict[int, Character]) -> None:
        """`after` is each character as these entries leave them."""
        self.journal.append(entries)
        self._catch_up()
        for entry in entries:
            if who := entry.character:
                was = self._cache.pop(who, None)
                # A correction does not need its characters warm. Those who were not are read when next wanted.
                if who == entry.number or (was and was.through >= self.journal.others_wrote):
                    self._keep(after[who], [entry], was)
