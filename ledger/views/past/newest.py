"""The newest entries in a few words each, for choosing one. It works out no balances, so it is always quick."""

from collections.abc import Collection

from ledger.domain.events import Corrected
from ledger.history.replay import removed_by
from ledger.views.context import ViewContext

LOOKED_AT = 200


def newest(context: ViewContext, undone: bool = False, of: Collection[int] | None = None) -> dict[int, str]:
    """By number, newest first: those that stand, or else those that are undone.

    With `of`, only those characters' entries and the reader's own.
    """
    entries = list(context.archive.scan(max(context.archive.head - LOOKED_AT, 1) + 1))
    removed = removed_by(entries)  # whatever removed one of them came after it
    return {
        entry.number: context.presenter.summary(entry)
        for entry in reversed(entries)
        if type(entry.event) is not Corrected and (entry.number in removed) == undone
        if entry.character is None or context.seen([entry.character])
        if of is None or entry.character in of or entry.author == context.reader.name
    }
