"""What a merge would add, and every conflict that stands in its way."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from ledger.domain import events as e
from ledger.domain.campaign import Campaign, Era
from ledger.domain.character import Character
from ledger.domain.entry import Entry
from ledger.domain.evolve import touches
from ledger.domain.judge.context import RuleContext
from ledger.domain.judgment import judge, reason
from ledger.errors import Refusal
from ledger.history.corrections.dependents import Dependent, is_keepable, is_worse, objections, step_objection
from ledger.history.kept import was_kept
from ledger.history.merge.copying import Copier
from ledger.history.merge.draft import Draft
from ledger.history.merge.matching import Matching
from ledger.history.replay import Archive, Replay, campaign_from, standing
from ledger.text import slug


class Plan(NamedTuple):
    draft: Draft
    conflicts: list[Dependent]  # the fork's entries, one for each command that is left out
    kept: list[Dependent]  # the draft's entries that fail in it
    party: list[int]  # whose sheets it can change


def plan(
    home: Archive, today: Campaign, fork: Archive, matching: Matching, skip: Collection[str], keep: bool
) -> Plan:
    """Each round leaves out the commands that failed in the last, since that can change what follows them."""
    theirs, conflicts = campaign_from(fork.own), dict[str, Dependent]()
    while True:
        copier = Copier(Draft(home, today), matching, theirs)
        for command in matching.lacking:
            try:
                if command[0].command not in skip and command[0].command not in conflicts:
                    copier.copy(command)
            except Refusal as refusal:
                conflicts[command[0].command] = Dependent(command[-1], refusal.rule, refusal.message, False)
        check = _Check(home, today, copier, keep)
        found = {one.entry.command: one for one in reversed(list(check.conflicts()))}
        if not found:
            return Plan(
                copier.draft, sorted(conflicts.values(), key=lambda x: x.entry.number), check.kept, check.party
            )
        conflicts |= found


class _Check:
    def __init__(self, home: Archive, today: Campaign, copier: Copier, keep: bool) -> None:
        self.home, self.today, self.sources, self.keep = home, today, copier.sources, keep
        self.draft, self.campaign = copier.draft, copier.draft.campaign
        self.kept: list[Dependent] = []
        added = self.draft.added
        # New rules, or a session taken out or put back, can touch anyone.
        self.wide = [x for x in added if x.character is None and isinstance(x.event, e.Adoption | e.Corrected)]
        self.party = list(
            dict.fromkeys(
                [*filter(None, (x.character for x in added)), *(self.campaign.roster if self.wide else ())]
            )
        )

    def conflicts(self) -> Iterator[Dependent]:
        yield from self._names()
        for who in self.party:
            yield from self._of(who)

    def _names(self) -> Iterator[Dependent]:
        names: dict[str, int] = {}
        for who, name in self.campaign.roster.items():
            if (other := names.setdefault(slug(name), who)) != who:
                naming = max((*self.draft.roster[who], *self.draft.roster[other]), key=lambda x: x.number)
                why = f"two characters would be called {name}. Rename one of them first."
                yield Dependent(self.sources[naming.number], "name-taken", why, False)

    def _of(self, who: int) -> Iterator[Dependent]:
        failing_today: dict[int, Refusal] | None = None
        for step in (steps := Replay(who, standing(self.draft.entries_of(who)), self.campaign)):
            number, entry = step.order[-1], step if isinstance(step, Entry) else None
            new = number in self.sources
            refusal = _gauge_objection(steps.character, step) if new else None
            if not (refusal := refusal or step_objection(steps.character, step)):
                continue
            if failing_today is None:
                failing_today = objections(who, standing(self.home.entries_of(who)), self.today)
            if not is_worse(refusal, failing_today.get(entry.replaces or 0 if entry and new else number)):
                continue
            if entry and number not in failing_today and was_kept(entry, self.campaign):
                continue  # the GM let it stand on the fork
            keepable = entry is not None and is_keepable(refusal)
            if entry and keepable and self.keep:
                self.kept.append(Dependent(entry, refusal.rule, reason(refusal)))
            elif new:
                steps.skip()
                yield Dependent(self.sources[number], refusal.rule, reason(refusal), keepable)
            else:
                why = f"#{number}, which was entered here, would no longer stand: {reason(refusal)}"
                yield Dependent(self.sources[self._cause(who, step).number], refusal.rule, why, keepable)
                return  # what follows is judged when that has been left out

    def _cause(self, who: int, step: Entry | Era) -> Entry:
        """Of the fork's changes before a step, the last that lowers something that it uses, or else the last."""
        draft, rules = self.draft, self.campaign.rules_at(step.order)
        used = set(touches(step.event, rules)) if isinstance(step, Entry) else set()

        def weight(change: Entry) -> tuple[bool, bool, int]:
            event = change.event
            if isinstance(event, e.Corrected):
                return True, True, change.number
            gift = isinstance(event, e.Priced) and min(event.amounts.values(), default=-1) > 0
            return (
                change.order < step.order,
                not (gift or used.isdisjoint(touches(event, rules))),
                change.number,
            )

        return max([*(x for x in draft.entries_of(who) if x.number in self.sources), *self.wide], key=weight)


def _gauge_objection(character: Character, step: Entry | Era) -> Refusal | None:
    """A change to a gauge is never judged again, but this is the first time that it is judged here."""
    try:
        if isinstance(step, Entry) and isinstance(step.event, e.Story):
            judge(RuleContext(character, step.event, step.session, step.waived or ()), step.event)
    except Refusal as refusal:
        return refusal
    return None
