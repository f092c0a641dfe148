"""An event with its number, its author and its place in the chain."""

from typing import Final, Generic, Literal

from msgspec import Struct
from typing_extensions import TypeVar

from ledger.domain.events import AnyEvent, CharacterCreated, CharacterRenamed, Corrected

FORMAT: Final = 2
END: Final = 10**12  # in a place, it is past every entry's number

Order = tuple[int, ...]
AFTER_THE_START: Order = (1, END)  # every moment has the first entry, and late ones may follow it directly
E = TypeVar("E", default=AnyEvent)  # the store reads the envelope first, with the event still as bytes


# A Struct, as every read opens one for each entry: that takes a seventh of a pydantic model's time.
class Entry(Struct, Generic[E], kw_only=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    hash: str | None = None
    format: Literal[1, 2]
    number: int
    character: int | None = None  # the number of the entry that created them
    event: E
    place: Order | None = None  # a replacement's is its target's order; a late entry's ends with END
    formerly: tuple[int, ...] | None = None  # the entries, in other places, that it replaces
    partner: int | None = None  # the other half of a lesson or a transfer
    waived: tuple[str, ...] | None = None
    author: str
    note: str | None = None
    secret: bool | None = None
    member: str | None = None  # who wrote a secret note, where a token proved it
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
        """Its place in the story. A replacement sorts straight after what it replaces."""
        return (*self.place, self.number) if self.place else (self.number,)

    @property
    def origin(self) -> Order:
        """The order of the first entry that had this place, before any amend."""
        order = self.order
        return order[: len(order) - order[::-1].index(END) + 1] if END in order else order[:1]

    @property
    def late(self) -> bool:
        """It was booked into the past."""
        return self.place is not None and END in self.place

    @property
    def forerunners(self) -> tuple[int, ...]:
        """The entries that amends have replaced by this one, oldest first."""
        return (*(self.formerly or ()), *self.order[len(self.origin) - 1 : -1])

    @property
    def replaces(self) -> int | None:
        return self.forerunners[-1] if self.forerunners and not isinstance(self.event, Corrected) else None

    @property
    def act(self) -> str:
        """Its command's id, or its import's: each row is a command whose id begins with the import's."""
        return self.command.partition("-")[0]

    @property
    def in_an_import(self) -> bool:
        return self.act != self.command

    @property
    def revises(self) -> bool:
        """It changes what came before it."""
        event: object = self.event
        return self.place is not None or type(event) is Corrected

    @property
    def is_campaigns(self) -> bool:
        """Sessions, rules, the roster and what is kept: what every command must read."""
        event: object = self.event
        if type(event) is Corrected and (event.roster or event.keeps):
            return True
        return self.character is None or type(event) in (CharacterCreated, CharacterRenamed)


def just_before(order: Order) -> Order:
    """The place of an entry that is to follow all else that comes before `order`."""
    return (*order[:-1], order[-1] - 1, END)
