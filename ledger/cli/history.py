"""Reading the past: diff and replay."""

import re
import sys
from collections.abc import Iterator
from itertools import chain, groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ledger.cli.context import Invocation, pass_invocation, verb, who_argument
from ledger.cli.sheets import other_clock_lines
from ledger.cli.terminal import (
    accent,
    bold,
    dim,
    heading,
    phrases,
    progress,
    say,
    say_json_list,
    say_lines,
    table,
    wrap,
)
from ledger.views.past.diff import Diff, diff

if TYPE_CHECKING:
    from ledger.views.past.story import Chapter


def span_options(command: Any) -> Any:
    start = click.option("--from", "after", metavar="POINT", help="Only what came after this point.")
    return start(click.option("--to", "through", metavar="POINT", help="Only up to this point.")(command))


def explain_from(after: str | None) -> None:
    """`--from s3 --to s3` is empty, which surprises whoever reads a point as a beginning."""
    if after and not after.lower().startswith("before"):
        say(f'--from starts after its point. To include it: --from "before {after}"', aside=True)


@verb("Mira --from s1")
@who_argument(required=False)
@click.option("--from", "start", metavar="POINT", help="The earlier point.")
@click.option("--to", "end", metavar="POINT", help="The later point; now otherwise.")
@click.option("--corrected", is_flag=True, help="With today's corrections applied to both.")
@click.option("--against", type=click.Path(path_type=Path), metavar="FILE", help="Compare with a fork instead.")
@pass_invocation
def diff_command(
    invocation: Invocation,
    who: str | None,
    start: str | None,
    end: str | None,
    corrected: bool,
    against: Path | None,
) -> None:
    """Show what changed between two points, or how a fork's sheets differ."""
    if against and not (start or end):
        from ledger.cli.forks import compared

        return invocation.show(compared(invocation, against, who), _diff_lines)
    if against or not start:
        raise click.UsageError("Give either --from POINT or --against FILE.")
    with progress("Comparing", 0 if who else invocation.ledger.count()) as advance:
        found = invocation.ledger.view(diff, start, end, who, corrected, advance)
    return invocation.show(found, _diff_lines)


def _diff_lines(found: Diff) -> Iterator[str]:
    span = f"{found.start} to {found.end}"
    yield f"From {span}" if found.characters else f"Nothing changed from {span}."
    for one in found.characters:
        yield from ("", heading(one.character))
        yield from table(
            [[x.label, f"{x.shown_before or '—'} → {bold(x.shown_after or '—')}"] for x in one.changes]
        )
        yield from table(
            [[word, ", ".join(some)] for word, some in (("Gained", one.gained), ("Lost", one.lost)) if some]
        )
    yield from other_clock_lines(found.other_clock, found.corrected)


@verb("--from s3 --format md")
@who_argument(required=False)
@span_options
@click.option("--seen", is_flag=True, help="As the table saw it, with each correction where it was made.")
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
    invocation: Invocation,
    who: str | None,
    after: str | None,
    through: str | None,
    seen: bool,
    step: bool,
    form: str,
) -> None:
    """Tell the campaign session by session."""
    with progress("Reading", 0 if who else invocation.ledger.count()) as advance:
        options = {"secrets": form != "md", "seen": seen, "entries": invocation.json, "progress": advance}
        rest = invocation.ledger.replay(who, after, through, **options)
        chapters = chain(list(islice(rest, 1)), rest)  # everyone is read before the first is told
    if invocation.json:
        return say_json_list("sessions", chapters)
    place = -1
    for place, chapter in enumerate(chapters):
        if step and place:
            say(dim("Enter for the next session, q to stop."), aside=True)
            if sys.stdin.readline().strip().lower() == "q":
                break
        if place:
            say()
        say_lines(_markdown(chapter) if form == "md" else _chapter_lines(chapter))
    if place < 0:
        say("Nothing happened in that stretch.")
        explain_from(after)
    return None


def _chapter_lines(chapter: "Chapter") -> Iterator[str]:
    yield heading(chapter.heading)
    if chapter.present:
        yield from wrap(", ".join(chapter.present), dim("With "))
    yield from (line for text in chapter.story for line in wrap(text, "• "))
    for apart, accounts in groupby(chapter.accounts, lambda account: bool(account.kind)):
        if chapter.story or apart:
            yield ""
        for one in accounts:
            name = accent(one.character) + dim(f" ({one.kind})" if one.kind else "")
            yield from wrap(phrases(one.phrases), f"  {name}: ", "    ")


def _markdown(chapter: "Chapter") -> Iterator[str]:
    def text(words: str) -> str:
        return re.sub(r"([\\`*_\[\]<>|~#@&])", r"\\\1", " ".join(words.split()))

    yield from (f"## {text(chapter.heading)}", "")
    if chapter.present:
        yield from (f"With {text(', '.join(chapter.present))}.", "")
    yield from (f"- {text(line)}" for line in chapter.story)
    if chapter.accounts:
        yield from ("", "| Character | What changed |", "|---|---|")
    yield from (f"| {text(one.character)} | {text(', '.join(one.phrases))} |" for one in chapter.accounts)
