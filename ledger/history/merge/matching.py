"""Which of a fork's entries the campaign has already, and under what numbers."""

from bisect import bisect_left
from collections.abc import Hashable, Iterator
from itertools import count, groupby

from ledger.domain import events as e
from ledger.domain.entry import Entry
from ledger.errors import Refusal
from ledger.history.replay import Archive, standing


def shared_length(home: Archive, fork: Archive) -> int:
    """How many entries the two have in common, from the first. Each hash covers all before it."""
    numbers = range(1, min(home.head, fork.head) + 1)
    shared = bisect_left(numbers, True, key=lambda n: home.entry(n).hash != fork.entry(n).hash)
    started = home.own[0].event, fork.own[0].event
    if len({event.id for event in started if isinstance(event, e.CampaignStarted)}) > 1:
        raise Refusal("other-campaign", "That is another campaign, not a copy of this one.", "Check the file.")
    return max(shared, 1)  # a scrubbed copy is sealed afresh, and is matched by its commands' ids


def _identities(entries: list[Entry]) -> Iterator[tuple[Entry, list[Hashable]]]:
    """An entry is known by its position in its command, and under its key. A merge can change corrections."""
    counters: dict[Hashable, Iterator[int]] = {}
    for entry in entries:
        names: list[Hashable] = [
            entry.command,
            *([(entry.author, entry.key, entry.digest)] if entry.key else []),
        ]
        correction = isinstance(entry.event, e.Corrected)
        yield (
            entry,
            [(name, None if correction else next(counters.setdefault(name, count()))) for name in names],
        )


class Matching:
    def __init__(self, home: Archive, fork: Archive) -> None:
        self.shared = shared_length(home, fork)
        self.ours, theirs = (list(archive.scan(self.shared + 1)) for archive in (home, fork))
        known = {name: entry.number for entry, names in _identities(self.ours) for name in names}
        merges = (entry.event for entry in standing(home.own) if isinstance(entry.event, e.ForkMerged))
        self.skipped = {command for merge in merges for command in merge.skipped}
        self.numbers: dict[int, int] = {}  # the fork's, to the campaign's
        for entry, names in _identities(theirs):
            if found := next((known[name] for name in names if name in known), None):
                self.numbers[entry.number] = found
        commands = (list(command) for _, command in groupby(theirs, lambda entry: entry.command))
        self.lacking = [
            command
            for command in commands
            if not (command[0].command in self.skipped or isinstance(command[-1].event, e.ForkMerged))
            and not any(entry.number in self.numbers for entry in command)
        ]

    def number(self, theirs: int) -> int | None:
        return theirs if theirs <= self.shared else self.numbers.get(theirs)
