"""A campaign beside a fork of it: how their sheets differ, and what stands in the way of a merge."""

from ledger.commands.merge import HasConflicts
from ledger.domain.character import Character
from ledger.errors import Refusal, Unknown
from ledger.hints import hint_of, suggest
from ledger.history.merge.matching import Matching
from ledger.text import counted
from ledger.views.changes import difference
from ledger.views.context import ViewContext
from ledger.views.past.diff import Diff
from ledger.views.writes.receipt import dependent_views

MAX_LISTED = 20


def compare(home: ViewContext, fork: ViewContext, name: str, who: str | None = None) -> Diff:
    """From the campaign's sheets to the fork's. A character is the same one whatever each side calls them."""
    matching = Matching(home.archive, fork.archive)
    ours = {theirs: matching.number(theirs) for theirs in fork.campaign.roster}
    pairs = [
        *((one, theirs) for theirs, one in ours.items()),
        *((x, None) for x in home.campaign.roster.keys() - ours.values()),
    ]
    if who is not None:
        try:
            named, side = home.several(who) or [], 0
        except Unknown:
            named, side = fork.several(who) or [], 1
        pairs = [pair for pair in pairs if pair[side] in named]

    def sheet_in(context: ViewContext, one: int | None) -> Character:
        return context.state(one) if one else Character(0, context.campaign.rules)

    found = (difference(sheet_in(home, one), sheet_in(fork, theirs)) for one, theirs in pairs)
    return Diff(start="this campaign", end=name, characters=[one for one in found if one])


def explained(fork: ViewContext, refused: HasConflicts, name: str) -> Refusal:
    views = dependent_views(refused.conflicts, fork.presenter)
    numbers, them = [view.number for view in views], "it" if len(views) == 1 else "them"
    lines = [f"\n  #{view.number} {view.summary}: {view.reason}" for view in views[:MAX_LISTED]]
    if len(views) > MAX_LISTED:
        lines.append(f"\n  and {len(views) - MAX_LISTED:,} more")
    ways = [suggest("--skip", ",".join(map(str, numbers)), label=f"Leave {them} out")]
    if any(one.keepable for one in refused.conflicts):
        ways.append(suggest("--keep", label=f"Let {them} stand, marked"))
    message = f"{counted(len(views), 'command')} of {name} would not fit here, so nothing was merged:"
    details = [view.model_dump(mode="json") for view in views]
    return Refusal(refused.rule, message + "".join(lines), hint_of(*ways), numbers, conflicts=details)
