"""The GM's queue of proposals."""

from collections.abc import Iterator

import click

from ledger.access import operations
from ledger.cli.context import Invocation, pass_invocation, suggested, verb
from ledger.cli.receipts import receipt_lines
from ledger.cli.serve import in_folder
from ledger.cli.terminal import bold, dim, green, red, wrap, yellow
from ledger.errors import Refusal
from ledger.text import listed

MAX_REMARK = 2_000


@verb("--all")
@click.option("--all", "settled", is_flag=True, help="Also those that have been settled.")
@pass_invocation
def proposals_command(invocation: Invocation, settled: bool) -> None:
    """List what the players have asked for."""
    queue = in_folder(invocation).call(operations.proposals, settled)
    invocation.show({"proposals": queue.proposals}, lambda _: _queue_lines(queue))


def _queue_lines(queue: operations.Queue) -> Iterator[str]:
    if not (found := queue.proposals):
        yield "Nothing is waiting."
    for one in found:
        color = green if one.status == "approved" else red
        status = "" if one.status == "waiting" else f" {color(one.status)}"
        yield f"{bold(one.id)}  {bold(one.by)} {dim(one.when[:10])}{status}"
        for line in one.summary:
            yield from wrap(line, "   ")
        for label, text in (("Note", one.note), ("Remark", one.remark)):
            if text:
                yield from wrap(text, f"   {dim(f'{label}:')} ", "     ")
        if one.status == "waiting":
            yield from wrap(
                f"It needs {'you' if queue.answers else 'the GM'} since {listed(one.reasons)}.", "   "
            )
            for change in queue.changes.get(one.id, ()):
                yield from wrap(change, f"   {yellow('!')} ")
    if waiting := [one.id for one in found if one.status == "waiting"]:
        answer = f"To answer: {suggested('approve', waiting[0])}, or {suggested('decline', waiting[0], 'WHY')}"
        yield dim(answer if queue.answers else f"To withdraw one: {suggested('decline', waiting[0])}")


@verb("3")
@click.argument("number", type=int, metavar="N")
@click.option("--anyway", is_flag=True, help="Even if its player has gone, or more would now be taken back.")
@click.option("--dry-run", is_flag=True, help="Show what would happen, and write nothing.")
@pass_invocation
def approve_command(invocation: Invocation, number: int, anyway: bool, dry_run: bool) -> None:
    """Carry out a proposal, judged by the sheets as they are now."""
    answer = in_folder(invocation).call(operations.approve, number, dry_run, anyway)
    invocation.show(answer, lambda _: [*map(yellow, answer.cautions), *receipt_lines(answer)])


@verb('3 "Not until the mill is rebuilt"')
@click.argument("number", type=int, metavar="N")
@click.argument("words", nargs=-1, metavar="[REMARK]")
@click.option(
    "--note", "--remark", "note", default="", help="The remark, which its player reads on their sheet."
)
@pass_invocation
def decline_command(invocation: Invocation, number: int, words: tuple[str, ...], note: str) -> None:
    """Turn a proposal down, with a remark for its player."""
    if len(remark := " ".join([*words, note]).strip()) > MAX_REMARK:
        raise Refusal("too-large", f"A remark has at most {MAX_REMARK:,} characters.", "Shorten it.")
    declined = in_folder(invocation).call(operations.decline, number, remark)
    how = "Withdrawn" if declined.status == "withdrawn" else f"Declined, for {declined.by}"
    invocation.show(declined, lambda _: wrap(f"{how}: {'; '.join(declined.summary)}"))
