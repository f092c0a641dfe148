"""The log, and the list of sessions."""

import sys
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from typing import Any

import click

from ledger.cli.context import Invocation, complete, pass_invocation, verb, who_argument
from ledger.cli.history import explain_from, span_options
from ledger.cli.terminal import (
    bold,
    dim,
    heading,
    json_text,
    pad,
    progress,
    say_lines,
    screen_width,
    table,
    width,
    wrap,
    yellow,
)
from ledger.service.author import GM
from ledger.text import counted
from ledger.views.context import Progress
from ledger.views.entry import EntryView
from ledger.views.past.log import Totals, totals
from ledger.views.sessions import SessionView

LOOK_AHEAD = 1000  # entries, by which the width of the numbers is chosen
_NARROWING = ("after", "through", "session", "kind", "key", "search")


@verb("Mira --key lore --all")
@who_argument(required=False)
@span_options
@click.option("-n", "last", type=click.IntRange(min=0, max=10**9), metavar="N", help="Only the newest N.")
@click.option(
    "--all",
    "everything",
    is_flag=True,
    help="As the table saw it: by number, with undone entries and corrections.",
)
@click.option("--full", is_flag=True, help="Unfold changes to gauges and gear moved about.")
@click.option("--search", metavar="TEXT", help="Only entries whose words or note hold this.")
@click.option("--session", metavar="SESSION", help="Only this session's, as s3.")
@click.option("--author", "--by", "author_", metavar="AUTHOR", help="Only this author's.")
@click.option(
    "--kind", help="Only one command's (award), one kind (trait-raised), or kinds with a word (item)."
)
@click.option("--key", shell_complete=complete("key"), help="Only what changed this key.")
@click.option(
    "--totals", "summed", is_flag=True, help="End with what was earned and spent, as a span or a filter does."
)
@click.option("--format", "form", type=click.Choice(["text", "csv"], case_sensitive=False), default="text")
@pass_invocation
def log_command(
    invocation: Invocation, /, who: str | None, full: bool, summed: bool, form: str, **filters: Any
) -> None:
    """List entries in the story's order, with running balances."""
    ledger, filters["author"] = invocation.ledger, filters.pop("author_")
    narrowed = any(filters[name] for name in _NARROWING)
    sums = ledger.view(totals, who, **filters) if (summed or narrowed) and form != "csv" else None
    sessions = ledger.sessions()
    # On a terminal the lines themselves show how far it has come.
    whole = not (who or narrowed or filters["last"] is not None) and (form == "csv" or not sys.stdout.isatty())
    passes = 2 if form == "csv" and not sys.stdout.isatty() else 1  # its rows are written once all are read
    with progress("Reading", passes * ledger.count() if whole else 0) as advance:
        entries = _counting(ledger.log(who, **filters), advance)
        if form == "csv":
            from ledger.cli.exchange import write_log

            write_log(entries, advance if passes == 2 else None)
        elif invocation.json:
            _say_json(entries, sums)
        elif first := list(islice(entries, LOOK_AHEAD)):
            fold = not (full or any(filters[name] for name in ("everything", "kind", "key", "search")))
            say_lines(_log_lines(first, entries, sessions, fold, by_number=filters["everything"]))
            say_lines(_total_lines(sums, filters["everything"]) if sums else ())
        else:
            say_lines(["No entries."])
            explain_from(filters["after"])


def _counting(entries: Iterable[EntryView], advance: Progress) -> Iterator[EntryView]:
    for entry in entries:
        advance(1)
        yield entry


def _say_json(entries: Iterator[EntryView], sums: Totals | None) -> None:
    """Written as it comes, and nothing until the first entry is in hand."""
    sys.stdout.write('{"entries":[' + "".join(map(json_text, islice(entries, 1))))
    sys.stdout.writelines(f",{json_text(entry)}" for entry in entries)
    click.echo(f"],{json_text(sums)[1:]}" if sums else "]}")


def _log_lines(
    first: list[EntryView], rest: Iterable[EntryView], sessions: list[SessionView], fold: bool, by_number: bool
) -> Iterator[str]:
    digits, names = len(str(max(entry.number for entry in first))) + 1, {entry.character for entry in first}
    if name := (names.pop() if len(names) == 1 else None) or "":
        yield from (bold(name), "")
    by_session = groupby(chain(first, rest), lambda entry: entry.written_in if by_number else entry.session)
    for place, (number, group) in enumerate(by_session):
        yield from [""] * bool(place)
        yield heading(sessions[number].heading if number < len(sessions) else f"Session {number}")
        folded = 0
        for _, command in groupby(group, lambda entry: entry.command):
            lines = list(command)
            if fold and all(entry.minor and not (entry.note or entry.marks) for entry in lines):
                folded += len(lines)
            else:
                yield from _command_lines(lines, digits, name)
        if folded:
            small = counted(folded, "small entry", "small entries")
            yield dim(f"{' ' * digits}  and {small}; --full shows them")


def _command_lines(command: list[EntryView], digits: int, name: str) -> Iterator[str]:
    indent = " " * (digits + 3)
    for place, entry in enumerate(command):
        text = entry.summary if entry.kind == "character-renamed" else entry.summary.removeprefix(f"{name} ")
        text += "".join(f" (waives {rule})" for rule in entry.waived)
        number = f"#{entry.number}".rjust(digits) + (" · " if place else "   ")
        lines = wrap(f"{yellow('[undone]')} {text}" if entry.undone else text, dim(number))
        left = ", ".join(f"{one.label} {one.shown}" for one in entry.balances[:2])
        if left and width(lines[-1]) + width(left) + 2 > screen_width():
            lines.append("")
        lines[-1] = pad(lines[-1], screen_width() - width(left)) + dim(left)
        yield from lines
        yield from (line for change in entry.further for line in wrap(change, f"{indent}• "))
        yield from (yellow(line) for mark in entry.marks for line in wrap(f"({mark})", indent))
    yield from _byline(command[0], indent)


def _byline(entry: EntryView, indent: str) -> list[str]:
    parts = [f"by {entry.author}"] * (entry.author != GM)
    parts += [f"“{entry.note}”"] * bool(entry.note and entry.kind != "note-made") + ["secret"] * entry.secret
    return [dim(line) for line in wrap(", ".join(parts), indent)] if parts else []


def _total_lines(sums: Totals, by_number: bool) -> Iterator[str]:
    yield from ("", heading("In all")) if sums.totals else ()
    for name, theirs in groupby(sums.totals, lambda total: total.character):
        yield from wrap("; ".join(total.words for total in theirs), f"  {bold(name)}: ", "    ")
    if sums.other_clock:
        how = "Leave out --all for today's." if by_number else "Add --all for what it saw."
        yield from ("", *map(dim, wrap(f"{sums.other_clock} {how}")))


@verb()
@pass_invocation
def sessions_command(invocation: Invocation) -> None:
    """List the sessions, with their dates and who was there."""
    sessions = invocation.ledger.sessions()
    invocation.show({"sessions": sessions}, lambda _: _session_lines(sessions[1:]))


def _session_lines(sessions: list[SessionView]) -> list[str]:
    def about(one: SessionView) -> str:
        remarks = [one.game_date, one.present and f"with {', '.join(one.present)}", one.late and "entered late"]
        return dim(" · ").join(filter(None, [one.title, *(dim(remark) for remark in remarks if remark)]))

    rows = [[bold(f"s{one.number}"), dim(f"#{one.entry}"), one.date or "", about(one)] for one in sessions]
    return table(rows, right=(0, 1), indent="") or [
        "No session has begun. Begin one with: ledger session TITLE"
    ]
