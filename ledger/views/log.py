"""The entries, with running balances."""

from collections.abc import Iterable, Iterator
from heapq import merge
from itertools import islice
from operator import attrgetter
from typing import Any

from msgspec import Struct

from ledger.domain import events as e
from ledger.domain.adoption import renames
from ledger.domain.entry import Entry
from ledger.domain.evolve import touches
from ledger.domain.sheet import Sheet
from ledger.errors import unknown
from ledger.history.points import session_number
from ledger.history.replay import Replay, removed_by, standing, written_about
from ledger.rulebook.amounts import Amount, plain
from ledger.text import slug
from ledger.views.context import ViewContext
from ledger.views.entry import Balance, EntryView

_Left = tuple[tuple[str, Amount, int | None], ...]  # pool, balance, and a gauge's maximum


class Filter(Struct, frozen=True):
    who: str | None = None
    after: str | None = None  # a point
    through: str | None = None
    session: str | None = None
    author: str | None = None
    kind: str | None = None
    key: str | None = None
    everything: bool = False  # undone entries and corrections too
    last: int | None = None
    first: int | None = None
    since: int = 0  # an exact number, for paging
    before: int | None = None


def log(context: ViewContext, /, who: str | None = None, **filters: Any) -> Iterator[EntryView]:
    return Log(context, Filter(who, **filters)).entries()


def kinds_called(word: str) -> set[str]:
    """A whole kind (`trait-raised`), or a word of several (`trait`)."""
    kinds = {kind for kind in e.KINDS if f"-{slug(word)}-" in f"-{kind}-"}
    if not kinds:
        raise unknown("kind", word, e.KINDS, f"Choose from {', '.join(e.KINDS)}.")
    return kinds


def _key_called(word: str, party: list[int], context: ViewContext) -> str:
    rules = context.campaign.rules
    owned = dict.fromkeys(name for who in party for name in context.state(who).items)
    known = {**rules.readable, **rules.holdings, **rules.items, **rules.pack.procedures, **rules.pack.rolls}
    return rules.find(word, known | owned, "key")


class Log:
    def __init__(self, context: ViewContext, wanted: Filter) -> None:
        self.presenter, self.archive, self.campaign = context.presenter, context.archive, context.campaign
        self.wanted, party = wanted, context.several(wanted.who)
        self.key = None if wanted.key is None else _key_called(wanted.key, party or [], context)
        self.who = None if party is None else [*party] if wanted.who else [None, *party]  # None: the campaign
        self.after = None if wanted.after in (None, "0") else context.point(wanted.after)
        self.through = context.point(wanted.through)
        self.session = None if wanted.session is None else session_number(wanted.session, self.campaign)
        self.kinds = kinds_called(wanted.kind) if wanted.kind else None
        self._balances: dict[int | None, dict[int, _Left]] = {}
        self._written: dict[int | None, list[Entry]] = {}
        self._ends: dict[tuple[int | None, str], int] = {}

    def entries(self) -> Iterator[EntryView]:
        """Oldest first."""
        wanted = self.wanted
        found: Iterable[Entry] = filter(self._passes, self._candidates(backwards=wanted.last is not None))
        found = (
            reversed(list(islice(found, wanted.last)))
            if wanted.last is not None
            else islice(found, wanted.first)
        )
        return map(self._told, found)

    def _candidates(self, backwards: bool) -> Iterable[Entry]:
        wanted = self.wanted
        first = (self.after.number or (0 if self.after.day else self.archive.head)) + 1 if self.after else 1
        last = self.through.number or self.archive.head
        first, last = (
            max(first, wanted.since + 1),
            last if wanted.before is None else min(last, wanted.before - 1),
        )
        if self.session and not wanted.everything:
            first = max(first, self.campaign.sessions[self.session - 1].begins)
        if self.who is None:
            return self.archive.scan(first, last, backwards)
        self._written = {who: written_about(self.archive, who) for who in self.who}
        theirs = [
            x for x in merge(*self._written.values(), key=attrgetter("number")) if first <= x.number <= last
        ]
        return reversed(theirs) if backwards else theirs

    def _passes(self, entry: Entry) -> bool:
        wanted = self.wanted
        return not (
            (self.after and self.after.day and self._reached(entry, self.after.day))
            or (self.through.day and not self._reached(entry, self.through.day))
            or self.session not in (None, entry.session)
            or (wanted.author and slug(entry.author) != slug(wanted.author))
            or (self.kinds and entry.event.kind not in self.kinds)
            or (self.key and not self._concerns(entry, self.key))
            or not (wanted.everything or entry.number in self._standing(entry.character))
        )

    def _reached(self, entry: Entry, day: str) -> bool:
        """As for a sheet, a day runs through a character's last entry on or before it."""
        who = entry.character
        if (who, day) not in self._ends:
            written = self._written.get(who) or written_about(self.archive, who)
            self._ends[who, day] = self.presenter.calendar.last(written, day)
        return entry.number <= self._ends[who, day]

    def _concerns(self, entry: Entry, key: str) -> bool:
        """Whether it changed that key, or something that the key's formula reads."""
        then, today = self.campaign.rules_at(entry.order), self.campaign.rules
        keys = [*touches(entry.event, then), getattr(entry.event, "goal", "")]
        names = {} if then is today else renames(then, today)
        resting = (
            () if key in today.gauges else (other for k in keys for other in then.keys_resting_on.get(k, ()))
        )
        return any(names.get(bare := k.rpartition(".")[2], bare) == key for k in (*keys, *resting))

    def _standing(self, who: int | None) -> dict[int, _Left]:
        """For each of a character's standing entries, what it left in the pools that it touched."""
        if who not in self._balances:
            written = self._written.get(who) or written_about(self.archive, who)
            entries = standing(written, removed_by(written))
            self._balances[who] = dict(self._running(who, entries)) if who else {x.number: () for x in entries}
        return self._balances[who]

    def _running(self, who: int, entries: list[Entry]) -> Iterator[tuple[int, _Left]]:
        replay = Replay(who, entries, self.campaign)
        for step in replay:
            if isinstance(step, Entry):
                sheet = Sheet(character := replay.advance())
                rules = character.rules
                pools = [k for k in touches(step.event, rules) if k in character.pools or k in character.gauges]
                maxima = {key: sheet.maximum(key) if key in rules.gauges else None for key in pools}
                yield step.number, tuple((key, sheet.value(key), most) for key, most in maxima.items())

    def _told(self, entry: Entry) -> EntryView:
        view, rules = self.presenter.present(entry), self.campaign.rules_at(entry.order)
        left = self._standing(entry.character).get(entry.number)
        view.undone = left is None and not isinstance(entry.event, e.Corrected)
        for key, now, most in left or ():
            shown = rules.figure(now, key) + ("" if most is None else f"/{most}")
            view.balances.append(Balance(key=key, label=rules.label(key), value=plain(now), shown=shown))
        return view
