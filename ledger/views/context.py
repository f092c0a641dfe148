"""What every view is given: one committed moment of a campaign, and what this reader may see of it."""

from collections.abc import Callable, Collection, Hashable, Iterable
from functools import cached_property
from typing import NamedTuple, Protocol, TypeVar

from ledger.domain import names
from ledger.domain.belonging import with_shared
from ledger.domain.campaign import Campaign
from ledger.domain.character import Character
from ledger.domain.entry import END, Entry
from ledger.domain.events import Joined
from ledger.errors import Forbidden, Unknown
from ledger.hints import suggest
from ledger.history.moment import Moment
from ledger.history.points import Point, parse_point
from ledger.history.redaction import RedactedArchive
from ledger.history.replay import Archive, campaign_from
from ledger.views.caching import CachedArchive, Recent
from ledger.views.entry import EntryPresenter

Progress = Callable[[int], None]  # told how many more are done
Who = str | int  # a name as it was typed, or a character's id
T = TypeVar("T")

_remembered = Recent(2048)


class Aggregates(Protocol):
    """The campaign and its characters as they are now, with the entries that they were built from."""

    @property
    def journal(self) -> Archive: ...
    @property
    def campaign(self) -> Campaign: ...
    def character(self, who: int) -> Character: ...
    def preload(self, party: Collection[int], progress: Progress | None = None) -> None: ...


class Reader(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def gm(self) -> bool: ...
    @property
    def sees(self) -> frozenset[int] | None: ...


class _Anyone(NamedTuple):
    sees: frozenset[int] | None
    name: str = ""
    gm: bool = False


class ViewContext:
    """Characters come from `one`, `several` or `seen`, and entries go out through `presenter`."""

    def __init__(self, aggregates: Aggregates, reader: Reader) -> None:
        self.aggregates, self.reader = aggregates, reader
        archive, self.campaign = aggregates.journal, aggregates.campaign
        self._withholds = bool(self.campaign.redacted) and not reader.gm
        self._version = archive.own[-1].hash, self._withholds  # of the sessions, rules and roster
        if self._withholds:
            archive = RedactedArchive(archive, self.campaign.redacted)
            self.campaign = _remembered.get(self._version, lambda: campaign_from(archive.own))
        self.archive: Archive = CachedArchive(archive)
        self._moments = Recent(8)

    def for_everyone(self) -> "ViewContext":
        """The same moment, without what only the GM or a note's writer may read."""
        return ViewContext(self.aggregates, _Anyone(self.reader.sees))

    @cached_property
    def presenter(self) -> EntryPresenter:
        return self.presenter_at(self.at(Point()))

    def presenter_at(self, moment: Moment) -> EntryPresenter:
        return EntryPresenter(self.archive, self.campaign, self.reader.gm, self.reader.name, moment)

    @cached_property
    def revisions(self) -> list[Entry]:
        """The corrections and late entries that bear on everyone."""
        return [entry for entry in self.archive.own if entry.character is None and entry.revises]

    def remembered(self, who: int | None, question: Hashable, answer: Callable[[], T]) -> T:
        """An answer that rests only on this character, their house or crew, and the campaign's own entries."""
        character = self.aggregates.character(who) if who else None  # a new one is made for each change
        shared = self.aggregates.character(character.belongs_to) if character and character.belongs_to else None
        key = self._version, id(character), id(shared), question
        # Both are kept with the answer, so that no other object gets their ids.
        return _remembered.get(key, lambda: (answer(), character, shared))[0]

    def remembered_of_the_past(
        self, who: int, points: list[Point], question: Hashable, answer: Callable[[], T]
    ) -> T:
        """The same for an answer about these points, on either clock. It outlasts later play."""
        # The newest session's end moves on with every entry, so a point is known by its label.
        asked = question, *((point.label, point.before) for point in points)

        def by_its_entries() -> T:
            written, last = self.archive.entries_of(who), max(_last_number(point) for point in points)
            newest = next((x for x in reversed(written) if x.revises or x.number <= last), written[0])
            if any(type(entry.event) is Joined for entry in written):  # it rests on another's entries too
                return answer()
            return _remembered.get((self._version, newest.hash, asked), answer)  # a hash covers all before it

        return self.remembered(who, asked, by_its_entries)

    def point(self, text: str | None) -> Point:
        return parse_point(text, self.archive, self.campaign)

    def moment(self, at: str | None = None, corrected: bool = False) -> Moment:
        return self.at(self.point(at), corrected)

    def at(self, point: Point, corrected: bool = False) -> Moment:
        return self._moments.get(
            (point, corrected), lambda: Moment(self.archive, self.campaign, point, corrected)
        )

    def seen(self, party: Iterable[int]) -> list[int]:
        return [who for who in party if self.reader.sees is None or who in self.reader.sees]

    def _allowed(self, party: list[int]) -> list[int]:
        if self.seen(party) != party:
            message = "Sheets are private at this table, and that one is not yours."
            raise Forbidden("private-sheet", message, "Ask the GM.")
        return party

    def one(self, who: Who, moment: Moment | None = None) -> int:
        """By today's name, or else by the one that they had then."""
        if isinstance(who, int):
            if who not in self.archive.roster:
                raise Unknown("unknown-character", f"There is no character #{who}.", suggest("party"))
            return self._allowed([who])[0]
        try:
            found = names.one(who, self.campaign, self.aggregates.character)
        except Unknown:
            if moment is None or moment.point == Point():
                raise
            found = names.one(who, moment.campaign, moment.character)
        return self._allowed([found])[0]

    def several(self, who: Who | None) -> list[int] | None:
        """None for the whole campaign."""
        if who is None:
            return None if self.reader.sees is None else self.seen(self.archive.roster)
        if isinstance(who, int):
            return [self.one(who)]
        session = len(self.campaign.sessions)
        return self._allowed(names.several(who, self.campaign, self.aggregates.character, session))

    def state(self, who: int, moment: Moment | None = None) -> Character:
        """Before they were created, it has no name."""
        return with_shared(self._own_state(who, moment), lambda other: self._own_state(other, moment))

    def _own_state(self, who: int, moment: Moment | None) -> Character:
        if moment and moment.point != Point():
            return moment.character(who)
        character = self.aggregates.character(who)
        if self._withholds:
            return self.remembered(who, "withheld", lambda: self.at(Point()).character(who))
        return character

    def character(self, who: Who, moment: Moment | None = None) -> Character:
        """Refused if they are unknown, private, or not yet created."""
        found = self.one(who, moment)
        if not (character := self.state(found, moment)).name:
            name, point = self.presenter.name(found), moment.point if moment else Point()
            message = f"{name} did not exist yet at {point.label}: they were created by #{found}."
            raise Unknown("not-yet-created", message, suggest("log", name))
        return character


def _last_number(point: Point) -> int:
    """No ordinary entry after this one is within the point, on either clock."""
    return max(point.number or 0, point.before[0]) if point.before else END


def label_of(moment: Moment) -> str:
    return moment.point.label + (", corrected" if moment.corrected and moment.point.number else "")
