"""Entries, receipts and the story, laid out for chat."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ledger.access import Answer
from ledger.discord.markdown import bold, code, joined, plain, small
from ledger.text import listed
from ledger.views.changes import Difference
from ledger.views.entry import EntryView
from ledger.views.past.feed import Bulletin
from ledger.views.past.story import Chapter
from ledger.views.sessions import SessionView
from ledger.views.writes.receipt import Standing

MOST = 12  # lines of one sort in a receipt


def deed(entry: EntryView) -> str:
    """The summary, with its character in bold."""
    words = plain(entry.summary)
    if entry.character:
        name = re.escape(plain(entry.character))
        words = re.sub(rf"^{name}(?= )|(?<= ){name}(?=: )", r"**\g<0>**", words, count=1)
    remarks = [*(f"waives {rule}" for rule in entry.waived), *entry.marks]
    return words + "".join(f" ({plain(remark, 200)})" for remark in remarks)


def entry_line(entry: EntryView, times: int = 1) -> str:
    if times == 1:
        line = f"{code(f'#{entry.number}')} {deed(entry)}"
    else:
        line = f"{code(f'#{entry.number - times + 1}–{entry.number}')} {deed(entry)} ×{times}"
    left = ", ".join(plain(f"{one.label} {one.shown}") for one in entry.balances[:2])
    return f"{line} · *{left}*" if left else line


def _runs(entries: Iterable[EntryView]) -> Iterator[tuple[EntryView, int]]:
    """Neighbours that read alike, such as weeks of training, are told once: the last, and how many."""
    alike = groupby(enumerate(entries), lambda x: (x[1].number - x[0], x[1].summary, x[1].marks, x[1].undone))
    for _, run in alike:
        some = [entry for _, entry in run]
        yield some[-1], len(some)


def note_lines(entry: EntryView) -> Iterator[str]:
    if entry.note and entry.kind != "note-made":
        yield f"> {plain(entry.note)}"
    if entry.note and entry.secret:
        yield small("The note is secret")


def _some(lines: Sequence[str]) -> list[str]:
    if len(lines) <= MOST:
        return list(lines)
    return [*lines[:MOST], small(f"and {len(lines) - MOST:,} more")]


def bulletin_lines(news: Bulletin) -> Iterator[str]:
    if not news.entries:
        return
    for entry, times in _runs(news.entries):
        yield f"### {plain(entry.summary)}" if _begins_session(entry) else entry_line(entry, times)
        yield from (f"- {plain(change)}" for change in entry.further[:MOST])
    noted = next((one for one in news.entries if one.note), news.entries[0])
    yield from note_lines(noted)
    yield small(f"by {plain(noted.author)}", news.more and f"all of it is #{news.first} to #{news.last}")


def _begins_session(entry: EntryView) -> bool:
    return entry.kind == "session-begun" and not entry.marks


def log_lines(entries: Sequence[EntryView], sessions: Sequence[SessionView], by_number: bool) -> Iterator[str]:
    for number, some in groupby(entries, lambda entry: entry.written_in if by_number else entry.session):
        yield f"### {plain(sessions[number].heading if number < len(sessions) else f'Session {number}')}"
        for _, command in groupby(some, lambda entry: entry.command):
            for entry, times in _runs(command):
                yield entry_line(entry, times) + (" **(undone)**" if entry.undone else "")
            yield from note_lines(entry)


def receipt_lines(answer: Answer) -> Iterator[str]:
    if answer.dry_run:
        yield "**Nothing is written yet.** It would be:"
    yield from (f"⚠️ {plain(caution)}" for caution in answer.cautions)
    yield from _some([entry_line(*run) for run in _runs(answer.entries)]) or ["Nothing changed."]
    yield from (line for entry in answer.entries[:1] for line in note_lines(entry))
    yield from _some([f"- Taken back: {entry_line(*run)}" for run in _runs(answer.undone)])
    yield from _some([f"- Put back: {entry_line(*run)}" for run in _runs(answer.restored)])
    yield from _some([f"- Kept: {entry_line(entry)}, though {plain(entry.reason)}" for entry in answer.kept])
    yield from _some([line for standing in answer.characters for line in _standing_lines(standing)])
    if answer.needs_gm:
        yield f"It would need the GM, since {plain(listed(answer.needs_gm))}."
    if answer.remark:
        yield plain(answer.remark)


def change_words(difference: Difference) -> list[str]:
    """Blanks that have been filled in are a sheet taking shape, and not news."""
    changes = [plain(change.words, 120) for change in difference.changes if change.before is not None]
    gained, lost = map(plain, difference.gained), map(plain, difference.lost)
    return [*changes, *(f"gains {one}" for one in gained), *(f"loses {one}" for one in lost)]


def _standing_lines(standing: Standing) -> Iterator[str]:
    if words := change_words(standing):
        yield small(bold(standing.character), *words[:MOST], len(words) > MOST and "and more")
    if len(standing.todo) > 2:
        yield small(f"{plain(standing.character)} has {len(standing.todo)} things to do; `/sheet` lists them")
    else:
        yield from (f"To do for {plain(standing.character)}: {plain(todo)}" for todo in standing.todo)


def recap_lines(chapter: Chapter) -> Iterator[str]:
    yield f"## {plain(chapter.heading)}"
    if chapter.present:
        yield small(f"With {plain(listed(chapter.present))}")
    yield from (f"- {plain(line, 700)}" for line in chapter.story)
    if chapter.accounts:
        yield "### What changed"
    for one in chapter.accounts:
        yield from joined(map(plain, one.phrases), ", ", f"{bold(one.character)}: ")
