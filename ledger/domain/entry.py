"""An event with its number, its author and its place in the chain."""

from typing import Literal

from ledger.domain.events import AnyEvent, CharacterCreated, CharacterRenamed, Corrected, Record

FORMAT = 1

Order = tuple[int, ...]


class Entry(Record):
    hash: str | None = None
    format: Literal[1] = 1
    number: int
    character: int | None = None  # the number of the entry that created them
    event: AnyEvent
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
    def is_campaigns(self) -> bool:
        """Sessions, rules and the roster: what every command must read."""
        kind = type(self.event)
        if kind is CharacterCreated or kind is CharacterRenamed or self.character is None:
            return True
        return kind is Corrected and self.event.roster  # type: ignore[union-attr]
