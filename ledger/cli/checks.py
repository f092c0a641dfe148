"""Checking the ledger: against a paper sheet, against the rules, and against its own hashes."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from ledger.cli.context import (
    Invocation,
    complete,
    pass_invocation,
    point_options,
    suggested,
    verb,
    who_argument,
)
from ledger.cli.terminal import bold, dim, green, heading, progress, say_lines, wrap, yellow
from ledger.errors import Refusal
from ledger.hints import hint_of, suggest
from ledger.text import counted

if TYPE_CHECKING:
    from ledger.views.checks.findings import Audit, Finding


@verb("Mira level=2 has:rope")
@who_argument()
@click.argument("claims", nargs=-1, required=True, metavar="KEY=VALUE...", shell_complete=complete("key"))
@point_options
@pass_invocation
def expect_command(
    invocation: Invocation, who: str, claims: tuple[str, ...], at: str | None, corrected: bool
) -> None:
    """Compare with a paper sheet; exit 1 lists each difference."""
    result = invocation.ledger.expect(who, list(claims), at, corrected)
    invocation.show(
        result, lambda _: [f"{result.character}'s sheet agrees on {counted(len(result.claims), 'value')}."]
    )


@verb("--under house.toml")
@who_argument(required=False)
@click.option("--under", metavar="FILE", help="Show what other rules would have refused or priced differently.")
@click.option("--full", is_flag=True, help="List every die rolled at the table too.")
@pass_invocation
def audit_command(invocation: Invocation, who: str | None, under: str | None, full: bool) -> None:
    """Judge every entry again, and list the exceptions."""
    with progress("Judging", 0 if who else invocation.ledger.count()) as advance:
        audit = invocation.ledger.audit(who, under, advance)
    if not audit.problems:
        return invocation.show(audit, lambda _: _audit_lines(audit, full))
    if not invocation.json:
        say_lines(_audit_lines(audit, full))
    count = counted(len(audit.problems), "difference" if under else "problem")
    adopt = suggest("rules", "adopt", "FILE", label="To play under them from today")
    hint = hint_of("Nothing was changed.", adopt) if under else "Amend or undo them."
    numbers = [finding.number for finding in audit.problems if finding.number]
    refusal = Refusal("rules-differ" if under else "audit-failed", f"The audit found {count}.", hint, numbers)
    refusal.beside = audit.model_dump(mode="json")
    raise refusal


def _finding_lines(finding: "Finding") -> Iterator[str]:
    number = f"  #{finding.number} " if finding.number else "  "
    yield from wrap(finding.words, dim(number))
    by = ", ".join(filter(None, [finding.byline, finding.note and f"“{finding.note}”"]))
    if by:
        yield from map(dim, wrap(by, " " * len(number)))
    if finding.mend:
        yield from wrap(f"To mend it: {suggested(*finding.mend)}", " " * len(number))


def _audit_lines(audit: "Audit", full: bool) -> Iterator[str]:
    yield from wrap(f"{audit.scope} {green(audit.verdict) if audit.sound else yellow(audit.verdict)}")
    for section in audit.sections:
        yield from ("", heading(section.title))
        if section.folded and not full:
            yield from wrap(f"{section.folded}; --full lists them.", "  ")
        else:
            yield from (line for finding in section.findings for line in _finding_lines(finding))
    if audit.totals:
        yield from ("", heading("In all"))
    yield from (f"  {bold(total.character)} {total.shown}" for total in audit.totals)


@verb("--head 9f2c41d07ab3")
@click.option("--head", metavar="HASH", help="A head noted earlier, which the chain must pass through.")
@pass_invocation
def verify_command(invocation: Invocation, head: str | None) -> None:
    """Check that no entry was edited, removed, reordered or inserted."""
    with progress("Checking", invocation.ledger.count()) as advance:
        result = invocation.ledger.verify(head, advance)
    through = ", and it passes through that head" if head else ""
    lines = [green(f"The chain of {result.entries:,} entries is sound{through}."), f"Head: {result.head}"]
    if not head:
        lines.append(dim("Keep the head somewhere else: verify --head then proves that nothing was cut off."))
    invocation.show(result, lambda _: lines)
