"""A campaign's aggregates, cached. It reads only new entries, and rebuilds a character on a correction."""

import threading
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from itertools import chain
from typing import NamedTuple, TypeVar

from ledger.domain.campaign import Campaign
from ledger.domain.character import Character
from ledger.domain.entry import Entry
from ledger.domain.events import Corrected, ProcedureDone, Rolled, Trained
from ledger.domain.evolve import evolve
from ledger.history.replay import campaign_from, replay, replay_together, standing
from ledger.store.chain import damaged
from ledger.store.journal import Journal

T = TypeVar("T")

_DICED = {Trained, Rolled, ProcedureDone}
_NOTABLE = {*_DICED, Corrected}
_RECOUNTED = 500  # entries


class _Cached(NamedTuple):
    character: Character  # never changed once it is here, so anyone may hold on to it
    through: int
    tip: str | None
    rerolls: dict[str, int]  # by purpose; undone ones too, or undoing one would bring the first faces back


def _in_order(entries: list[Entry]) -> bool:
    return not any(entry.revises for entry in entries)


def _rerolls(entries: Iterable[Entry]) -> dict[str, int]:
    rolled = (entry.event.__dict__.get("dice") for entry in entries if type(entry.event) in _DICED)
    return {dice.purpose: dice.reroll for dice in rolled if dice and dice.reroll}


class _Snapshot:
    """The aggregates at a journal's head. Readers share one, and a writer changes a copy of its own."""

    def __init__(self, journal: Journal, earlier: "_Snapshot | None" = None) -> None:
        self.journal = journal
        self.own: list[Entry] = earlier.own if earlier else []  # what `campaign` was made from
        self.campaign: Campaign = earlier.campaign if earlier else Campaign()
        self.characters: dict[int, _Cached] = earlier.characters.copy() if earlier else {}
        # A character that was cached before this entry may have newer ones in the store.
        self.stale_before: int = (
            earlier.stale_before if earlier and earlier.journal.tip == journal.tip else journal.head
        )
        self.catch_up()

    def catch_up(self) -> None:
        own, seen, was = self.journal.own, self.own, self.campaign
        if own is seen:
            return
        news = own[len(seen) :]
        if seen and news and own[len(seen) - 1] is seen[-1] and _in_order(news):
            self.campaign = self.campaign.copy()
            for entry in news:
                self.campaign.evolve(entry)
        else:
            self.campaign = campaign_from(own)
        self.own = own
        if not self.campaign.continues(was) or (seen and own[0] is not seen[0]):  # or it is another history
            self.characters = {}


class _Thread(threading.local):
    snapshot: _Snapshot | None = None  # the one that its open block holds
    writing = False


