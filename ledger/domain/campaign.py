"""The Campaign aggregate: its sessions, its rules through time, and who is in it."""

from bisect import bisect_left
from copy import copy
from typing import NamedTuple

from msgspec import Struct

from ledger.domain import events as e
from ledger.domain.entry import Entry, Order
from ledger.rulebook.rules import Rules
from ledger.text import slug


class Era(NamedTuple):
    """A pack, and the entry from which it governs."""

    order: Order
    rules: Rules


class Session(Struct, frozen=True, gc=False):
    begins: int  # the entry at which the table first saw it begin
    entry: int  # the one that stands for it now
    event: e.SessionBegun


class Campaign:
    def __init__(self) -> None:
        self.id = self.name = self.seed = ""
        self.eras: list[Era] = []
        self.sessions: list[Session] = []
        self.amended: frozenset[int] = frozenset()  # the numbers of sessions
        self.roster: dict[int, str] = {}
        self.by_name: dict[str, int] = {}

    @property
    def rules(self) -> Rules:
        return self.eras[-1].rules

    def rules_at(self, order: Order) -> Rules:
        return self.eras[max(0, bisect_left(self.eras, order, key=lambda era: era.order) - 1)].rules

    def session_at(self, number: int) -> int:
        """The session under way when that entry was made; 0 before the first."""
        return bisect_left(self.sessions, number + 1, key=lambda session: session.begins)

    def copy(self) -> "Campaign":
        twin = copy(self)
        twin.eras, twin.sessions = self.eras.copy(), self.sessions.copy()
        twin.roster, twin.by_name = self.roster.copy(), self.by_name.copy()
        return twin

    def evolve(self, entry: Entry) -> None:
        event = entry.event
        if type(event) is e.SessionBegun:
            self.sessions.append(Session(entry.place[0] if entry.place else entry.number, entry.number, event))
            if entry.place:
                self.amended |= {event.session}
        elif (type(event) is e.CharacterCreated or type(event) is e.CharacterRenamed) and entry.character:
            if entry.character in self.roster:
                self.by_name.pop(slug(self.roster[entry.character]), None)
            self.roster[entry.character] = event.name
            self.by_name[slug(event.name)] = entry.character
        elif isinstance(event, e.Adoption):
            self.eras.append(Era(entry.order, event.rules))
            if isinstance(event, e.CampaignStarted):
                self.id, self.name, self.seed = event.id, event.name, event.seed
