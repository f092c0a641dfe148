"""A long list, a page at a time. A living world has thousands of characters."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from ledger.rulebook.keys import slug
from ledger.service.access import Seat

T = TypeVar("T")
MOST_LISTED = 40  # names in a form, past which they are typed


@dataclass
class Page(Generic[T]):
    items: Sequence[T]
    number: int
    last: int
    total: int


def page_of(items: Sequence[T], number: int, size: int) -> Page[T]:
    last = max(1, -(-len(items) // size))
    number = min(max(number, 1), last)
    return Page(items[(number - 1) * size : number * size], number, last, len(items))


def company(seat: Seat, find: str = "") -> list[int]:
    """Those whom this member may read, a player's own first. `find` is a whole name, or part of some."""
    campaign, wanted = seat.ledger.book.campaign, slug(find)
    with seat.ledger.book.reading():
        if wanted in campaign.by_name:
            return seat.readable([campaign.by_name[wanted]])
        found = sorted(who for name, who in campaign.by_name.items() if wanted in name)
    return sorted(seat.readable(found), key=lambda who: not seat.plays(who))
