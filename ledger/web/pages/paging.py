"""A long list, a page at a time. A living world has thousands of characters."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from ledger.access import MemberAccess
from ledger.views.about import named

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


def company(access: MemberAccess, find: str = "") -> list[int]:
    """Those whom this member may read, a player's own first. `find` is a whole name, or part of some."""
    return sorted(access.ledger.view(named, find), key=lambda who: not access.plays(who))
