"""Forking a campaign, and merging the fork back."""

from pathlib import Path

import click

from ledger.cli.context import Invocation, pass_invocation, verb
from ledger.cli.receipts import receipt_lines
from ledger.cli.terminal import bold, dim, green
from ledger.commands import grammar
from ledger.commands.merge import Merge
from ledger.exchange import forks
from ledger.text import counted, quoted

_FILE = click.Path(dir_okay=False, path_type=Path)


@verb("laptop.ledger")
@click.argument("file", type=_FILE)
@click.option("--at", metavar="POINT", help="As it stood at that point; now otherwise.")
@pass_invocation
def fork_command(invocation: Invocation, file: Path, at: str | None) -> None:
    """Make a copy to play on, for an evening with no network or a "what if"."""
    made, typed = forks.fork(invocation.ledger, file, at), quoted(str(file))
    lines = [
        green(f"{file} is a fork of {made.campaign}, with {counted(made.entries, 'entry', 'entries')}."),
        f"Play on it by adding {bold(f'--store {typed}')} to any command.",
        f"Afterwards, delete it, or bring it in with: {bold(f'ledger merge {typed}')}",
        dim("It holds the secret notes and the dice seed, so keep it from the players."),
    ]
    invocation.show(made, lambda _: lines)


@verb("laptop.ledger --dry-run")
@click.argument("file", type=_FILE)
@click.argument("more", nargs=-1, metavar="")
@click.option(
    "--skip", multiple=True, metavar="N...", help="Leave out the commands of these entries of the fork."
)
@click.option("--keep", is_flag=True, help="Let what does not fit stand, marked.")
@click.option("--note", default="", help="Why, for the log.")
@click.option("--dry-run", is_flag=True, help="Show what would happen, and write nothing.")
@pass_invocation
def merge_command(
    invocation: Invocation, /, file: Path, more: tuple[str, ...], skip: tuple[str, ...], **options: object
) -> None:
    """Bring in what was played on a fork, another copy, or a backup."""
    if more and not skip:
        raise click.UsageError("Merge one file at a time.")
    asked = grammar.validated(Merge, {"source": file.name[:200], "skip": [*skip, *more], **options})
    with forks.opened(file) as other:
        invocation.show(forks.merge(invocation.ledger, other, asked), receipt_lines)
