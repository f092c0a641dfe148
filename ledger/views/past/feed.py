"""What has been written since a follower last looked, a command at a time."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pydantic import Field

from ledger.domain import events as e
from ledger.views.context import ViewContext
from ledger.views.entry import EntryView, View
from ledger.views.past.log import log

MOST_TOLD = 12  # entries of one command


class Span(NamedTuple):
    """The entries of one command. A whole import or merge is one command, which one entry stands for."""

    first: int
    last: int
    told_by: int | None = None


class Bulletin(View):
    first: int
    last: int
    entries: list[EntryView] = Field(description="Empty where the reader may see nothing of it.")
    more: bool = Field(description="It has entries past these.")


def spans(context: ViewContext, since: int, most: int) -> list[Span]:
    return list(islice(_spans(context, since + 1), most))


def _spans(context: ViewContext, first: int) -> Iterator[Span]:
    archive = context.archive
    if first > archive.head:
        return
    # A merge's own entry comes last, and counts those that it brought.
    merges = {
        entry.number - entry.event.entries: entry.number
        for entry in archive.own
        if isinstance(entry.event, e.ForkMerged) and entry.number >= first
    }
    while first <= archive.head:
        end = min((start for start in merges if start > first), default=archive.head + 1)
        span = Span(first, merges[first], merges[first]) if first in merges else _command(context, first, end)
        yield span
        first = span.last + 1


def _command(context: ViewContext, first: int, end: int) -> Span:
    """A command's entries are neighbours, so the end of a long import is found without reading it."""

    def command(number: int) -> str:
        return context.archive.entry(number).act

    own = command(first)
    last = first + bisect_left(range(first + 1, end), True, key=lambda number: command(number) != own)
    return Span(first, last, first if isinstance(context.archive.entry(first).event, e.ImportBegun) else None)


def bulletin(context: ViewContext, span: Span) -> Bulletin:
    """A note that the reader may not read is left out, so that they do not even learn of it."""
    first, last = (span.told_by, span.told_by) if span.told_by else span[:2]
    found = list(log(context, everything=True, since=first - 1, before=last + 1, first=MOST_TOLD + 1))
    told = [one for one in found[:MOST_TOLD] if one.kind != "note-made" or (one.note and not one.redacted)]
    more = len(found) > MOST_TOLD or (first, last) != span[:2]
    if more and found and found[0].character is None:  # as when an import is undone: the rest follows from it
        told = told[:1]
    return Bulletin(first=span.first, last=span.last, entries=told, more=more)
