"""Reading the past: log, diff and replay."""

import re
import sys
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import TYPE_CHECKING, Any

import click

from ledger.cli.context import Invocation, complete, pass_invocation, verb, who_argument
from ledger.cli.receipts import change_words
from ledger.cli.terminal import (
    accent,
    bold,
    dim,
    heading,
    pad,
    phrases,
    say,
    say_json_list,
    say_lines,
    screen_width,
    table,
    width,
    wrap,
    yellow,
)
from ledger.service.author import GM
from ledger.text import counted
from ledger.views.diff import Diff
from ledger.views.entry import EntryView

if TYPE_CHECKING:
    from ledger.views.sessions import SessionView
    from ledger.views.story import Chapter

AT_ONCE = 50_000  # entries sorted into their sessions together; a living world does not fit in memory


def _span_options(command: Any) -> Any:
    start = click.option("--from", "after", metavar="POINT", help="Only what came after this point.")
    return start(click.option("--to", "through", metavar="POINT", help="Only up to this point.")(command))


@verb("Mira --key lore --all")
@who_argument(required=False)
@_span_options
@click.option("-n", "last", type=click.IntRange(min=0, max=10**9), metavar="N", help="Only the newest N.")
@click.option(
    "--all", "everything", is_flag=True, help="Undone entries and corrections too, with nothing folded."
)
@click.option("--full", is_flag=True, help="Unfold changes to gauges and gear moved about.")
@click.option("--session", metavar="SESSION", help="Only this session's, as s3.")
@click.option("--author", "--by", "by", metavar="AUTHOR", help="Only this author's.")
@click.option("--kind", help="Only this kind (trait-raised), or kinds with this word (item).")
@click.option("--key", shell_complete=complete("key"), help="Only what changed this key.")
@click.option("--format", "form", type=click.Choice(["text", "csv"], case_sensitive=False), default="text")
@pass_invocation
def log_command(
    invocation: Invocation, /, who: str | None, full: bool, by: str | None, form: str, **filters: Any
) -> None:
    """List entries, with running balances."""
    entries = invocation.ledger.log(who, author=by, **filters)
    if form == "csv":
        from ledger.cli.exchange import write_log

        write_log(entries)
    elif invocation.json:
        say_json_list("entries", entries)
    else:
        asked = full or any(filters[name] for name in ("everything", "kind", "key"))
        sessions, lot = invocation.ledger.sessions(), list(islice(entries, AT_ONCE))
        say_lines(log_lines(lot, sessions, fold=not asked))
        if not lot:
            _explain_from(filters["after"])
        while lot := list(islice(entries, AT_ONCE)):
            say_lines(["", *log_lines(lot, sessions, fold=not asked)])


def _explain_from(after: str | None) -> None:
    """`--from s3 --to s3` is empty, which surprises whoever reads a point as a beginning."""
    if after and not after.lower().startswith("before"):
        say(f'--from starts after its point. To include it: --from "before {after}"', aside=True)


def log_lines(entries: list[EntryView], sessions: "list[SessionView]", fold: bool) -> Iterator[str]:
    if not entries:
        yield "No entries."
    digits = len(str(entries[-1].number)) + 1 if entries else 0
    if len(names := {entry.character for entry in entries}) == 1 and (name := names.pop()):
        yield from (bold(name), "")
        for entry in entries:
            entry.summary = entry.summary.removeprefix(f"{name} ")
    entries.sort(key=lambda entry: (entry.session, entry.place or entry.number))
    for place, (number, group) in enumerate(groupby(entries, lambda entry: entry.session)):
        yield from [""] * bool(place)
        yield heading(sessions[number].heading if number < len(sessions) else f"Session {number}, undone")
        folded = 0
        for _, command in groupby(group, lambda entry: entry.command):
            lines = list(command)
            folded += (small := fold and all(entry.minor and not entry.note for entry in lines)) * len(lines)
            yield from () if small else _command_lines(lines, digits)
        if folded:
            yield dim(
                f"{' ' * digits}  and {counted(folded, 'small entry', 'small entries')}; --full shows them"
            )


