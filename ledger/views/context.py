"""What every view is given: one committed moment of a campaign, and what this reader may see of it."""

from collections.abc import Callable, Collection, Iterable
from typing import Protocol

from ledger.domain import names
from ledger.domain.campaign import Campaign
from ledger.domain.character import Character
from ledger.errors import Forbidden, Unknown
from ledger.hints import suggest
from ledger.history.points import Moment, Point, parse_point
from ledger.history.replay import Archive
from ledger.views.entry import EntryPresenter

Progress = Callable[[int], None]  # told how many more are done
Who = str | int  # a name as it was typed, or a character's id


class Aggregates(Protocol):
    """The campaign and its characters as they are now, with the entries that they were built from."""

    @property
    def journal(self) -> Archive: ...
    @property
    def campaign(self) -> Campaign: ...
    def character(self, who: int) -> Character: ...
    def preload(self, party: Collection[int]) -> None: ...


class Reader(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def gm(self) -> bool: ...
    @property
    def sees(self) -> frozenset[int] | None: ...


class ViewContext:
    """Characters come from `one`, `several` or `seen`, and entries go out through `presenter`."""

    def __init__(self, aggregates: Aggregates, reader: Reader) -> None:
        self.aggregates, self.reader = aggregates, reader
        self.archive, self.campaign = aggregates.journal, aggregates.campaign
        self.presenter = EntryPresenter(self.archive, self.campaign, reader.gm)

    def point(self, text: str | None) -> Point:
        return parse_point(text, self.archive, self.campaign)

    def moment(self, at: str | None = None, corrected: bool = False) -> Moment:
        return Moment(self.archive, self.campaign, self.point(at), corrected)

    def presenter_at(self, then: Campaign) -> EntryPresenter:
        return EntryPresenter(self.archive, self.campaign, self.reader.gm, then)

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
        return moment.character(who) if moment and moment.point != Point() else self.aggregates.character(who)

    def character(self, who: Who, moment: Moment | None = None) -> Character:
        """Refused if they are unknown, private, or not yet created."""
        found = self.one(who, moment)
        if not (character := self.state(found, moment)).name:
            name, point = self.presenter.name(found), moment.point if moment else Point()
            message = f"{name} did not exist yet at {point.label}: they were created by #{found}."
            raise Unknown("not-yet-created", message, suggest("log", name))
        return character


def label_of(moment: Moment) -> str:
    return moment.point.label + (", corrected" if moment.corrected and moment.point != Point() else "")
