"""What a write says: its entries, what changed, and what is left."""

from collections.abc import Iterator, Sequence

from ledger.cli.context import suggested
from ledger.cli.terminal import bold, dim, green, phrases, red, wrap, yellow
from ledger.text import listed
from ledger.views.changes import Difference
from ledger.views.entry import EntryView
from ledger.views.writes.receipt import Receipt, Standing

FILLED_IN = 6  # more blanks than this filled at once are a sheet taking shape, not news
MOST = 60  # lines of one sort, past which a script or an import is only counted


def entry_lines(entries: Sequence[EntryView], mark: str = "", unlisted: int = 0) -> Iterator[str]:
    digits = max((len(str(entry.number)) for entry in entries), default=0)
    for entry in entries[:MOST]:
        waived = f" (waives {', '.join(entry.waived)})" if entry.waived else ""
        marks = "".join(f" {yellow(f'({words})')}" for words in entry.marks if not entry.replaces or entry.late)
        yield from wrap(entry.summary + waived + marks, f"{mark}{dim(f'#{entry.number}'.rjust(digits + 1))} ")
        yield from (line for change in entry.further for line in wrap(change, f"{mark}  • "))
    if (more := len(entries) + unlisted - MOST) > 0:
        yield dim(f"{mark}and {more:,} more, to #{entries[-1].number + unlisted}")


def change_words(difference: Difference, said: set[str] | frozenset[str] = frozenset()) -> list[str]:
    changes = [change for change in difference.changes if change.key not in said]
    if sum(change.before is None for change in changes) > FILLED_IN:
        changes = [change for change in changes if change.before is not None]
    words = [change.words for change in changes]
    return (
        words
        + [f"{green('+')}{label}" for label in difference.gained]
        + [f"{red('-')}{label}" for label in difference.lost]
    )


def receipt_lines(receipt: Receipt) -> Iterator[str]:
    reasons = listed(getattr(receipt, "needs_gm", ()))  # through a server, a player's command may have some
    if proposal := getattr(receipt, "proposal", None):
        yield yellow(f"Sent to the GM as proposal {proposal.id}. Nothing is written until it is approved.")
        yield from (line for text in proposal.summary for line in wrap(text, "  "))
        yield from wrap(f"It needs the GM since {reasons}.")
        yield dim(suggested("proposals", "--all", label="To follow it"))
        yield dim(suggested("decline", proposal.id, label="To withdraw it"))
        return
    if reasons:
        yield from map(yellow, wrap(f"It would go to the GM, since {reasons}."))
    if receipt.dry_run:
        yield yellow("A dry run: nothing was written. It would be:")
    if not receipt.entries:
        yield "Nothing changed."
    yield from entry_lines(receipt.entries, unlisted=receipt.unlisted)
    yield from entry_lines(receipt.undone, f"  {red('undone')} ")
    for dependent in receipt.dependents[:MOST]:
        yield from wrap(dependent.reason, f"  #{dependent.number} went with it: ", "    ")
    for one in receipt.kept[:MOST]:
        yield from wrap(f"{one.summary}: {one.reason}", f"  {yellow('kept')} {dim(f'#{one.number}')} ", "    ")
    yield from entry_lines(receipt.restored, f"  {green('back')} ")
    whole = bool(receipt.undone or receipt.restored) or not all(entry.character for entry in receipt.entries)
    whole |= len(receipt.entries) + receipt.unlisted > MOST
    for standing in receipt.characters[:MOST]:
        yield from _standing_lines(standing, [] if whole else receipt.entries)
    if receipt.remark:
        yield from wrap(receipt.remark)


def _standing_lines(standing: Standing, entries: list[EntryView]) -> Iterator[str]:
    """What the entries' own lines have said is not said again."""
    theirs = [entry for entry in entries if entry.character == standing.character]
    said = {str(entry.details.get(field)) for entry in theirs for field in ("trait", "field", "choice", "pick")}
    said |= {key for entry in theirs for field in ("sets", "ranks") for key in entry.details.get(field, ())}
    if theirs:
        said |= {"character", "name", *(left.key for left in standing.left)}
    new = any(entry.kind == "character-created" for entry in theirs)
    shown = standing.model_copy(update={"gained": [], "lost": []}) if theirs and not new else standing
    changes = change_words(shown.model_copy(update={"changes": []}) if new else shown, said)
    left = [f"{one.label} {bold(one.shown)}" for one in standing.left] if theirs else []
    name = f"{bold(standing.character)}: "
    if changes:
        yield from wrap(phrases(changes), name, "  ")
    if left:
        start = "  " if changes else f"{bold(standing.character)} "
        yield from wrap(f"now has {phrases(left)}", start, "  ")
    unnamed = not (changes or left or new)
    if len(standing.todo) > 2 and not new:
        start = f"{standing.character} has " if unnamed else "  "
        yield dim(f"{start}{len(standing.todo)} things to do; the sheet lists them.")
    else:
        if standing.todo and unnamed:
            yield f"For {name}"
        yield from (line for todo in standing.todo for line in wrap(todo, f"  {yellow('To do:')} "))
