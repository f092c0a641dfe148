"""Which entries a log holds, and in what order."""

from collections.abc import Iterable, Iterator
from heapq import merge
from operator import attrgetter
from typing import Literal

from msgspec import Struct

from ledger.domain import events as e
from ledger.domain.adoption import renames
from ledger.domain.entry import END, Entry, Order
from ledger.domain.evolve import touches
from ledger.errors import unknown
from ledger.history.points import session_number
from ledger.history.replay import between, by_order, standing, written_about
from ledger.text import slug
from ledger.views.about import named
from ledger.views.context import ViewContext
from ledger.views.past.balances import Balances, Listing
from ledger.views.past.diff import one_clock

FEW_CHARACTERS, FEW_ENTRIES = 32, 1000  # past the one, or short of the other, reading everyone's is quicker

# The commands whose entries' kinds do not hold their word.
_COMMANDS = {
    "buy": ["item-bought"],
    "sell": ["item-sold"],
    "give": ["item-given"],
    "take": ["holding-taken"],
    "spend": ["points-spent"],
    "lose": ["points-lost"],
    "new": ["character-created"],
    "set": ["character-described", "character-renamed", "choice-made"],
    **{verb: ["item-moved"] for verb in ("equip", "unequip", "stow", "carry")},
    **{verb: ["entries-corrected"] for verb in ("undo", "redo", "amend", "rewind", "correction")},
}


class Filter(Struct, frozen=True):
    who: str | None = None
    find: str | None = None  # a whole name, or part of some
    after: str | None = None  # a point
    through: str | None = None
    session: str | None = None
    author: str | None = None
    kind: str | None = None
    key: str | None = None
    search: str | None = None
    everything: bool = False  # undone entries and corrections too, by number
    order: Literal["story", "number"] = "story"
    last: int | None = None
    first: int | None = None
    cursor: int | None = None  # the entry at which the last page stopped
    since: int = 0  # only higher numbers
    before: int = END  # only lower ones


def kinds_called(word: str) -> set[str]:
    """A whole kind (`trait-raised`), a word of several (`trait`), or the command that writes it (`award`)."""
    for stem in (key := slug(word), key.removesuffix("s")):
        forms = [stem + ending for ending in ("", "d", "ed", "ped", "ing")]
        kinds = {kind for kind in e.KINDS if any(f"-{form}-" in f"-{kind}-" for form in forms)}
        if kinds := kinds | {*_COMMANDS.get(stem, ())}:
            return kinds
    raise unknown("kind", word, e.KINDS, f"Choose from {', '.join(e.KINDS)}.")


