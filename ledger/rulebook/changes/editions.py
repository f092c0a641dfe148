"""The bundled pack beneath a campaign's rules. A campaign keeps the edition that it began with."""

from functools import cache
from typing import NamedTuple

from ledger.rulebook.changes.comparing import between, stated
from ledger.rulebook.loading import bundled, earlier_editions, load_pack
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Pack


class Book(NamedTuple):
    name: str  # as `extends` spells it
    rules: Rules

    @property
    def is_current(self) -> bool:
        return self.name in bundled()


@cache
def _book(name: str) -> Book:
    return Book(name, Rules(load_pack(name)))


def book_of(pack: Pack) -> Book | None:
    """None for a game of someone's own. A pack does not state its edition, so it is the one it is most like."""
    # A house file may share its name with a bundled pack, and still not be it.
    is_namesake = pack.name in bundled() and _book(pack.name).rules.pack.based_on == pack.based_on
    game = pack.name if is_namesake else pack.based_on
    if game is None or game not in bundled():
        return None
    own = stated(pack)
    editions = map(_book, [game, *earlier_editions(game)])
    return min(editions, key=lambda book: sum(1 for _ in between(stated(book.rules.pack), own)))
