"""Checking the whole chain. It takes no context, since it must work where no campaign can be built."""

from collections.abc import Iterable

from ledger.domain.entry import Entry
from ledger.errors import Refusal
from ledger.hints import suggest
from ledger.text import slug
from ledger.views.context import Progress
from ledger.views.entry import View


class Verified(View):
    entries: int
    head: str


def verify(chain: Iterable[Entry], head: str | None, progress: Progress | None) -> Verified:
    """`chain` checks each link as it is read. It must pass through `head`, a hash kept somewhere else."""
    wanted = "" if head is None else slug(head)
    if head is not None and (not 12 <= len(wanted) <= 64 or wanted.strip("0123456789abcdef")):
        message = "A head is a hash as verify prints it, or at least its first 12 digits."
        raise Refusal("bad-input", message, suggest("verify"))
    passed = False
    for entry in chain:
        passed = passed or str(entry.hash).startswith(wanted)
        if progress:
            progress(1)
    if not passed:
        message = f"The chain of {entry.number} entries does not pass through {wanted}: "
        message += "it has been cut short or rebuilt."
        raise Refusal("head-not-found", message, "Compare it with a backup.", head=entry.hash)
    return Verified(entries=entry.number, head=str(entry.hash))
