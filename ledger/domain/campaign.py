"""The Campaign aggregate: its sessions, its rules through time, and who is in it."""

from bisect import bisect_left, bisect_right
from copy import copy
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct

from ledger.domain import events as e
from ledger.domain.entry import Entry, Order
from ledger.rulebook.rules import Rules
from ledger.text import slug

_order = attrgetter("order")


class Era(NamedTuple):
    """A pack, and the entry from which it governs."""

    order: Order
    rules: Rules


class Session(Struct, frozen=True, gc=False):
    order: Order  # where it begins in the story
    entry: int  # the one that stands for it now
    event: e.SessionBegun  # with its number in today's story
    day: str  # its date, or a later one that a session before it has: days never run backwards

    @property
    def begins(self) -> int:
        """The entry at which the table first saw it begin."""
        return self.order[-1]

    @property
    def late(self) -> bool:
        """It was entered after the fact."""
        return len(self.order) > 1


class Campaign:
    def __init__(self) -> None:
        self.id = self.name = self.seed = ""
        self.eras: list[Era] = []
        self.sessions: list[Session] = []
        self._starts: list[Order] = []  # each session's, which is several times quicker to search
        self.roster: dict[int, str] = {}
        self.by_name: dict[str, int] = {}
        self.made_at: dict[int, Order] = {}  # of those whose creation is not where its number says
        self.kinds: dict[int, str] = {}  # of the sheets that are not player characters
        self.redacted: frozenset[int] = frozenset()
        self.kept: dict[int, frozenset[int]] = {}  # by character: entries let stand, mended since or not
        # Once sessions may have been renumbered, the orders of those that format 1's numbers mean.
        self.old_numbering: list[Order] | None = None

    @property
    def rules(self) -> Rules:
        return self.eras[-1].rules

    def rules_at(self, order: Order) -> Rules:
        return self.eras[max(0, bisect_left(self.eras, order, key=_order) - 1)].rules

    def session_at(self, order: Order) -> int:
        """The session in which that place lies; 0 before the first."""
        return bisect_right(self._starts, order)

    def missed(self, who: int, session: int) -> bool:
        """Whether the session names who came, and they are neither among them nor were made during it."""
        present = self.sessions[session - 1].event.present if session else None
        if present is None or who in present:
            return False
        return self.session_at(self.made_at.get(who, (who,))) != session

    def counts_toward(self, entry: Entry) -> int:
        """Its session. Only format 1 could book an entry for another than the one in which it lies."""
        if self.old_numbering is None:
            return entry.session
        if entry.format > 1:
            return self.session_at(entry.order)
        meant = self.old_numbering[: entry.session]
        return self.session_at(meant[-1]) if meant else 0

    def continues(self, earlier: "Campaign") -> bool:
        """Whether what was replayed under `earlier` still holds: the same rules, and no session renumbered."""
        if self.eras != earlier.eras:
            return False
        if self.old_numbering is None:
            return True
        return self._starts[: len(earlier._starts)] == earlier._starts

    def copy(self) -> "Campaign":
        twin = copy(self)
        twin.eras, twin.sessions, twin._starts = self.eras.copy(), self.sessions.copy(), self._starts.copy()
        twin.roster, twin.by_name = self.roster.copy(), self.by_name.copy()
        return twin

    def evolve(self, entry: Entry) -> None:
        """Standing entries come in story order."""
        event = entry.event
        if type(event) is e.SessionBegun:
            if event.session != (number := len(self.sessions) + 1):
                event = event.model_copy(update={"session": number})
            day = max(event.date, self.sessions[-1].day) if self.sessions else event.date
            self._starts.append(order := entry.origin if entry.place else (entry.number,))
            self.sessions.append(Session(order, entry.number, event, day))
        elif (type(event) is e.CharacterCreated or type(event) is e.CharacterRenamed) and entry.character:
            if (was := self.roster.get(entry.character)) and self.by_name.get(slug(was)) == entry.character:
                del self.by_name[slug(was)]
            self.roster[entry.character] = event.name
            if type(event) is e.CharacterCreated and event.sheet:
                self.kinds = self.kinds | {entry.character: event.sheet}
            if type(event) is e.CharacterCreated and entry.place:
                self.made_at = self.made_at | {entry.character: entry.order}
            self.by_name[slug(event.name)] = entry.character
        elif type(event) is e.Redacted:
            self.redacted |= set(event.entries)
        elif isinstance(event, e.Adoption):
            self.eras.append(Era(entry.order, event.rules))
            if isinstance(event, e.CampaignStarted):
                self.id, self.name, self.seed = event.id, event.name, event.seed
