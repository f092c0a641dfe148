"""The campaign told session by session: what happened first, then each character's bookkeeping."""

import pickle
from collections import defaultdict
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple

from pydantic import Field

from ledger.domain import events as e
from ledger.domain.entry import Entry, Order
from ledger.history.replay import written_about
from ledger.text import listed
from ledger.views.changes import Difference, difference, reach
from ledger.views.context import Progress, ViewContext
from ledger.views.entry import EntryView
from ledger.views.past.spans import AsSeen, InStory
from ledger.views.past.telling import Account, Highlight, Telling, told_alone
from ledger.views.sessions import SessionView, session_view

IN_MEMORY = 8_000_000  # bytes of parts, past which they wait on disk for their session's turn
MOST_NAMED = 8


class Chapter(SessionView):
    story: list[str] = Field(default_factory=list, description="Notes, arrivals, deaths and big advances.")
    accounts: list[Account] = Field(default_factory=list, description="Each character's bookkeeping.")
    entries: list[EntryView] = Field(default_factory=list)
    characters: list[Difference] = Field(default_factory=list)


class _Part(NamedTuple):
    """One character's share of a chapter, or the campaign's own."""

    highlights: list[Highlight]
    entries: list[tuple[Order, EntryView]]
    awarded: Highlight | None = None
    account: Account | None = None
    changed: Difference | None = None


def story(
    context: ViewContext,
    who: str | None = None,
    start: str | None = None,
    end: str | None = None,
    *,
    secrets: bool = True,
    seen: bool = False,
    entries: bool = True,
    progress: Progress | None = None,
) -> Iterator[Chapter]:
    """Without `secrets`, even the GM's is fit to post to the group. `seen` tells it in record time."""
    context = context if secrets else context.for_everyone()
    span = (AsSeen if seen else InStory)(context, context.point(start) if start else None, context.point(end))
    party, offsets = context.several(who), defaultdict[int, list[int]](list)
    with SpooledTemporaryFile(IN_MEMORY) as parts:
        for one in (None, *(span.roster if party is None else party)):
            for session, part in _parts(span, one, entries):
                offsets[session].append(parts.tell())
                pickle.dump(part, parts)
            if progress:
                progress(len(written_about(context.archive, one)))
        for session in sorted(offsets):
            yield _chapter(
                session_view(context, session), [_part_at(at, parts) for at in offsets[session]], seen
            )


def _part_at(offset: int, parts: IO[bytes]) -> _Part:
    parts.seek(offset)
    part: _Part = pickle.load(parts)
    return part


def _parts(span: InStory | AsSeen, who: int | None, with_entries: bool) -> Iterator[tuple[int, _Part]]:
    presenter = span.context.presenter

    def shown(entries: list[Entry]) -> list[tuple[Order, EntryView]]:
        readable = (x for x in entries if with_entries and (type(x.event) is not e.Noted or presenter.note(x)))
        return [(entry.order, presenter.present(entry)) for entry in readable]

    if who is None:
        yield from ((session, _Part(told_alone(x, presenter), shown([x]))) for session, x in span.own())
        return
    for session, before, after, lines, corrections in span.stretches(who):
        entries = [line.step for line in lines if isinstance(line.step, Entry)]
        ordinary = len(entries) == len(lines) and isinstance(span, InStory)
        changed = difference(before, after, reach(entries, after.rules) if ordinary else None)
        if entries or corrections or changed:
            telling = Telling(presenter, before, after, lines)
            highlights = telling.highlights + [one for x in corrections for one in told_alone(x, presenter)]
            awarded = Highlight((), telling.name, f"is awarded {what}") if (what := telling.awards()) else None
            part = _Part(highlights, shown(entries + corrections), awarded, telling.account(changed), changed)
            yield session, part


def _chapter(session: SessionView, parts: list[_Part], by_number: bool) -> Chapter:
    """A session with nothing else to tell tells its awards."""
    deciding = slice(-1, None) if by_number else slice(None)  # an order ends with its entry's number
    highlights = sorted((one for part in parts for one in part.highlights), key=lambda one: one.order[deciding])
    entries = sorted((pair for part in parts for pair in part.entries), key=lambda pair: pair[0][deciding])
    accounts = [part.account for part in parts if part.account]
    return Chapter(
        **dict(session),
        story=_sentences(highlights or [part.awarded for part in parts if part.awarded]),
        accounts=sorted(accounts, key=lambda account: account.kind or ""),
        entries=[view for _, view in entries],
        characters=[part.changed for part in parts if part.changed],
    )


def _sentences(highlights: list[Highlight]) -> list[str]:
    """What several did alike is said once."""
    doers: dict[tuple[str, str], list[str]] = {}
    for one in highlights:
        doers.setdefault((one.deed, one.note), []).extend([one.who] if one.who else [])
    sentences = []
    for (deed, note), names in doers.items():
        people = list(dict.fromkeys(names))
        several = listed(people) if len(people) <= MOST_NAMED else f"{len(people):,} characters"
        subject = f"Each of {several} " if len(people) > 1 else "".join(f"{name} " for name in people)
        times = f" (×{len(names) // len(people)})" if len(names) >= 2 * len(people) > 0 else ""
        sentences.append(subject + deed + times + (f" — {note}" if note else ""))
    return sentences
