"""Forking a campaign, and merging the fork back."""

from pathlib import Path

import click

from ledger.cli.context import Invocation, pass_invocation, suggested, verb
from ledger.cli.receipts import receipt_lines
from ledger.cli.terminal import bold, dim, green, progress, say, wrap, yellow
from ledger.commands import grammar
from ledger.exchange import forks
from ledger.exchange.fork_lines import MergeLine
from ledger.remote import files
from ledger.text import counted, quoted
from ledger.views.past.diff import Diff

_FILE = click.Path(dir_okay=False, path_type=Path)


@verb("laptop.ledger")
@click.argument("file", type=_FILE)
@click.option("--at", metavar="POINT", help="As it stood at that point; now otherwise.")
@pass_invocation
def fork_command(invocation: Invocation, file: Path, at: str | None) -> None:
    """Make a copy to play on, for an evening with no network or a "what if"."""
    server, typed = invocation.server, quoted(str(file))
    with progress("Copying", 0 if server else invocation.ledger.count()) as advance:
        made = server.fork(file, at) if server else forks.fork(invocation.ledger, file, at, progress=advance)
    lines = [
        green(f"{file} is a fork of {made.campaign}, with {counted(made.entries, 'entry', 'entries')}."),
        f"Play on it by adding {bold(f'--store {typed}')} to any command.",
        f"Afterwards, delete it, or bring it in with: {bold(suggested('merge', file))}",
        dim("It holds the secret notes and the dice seed, so keep it from the players."),
    ]
    invocation.show(made, lambda _: lines)


def compared(invocation: Invocation, file: Path, who: str | None) -> Diff:
    with forks.opened(file) as other:
        if server := invocation.server:
            return files.compare(server, other, file.name, who)
        return forks.compare(invocation.ledger, other, file.name, who)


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
def merge_command(invocation: Invocation, /, file: Path, **options: object) -> None:
    """Bring in what was played on a fork, another copy, or a backup."""
    asked, server = grammar.validated(MergeLine, {"file": str(file), **options}).options(), invocation.server
    with forks.opened(file) as other:
        receipt = files.merge(server, other, asked) if server else forks.merge(invocation.ledger, other, asked)
    invocation.show(receipt, receipt_lines)
    if origin := invocation.ledger.origin:
        back = f"ledger --store {quoted(origin.where)} merge {quoted(invocation.ledger.where)}"
        said = wrap(f"{invocation.ledger.where} is itself a fork. To bring it into the campaign:")
        say("\n".join([*map(yellow, said), f"  {back}"]), aside=True)
