"""The import command, and the log as CSV."""

import sys
from collections.abc import Callable, Iterable
from io import SEEK_END
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, Any, BinaryIO, cast, get_args

import click

from ledger.cli.context import F, Invocation, pass_invocation, verb, write_options
from ledger.cli.terminal import progress
from ledger.errors import Refusal
from ledger.exchange.options import Form, ImportOptions, options_from
from ledger.views.entry import EntryView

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
@_described("column", multiple=True, metavar="COLUMN=ROLE[:POOL]")
@_described("header_row", multiple=True, metavar="[TAB!]N")
@_described("skip_row", multiple=True, metavar="[TAB!]N")
@_described("skip_tab", multiple=True, metavar="NAME")
@_described("keep_tab", multiple=True, metavar="NAME")
@_described("owner", multiple=True, metavar="NAME=WHO")
@_described("new", multiple=True, metavar="NAME")
@_described("means", multiple=True, metavar="WORD=MEANING")
@_described("spends", type=click.Choice(["positive", "negative"]))
@_described("trust", type=click.Choice(["rows", "totals"]))
@_described("year", type=int, metavar="YEAR")
@_described("grid", is_flag=True)
@_described("sideways", is_flag=True)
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

    A log is CSV, a workbook, or a file from adventurersleaguelog.com, Chummer, GCS, or Foundry's starwarsffg or
    wfrp4e. A character is a TOML or JSON sheet, a wiki's stat block or a Foundry actor. All of it comes in
    or none, and a repeat adds only what is new. Where a file could be read in two ways, it stops and asks.
    """
    from ledger.cli.import_report import report_lines
    from ledger.exchange.backup.format import restore
    from ledger.exchange.forms import form_of
    from ledger.exchange.imports import import_file

    given["dates"] = {True: "day-first", False: "month-first", None: None}[day_first]
    given["order"] = {True: "newest-first", False: "oldest-first", None: None}[newest_first]
    options, name = options_from(given), "standard input" if str(file) == "-" else file.name
    with cast(BinaryIO, _opened(file)) as source:
        size = source.seek(0, SEEK_END)
        with progress("Importing", size if size > _LONG else 0) as advance:
            backup = (options.form or form_of(source, name)) == "backup"
            # A backup is restored where a new campaign would be started, so a login alone does not send it.
            if (invocation.store or not backup) and (server := invocation.server):
                from ledger.remote import files

                report = files.import_file(server, source, name, options)
            elif backup:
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


def write_log(entries: Iterable[EntryView], advance: Callable[[int], None] | None) -> None:
    from ledger.exchange.spreadsheet import log_csv

    for rows in log_csv(entries):
        sys.stdout.buffer.write(rows)
        if advance:
            advance(rows.count(b"\r\n"))
    sys.stdout.buffer.flush()
