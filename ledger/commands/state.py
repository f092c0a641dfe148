"""All that a command is decided against. The handler supplies it, so deciding needs no clock or store."""

from collections.abc import Callable, Collection

from msgspec import Struct

from ledger.domain.campaign import Campaign
from ledger.domain.character import Character
from ledger.domain.dice_source import StandIn
from ledger.domain.entry import END, Order
from ledger.history.replay import Archive
from ledger.rulebook.rules import Rules


class State(Struct, frozen=True, kw_only=True):
    campaign: Campaign
    archive: Archive
    character: Callable[[int], Character]
    preload: Callable[[Collection[int]], None]  # says that most characters will be wanted
    rerolls: Callable[[int, str], int]
    session: int
    day: str  # the session's
    author: str
    member: str | None = None  # the author, where they are a player whose token proved it
    command_id: str
    recorded: str
    today: str
    preview: bool = False  # a dry run, which must not show the ledger's dice
    stand_in: StandIn | None = None  # for the ledger's dice, in a forecast
    place: Order | None = None  # in the past, for a late entry or a replacement

    @property
    def rules(self) -> Rules:
        return self.campaign.rules_at((*self.place, END)) if self.place else self.campaign.rules