class Repository:
    """Safe to share between threads. No reader waits for a writer: each sees the last committed moment."""

    def __init__(self, journal: Journal) -> None:
        self._latest, self._refreshing, self._thread = _Snapshot(journal), threading.Lock(), _Thread()
        self._counted = 0  # no entry up to this one was missing when the cached characters were read

    @property
    def _snapshot(self) -> _Snapshot:
        return self._thread.snapshot or self._latest

    @property
    def journal(self) -> Journal:
        return self._snapshot.journal

    @property
    def campaign(self) -> Campaign:
        return self._snapshot.campaign

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Up to date, and holding still until the block ends."""
        if self._thread.snapshot:
            yield
            return
        with self._refreshing:  # so that those who come together share one snapshot, and what it caches
            latest = self._latest
            if (journal := copy(latest.journal)).refresh():
                self._latest = latest = _Snapshot(journal, latest)
        self._thread.snapshot = latest
        try:
            yield
        finally:
            self._thread.snapshot = None

    def streaming(self, begin: Callable[[], Iterable[T]]) -> Iterator[T]:
        """`reading`, for results that are taken one at a time. A block cannot be left open between them:
        the next may be taken by another thread, or never."""
        with self.reading():
            snapshot, results = self._snapshot, iter(begin())
        while True:
            held, self._thread.snapshot = self._thread.snapshot, snapshot
            try:
                result = next(results)
            except StopIteration:
                return
            finally:
                self._thread.snapshot = held
            yield result

    @contextmanager
    def writing(self) -> Iterator[None]:
        """The same, with the store's write lock. If the block fails, nothing of it is kept."""
        with self._inner_write() if self._thread.writing else self._outer_write():
            yield

    @contextmanager
    def _outer_write(self) -> Iterator[None]:
        thread, held, earlier = self._thread, self._thread.snapshot, self._latest
        journal = copy(earlier.journal)
        try:
            with journal.writing():
                thread.snapshot, thread.writing = (written := _Snapshot(journal, earlier)), True
                head = journal.head
                yield
                if journal.head != head:
                    self._check_unbroken(journal)
            self._latest, held = written, held and written
        finally:
            thread.snapshot, thread.writing = held, False

    def _check_unbroken(self, journal: Journal) -> None:
        """All of the history is counted if a character has been read afresh, and otherwise only its end."""
        counted, self._counted = self._counted, journal.head
        try:
            journal.check_unbroken(max(0, min(counted, journal.head - _RECOUNTED)))
        except BaseException:
            self._counted = 0
            raise

    @contextmanager
    def _inner_write(self) -> Iterator[None]:
        snapshot, head = self._snapshot, self.journal.head
        try:
            with snapshot.journal.writing():
                yield
        except BaseException:
            snapshot.characters = {who: one for who, one in snapshot.characters.items() if one.through <= head}
            snapshot.catch_up()
            raise

    def character(self, who: int) -> Character:
        snapshot = self._snapshot
        journal, cached = snapshot.journal, snapshot.characters.get(who)
        if cached and cached.through >= snapshot.stale_before:
            return cached.character
        if cached and _in_order(news := journal.entries_after(who, cached.through, cached.tip)):
            character = cached.character.copy() if news else cached.character
            for entry in news:
                evolve(character, entry)
        else:
            cached, news, self._counted = None, journal.entries_of(who), 0
            character = replay(who, standing(news), snapshot.campaign)
        if news or cached:
            snapshot.characters[who] = _after(cached, character, news, journal.head)
        return character

    def preload(self, party: Collection[int], progress: Callable[[int], None] | None = None) -> None:
        """Before most of the campaign is wanted: the store is read faster from end to end than by character."""
        snapshot, journal = self._snapshot, self.journal
        if 2 * sum(who not in snapshot.characters for who in party) <= len(journal.roster):
            return
        revisions, tips = journal.revisions(), dict[int | None, str | None]()
        rerolls = defaultdict[int | None, dict[str, int]](dict)
        known = {entry.number for entry in revisions}

        def noted(page: list[Entry]) -> list[Entry]:
            for entry in page:
                tips[entry.character] = entry.hash
                if entry.place or type(entry.event) in _NOTABLE:  # few are, and this is the hot path
                    if entry.revises and entry.number not in known:
                        raise damaged(entry.number, "the index of corrections has lost it")
                    if entry.event.__dict__.get("dice"):
                        rerolls[entry.character] |= _rerolls([entry])
            if progress:
                progress(len(page))
            return page

        written = chain.from_iterable(map(noted, journal.pages()))
        for who, character in replay_together(journal.roster, written, revisions, snapshot.campaign).items():
            snapshot.characters[who] = _Cached(character, journal.head, tips[who], rerolls[who])

    def rerolls(self, who: int, purpose: str) -> int:
        self.character(who)
        cached = self._snapshot.characters.get(who)
        return cached.rerolls.get(purpose, 0) if cached else 0

    def append(self, entries: list[Entry], after: dict[int, Character]) -> None:
        """`after` is each character as these entries leave them. One who is left out is read afresh."""
        snapshot = self._snapshot
        snapshot.journal.append(entries)
        snapshot.catch_up()
        for entry in entries:
            if who := entry.character:
                was = snapshot.characters.pop(who, None)
                # A correction does not need its characters cached. The others are read when next wanted.
                if who in after and (who == entry.number or (was and was.through >= snapshot.stale_before)):
                    snapshot.characters[who] = _after(was, after[who], [entry], snapshot.journal.head)


def _after(was: _Cached | None, character: Character, news: list[Entry], head: int) -> _Cached:
    tip = news[-1].hash if news else was and was.tip
    return _Cached(character, head, tip or None, (was.rerolls if was else {}) | _rerolls(news))
