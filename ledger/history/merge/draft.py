"""A campaign's entries with more after them that are not written yet."""

from collections.abc import Iterator
from itertools import chain

from ledger.domain import events as e
from ledger.domain.campaign import Campaign
from ledger.domain.entry import Entry
from ledger.history.replay import Archive, campaign_from, removed_by


class Draft:
    def __init__(self, archive: Archive, campaign: Campaign) -> None:
        self._archive, self._campaign, self._stale = archive, campaign.copy(), False
        self.head, self.own = archive.head, archive.own.copy()
        self.roster = {who: entries.copy() for who, entries in archive.roster.items()}
        self.added: list[Entry] = []
        self._written: dict[int, list[Entry]] = {}
        self._removed: dict[int | None, set[int]] = {}

    @property
    def campaign(self) -> Campaign:
        if self._stale:
            self._campaign, self._stale = campaign_from(self.own), False
        return self._campaign

    def add(self, entry: Entry) -> None:
        if isinstance(entry.event, e.Corrected):
            removed = self._removed_for(entry.character)
            removed |= {*entry.event.removes}
            removed -= {*entry.event.restores}
        if entry.character:
            self.entries_of(entry.character).append(entry)
        if entry.is_campaigns:
            self.own.append(entry)
            if entry.character:
                self.roster.setdefault(entry.character, []).append(entry)
            self._stale |= entry.revises and not isinstance(entry.event, e.Noted)
            if not (self._stale or entry.revises):
                self._campaign.evolve(entry)
        self.added.append(entry)
        self.head = entry.number

    def truncate(self, head: int) -> None:
        while self.head > head:
            entry, self.head = self.added.pop(), self.head - 1
            self._removed.pop(entry.character, None)
            if entry.character:
                self._written[entry.character].pop()
            if entry.is_campaigns:
                self.own.pop()
                self._stale = True
                if entry.character:
                    self.roster[entry.character].pop()

    def stands(self, entry: Entry) -> bool:
        return entry.number not in self._removed_for(entry.character)

    def _removed_for(self, who: int | None) -> set[int]:
        if who not in self._removed:
            self._removed[who] = set(removed_by(self.entries_of(who) if who else self.own))
        return self._removed[who]

    def entries_of(self, character: int) -> list[Entry]:
        if character not in self._written:
            self._written[character] = list(self._archive.entries_of(character))
        return self._written[character]

    def revisions(self) -> list[Entry]:
        return [*self._archive.revisions(), *(entry for entry in self.added if entry.revises)]

    def entry(self, number: int) -> Entry:
        written = self._archive.head
        return self._archive.entry(number) if number <= written else self.added[number - written - 1]

    def scan(self, first: int = 1, last: int | None = None, backwards: bool = False) -> Iterator[Entry]:
        written, start = self._archive.scan(first, last, backwards), self._archive.head
        added = self.added[max(first - start - 1, 0) : None if last is None else max(last - start, 0)]
        return chain(reversed(added), written) if backwards else chain(written, added)
