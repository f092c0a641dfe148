"""The entries, with running balances."""

from collections.abc import Iterable, Iterator
from heapq import merge
from itertools import islice
from operator import attrgetter

from msgspec import Struct

from ledger.domain import events as e
from ledger.domain.adoption import renames
from ledger.domain.campaign import Era
from ledger.domain.character import Character
from ledger.domain.entry import Entry
from ledger.domain.evolve import touches
from ledger.domain.sheet import Sheet
from ledger.errors import unknown
from ledger.history.points import Point
from ledger.history.replay import advance, removed_by, standing, with_eras, written_about
from ledger.rulebook.amounts import Amount, plain
from ledger.text import slug
from ledger.views.entry import Balance, EntryPresenter, EntryView

NOW = Point()
_Left = tuple[tuple[str, Amount, int | None], ...]  # pool, balance, and a gauge's maximum


class Filter(Struct, frozen=True):
    who: list[int | None] | None = None  # among them, None stands for the campaign itself
    after: Point | None = None
    through: Point = NOW
    session: int | None = None
    author: str | None = None
    kind: str | None = None
    key: str | None = None
    everything: bool = False  # undone entries and corrections too
    last: int | None = None
    first: int | None = None
    since: int = 0
    before: int | None = None


def kinds_called(word: str) -> set[str]:
    """A whole kind (`trait-raised`), or a word of several (`trait`)."""
    kinds = {kind for kind in e.KINDS if f"-{slug(word)}-" in f"-{kind}-"}
    if not kinds:
        raise unknown("kind", word, e.KINDS, f"Choose from {', '.join(e.KINDS)}.")
    return kinds


class Log:
    def __init__(self, presenter: EntryPresenter, wanted: Filter) -> None:
        self.presenter, self.archive, self.campaign, self.wanted = (
            presenter,
            presenter.archive,
            presenter.campaign,
            wanted,
        )
        self.kinds = kinds_called(wanted.kind) if wanted.kind else None
        self._books: dict[int | None, dict[int, _Left]] = {}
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
        first = (
            (wanted.after.number or (0 if wanted.after.day else self.archive.head)) + 1 if wanted.after else 1
        )
        last = wanted.through.number or self.archive.head
        first, last = (
            max(first, wanted.since + 1),
            last if wanted.before is None else min(last, wanted.before - 1),
        )
        if wanted.session and not wanted.everything:
            first = max(first, self.campaign.sessions[wanted.session - 1].begins)
        if wanted.who is None:
            return self.archive.scan(first, last, backwards)
        self._written = {who: written_about(self.archive, who) for who in wanted.who}
        theirs = [
            x for x in merge(*self._written.values(), key=attrgetter("number")) if first <= x.number <= last
        ]
        return reversed(theirs) if backwards else theirs

    def _passes(self, entry: Entry) -> bool:
        wanted = self.wanted
        return not (
            (wanted.after and wanted.after.day and self._reached(entry, wanted.after.day))
            or (wanted.through.day and not self._reached(entry, wanted.through.day))
            or wanted.session not in (None, entry.session)
            or (wanted.author and slug(entry.author) != slug(wanted.author))
            or (self.kinds and entry.event.kind not in self.kinds)
            or (wanted.key and not self._concerns(entry, wanted.key))
            or not (wanted.everything or entry.number in self._book(entry.character))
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

    def _book(self, who: int | None) -> dict[int, _Left]:
        """For each of a character's standing entries, what it left in the pools that it touched."""
        if who not in self._books:
            written = self._written.get(who) or written_about(self.archive, who)
            entries = standing(written, removed_by(written))
            self._books[who] = dict(self._running(who, entries)) if who else {x.number: () for x in entries}
        return self._books[who]

    def _running(self, who: int, entries: list[Entry]) -> Iterator[tuple[int, _Left]]:
        character = Character(who, self.campaign.eras[0].rules)
        for step in with_eras(entries, self.campaign.eras):
            advance(character, step)
            if not isinstance(step, Era):
                rules, sheet = character.rules, Sheet(character)
                pools = [
                    key
                    for key in touches(step.event, rules)
                    if key in character.pools or key in character.gauges
                ]
                maxima = {key: sheet.maximum(key) if key in rules.gauges else None for key in pools}
                yield step.number, tuple((key, sheet.value(key), most) for key, most in maxima.items())

    def _told(self, entry: Entry) -> EntryView:
        view, rules = self.presenter.present(entry), self.campaign.rules_at(entry.order)
        left = self._book(entry.character).get(entry.number)
        view.undone = left is None and not isinstance(entry.event, e.Corrected)
        for key, now, most in left or ():
            shown = rules.figure(now, key) + ("" if most is None else f"/{most}")
            view.balances.append(Balance(key=key, label=rules.label(key), value=plain(now), shown=shown))
        return view
