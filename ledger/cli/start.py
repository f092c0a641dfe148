"""Starting a campaign, playing the demo, and running a script."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from ledger.cli.context import Invocation, pass_invocation, verb, write_options
from ledger.cli.receipts import MOST, receipt_lines
from ledger.cli.terminal import bold, heading, progress, say_json, say_lines, wrap
from ledger.commands import grammar
from ledger.commands.command import Command
from ledger.errors import Refusal
from ledger.files import decode, read_bytes
from ledger.hints import suggest
from ledger.service import Ledger
from ledger.service.packs import bundled
from ledger.service.scripts import MAX_SCRIPT_BYTES
from ledger.service.start import refuse_if_taken
from ledger.text import counted, quoted
from ledger.views.writes.receipt import Receipt


@verb('"The Salt Road" --rules PACK')
@click.argument("name", nargs=-1, required=True)
@click.option(
    "--rules", "pack", required=True, metavar="PACK|FILE", help=f"{', '.join(bundled())}, or your own file."
)
@write_options
@pass_invocation
def init_command(
    invocation: Invocation, /, name: tuple[str, ...], pack: str, dry_run: bool, **options: Any
) -> None:
    """Start a campaign."""
    if dry_run:
        refuse_if_taken(invocation.address, " ".join(name))
    with TemporaryDirectory() as scratch:
        address = Path(scratch, "trial.ledger") if dry_run else invocation.address
        with Ledger.start(address, " ".join(name), pack, invocation.author, **options) as ledger:
            receipt, rules = Receipt(entries=list(ledger.log(first=1)), dry_run=dry_run), ledger.rules().pack
            where = ledger.where
    lines = list(receipt_lines(receipt))
    if rules.assumed:
        receipt.remark = (
            f"This pack has {counted(len(rules.assumed), 'assumed value')}, listed by: ledger rules show"
        )
        lines.append(receipt.remark)
    store = f"--store {quoted(where)} " if invocation.store else ""
    if not dry_run:
        lines.append(f"It is kept in {where}. Next: {bold(f'ledger {store}create')}")
    invocation.show(receipt, lambda _: lines)


@verb("--serve")
@click.option("--rules", "pack", metavar="PACK", help="Which game to play.")
@click.option("--serve", is_flag=True, help="Then serve it, and print the link to open.")
@click.option("--wifi", is_flag=True, help="Serve it to the phones on your own network too.")
@click.option("--port", type=click.IntRange(0, 65535), help="The port for --serve.")
@pass_invocation
def demo_command(invocation: Invocation, pack: str | None, serve: bool, wifi: bool, port: int | None) -> None:
    """Build a played campaign to explore."""
    from ledger.cli.sheets import sheet_lines
    from ledger.cli.why import why_lines
    from ledger.service.demo import demo_of, play

    invocation.check_is_a_store()
    demo, serve = demo_of(pack), serve or wifi
    same = ["--rules", demo.pack] if pack else []
    named = bool(invocation.store)
    invocation.store = invocation.store or f"demo-{demo.pack}.ledger"
    with play(demo, invocation.store) as ledger:
        about, where = ledger.about(), ledger.where
        invocation.campaign = about.id
        if named:
            same += ["--store", where]
        again = suggest("demo", "--serve", *same)
        tries = [f"ledger --store {quoted(where)} {words}" for words in demo.tries]
        played = f"{len(about.characters)} characters, {about.sessions} sessions, {about.entries} entries"
        lines = [*wrap(f"{bold(about.name)}: {played}, in {where}."), ""]
        if invocation.json:
            say_json(about.model_dump() | {"store": where, "try": tries})
        elif serve:
            say_lines(lines)
        else:
            if any(name.startswith(demo.who) for name in about.characters):  # a visitor may have renamed them
                lines += [
                    *sheet_lines(ledger.sheet(demo.who)),
                    "",
                    heading(f"ledger why {demo.who} {demo.key}"),
                ]
                lines += [*why_lines(ledger.why(demo.who, demo.key)), ""]
            say_lines([*lines, heading("Try next"), *(f"  {words}" for words in tries), f"  {again}"])
    if serve:
        from ledger.cli.serve import serve_command

        click.get_current_context().invoke(serve_command, wifi=wifi, **({} if port is None else {"port": port}))


@verb("evening.txt --dry-run")
@click.argument("file", type=click.Path(allow_dash=True, path_type=Path), metavar="FILE|-")
@click.option("--for", "for_session", metavar="SESSION", help="Book it all to an earlier session.")
@write_options
@pass_invocation
def run_command(invocation: Invocation, /, file: Path, **options: Any) -> None:
    """Run a script, one command a line, in one transaction."""
    ledger = invocation.ledger
    data = (
        sys.stdin.buffer.read(MAX_SCRIPT_BYTES + 1) if str(file) == "-" else read_bytes(file, MAX_SCRIPT_BYTES)
    )
    if len(data) > MAX_SCRIPT_BYTES:
        raise Refusal("too-large", f"A script has at most {MAX_SCRIPT_BYTES:,} bytes.", "Split it up.")
    script = decode(data, str(file))
    with progress("Running", script.count("\n") + 1) as advance:
        given, most = grammar.validated(Command, options), None if invocation.json else MOST
        if invocation.server:
            receipt = ledger.run(script, given, folder=file.parent, most=most)
        else:
            from ledger.access.operations import play_here

            receipt = play_here(ledger, script, given, file.parent, most, advance)
    invocation.show(receipt, receipt_lines)
