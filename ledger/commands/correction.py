"""What undo, redo, amend, rewind and a reroll have in common."""

from functools import cache

from msgspec.structs import replace

from ledger.commands.command import Resolved
from ledger.commands.decision import HasDependents, Outcome
from ledger.commands.state import State
from ledger.domain import events as e
from ledger.domain.entry import Entry
from ledger.errors import Refusal
from ledger.hints import suggest
from ledger.history.corrections import targets
from ledger.history.corrections.dependents import drop_dependents
from ledger.history.corrections.revision import Revision
from ledger.history.replay import by_order, replay


def replace_entry(inner: Resolved, target: Entry, revision: Revision, state: State) -> dict[int, str]:
    """Decide the new choice against the sheets as they stood at the target's place. Gives its dice's ranges."""
    command, then = inner.command, replace(state, place=target.order, session=target.session)
    sessions = [entry for entry in revision.removes.values() if isinstance(entry.event, e.SessionBegun)]
    if len(revision.removes) == 1 and (entry := command.restate(inner, target, then)):
        revision.added = [entry]
        return {}
    if sessions or not command.amends:
        alone = "A session is amended alone, by another session command."
        message = alone if sessions else f"{command.verb} cannot take an entry's place."
        raise Refusal("not-amendable", message, suggest("undo", target.number), [target.number])
    character = cache(lambda who: revision.character(who, state.campaign, target.order))
    outcome = inner.decide(replace(then, character=character))
    revision.added = outcome.entries
    return outcome.ranges


def settle(
    resolved: Resolved, revision: Revision, state: State, cascade: bool, ranges: dict[int, str] | None = None
) -> Outcome:
    """Judge what follows the revised entries, and make the entries that record it all."""
    decision = replace(resolved, session=None).begin(state)
    if revision.how != "amend":
        decision.dice_source.check_empty()
    named = sorted(revision.replaces or revision.removes or revision.restores)
    targets.check_whole(revision, campaign := revision.campaign())
    dependents = drop_dependents(revision, campaign)
    if dependents and not cascade:
        raise HasDependents(revision.how, named, revision.removes.get(named[-1]), dependents)
    if dependents:
        targets.check_whole(revision, campaign := revision.campaign())
    if not (events := revision.events()):
        message = "Those entries cancel each other out, so nothing would change."
        raise Refusal("no-change", message, suggest("log", "--all"))
    entries = [decision.append(who, event) for who, event in events.items()]
    for entry in revision.added:  # they were numbered before it was known how many corrections go first
        entry.number += len(events)
        entry.partner = entry.partner and entry.partner + len(events)
    campaign = revision.campaign()
    party = dict.fromkeys(entry.character for entry in entries + revision.added if entry.character)
    after = {who: revision.character(who, campaign) for who in party}
    before = {who: replay(who, revision.present(who), revision.today) for who in party}
    for who in campaign.roster.keys() - party.keys() if campaign.eras != revision.today.eras else ():
        before[who], after[who] = state.character(who), revision.character(who, campaign)
        revision.forget(who)
    removed, restored = (sorted(some.values(), key=by_order) for some in (revision.removes, revision.restores))
    ranges = {number + len(events): words for number, words in (ranges or {}).items()}
    return Outcome(entries + revision.added, before, after, campaign, ranges, removed, restored, dependents)
