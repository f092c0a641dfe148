"""A character's sheet, and the party's side by side."""

from collections.abc import Iterator
from itertools import groupby, islice, zip_longest
from pathlib import Path

import click

from ledger.cli.context import Invocation, pass_invocation, point_options, verb, who_argument
from ledger.cli.terminal import bold, dim, heading, pad, progress, screen_width, table, width, wrap, yellow
from ledger.views.sheet import Row, Section, SheetView, stage_of
from ledger.views.sheets.marked_sheet import MarkedSheet
from ledger.views.sheets.party import Column, Member, Party, party

_GUTTER = 3
_A_WORD = 16  # descriptions this short sit among the numbers


@verb("Mira --at s3")
@who_argument()
@point_options
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "md", "html", "pdf"], case_sensitive=False),
    help="Otherwise by the file's ending, or text.",
)
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write it to this file.")
@pass_invocation
def sheet_command(
    invocation: Invocation, who: str, at: str | None, corrected: bool, form: str | None, output: Path | None
) -> None:
    """Show a character's sheet."""
    sheet = invocation.ledger.sheet(who, at, corrected)
    if output is None and form in (None, "text"):
        return invocation.show(sheet, sheet_lines)
    from ledger.cli.printing import write_sheet

    return write_sheet(invocation, sheet, sheet_lines(sheet), form, output)


def sheet_lines(sheet: SheetView) -> Iterator[str]:
    remarks = [
        sheet.game,
        sheet.kind,
        sheet.belongs_to and f"of {sheet.belongs_to}",
        stage_of(sheet),
        "" if sheet.at == "now" else f"at {sheet.at}",
    ]
    yield from wrap(f"{bold(sheet.name)} {dim('· ' + ' · '.join(filter(None, remarks)))}")
    for section in sheet.sections:
        yield ""
        yield from _section_lines(section)
    for title, lines in (("Training", sheet.training), ("To do", sheet.todo)):
        if lines:
            yield from ["", heading(title)]
        yield from (line for text in lines for line in wrap(text, f"  {yellow('•')} "))
    if isinstance(sheet, MarkedSheet):
        yield from other_clock_lines(sheet.other_clock, sheet.at.endswith("corrected"))


def _section_lines(section: Section) -> Iterator[str]:
    figures = [row for row in section.rows if row.style in ("number", "gauge", "track", "word")]
    texts = [row for row in section.rows if row.style == "text"]
    if figures and all(width(row.shown) <= _A_WORD and row.shown.isprintable() for row in texts):
        figures += texts
    legend = (
        [", ".join(["rank", *(one.label.lower() for one in figures[0].beside)])]
        if figures and figures[0].beside
        else []
    )
    legend += [f"* {mark}" for mark in dict.fromkeys(row.detail for row in figures if row.detail)]
    yield heading(section.title, f"({'; '.join(legend)})" if legend else "")
    if figures:
        yield from _grid([row for row in section.rows if row in figures])
    for style, group in groupby((row for row in section.rows if row not in figures), lambda row: row.style):
        rows = list(group)
        if style == "text":
            yield from table([[dim(row.label), row.shown] for row in rows])
        else:
            yield from table(
                [
                    [row.label, " ".join(filter(None, [row.shown and f"[{row.shown}]", dim(row.detail)]))]
                    for row in rows
                ]
            )


def _grid(rows: list[Row]) -> Iterator[str]:
    """Down, then across, in as many columns as fit. A trait stays with those nested under it."""
    spans = [
        max(map(width, column))
        for column in zip_longest(*([one.shown for one in row.beside] for row in rows), fillvalue="")
    ]

    def cell(row: Row, indent: str = "") -> tuple[str, str]:
        beside = "".join(
            f"  {pad(one.shown, span, right=True)}" for one, span in zip(row.beside, spans, strict=False)
        )
        return indent + row.label + ("*" if row.detail else ""), bold(row.shown) + beside

    blocks = [[cell(row), *(cell(under, "  ") for under in row.under)] for row in rows]
    room = screen_width() - 2 + _GUTTER
    needed = max(width(label + value) for block in blocks for label, value in block) + 2 + _GUTTER
    across = max(1, min(3, room // needed))
    each = (room // across if across > 1 else max(needed, room // 2)) - _GUTTER
    down = -(-sum(map(len, blocks)) // across)
    columns: list[list[str]] = [[]]
    for block in blocks:
        if len(columns[-1]) >= down and len(columns) < across:
            columns.append([])
        columns[-1] += [
            f"{label} {dim('.' * (each - width(label + value) - 2))} {value}" for label, value in block
        ]
    for line in zip_longest(*columns, fillvalue=""):
        yield "  " + (" " * _GUTTER).join(pad(text, each) for text in line)


@verb("--at 2026-05-01")
@point_options
@click.option("--all", "retired", is_flag=True, help="The retired too.")
@pass_invocation
def party_command(invocation: Invocation, at: str | None, corrected: bool, retired: bool) -> None:
    """Show everyone, side by side."""
    with progress("Reading", invocation.ledger.count()) as advance:
        found = invocation.ledger.view(party, at, corrected, retired, advance)
    invocation.show(found, party_lines)


def party_lines(found: Party) -> Iterator[str]:
    yield bold(found.campaign) + dim("" if found.at == "now" else f" · at {found.at}")
    if not found.characters:
        yield "Nobody is in the party." + (" Make someone with: ledger create" if found.at == "now" else "")
    yield from _side_by_side(found.columns, found.characters)
    for group in found.others:
        yield from ("", heading(group.label))
        yield from islice(_side_by_side(group.columns, group.characters), 1, None)
    yield from other_clock_lines(found.other_clock, found.at.endswith("corrected"))


def other_clock_lines(sentence: str | None, corrected: bool) -> list[str]:
    how = "Ask without --corrected or a day to see that." if corrected else "Add --corrected to see that."
    return ["", *map(dim, wrap(f"{sentence} {how}"))] if sentence else []


def _side_by_side(figures: list[Column], members: list[Member]) -> Iterator[str]:
    labels = ["", *(figure.label for figure in figures)]
    columns = [
        [bold(one.name) + dim(stage_of(one) and f" ({stage_of(one)})"), *one.shown.values()] for one in members
    ]
    while columns:  # as many side by side as fit, then the next lot
        room, lot = screen_width() - max(map(width, labels)), list[list[str]]()
        while columns and ((room := room - 2 - max(map(width, columns[0]))) >= 0 or not lot):
            lot.append(columns.pop(0))
        yield ""
        yield from table(
            list(zip(map(dim, labels), *lot, strict=True)), right=range(1, len(lot) + 1), indent=""
        )
