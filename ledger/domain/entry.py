"""An event with its number, its author and its place in the chain."""

from typing import Final, Generic, Literal

from msgspec import Struct
from typing_extensions import TypeVar

from ledger.domain.events import AnyEvent, CharacterCreated, CharacterRenamed, Corrected

FORMAT: Final = 1

Order = tuple[int, ...]
E = TypeVar("E", default=AnyEvent)  # the store reads the envelope first, with the event still as bytes


# A Struct, as every read opens one for each entry: that takes a seventh of a pydantic model's time.
class Entry(Struct, Generic[E], kw_only=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    hash: str | None = None
    format: Literal[1]
    number: int
    character: int | None = None  # the number of the entry that created them
    event: E
    place: Order | None = None  # for an amend's replacement, its target's order
    partner: int | None = None  # the other half of a lesson or a transfer
    waived: tuple[str, ...] | None = None
    author: str
    note: str | None = None
    secret: bool | None = None
    command: str
    key: str | None = None
    digest: str | None = None
    recorded: str
    session: int
    day: str
    follows: str | None = None
    follows_character: str | None = None
    follows_campaign: str | None = None

    @property
    def order(self) -> Order:
        """Replay goes by this. A replacement sorts straight after what it replaces, however often amended."""
        return (*self.place, self.number) if self.place else (self.number,)

    @property
    def replaces(self) -> int | None:
        """The entry that an amend put this one in the place of."""
        return self.place[-1] if self.place else None

    @property
    def revises(self) -> bool:
        """It changes what came before it."""
        event: object = self.event
        return self.place is not None or type(event) is Corrected

    @property
    def is_campaigns(self) -> bool:
        """Sessions, rules and the roster: what every command must read."""
        event: object = self.event
        if type(event) is Corrected and event.roster:
            return True
        return self.character is None or type(event) in (CharacterCreated, CharacterRenamed)
