"""Saving a backup."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ledger.cli.context import Invocation, pass_invocation, verb
from ledger.cli.terminal import dim, green, progress, say
from ledger.errors import Misuse, StoreError
from ledger.hints import Action, suggest
from ledger.text import counted, slug

if TYPE_CHECKING:
    from ledger.exchange.backup.save import Exported


@verb("backup.jsonl")
@click.argument("file", required=False, type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@click.option(
    "--salvage", is_flag=True, help="Save what is sound in a damaged store, and count that a success."
)
@click.option("--scrub", is_flag=True, help="Leave out the text of redacted entries. The head then changes.")
@click.option("--force", is_flag=True, help="Replace a file that is not an earlier backup of this campaign.")
@pass_invocation
def export_command(invocation: Invocation, file: Path | None, salvage: bool, scrub: bool, force: bool) -> None:
    """Write a backup of everything, rules included.

    With no FILE it goes down a pipe if there is one, or else to a file named for the campaign and the day.
    """
    from ledger.exchange.backup.save import Export

    if scrub and salvage:
        message = "A damaged store cannot be scrubbed, since a redaction may be among what is lost."
        raise Misuse("usage", message, "Salvage it first, restore that, and scrub the new ledger.")
    name, size = "campaign", 0
    with suppress(StoreError):  # a damaged store may not say
        about = invocation.ledger.about()
        name, size = slug(about.name), about.entries
    if file and file.suffix.lower() in (".csv", ".pdf", ".html", ".md"):
        other = ("log", "--format", "csv") if file.suffix.lower() == ".csv" else ("sheet", "WHO", "-o", file)
        raise Misuse("usage", f"export writes a backup, which is not a {file.suffix} file.", suggest(*other))
    with progress("Exporting", size) as advance:
        export = Export(invocation.address, invocation.campaign, advance, scrub)
        if server := invocation.server:
            from ledger.remote.files import RemoteExport

            export = RemoteExport(server.where, scrub=scrub, ledger=server)
        if str(file) == "-" or (file is None and not sys.stdout.isatty() and not invocation.json):
            result = export.to_stream(sys.stdout.buffer)
            sys.stdout.buffer.flush()
        else:
            result = export.to_file(file or Path(f"{name}-{date.today()}.jsonl"), force)
    lines = [*_export_lines(result), *(_scrub_lines(result) if scrub else ())]
    if result.damage and not salvage:
        error = StoreError("damaged", "\n".join(lines[:-1]), _restore_hint(result))
        error.beside = result.model_dump()
        raise error
    if result.file:
        invocation.show(result, lambda _: lines)
    elif result.damage or scrub:
        say("\n".join(lines), aside=True)


def _export_lines(result: "Exported") -> Iterator[str]:
    where = result.file or "the backup"
    if not result.damage:
        yield green(f"Saved {counted(result.entries, 'entry', 'entries')} to {where}.")
        if result.members:
            members = counted(result.members, "member")
            yield f"With them are {members}, the settings and any proposals, but nobody's link."
        yield f"Head: {result.head}"
        yield dim("It holds the secret notes and the dice seed, so keep it from the players.")
        return
    yield result.damage
    yield f"Entries 1 to {result.entries} are sound, and are saved in {where}."
    if result.remnants:
        kept = (
            f"they are kept for reading in {result.remnants_file}"
            if result.file
            else "name a FILE to keep them"
        )
        yield f"{result.remnants:,} more are whole but cut off from the chain; {kept}."
    yield str(_restore_hint(result))


def _scrub_lines(result: "Exported") -> Iterator[str]:
    if not result.original_head:
        yield "No entry has redacted text, so there was nothing to scrub."
        return
    yield f"The text of {counted(result.scrubbed, 'redacted entry', 'redacted entries')} is left out."
    yield f"So the head has changed: the campaign's own is {result.original_head}."
    yield "The campaign, and its earlier backups, still hold the text."
    yield str(_restore_hint(result))


def _restore_hint(result: "Exported") -> Action:
    return suggest("import", result.file or "FILE", "--store", "new.ledger", label="Make a new ledger of it")
