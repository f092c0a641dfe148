"""One campaign's entries: one stream, whose version is the entry's number and whose topic is its character."""

from bisect import insort
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from operator import attrgetter

from eventsourcing.persistence import StoredEvent

from ledger.domain.entry import Entry
from ledger.errors import Unknown
from ledger.store.chain import CAMPAIGN, Chain, damaged, hash_of, seal, topic_of, unseal
from ledger.store.streams import Row, Streams

PAGE = 1000
_number = attrgetter("number")


class Journal:
    """Every read stops at `head`, so a query sees one moment while others write. Not thread-safe."""

    def __init__(self, streams: Streams, campaign_id: str) -> None:
        self.streams, self.id = streams, campaign_id
        self.head = 0
        self.own: list[Entry] = []  # sessions, rules and the roster
        self.roster: dict[int, list[Entry]] = {}  # those of `own` that are about each character
        self.generation = 0  # goes up when entries that were read turn out not to be there
        self.others_wrote = 0  # the head when someone else's entries were last seen
        self._newest = b""
        self._tips: dict[int, str | None] = {}
        self._unsaved: list[StoredEvent] = []
        self._unsaved_keys: dict[str, list[int]] = {}
        self._depth = 0

    def _select(
        self,
        topic: str | None = None,
        after: int | None = None,
        through: int | None = None,
        newest_first: bool = False,
        limit: int | None = None,
    ) -> list[Row]:
        self._flush()
        return self.streams.select(self.id, topic, after, through, newest_first, limit)

    def refresh(self) -> None:
        if self._depth > 1 or self._unsaved:  # nobody else can have written
            return
        rows = self._select(newest_first=True, limit=1)
        head, _, newest = rows[0] if rows else (0, "", b"")
        if head == self.head and newest == self._newest:
            return
        if type(head) is not int or type(newest) is not bytes:
            raise damaged(
                head if type(head) is int else self.head + 1, "it has been changed since it was written"
            )
        if self.head and [row[2] for row in self._select(None, self.head - 1, self.head)] != [self._newest]:
            self._go_back(0, b"")  # a backup was put in its place
            self.generation += 1
        tip = self.own[-1].hash if self.own else None
        rows = self._select(CAMPAIGN, self.head, head, newest_first=True)
        news = [unseal(number, state) for number, _, state in reversed(rows)]
        for entry in news:
            if entry.follows_campaign != tip:
                raise damaged(entry.number, "a session, pack or character before it is missing or changed")
            tip = entry.hash
        if not (self.own or news):
            raise damaged(1, "it is missing")
        for entry in news:
            self._keep(entry)
        self.head, self._newest, self.others_wrote = head, newest, head
        self._tips.clear()

    def _keep(self, entry: Entry) -> None:
        self.own.append(entry)
        if entry.character:
            self.roster.setdefault(entry.character, []).append(entry)

    def _go_back(self, head: int, newest: bytes) -> None:
        self.head, self._newest = head, newest
        while self.own and self.own[-1].number > head:
            if who := self.own.pop().character:
                self.roster[who].pop()
                if not self.roster[who]:
                    del self.roster[who]
        self._tips.clear()
        self._unsaved, self._unsaved_keys = [], {}

    # Reading

    def entries_of(self, character: int, after: int = 0, follows: str | None = None) -> list[Entry]:
        """A character's entries in the order written, undone ones too. `follows` is the hash at `after`."""
        # Damage to the index ends a read early. Read from the newest, that breaks a link and is noticed.
        rows = self._select(str(character), after, self.head, newest_first=True)
        entries = [unseal(number, state) for number, _, state in reversed(rows)]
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
        self._flush()
        found = (unseal(number, state) for number, _, state in self.streams.revising(self.id))
        return [entry for entry in found if entry.number <= self.head and entry.revises]

    def entry(self, number: int) -> Entry:
        if not 1 <= number <= self.head:
            raise Unknown(
                "unknown-entry", f"There is no entry {number}: they run from 1 to {self.head}.", "ledger log"
            )
        return next(self.scan(number, number))

    def scan(self, first: int = 1, last: int | None = None, backwards: bool = False) -> Iterator[Entry]:
        """Pages start small, since many callers want only a few."""
        last = self.head if last is None else min(last, self.head)
        size, neighbour = 8, None
        while first <= last:
            low, high = (
                (max(first, last - size + 1), last) if backwards else (first, min(last, first + size - 1))
            )
            rows = self._select(None, low - 1, high, backwards)
            if len(rows) != high - low + 1:
                present = {row[0] for row in rows}
                raise damaged(next((n for n in range(low, high + 1) if n not in present), low), "it is missing")
            for number, _, state in rows:
                entry = unseal(number, state)
                if neighbour and (
                    neighbour.follows != entry.hash if backwards else entry.follows != neighbour.hash
                ):
                    raise damaged(min(number, neighbour.number), "the next entry does not follow from it")
                yield (neighbour := entry)
            first, last = (first, low - 1) if backwards else (high + 1, last)
            size = min(size * 4, PAGE)

    def count(self) -> int:
        """The newest entry's number, without reading or trusting any."""
        rows = self._select(newest_first=True, limit=1)
        return rows[0][0] if rows and type(rows[0][0]) is int else 0

    def stored(self) -> Iterator[tuple[Entry, bytes]]:
        """Every entry with its bytes, from the first, checking each link. It stops at the first bad one."""
        chain, after, last = Chain(), None, self.count()
        while rows := self._select(None, after, last or None, limit=PAGE):
            for after, topic, state in rows:
                entry = chain.follow(after, state)
                if topic != topic_of(entry):
                    raise damaged(after, "it has been filed under someone else")
                yield entry, state
        if not chain.count:
            raise damaged(1, "it is missing")

    def _key_stream(self, author: str, key: str) -> str:
        return f"{self.id}/key/{sha256(f'{len(author)}:{author}{key}'.encode()).hexdigest()[:32]}"

    def keyed(self, author: str, key: str) -> tuple[int, int] | None:
        """The first and last entry that an author wrote under a key."""
        stream = self._key_stream(author, key)
        if stream in self._unsaved_keys:
            return self._unsaved_keys[stream][0], self._unsaved_keys[stream][1]
        rows = self.streams.select(stream)
        return (rows[0][0], int(rows[-1][2])) if rows else None

    # Writing

    @contextmanager
    def writing(self, undone: Callable[[], None] = lambda: None) -> Iterator[None]:
        """Holds the campaign's write lock. If the block fails, nothing is kept, and `undone` is told."""
        self._flush()
        self._depth += 1
        start = None
        try:
            with self.streams.writing(self.id) if self._depth == 1 else self.streams.part():
                self.refresh()
                start = self.head, self._newest
                yield
                self._flush()
        except BaseException:
            if start and start[0] != self.head:
                self._go_back(*start)
                undone()
            raise
        finally:
            self._depth -= 1

    def append(self, entries: list[Entry]) -> None:
        if self.others_wrote == self.head > 0:  # add nothing to an entry that this release cannot read
            unseal(self.head, self._newest)
        for entry in entries:
            entry.follows = hash_of(self._newest) or None
            if entry.character:
                entry.follows_character = self._tip(entry.character)
            if self.own and entry.is_campaigns:
                entry.follows_campaign = self.own[-1].hash
            self.append_stored(entry, seal(entry))

    def append_stored(self, entry: Entry, stored: bytes) -> None:
        """An entry that is sealed already, as a backup's are."""
        topic = topic_of(entry)
        self._unsaved.append(StoredEvent(self.id, entry.number, topic, stored))
        self.head, self._newest = entry.number, stored
        if entry.character:
            self._tips[entry.character] = entry.hash
        if topic == CAMPAIGN:
            self._keep(entry)
        if entry.key is not None:
            span = self._unsaved_keys.setdefault(self._key_stream(entry.author, entry.key), [entry.number] * 2)
            span[1] = entry.number
        if len(self._unsaved) >= PAGE:
            self._flush()

    def _tip(self, character: int) -> str | None:
        if character not in self._tips:
            rows = self._select(str(character), newest_first=True, limit=1) if character in self.roster else []
            known = [(entry.number, entry.hash) for entry in self.roster.get(character, [])[-1:]]
            self._tips[character] = max([(0, None), *known, *((n, hash_of(state)) for n, _, state in rows)])[1]
        return self._tips[character]

    def _flush(self) -> None:
        if not self._unsaved:
            return
        # A key is a stream of its own that points at its entries: found in one step, and rebuilt by a restore.
        keys = [
            StoredEvent(stream, first, "", b"%d" % last) for stream, (first, last) in self._unsaved_keys.items()
        ]
        unsaved, self._unsaved, self._unsaved_keys = self._unsaved + keys, [], {}
        self.streams.insert(unsaved)

    # Outside the chain, and so outside exports: members' tokens, proposals, table settings.

    def aside(self, name: str, after: int = 0) -> list[tuple[int, bytes]]:
        return [(version, state) for version, _, state in self.streams.select(f"{self.id}/{name}", after=after)]

    def put_aside(self, name: str, state: bytes) -> int:
        stream = f"{self.id}/{name}"
        with self.streams.writing(self.id):
            version = 1 + sum(row[0] for row in self.streams.select(stream, newest_first=True, limit=1))
            self.streams.insert([StoredEvent(stream, version, "", state)])
        return version