class Selection:
    def __init__(self, context: ViewContext, wanted: Filter) -> None:
        self.context, self.wanted, self.campaign = context, wanted, context.campaign
        self.listing: Listing = "all" if wanted.everything else wanted.order
        self.balances = Balances(context, self.listing)
        self.party = named(context, wanted.find) if wanted.find else context.several(wanted.who)
        own = [] if wanted.who or wanted.find else [None]  # the campaign's entries
        self.whose = None if self.party is None else {*own, *self.party}
        points = [context.point(None if wanted.after == "0" else wanted.after), context.point(wanted.through)]
        corrected = one_clock(points, self.listing == "story")
        self.after = None if wanted.after in (None, "0") else context.at(points[0], corrected)
        self.through = context.at(points[1], corrected)
        self.session = None if wanted.session is None else session_number(wanted.session, self.campaign)
        self.kinds = kinds_called(wanted.kind) if wanted.kind else None
        self.key = None if wanted.key is None else self._key_called(wanted.key)

    def _key_called(self, word: str) -> str:
        rules = self.campaign.rules
        owned = dict.fromkeys(name for who in self.party or () for name in self.context.state(who).items)
        known = {**rules.readable, **rules.holdings, **rules.items, **rules.pack.procedures, **rules.pack.rolls}
        return rules.find(word, known | owned, "key")

    def entries(self, backwards: bool = False) -> Iterator[Entry]:
        found = self._in_story(backwards) if self.listing == "story" else self._by_number(backwards)
        return filter(self._passes, found)

    def _histories(self, span: int) -> list[list[Entry]] | None:
        if self.whose is None or len(self.whose) > FEW_CHARACTERS or span < FEW_ENTRIES:
            return None
        return [written_about(self.context.archive, who) for who in self.whose]

    def _in_story(self, backwards: bool) -> Iterable[Entry]:
        archive, sessions = self.context.archive, self.campaign.sessions
        starts: list[Order] = [(1,), self.after.end(None) if self.after and not self.after.point.day else ()]
        ends: list[Order] = [(END,), self.through.point.before or (END,)]
        if self.session is not None:
            starts += [one.order for one in sessions[: self.session][-1:]]
            ends += [one.order for one in sessions[self.session :][:1]]
        if self.wanted.cursor:
            order = archive.entry(self.wanted.cursor).order
            if backwards:
                ends.append(order)
            else:
                starts.append((*order, 0))
        start, end = max(starts), min(ends)
        if (histories := self._histories(archive.head)) is None:
            return between(archive, start, end, backwards)
        theirs = [x for x in merge(*map(standing, histories), key=by_order) if start <= x.order < end]
        return reversed(theirs) if backwards else theirs

    def _by_number(self, backwards: bool) -> Iterable[Entry]:
        first, last = max(self.wanted.since, 0) + 1, min(self.wanted.before - 1, self.context.archive.head)
        if self.after and not self.after.story:
            first = max(first, (self.after.point.number or last) + 1)
        if not self.through.story:
            last = min(last, self.through.point.number or last)
        if cursor := self.wanted.cursor:
            first, last = (first, min(last, cursor - 1)) if backwards else (max(first, cursor + 1), last)
        if (histories := self._histories(last - first)) is None:
            return self.context.archive.scan(first, last, backwards)
        theirs = [x for x in merge(*histories, key=attrgetter("number")) if first <= x.number <= last]
        return reversed(theirs) if backwards else theirs

    def _passes(self, entry: Entry) -> bool:
        wanted = self.wanted
        return (
            (self.whose is None or entry.character in self.whose)
            and wanted.since < entry.number < wanted.before
            and (self.kinds is None or entry.event.kind in self.kinds)
            and (not wanted.author or slug(entry.author) == slug(wanted.author))
            and (self.session is None or self.session == self.campaign.session_at(entry.order))
            and not (self.after and self.after.includes(entry))
            and self.through.includes(entry)
            and (self.key is None or self._concerns(entry, self.key))
            and (not wanted.search or self._holds(entry, wanted.search))
            and (self.listing != "number" or self._stands(entry))
        )

    def _stands(self, entry: Entry) -> bool:
        return type(entry.event) is not e.Corrected and not self.balances.undone(entry)

    def _holds(self, entry: Entry, text: str) -> bool:
        """Only what this reader may see is searched, or a search would give a secret away."""
        presenter = self.context.presenter
        words = f"{presenter.summary(entry)} {presenter.note(entry) or ''}"
        return text.casefold().strip() in words.casefold() or (bool(slug(text)) and slug(text) in slug(words))

    def _concerns(self, entry: Entry, key: str) -> bool:
        """Whether it changed that key, or something that the key's formula reads."""
        then, today = self.campaign.rules_at(entry.order), self.campaign.rules
        keys = [*touches(entry.event, then), getattr(entry.event, "goal", "")]
        if key in today.pack.pools and (key in today.gauges or type(entry.event) is e.Corrected):
            keys += [movement.pool for movement in self.balances.of(entry)]
        names = {} if then is today else renames(then, today)
        if key not in today.gauges:
            keys += [other for one in keys for other in then.keys_resting_on.get(one, ())]
        bare = (one.rpartition(".")[2] for one in keys)
        return any(names.get(one, one) == key for one in bare)
