"""Entries without the free text that the GM has withheld."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from ledger.domain import events as e
from ledger.domain.entry import Entry
from ledger.history.replay import Archive, command_around

WITHHELD = "(withheld)"


def is_redacted(entry: Entry, redacted: Collection[int]) -> bool:
    """A redaction also covers whatever later replaces what it named."""
    if entry.number in redacted:
        return True
    return bool(entry.place or entry.formerly) and any(number in redacted for number in entry.forerunners)


def without_text(entry: Entry) -> Entry:
    """It replays to the same numbers. Names stay, since other entries go by them."""
    event = entry.event
    match event:
        case e.Described() | e.HoldingGained() if event.text:
            event = event.model_copy(update={"text": WITHHELD})
        case e.BalanceOpened():
            holdings = tuple(map(_without_words, event.holdings))
            event = event.model_copy(
                update={"notes": dict.fromkeys(event.notes, WITHHELD), "holdings": holdings}
            )
        case e.PortraitSet() if event.image:
            event = event.model_copy(update={"image": None})
        case e.SessionBegun() if event.title or event.game_date:
            event = event.model_copy(update={"title": None, "game_date": None})
    note = WITHHELD if type(event) is e.Noted else None
    return replace(entry, event=event, note=note, member=None)


def _without_words(holding: e.OpeningHolding) -> e.OpeningHolding:
    return holding.model_copy(update={"text": WITHHELD}) if holding.text else holding


def keys_from_text(entry: Entry) -> list[str]:
    """The holdings' choices that were typed as free text. Like names, they cannot be withheld."""
    match entry.event:
        case e.HoldingGained(text=str(), choice=str(choice)):
            return [choice]
        case e.BalanceOpened(holdings=holdings):
            return [holding.choice for holding in holdings if holding.text and holding.choice]
    return []


class RedactedArchive:
    """The entries as everyone but the GM reads them."""

    def __init__(self, archive: Archive, redacted: Collection[int]) -> None:
        self._archive, self._redacted = archive, redacted
        self.head = archive.head
        self.own = list(map(self._screened, archive.own))
        self.roster = {who: list(map(self._screened, entries)) for who, entries in archive.roster.items()}

    def _screened(self, entry: Entry) -> Entry:
        return without_text(entry) if is_redacted(entry, self._redacted) else entry

    def entries_of(self, character: int) -> list[Entry]:
        return list(map(self._screened, self._archive.entries_of(character)))

    def revisions(self) -> list[Entry]:
        return list(map(self._screened, self._archive.revisions()))

    def entry(self, number: int) -> Entry:
        return self._screened(self._archive.entry(number))

    def scan(self, first: int = 1, last: int | None = None, backwards: bool = False) -> Iterator[Entry]:
        return map(self._screened, self._archive.scan(first, last, backwards))


def covered(named: list[Entry], archive: Archive) -> list[Entry]:
    """Wherever those entries' text may be: their whole commands, what they replaced, and what replaced them."""
    found: dict[int, Entry] = {}
    revisions = archive.revisions()
    while named:
        for entry in named:
            if entry.number not in found:
                found |= {other.number: other for other in command_around(archive, entry)}
        earlier = {number for entry in found.values() for number in entry.forerunners}
        named = [archive.entry(number) for number in earlier - found.keys()]
        named += [x for x in revisions if x.number not in found and not found.keys().isdisjoint(x.forerunners)]
    return [found[number] for number in sorted(found)]