def _command_lines(command: list[EntryView], digits: int) -> Iterator[str]:
    for place, entry in enumerate(command):
        remarks = [f"in place of #{entry.place}"] * bool(entry.place) + [
            f"waives {rule}" for rule in entry.waived
        ]
        text = entry.summary + (f" ({', '.join(remarks)})" if remarks else "")
        number = f"#{entry.number}".rjust(digits) + (" · " if place else "   ")
        lines = wrap(f"{yellow('[undone]')} {text}" if entry.undone else text, dim(number))
        left = ", ".join(f"{one.label} {one.shown}" for one in entry.balances[:2])
        if left and width(lines[-1]) + width(left) + 2 > screen_width():
            lines.append("")
        lines[-1] = pad(lines[-1], screen_width() - width(left)) + dim(left)
        yield from lines
    yield from _byline(command[0], " " * (digits + 3))


def _byline(entry: EntryView, indent: str) -> list[str]:
    parts = [f"by {entry.author}"] * (entry.author != GM)
    parts += [f"“{entry.note}”"] * bool(entry.note and entry.kind != "note-made") + ["secret"] * entry.secret
    return [dim(line) for line in wrap(", ".join(parts), indent)] if parts else []


@verb("Mira --from s1")
@who_argument(required=False)
@click.option("--from", "start", required=True, metavar="POINT", help="The earlier point.")
@click.option("--to", "end", metavar="POINT", help="The later point; now otherwise.")
@click.option("--corrected", is_flag=True, help="With today's corrections applied to both.")
@pass_invocation
def diff_command(invocation: Invocation, who: str | None, start: str, end: str | None, corrected: bool) -> None:
    """Show what changed between two points."""
    invocation.show(invocation.ledger.diff(start, end, who, corrected), _diff_lines)


def _diff_lines(diff: Diff) -> Iterator[str]:
    yield f"{'From' if diff.characters else 'Nothing changed from'} {diff.start} to {diff.end}" + "." * (
        not diff.characters
    )
    for one in diff.characters:
        yield from ("", heading(one.character))
        yield from table(
            [
                [change.label, f"{change.shown_before or '—'} → {bold(change.shown_after or '—')}"]
                for change in one.changes
            ]
        )
        yield from table(
            [[word, ", ".join(some)] for word, some in (("Gained", one.gained), ("Lost", one.lost)) if some]
        )


@verb("--from s3 --format md")
@who_argument(required=False)
@_span_options
@click.option("--step", is_flag=True, help="Pause between sessions.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "md"], case_sensitive=False),
    default="text",
    help="md is a recap for the group, without secret notes.",
)
@pass_invocation
def replay_command(
    invocation: Invocation, who: str | None, after: str | None, through: str | None, step: bool, form: str
) -> None:
    """Tell the campaign session by session."""
    chapters: Iterable[Chapter] = invocation.ledger.replay(who, after, through, secrets=form != "md")
    if invocation.json:
        return say_json_list("sessions", chapters)
    place = -1
    for place, chapter in enumerate(chapters):
        if step and place:
            say(dim("Enter for the next session, q to stop."), aside=True)
            if sys.stdin.readline().strip().lower() == "q":
                break
        say_lines([""] * bool(place) + list(_markdown(chapter) if form == "md" else _chapter_lines(chapter)))
    if place < 0:
        say("Nothing happened in that stretch.")
        _explain_from(after)
    return None


def _chapter_lines(chapter: "Chapter") -> Iterator[str]:
    yield heading(chapter.heading)
    yield from wrap(", ".join(chapter.present), dim("With ")) if chapter.present else ()
    yield from (line for text in chapter.story for line in wrap(text, "• "))
    yield from [""] * bool(chapter.characters)
    for one in chapter.characters:
        yield from wrap(phrases(change_words(one)), f"  {accent(one.character)}: ", "    ")


def _markdown(chapter: "Chapter") -> Iterator[str]:
    def text(words: str) -> str:
        return re.sub(r"([\\`*_\[\]<>|~#@&])", r"\\\1", " ".join(words.split()))

    yield from (f"## {text(chapter.heading)}", "")
    yield from (f"With {text(', '.join(chapter.present))}.", "") if chapter.present else ()
    yield from (f"- {text(line)}" for line in chapter.story)
    yield from ("", "| Character | What changed |", "|---|---|") if chapter.characters else ()
    yield from (
        f"| {text(one.character)} | {text(', '.join(change_words(one)))} |" for one in chapter.characters
    )
