"""The `why` command."""

from collections.abc import Iterator

import click

from ledger.cli.context import Invocation, complete, pass_invocation, point_options, verb, who_argument
from ledger.cli.terminal import bold, dim, pad, phrases, screen_width, width, wrap, yellow
from ledger.views.why import Line, Why, explain

SHORT_STATEMENT = 12


@verb("Mira health-max")
@who_argument()
@click.argument("key", nargs=-1, required=True, shell_complete=complete("key"))
@point_options
@click.option("--full", is_flag=True, help="Every line of a long statement inside the tree.")
@pass_invocation
def why_command(
    invocation: Invocation, who: str, key: tuple[str, ...], at: str | None, corrected: bool, full: bool
) -> None:
    """Show how a number came to be, down to the entries."""
    found = invocation.ledger.view(explain, who, " ".join(key), at, corrected)
    invocation.show(found, lambda why: why_lines(why, full))


def why_lines(root: Why, full: bool = False) -> Iterator[str]:
    assumptions: dict[str, None] = {}

    def branch(node: Why, first: str, rest: str) -> Iterator[str]:
        assumptions.update({node.assumed: None} if node.assumed else {})
        mark = f"(assumed {list(assumptions).index(node.assumed) + 1})" if node.assumed else ""
        joint = "" if node.formula.startswith(("starts", "a setting", "the sum")) else "= "
        how = (
            dim(f"{joint}{node.formula}" if joint else f"({node.formula})")
            if node.formula not in ("", node.shown)
            else ""
        )
        yield from wrap(
            f"{node.label}: {bold(node.shown)} {how} {yellow(phrases([mark]))}", first, rest + "    "
        )
        inner = rest + (dim("│ ") if node.inputs else "  ")
        skipped = 0 if full or node is root else max(0, len(node.entries) - SHORT_STATEMENT)
        yield from [inner + dim(f"{skipped} earlier; --full shows them")] * bool(skipped)
        yield from _entry_lines(node.entries[skipped:], inner)
        for place, one in enumerate(node.inputs, 1):
            last = place == len(node.inputs)
            yield from branch(one, rest + dim("└─ " if last else "├─ "), rest + ("   " if last else dim("│  ")))

    yield from branch(root, "", "")
    yield from [""] * bool(assumptions)
    for number, text in enumerate(assumptions, 1):
        yield from wrap(text, yellow(f"Assumed {number}: "))


def _entry_lines(lines: list[Line], indent: str) -> Iterator[str]:
    columns = [
        [f"#{line.number}", line.shown_change, line.shown_balance and f"= {line.shown_balance}"]
        for line in lines
    ]
    widths = [max(map(width, column)) for column in zip(*columns, strict=True)]
    narrow = sum(widths) < screen_width() // 2 - width(indent)
    for place, (line, cells) in enumerate(zip(lines, columns, strict=True)):
        start = " ".join(
            pad(cell, to, right=n < 2)
            for n, (cell, to) in enumerate(zip(cells, widths, strict=True))
            if to and (narrow or not n)
        )
        under = indent + " " * (width(start) + 1)
        waived = "".join(f" (waives {rule})" for rule in line.waived)
        words = line.summary.removeprefix(f"{line.character} ") + waived
        if place + 1 == len(lines) or lines[place + 1].command != line.command:
            words += " " + dim(phrases([f"(s{line.session}, {line.day}, by {line.author})"]))
            words += f" “{line.note}”" if line.note else ""
        yield from wrap(words, f"{indent}{start} ", under)
        yield from () if narrow or not cells[1] else wrap(" ".join(cells[1:]), under)
