"""Import and export."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import date
from io import SEEK_END
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, TYPE_CHECKING, Any, BinaryIO, cast, get_args

import click

from ledger.cli.context import F, Invocation, pass_invocation, verb, write_options
from ledger.cli.terminal import dim, green, progress, say
from ledger.errors import Misuse, Refusal, StoreError
from ledger.exchange.options import Form, ImportOptions, options_from
from ledger.text import counted, quoted, slug
from ledger.views.entry import EntryView

if TYPE_CHECKING:
    from ledger.exchange.backup.save import Exported

_LONG = 2_000_000  # bytes, below which an import is over before a bar could be read


def _described(field: str, *names: str, **more: Any) -> Callable[[F], F]:
    more.setdefault("help", ImportOptions.model_fields[field].description)
    return click.option(*names or [f"--{field.replace('_', '-')}"], field, **more)


@verb("xp-log.xlsx --dry-run", name="import")
@click.argument("file", type=click.Path(allow_dash=True, path_type=Path), metavar="FILE|-")
@_described("form", "--format", type=click.Choice(get_args(Form), case_sensitive=False))
@_described("character", "--character", "--name", metavar="NAME")
@_described("pool", metavar="POOL")
@_described("tab", metavar="NAME")
@_described("character_column", metavar="COLUMN")
@_described("date_column", metavar="COLUMN")
@_described("amount_column", metavar="COLUMN")
@_described("earned_column", metavar="COLUMN")
@_described("spent_column", metavar="COLUMN")
@_described("note_column", metavar="COLUMN")
@_described("grid", is_flag=True)
@click.option("--day-first/--month-first", default=None, help=ImportOptions.model_fields["dates"].description)
@click.option(
    "--newest-first/--oldest-first", default=None, help=ImportOptions.model_fields["order"].description
)
@_described("decimal_mark", type=click.Choice([".", ","]))
@_described("delimiter", type=click.Choice([",", ";", "|", "tab"]))
@_described("encoding", metavar="NAME")
@write_options
@pass_invocation
def import_command(
    invocation: Invocation, /, file: Path, day_first: bool | None, newest_first: bool | None, **given: Any
) -> None:
    """Bring in a log, a character or a backup.

    A log is CSV or a workbook. A character is a TOML or JSON sheet, a wiki's stat block or a Foundry actor.
    All of it comes in or none, and a repeat adds only what is new.
    """
    from ledger.cli.import_report import report_lines
    from ledger.exchange.backup.format import restore
    from ledger.exchange.imports import form_of, import_file

    given["dates"] = {True: "day-first", False: "month-first", None: None}[day_first]
    given["order"] = {True: "newest-first", False: "oldest-first", None: None}[newest_first]
    options, name = options_from(given), "standard input" if str(file) == "-" else file.name
    with cast(BinaryIO, _opened(file)) as source:
        size = source.seek(0, SEEK_END)
        with progress("Importing", size if size > _LONG else 0) as advance:
            if (options.form or form_of(source, name)) == "backup":
                report = restore(invocation.address, source, name, options.dry_run, advance)
            else:
                report = import_file(invocation.ledger, source, name, options, advance)
    invocation.show(report, report_lines)


def _opened(file: Path) -> IO[bytes]:
    if str(file) == "-" or file.is_fifo():  # a file is read more than once, and a pipe cannot be
        copy = TemporaryFile()  # noqa: SIM115
        with click.open_file(str(file), "rb") as pipe:
            copyfileobj(pipe, copy)
        return copy
    if not file.is_file():
        raise Refusal("no-file", f"There is no file at {file}.", "Check the name and the folder.")
    try:
        return file.open("rb")
    except OSError as problem:
        raise Refusal(
            "no-file", f"{file} cannot be read: {problem.strerror}.", "Check who may read it."
        ) from None


@verb("backup.jsonl")
@click.argument("file", required=False, type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@click.option(
    "--salvage", is_flag=True, help="Save what is sound in a damaged store, and count that a success."
)
@click.option("--force", is_flag=True, help="Replace a file that is not an earlier backup of this campaign.")
@pass_invocation
def export_command(invocation: Invocation, file: Path | None, salvage: bool, force: bool) -> None:
    """Write a backup of everything, rules included.

    With no FILE it goes down a pipe if there is one, or else to a file named for the campaign and the day.
    """
    from ledger.exchange.backup.save import Export

    name, size = "campaign", 0
    with suppress(StoreError):  # a damaged store may not say
        size = invocation.ledger.repository.journal.count()
        name = slug(invocation.ledger.about().name)
    if file and file.suffix.lower() in (".csv", ".pdf", ".html", ".md"):
        other = f"log --format csv > {file}" if file.suffix.lower() == ".csv" else f"sheet WHO -o {file}"
        raise Misuse("usage", f"export writes a backup, which is not a {file.suffix} file.", f"ledger {other}")
    with progress("Exporting", size) as advance:
        export = Export(invocation.address, invocation.campaign, advance)
        if str(file) == "-" or (file is None and not sys.stdout.isatty() and not invocation.json):
            result = export.to_stream(sys.stdout.buffer)
            sys.stdout.buffer.flush()
        else:
            result = export.to_file(file or Path(f"{name}-{date.today()}.jsonl"), force)
    lines = list(_export_lines(result))
    if result.damage and not salvage:
        error = StoreError("damaged", "\n".join(lines[:-1]), lines[-1])
        error.beside = result.model_dump()
        raise error
    if result.file:
        invocation.show(result, lambda _: lines)
    elif result.damage:
        say("\n".join(lines), aside=True)


def _export_lines(result: "Exported") -> Iterator[str]:
    where = result.file or "the backup"
    if not result.damage:
        yield green(f"Saved {counted(result.entries, 'entry', 'entries')} to {where}.")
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
    yield f"Make a new ledger of it with: ledger --store new.ledger import {quoted(result.file or 'FILE')}"


def write_log(entries: Iterable[EntryView]) -> None:
    from ledger.exchange.spreadsheet import log_csv

    sys.stdout.buffer.writelines(log_csv(entries))
    sys.stdout.buffer.flush()
