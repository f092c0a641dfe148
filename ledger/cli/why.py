"""The `why` command."""

from collections.abc import Iterator

import click

from ledger.cli.context import Invocation, complete, pass_invocation, point_options, verb, who_argument
from ledger.cli.sheets import other_clock_lines
from ledger.cli.terminal import bold, dim, pad, phrases, screen_width, width, wrap, yellow
from ledger.text import listed
from ledger.views.why import Line, Why, explain

SHORT_STATEMENT = 12


@verb("Mira health-max")
@who_argument()
@click.argument("key", nargs=-1, required=True, shell_complete=complete("key"))
@point_options
@click.option("--full", is_flag=True, help="Every entry, with no run folded and no statement cut short.")
@pass_invocation
def why_command(
    invocation: Invocation, who: str, key: tuple[str, ...], at: str | None, corrected: bool, full: bool
) -> None:
    """Show how a number came to be, down to the entries."""
    found = invocation.ledger.view(explain, who, " ".join(key), at, corrected)
    invocation.show(found, lambda why: [*why_lines(why, full), *other_clock_lines(why.other_clock, corrected)])


def why_lines(root: Why, full: bool = False) -> Iterator[str]:
    assumptions: dict[str, int] = {}
    told: set[int] = set()  # one entry may be behind several inputs, as a level is

    def headline(node: Why) -> str:
        terms = (phrases([one]) for one in node.terms())
        return " ".join([node.named(bold), *["="] * bool(node.working), *terms])

    def branch(node: Why, first: str, rest: str) -> Iterator[str]:
        words = headline(node)
        if node.assumed:
            words += " " + yellow(
                phrases([f"(assumed {assumptions.setdefault(node.assumed, len(assumptions) + 1)})"])
            )
        inner = rest + (dim("│ ") if node.inputs else "  ")
        yield from wrap(words, first, inner + "  ")
        for step in node.steps:
            yield from (inner + dim(line) for line in wrap(step, "", "  ", screen_width() - width(inner)))
        if node is root and len(node.entries) > SHORT_STATEMENT:  # or the sum would be a screen away
            for top in (one for one in node.inputs if one.key == f"{node.key}-max" and one.working):
                yield from wrap(headline(top), inner, inner + "  ")
        rows = [(line, line) for line in node.entries] if full else node.folded()
        if rows and not full and all(line.number in told and not line.shown_change for line in node.entries):
            numbers = listed(_span("#", first.number, line.number) for line, first in rows)
            yield from wrap(dim(f"from {numbers}, above"), inner)
            rows = []
        skipped = 0 if full or (node is root and not node.inputs) else max(0, len(rows) - SHORT_STATEMENT)
        yield from [inner + dim(f"{skipped} earlier; --full shows them")] * bool(skipped)
        yield from _entry_lines(rows[skipped:], inner)
        told.update(
            line.number for line, first in rows[skipped:] if line is first and line.kind != "gauge-clamped"
        )
        for place, one in enumerate(node.inputs, 1):
            last = place == len(node.inputs)
            yield from branch(one, rest + dim("└─ " if last else "├─ "), rest + ("   " if last else dim("│  ")))

    yield from branch(root, "", "")
    yield from [""] * bool(assumptions)
    for text, number in assumptions.items():
        yield from wrap(text, yellow(f"Assumed {number}: "))


def _entry_lines(rows: list[tuple[Line, Line]], indent: str) -> Iterator[str]:
    columns = [
        [
            _span("#", first.number, line.number),
            line.shown_change,
            line.shown_balance and f"= {line.shown_balance}",
        ]
        for line, first in rows
    ]
    widths = [max(map(width, column)) for column in zip(*columns, strict=True)]
    narrow = sum(widths) < screen_width() // 2 - width(indent)
    for place, ((line, first), cells) in enumerate(zip(rows, columns, strict=True)):
        start = " ".join(
            pad(cell, to, right=n < 2)
            for n, (cell, to) in enumerate(zip(cells, widths, strict=True))
            if to and (narrow or not n)
        )
        under = indent + " " * (width(start) + 1)
        words = line.summary.removeprefix(f"{line.character} ")
        words += "".join(f" (waives {rule})" for rule in line.waived)
        if place + 1 == len(rows) or rows[place + 1][1].command != line.command:
            when = f"{_span('s', first.session, line.session)}, {line.day}"
            words += " " + dim(phrases([f"({when}, by {line.author})"]))
            words += f" “{line.note}”" if line.note else ""
        yield from wrap(words, f"{indent}{start} ", under)
        yield from () if narrow or not cells[1] else wrap(" ".join(cells[1:]), under)
        yield from (text for mark in line.marks for text in wrap(yellow(mark), under))


def _span(sign: str, first: int, last: int) -> str:
    return f"{sign}{first}" + f"–{last}" * (first != last)
