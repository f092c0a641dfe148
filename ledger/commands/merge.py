"""Merging a fork: its commands are judged again, as if they had been played here."""

from typing import Annotated

from pydantic import Field

from ledger.commands import fields as f
from ledger.commands.command import Command, Resolved
from ledger.commands.correction import renumbering
from ledger.commands.decision import Outcome
from ledger.commands.state import State
from ledger.domain import events as e
from ledger.errors import Refusal
from ledger.history.corrections.dependents import Dependent
from ledger.history.corrections.targets import entries_named
from ledger.history.merge.matching import Matching
from ledger.history.merge.plan import plan
from ledger.history.replay import Archive, campaign_from, replay, standing


class Merge(Command):
    """The options of a merge. It is not in the table, since the fork itself is a file and not a word."""

    source: Annotated[f.Title, f.Is("name", "File")] = "a fork"
    skip: Annotated[f.MaybeWords, f.Is("text", "Leave out")] = Field(default_factory=list)


class HasConflicts(Refusal):
    """The caller puts it into words, since that takes a view of the fork's entries."""

    def __init__(self, conflicts: list[Dependent]) -> None:
        super().__init__("merge-conflicts", "Some of the fork's commands do not fit here.")
        self.conflicts = conflicts


def decide_merge(options: Merge, fork: Archive, state: State) -> Outcome:
    home, today, matching = state.archive, state.campaign, Matching(state.archive, fork)
    skip = _commands_named(options.skip, fork, matching)
    draft, conflicts, kept, party = plan(home, today, fork, matching, skip, options.keep)
    if conflicts:
        raise HasConflicts(conflicts)
    if not skip and all(isinstance(entry.event, e.ImportBegun) for entry in draft.added):
        return Outcome([], {}, {}, today, remark=f"{options.source} has nothing that is not here already.")
    sessions, decision = draft.campaign.sessions, Resolved(options).begin(state)
    decision.next_number, decision.session = draft.head + 1, len(sessions)
    decision.day = sessions[-1].event.date if sessions else state.today
    keeps: dict[int | None, list[int]] = {}
    for one in kept:
        keeps.setdefault(one.entry.character, []).append(one.entry.number)
    for who, numbers in keeps.items():
        draft.add(decision.append(who, e.Corrected(how="late", keeps=tuple(numbers))))
    draft.add(
        decision.append(None, e.ForkMerged(source=options.source, entries=len(draft.added), skipped=skip))
    )
    campaign = draft.campaign
    before = {who: replay(who, standing(home.entries_of(who)), today) for who in party}
    after = {who: replay(who, standing(draft.entries_of(who)), campaign) for who in party}
    return Outcome(draft.added, before, after, campaign, kept=kept, remark=renumbering(today, campaign))


def _commands_named(words: list[str], fork: Archive, matching: Matching) -> tuple[str, ...]:
    try:
        entries, sessions = entries_named(words, fork, campaign_from(fork.own))
    except Refusal as refusal:
        raise Refusal(
            refusal.rule, f"In the fork: {refusal.message}", "Give the numbers that the fork has."
        ) from None
    lacking = {command[0].command for command in matching.lacking}
    for entry in (named := entries + sessions):
        if entry.command not in lacking and entry.command not in matching.skipped:
            message = f"The fork's #{entry.number} is here already, so it cannot be left out."
            raise Refusal("bad-input", message, "Give the numbers that the entries have in the fork.")
    return tuple(dict.fromkeys(entry.command for entry in named if entry.command in lacking))
