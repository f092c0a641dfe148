"""What an import says: what came in, what was odd, and whether a sheet is legal."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from ledger.cli.context import suggested
from ledger.cli.receipts import MOST, entry_lines
from ledger.cli.terminal import bold, dim, green, heading, red, table, wrap, yellow
from ledger.exchange.reading import Column, Reading, TabReading
from ledger.exchange.report import Appraisal, Arrival, ImportReport
from ledger.text import counted, listed

_FEW = 20  # entries, past which the characters' balances say more than a list would


def report_lines(report: ImportReport) -> Iterator[str]:
    if report.dry_run:
        yield yellow("A dry run: nothing was written. It would be:")
    yield from wrap(report.summary)
    if report.head:
        yield f"Head: {report.head}"
    if report.reading:
        yield from _reading_lines(report.reading)
        yield from ("", heading("Balances"))
    arrivals = [row for one in report.characters[:MOST] for row in _arrival(one)]
    yield from table(arrivals, indent="  " if report.reading else "")
    if len(report.characters) > MOST:
        yield dim(f"and {len(report.characters) - MOST:,} more characters")
    if report.reading:
        yield from _left_out_lines(report.reading)
    if report.worth_a_look:
        yield from ("", heading("Worth a look"))
    for (message, hint), alike in groupby(report.worth_a_look, lambda one: (one.message, str(one.help))):
        where = ", ".join(remark.where for remark in alike if remark.where)
        yield from wrap(_headed(where, f"{message} {dim(hint)}").strip(), f"  {yellow('•')} ")
    if report.begun:
        yield from _entries_lines(report, report.begun)
    if report.printed:
        yield from ("", heading("Printed values"))
    yield from table(
        [
            [one.label, one.printed, green("agrees") if one.agrees else red(f"ours is {one.ours}")]
            for one in report.printed
        ]
    )
    if report.appraisal:
        yield from _appraisal_lines(report.appraisal)


def _headed(head: str | None, text: str) -> str:
    return f"{head}: {text}" if head else text


def _reading_lines(reading: Reading) -> Iterator[str]:
    """Tabs that are read alike are told together."""
    yield from ("", heading(f"Read as a file from {reading.tool}" if reading.tool else "Read as"))
    alike: dict[frozenset[tuple[str, str]], list[TabReading]] = defaultdict(list)
    for tab in (one for one in reading.tabs if not one.skipped):
        alike[frozenset((one.heading, reading.in_words(one)) for one in _telling(tab))].append(tab)
    for tabs in alike.values():
        names, lines = listed(filter(None, map(_whose, tabs))), sorted({tab.header_row for tab in tabs} - {0})
        about = [names, f"headings in {tabs[0].unit} {listed(lines, 'or')}" if lines else ""]
        if any(about):
            yield from wrap("; ".join(filter(None, about)), "  ")
        rows = []
        for one in _telling(tabs[0]):
            letters = {same.letter for tab in tabs for same in tab.columns if same.heading == one.heading}
            letter, role = "/".join(sorted(letters)) if len(tabs) > 1 else one.letter, reading.in_words(one)
            rows.append([dim(letter), one.heading[:30], dim(role) if one.role == "ignored" else role])
        yield from table(rows, indent="    ")


def _telling(tab: TabReading) -> list[Column]:
    return [one for one in tab.columns if one.role != "ignored" or one.numbers]


def _whose(tab: TabReading) -> str:
    if tab.owner and tab.owner != tab.name:
        return f"{tab.name}, as {tab.owner}'s" if tab.name else f"{tab.owner}'s log"
    return tab.name or ""


def _arrival(one: Arrival) -> Iterator[list[str]]:
    remarks = ["new"] if one.created else []
    if one.rows:
        remarks.append(counted(one.rows, "row"))
    about = [bold(one.name), dim(", ".join(remarks))]
    balances = []
    for balance in one.balances:
        check = ""
        if stated := one.stated_for(balance.key):
            check = green(" (as in the file)") if stated.agrees else red(f" (the file says {stated.shown})")
        balances.append(f"{balance.label} {bold(balance.shown)}{check}")
    for line in balances if one.stated else [", ".join(balances)]:
        yield [*about, line]
        about = ["", ""]


def _left_out_lines(reading: Reading) -> Iterator[str]:
    tabs = [tab for tab in reading.tabs if tab.left_out and not tab.skipped]
    asked = [str(tab.name) for tab in reading.tabs if tab.skipped == "as asked"]
    if tabs or asked:
        yield from ("", heading("Left out"))
    for tab in tabs:
        parts = (f"{tab.unit}{'s' if one.count > 1 else ''} {one.shown} ({one.reason})" for one in tab.left_out)
        yield from wrap(_headed(tab.name, "; ".join(parts)), f"  {dim('•')} ")
    if asked:
        yield from wrap(f"{listed(asked)} (as asked)", f"  {dim('•')} ")


def _entries_lines(report: ImportReport, begun: int) -> Iterator[str]:
    yield from ("", heading("Entries"))
    if report.added <= _FEW:
        yield from entry_lines(report.entries, "  ")
    else:
        yield f"  #{begun + 1} to #{begun + report.added}"
    if not report.dry_run:
        yield dim(f"  {suggested('undo', begun, label='To take the whole import back')}")


def _appraisal_lines(appraisal: Appraisal) -> Iterator[str]:
    yield from ("", heading("Is this sheet legal?"))
    yield from wrap(appraisal.summary, "  ")
    rows = [
        [one.label, *(str(n or "—") for n in (one.creation, one.play, one.earned))] for one in appraisal.costs
    ]
    if rows:
        yield from table(
            [[dim(text) for text in ("", "at creation", "in play", "earned")], *rows], right=(1, 2, 3)
        )
    for breach in appraisal.breaches:
        yield from wrap(f"{breach.message} {dim(f'[{breach.rule}]')}", f"  {red('✗')} ")
    for assumption in appraisal.assumptions:
        yield from wrap(assumption, f"  {yellow('•')} ")
