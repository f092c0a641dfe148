"""One campaign's entries: one stream, whose version is the entry's number and whose topic is its character."""

from bisect import insort
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from itertools import chain, pairwise
from operator import attrgetter
from typing import Any, cast

from eventsourcing.application import Application
from eventsourcing.persistence import StoredEvent

from ledger.domain.entry import Entry
from ledger.errors import StoreError, Unknown
from ledger.hints import suggest
from ledger.store.chain import CAMPAIGN, SALVAGE, Chain, damaged, hash_of, topic_of, unseal_run
from ledger.store.histories import Histories
from ledger.store.mapper import KEY, Envelope
from ledger.store.recorder import PAGE, LedgerRecorder, Row

_MOST_KEPT = 20_000  # revisions held in memory; an import into the past can make far more
_number = attrgetter("number")


class Journal:
    """Every read stops at `head`, so a query sees one moment while others write. `own` and `roster` are
    replaced and never changed, so a shallow copy can be refreshed or written to while this one is read."""

    def __init__(self, store: Application[str], campaign_id: str) -> None:
        self.id = campaign_id
        self._events: Any = store.events
        self.recorder = cast(LedgerRecorder, store.recorder)
        self.head, self.tip = 0, ""  # the newest entry's number and hash
        self.own: list[Entry] = []  # sessions, rules and the roster
        self.roster: dict[int, list[Entry]] = {}  # those of `own` that are about each character
        self._revisions: tuple[int, list[Entry]] = 0, []  # those up to that entry
        self._histories = Histories()  # shared with its copies
        self._foreign = 0  # the newest entry that this journal did not write
        self._tips: dict[int, str | None] = {}  # of the characters written to in this transaction
        self._keys: dict[str, list[int]] = {}  # the first and last entry under each key that is not yet saved

    def _rows(self, **bounds: Any) -> list[Row]:
        return self.recorder.select_rows(self.id, **bounds)

    def _hash_at(self, number: int) -> str | None:
        found = self.recorder.select_states(self.id, number - 1, number)
        return hash_of(found[0]) if found and type(found[0]) is bytes else None

    def _selected(self, **bounds: Any) -> list[Entry]:
        """Damage to an index ends a read early. Read from the newest, that breaks a link and is noticed."""
        if not (rows := self._rows(desc=True, **bounds)[::-1]):
            return []
        numbers, _, states = zip(*rows, strict=True)
        # Plain rows are read faster. If anything is amiss in them, the mapper says what.
        mapped = (self._events.mapper.to_domain_event(StoredEvent(self.id, *row)).body for row in rows)
        return unseal_run(numbers, states) or list(mapped)

    def refresh(self) -> bool:
        """Move to the store's newest entry, and say whether that is another."""
        head, _, newest = (self._rows(desc=True, limit=1) or [(0, "", b"")])[0]
        if type(head) is not int or type(newest) is not bytes:
            number = head if type(head) is int else self.head + 1
            raise damaged(number, "it has been changed since it was written")
        if (head, hash_of(newest)) == (self.head, self.tip):
            return False
        if self.head and self._hash_at(self.head) != self.tip:
            self.head, self.own, self.roster = 0, [], {}  # a backup was put in its place
            self._revisions = 0, []
        news = self._selected(topic=CAMPAIGN, gt=self.head, lte=head)
        tip = self.own[-1].hash if self.own else None
        for entry in news:
            if entry.follows_campaign != tip:
                raise damaged(entry.number, "a session, pack or character before it is missing or changed")
            tip = entry.hash
        if not (self.own or news):
            raise damaged(1, "it is missing")
        self._keep(news)
        self.head, self.tip, self._foreign = head, hash_of(newest), head
        return True

    def _keep(self, news: list[Entry]) -> None:
        if news:
            self.own, self.roster = self.own + news, self.roster.copy()
        for entry in news:
            if entry.character:
                self.roster[entry.character] = [*self.roster.get(entry.character, ()), entry]

    # Reading

    def entries_of(self, character: int) -> list[Entry]:
        """A character's entries in the order written, undone ones too."""
        known = self._histories.of(character)
        if known and known[-1].number <= self.head and self._hash_at(known[-1].number) == known[-1].hash:
            entries = [*known, *self.entries_after(character, known[-1].number, known[-1].hash)]
        else:
            entries = self.entries_after(character, 0, None)
        self._histories.keep(character, entries)
        return entries

    def entries_after(self, character: int, after: int, follows: str | None) -> list[Entry]:
        """Always from the store. `follows` is the hash of their last entry up to `after`."""
        entries = self._selected(topic=str(character), gt=after, lte=self.head)
        for shared in self.roster.get(character, ()):
            if shared.number > after:
                insort(entries, shared, key=_number)
        for entry in entries:
            if entry.follows_character != follows or entry.character != character:
                raise damaged(entry.number, "the same character's entry before it is missing or changed")
            follows = entry.hash
        return entries

    def revisions(self) -> list[Entry]:
        """Every correction and replacement, from an index of their own."""
        through, known = self._revisions
        if through < self.head:
            news = self._selected(revising=True, gt=through, lte=self.head)
            known = known + [entry for entry in news if entry.revises]
            if len(known) <= _MOST_KEPT:
                self._revisions = self.head, known
        return known.copy()

    def entry(self, number: int) -> Entry:
        if not 1 <= number <= self.head:
            message = f"There is no entry {number}: they run from 1 to {self.head}."
            raise Unknown("unknown-entry", message, suggest("log", label="Look at the log"))
        return next(self.scan(number, number))

    def scan(self, first: int = 1, last: int | None = None, backwards: bool = False) -> Iterator[Entry]:
        pages = self.pages(first, last, backwards)
        return chain.from_iterable(map(reversed, pages) if backwards else pages)

    def pages(self, first: int = 1, last: int | None = None, backwards: bool = False) -> Iterator[list[Entry]]:
        """They start small, since many callers want only a few. Each is in the order written."""
        last = self.head if last is None else min(last, self.head)
        size, page = 8, list[Entry]()
        while first <= last:
            numbers = range(first, last + 1)[-size:] if backwards else range(first, last + 1)[:size]
            beside, page = page, self._page(numbers)
            for one, following in pairwise(page + beside[:1] if backwards else beside[-1:] + page):
                if following.follows != one.hash:
                    raise damaged(one.number, "the next entry does not follow from it")
            yield page
            first, last = (first, numbers[0] - 1) if backwards else (numbers[-1] + 1, last)
            size = min(size * 4, PAGE)

    def _page(self, numbers: range) -> list[Entry]:
        after, last = numbers[0] - 1, numbers[-1]
        page = unseal_run(numbers, self.recorder.select_states(self.id, after, last))
        page = page or [event.body for event in self._events.get(self.id, gt=after, lte=last)]
        if len(page) != len(numbers):
            raise damaged(min({*numbers} - {*map(_number, page)}), "it is missing")
        return page

    def count(self) -> int:
        """The newest entry's number, without reading or trusting any."""
        rows = self._rows(desc=True, limit=1)
        return rows[0][0] if rows and type(rows[0][0]) is int else 0

    def stored(self, through: int | None = None) -> Iterator[tuple[Entry, bytes]]:
        """Every entry with its bytes, from the first, checking each link. It stops at the first bad one."""
        chain, after, last = Chain(), None, through or self.count()
        while rows := self._rows(gt=after, lte=last or None, limit=PAGE):
            for after, topic, state in rows:
                entry = chain.follow(after, state)
                if topic != topic_of(entry):
                    raise damaged(after, "it has been filed under someone else")
                yield entry, state
        if not chain.count:
            raise damaged(1, "it is missing")

    def check_unbroken(self, after: int = 0) -> None:
        """No link leads to a character's newest entry, so only counting shows that one is missing."""
        if self.recorder.count(self.id, after) != self.head - after:
            for _ in self.scan(after + 1):  # which names it
                pass
            raise StoreError("damaged", f"{self.recorder.where} holds rows that are not its own.", SALVAGE)

    def _key_stream(self, author: str, key: str) -> str:
        """A key is a stream of its own that points at its entries, so it is found in one step."""
        return f"{self.id}{KEY}{sha256(f'{len(author)}:{author}{key}'.encode()).hexdigest()[:32]}"

    def keyed(self, author: str, key: str) -> tuple[int, int] | None:
        """The first and last entry that an author wrote under a key."""
        self._save_keys()
        spans = list(self._events.get(self._key_stream(author, key)))
        return (spans[0].originator_version, spans[-1].body) if spans else None

    # Writing

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Up to date, with the campaign's write lock. If the block fails, nothing of it is kept."""
        self._save_keys()
        inner = self.recorder.is_writing
        before = self.head, self.tip, self.own, self.roster, self._revisions
        try:
            with self.recorder.writing(self.id):
                if not inner:
                    self._tips, self._keys = {}, {}
                    self.refresh()
                yield
                self._save_keys()
        except BaseException:
            self.head, self.tip, self.own, self.roster, self._revisions = before
            self._tips, self._keys = {}, {}
            raise

    def append(self, entries: list[Entry]) -> None:
        if self._foreign == self.head > 0:
            self.entry(self.head)  # add nothing to an entry that this release cannot read
        for entry in entries:
            entry.follows = self.tip or None
            if entry.character:
                entry.follows_character = self._tip_of(entry.character)
            if self.own and entry.is_campaigns:
                entry.follows_campaign = self.own[-1].hash
            self._events.put([Envelope(self.id, entry.number, entry)])  # the mapper gives it its hash
            self._follow(entry)

    def append_stored(self, entry: Entry, stored: bytes) -> None:
        """An entry that is sealed already, as a backup's are."""
        self.recorder.insert_events([StoredEvent(self.id, entry.number, topic_of(entry), stored)])
        self._follow(entry)

    def _follow(self, entry: Entry) -> None:
        self.head, self.tip = entry.number, str(entry.hash)
        if entry.character:
            self._tips[entry.character] = entry.hash
        if entry.is_campaigns:
            self._keep([entry])
        if entry.key is not None:
            self._keys.setdefault(self._key_stream(entry.author, entry.key), [entry.number] * 2)[1] = self.head

    def _tip_of(self, character: int) -> str | None:
        if character not in self._tips and character in self.roster:
            known = self.roster[character][-1]
            rows = self._rows(topic=str(character), gt=known.number, desc=True, limit=1)
            self._tips[character] = hash_of(rows[0][2]) if rows else known.hash
        return self._tips.get(character)

    def _save_keys(self) -> None:
        if self._keys:
            self._events.put([Envelope(stream, *span) for stream, span in self._keys.items()])
            self._keys = {}
