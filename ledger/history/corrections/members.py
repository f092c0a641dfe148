"""Members' entries that rest on a corrected house or crew.

Each has recorded what it read there, and is replayed with that. So it is judged again here, with what it would
read now.
"""

from collections.abc import Iterator

from ledger.domain import events as e
from ledger.domain.belonging import with_shared
from ledger.domain.campaign import Campaign
from ledger.domain.character import Character
from ledger.domain.entry import Entry
from ledger.domain.judgment import objection, reason
from ledger.errors import Refusal
from ledger.history.corrections.dependents import Dependent
from ledger.history.corrections.revision import Revision
from ledger.history.replay import Replay, advance, with_eras


def members_dependents(revision: Revision) -> list[Dependent]:
    campaign, found = revision.campaign(), list[Dependent]()
    changed = {x.character for x in revision.changed() if x.character and _can_be_joined(revision, x.character)}
    moved = {x.character for x in revision.changed() if isinstance(x.event, e.Joined)}
    for who in campaign.roster if changed else sorted(campaign.roster.keys() & moved):
        entries = revision.revised(who)
        joinings = [(x, x.event.to) for x in entries if isinstance(x.event, e.Joined)]
        for sheet in {to for _, to in joinings if to and (to in changed or who in moved)}:
            if sheet not in campaign.roster:
                gone = "no-character", "what they joined would be gone."
                found += [Dependent(x, *gone, keepable=False) for x, to in joinings if to == sheet]
                continue
            today = dict(_failing(who, revision.present(who), sheet, revision.present(sheet), revision.today))
            numbered = {entry.number: entry for entry in entries}
            for number, refusal in _failing(who, entries, sheet, revision.revised(sheet), campaign):
                if number not in today and number <= revision.archive.head:
                    found.append(Dependent(numbered[number], refusal.rule, reason(refusal)))
        if not joinings:
            revision.forget(who)
    return sorted(found, key=lambda dependent: dependent.entry.order)


def _can_be_joined(revision: Revision, who: int) -> bool:
    first = revision.written(who).get(who)
    if not first or not isinstance(first.event, e.CharacterCreated):
        return False
    return first.event.sheet in revision.today.rules_at(first.order).whole.pack.kinds


def _failing(
    who: int, entries: list[Entry], sheet: int, its_entries: list[Entry], campaign: Campaign
) -> Iterator[tuple[int, Refusal]]:
    """Those that pass with what they recorded, and fail with what that sheet had in their place."""
    other, waiting = Character(sheet, campaign.eras[0].rules), with_eras(its_entries, campaign.eras)[::-1]
    for step in (steps := Replay(who, entries, campaign)):
        if not isinstance(step, Entry) or steps.character.belongs_to != sheet:
            continue
        while waiting and waiting[-1].order < step.order:
            advance(other, waiting.pop())
        shared = with_shared(steps.character, lambda _: other).shared or None
        if shared != step.event.shared and not steps.objection(step):
            absent = campaign.missed(who, step.session)
            if refusal := objection(
                steps.character, step, step.event.model_copy(update={"shared": shared}), absent
            ):
                yield step.number, refusal
