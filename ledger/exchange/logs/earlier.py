"""The rows that a character has had from earlier imports, so that none is booked twice."""

from collections import Counter
from itertools import pairwise

from ledger.domain import events as e
from ledger.domain.adoption import renames
from ledger.domain.campaign import Campaign
from ledger.domain.entry import Entry
from ledger.exchange.logs.rows import LogRow
from ledger.history.replay import Archive, removed_by
from ledger.rulebook.amounts import Amount, tidy

BROUGHT_FORWARD = "Brought forward: the part of the file's own balance that its rows do not show"


def _content(pool: str, amount: Amount, written: str | None, note: str | None) -> int:
    """A row is known by its content and its count among identical rows. The entry holds all of that, so
    a row is known again whoever imports it, under whatever file name, and after a restore."""
    return hash(f"{pool}\0{tidy(amount)}\0{written}\0{note}")


def content_of(row: LogRow) -> int:
    return _content(row.pool, row.amount, row.written, row.note)


class EarlierRows:
    def __init__(self, who: int, source: str, archive: Archive, campaign: Campaign) -> None:
        self.unmatched = Counter[int]()  # those that this file has not shown yet
        self.undone: set[int] = set()  # on their own, and so for good
        self._scrubbed: set[int] = set()  # their notes are gone, so they are known by the rest
        self.from_source: dict[
            int, tuple[int, str]
        ] = {}  # the entry and pool of those from a file of this name
        self.brought_forward: e.Amounts = {}
        self.opened: e.Amounts = {}
        self._campaign = campaign
        entries = archive.entries_of(who)
        self.last = max(entry.order for entry in entries)  # where their story ended
        removed, withdrawn = removed_by(entries), _undone_imports(archive)
        # An amend changes the entry and not the file, so its row is still known by the first one.
        amended = {x.forerunners[0]: x.number for x in entries if x.replaces and x.number not in removed}
        for entry in entries:
            event, stands = entry.event, entry.number not in removed
            if isinstance(event, e.BalanceOpened) and stands:
                self.opened = {self._today(pool, entry): amount for pool, amount in event.amounts.items()}
            if not isinstance(event, e.RowImported) or entry.replaces:
                continue
            stands = stands or entry.number in amended
            if not stands and entry.command.rpartition("-")[0] in withdrawn:
                continue
            pool = self._today(event.pool, entry)
            if entry.note == BROUGHT_FORWARD:
                self.brought_forward[pool] = self.brought_forward.get(pool, 0) + event.amount
                continue
            content = _content(pool, event.amount, event.written, entry.note)
            self.unmatched[content] += 1
            if entry.note is None and entry.number in campaign.redacted:
                self._scrubbed.add(content)
            if not stands:
                self.undone.add(content)
            elif event.source == source and event.amount:
                self.from_source[content] = amended.get(entry.number, entry.number), pool

    def _today(self, pool: str, entry: Entry) -> str:
        """The pool's name after every change of rules since."""
        eras = self._campaign.eras
        for before, after in pairwise(eras) if len(eras) > 1 else ():
            if after.order > entry.order:
                pool = renames(before.rules, after.rules).get(pool, pool)
        return pool

    def known_as(self, row: LogRow) -> int:
        """The content under which it may have come in before."""
        if (content := content_of(row)) in self.unmatched or not self._scrubbed:
            return content
        bare = _content(row.pool, row.amount, row.written, None)
        return bare if bare in self._scrubbed else content

    def take(self, content: int) -> bool:
        """Whether one such row is left to match."""
        if content not in self.unmatched:
            return False
        self.unmatched[content] -= 1
        if not self.unmatched[content]:
            del self.unmatched[content]
        return True

    def gone(self, pools: set[str]) -> list[int]:
        """The entries whose rows the file no longer has."""
        found = self.from_source.items()
        return sorted(
            number for content, (number, pool) in found if pool in pools and content in self.unmatched
        )


def _undone_imports(archive: Archive) -> set[str]:
    """Their commands. What one of these brought in may come in again."""
    removed = removed_by(archive.own)
    return {
        entry.command
        for entry in archive.own
        if isinstance(entry.event, e.ImportBegun) and entry.number in removed
    }
