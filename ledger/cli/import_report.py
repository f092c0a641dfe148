"""What an import says: what came in, what was odd, and whether a sheet is legal."""

from collections.abc import Iterator
from itertools import groupby

from ledger.cli.receipts import MOST, entry_lines
from ledger.cli.terminal import bold, dim, green, heading, red, table, wrap, yellow
from ledger.exchange.report import Appraisal, Arrival, ImportReport
from ledger.text import counted

_FEW = 20  # entries, past which the characters' balances say more than a list would


def report_lines(report: ImportReport) -> Iterator[str]:
    if report.dry_run:
        yield yellow("A dry run: nothing was written. It would be:")
    yield from wrap(report.summary)
    if report.head:
        yield f"Head: {report.head}"
    elif report.form == "log" and report.added <= _FEW:
        yield from entry_lines(report.entries, "  ")
    elif report.form == "log":
        first = report.entries[0].number
        yield dim(f"  Entries #{first} to #{first + report.added - 1}")
    yield from table([_arrival(one) for one in report.characters[:MOST]], indent="")
    if len(report.characters) > MOST:
        yield dim(f"and {len(report.characters) - MOST:,} more characters")
    yield from ("", heading("Worth a look")) if report.remarks else ()
    for message, alike in groupby(report.remarks, lambda remark: remark.message):
        where = ", ".join(remark.where for remark in alike if remark.where)
        yield from wrap(f"{where}: {message}" if where else message, f"  {yellow('•')} ")
    yield from ("", heading("Printed values")) if report.printed else ()
    yield from table(
        [
            [one.label, one.printed, green("agrees") if one.agrees else red(f"ours is {one.ours}")]
            for one in report.printed
        ]
    )
    if report.appraisal:
        yield from _appraisal_lines(report.appraisal)


def _arrival(one: Arrival) -> list[str]:
    balances = ", ".join(f"{balance.label} {bold(balance.shown)}" for balance in one.balances)
    rows = counted(one.rows, "row") if one.rows else ""
    return [bold(one.name), dim(", ".join(filter(None, ["new" * one.created, rows]))), balances]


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
