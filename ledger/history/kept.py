"""Entries that a correction let stand, and that do not pass yet."""

from ledger.domain.campaign import Campaign
from ledger.domain.entry import Entry
from ledger.errors import Refusal
from ledger.history.replay import Replay


def was_kept(entry: Entry, campaign: Campaign) -> bool:
    """A correction let it stand, or one that it is a copy of."""
    kept = campaign.kept.get(entry.character or 0)
    return kept is not None and not kept.isdisjoint((entry.number, *entry.forerunners))


def still_kept(who: int, entries: list[Entry], campaign: Campaign) -> dict[int, Refusal]:
    """Why each fails in its place, by number. `entries` are the character's standing ones."""
    failing: dict[int, Refusal] = {}
    if who not in campaign.kept:
        return failing
    for step in (steps := Replay(who, entries, campaign)):
        if isinstance(step, Entry) and was_kept(step, campaign) and (refusal := steps.objection(step)):
            failing[step.number] = refusal
    return failing
