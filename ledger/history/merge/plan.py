"""What a merge would add, and every conflict that stands in its way."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from ledger.domain import events as e
from ledger.domain.campaign import Campaign, Era
from ledger.domain.character import Character
from ledger.domain.entry import Entry, Order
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
    """Judging all of it at once is linear. Only where that fails is it judged a command at a time."""
    commands = [command for command in matching.lacking if command[0].command not in skip]
    theirs, judging = campaign_from(fork.own), _Judging(home, today)
    for singly in (False, True):
        copier, conflicts = Copier(draft := Draft(home, today), matching, theirs), list[Dependent]()
        for command in commands:
            head = draft.head
            try:
                copier.copy(command)
                for failure in judging.failures(copier, head) if singly else ():
                    if not (keep and failure.keepable):
                        conflicts.append(_as_conflict(failure, command, copier, head))
                        copier.take_back(command, head)
                        break
            except Refusal as refusal:
                conflicts.append(Dependent(command[-1], refusal.rule, refusal.message, keepable=False))
        failures = list(judging.failures(copier, home.head))
        if singly or all(keep and failure.keepable for failure in failures):
            break
    return Plan(draft, conflicts, failures, list(_touched(draft, home.head)))


def _as_conflict(failure: Dependent, command: list[Entry], copier: Copier, head: int) -> Dependent:
    if (number := failure.entry.number) > head:
        return failure._replace(entry=copier.sources[number])
    whose = (
        f"the fork's #{copier.sources[number].number}"
        if number in copier.sources
        else f"#{number}, entered here,"
    )
    return failure._replace(entry=command[-1], reason=f"{whose} would no longer stand: {failure.reason}")


def _touched(draft: Draft, head: int) -> dict[int, Order]:
    """Whose sheets the entries past `head` can change, each with the first place that they reach."""
    since: dict[int, Order] = {}
    for entry in draft.scan(head + 1):
        event = entry.event
        # New rules, or a session taken out or put back, can touch anyone.
        wide = entry.character is None and isinstance(event, e.Adoption | e.Corrected)
        start = () if isinstance(event, e.Corrected) else entry.order
        for who in draft.campaign.roster if wide else filter(None, [entry.character]):
            since[who] = min(since.get(who, start), start)
    return since


class _Judging:
    def __init__(self, home: Archive, today: Campaign) -> None:
        self._home, self._today = home, today
        self._failing_today: dict[int, dict[int, Refusal]] = {}

    def failures(self, copier: Copier, head: int) -> Iterator[Dependent]:
        """What the draft's entries past `head` break, themselves included."""
        yield from _names_taken(copier, head)
        draft = copier.draft
        for who, since in _touched(draft, head).items():
            for step in (steps := Replay(who, standing(draft.entries_of(who)), draft.campaign)):
                if step.order < since:
                    continue
                refusal = _gauge_objection(steps.character, step) if step.order[-1] > head else None
                refusal = refusal or step_objection(steps, step)
                if refusal and not is_keepable(refusal):
                    steps.skip()
                if refusal and self._is_news(who, entry := draft.entry(step.order[-1]), refusal, draft):
                    yield Dependent(
                        entry, refusal.rule, reason(refusal), isinstance(step, Entry) and is_keepable(refusal)
                    )

    def _is_news(self, who: int, entry: Entry, refusal: Refusal, draft: Draft) -> bool:
        if who not in self._failing_today:
            self._failing_today[who] = objections(who, standing(self._home.entries_of(who)), self._today)
        failing = self._failing_today[who]
        if today := failing.get(entry.number) or failing.get(entry.replaces or 0):
            return is_worse(refusal, today)
        return not was_kept(entry, draft.campaign) or was_kept(entry, self._today)  # or the fork's GM kept it


def _names_taken(copier: Copier, head: int) -> Iterator[Dependent]:
    """Going by the names that the fork ended with, so that a rename there settles it."""
    draft = copier.draft
    for entry in draft.scan(head + 1):
        if entry.character and entry.is_campaigns and (name := draft.campaign.roster.get(entry.character)):
            final = copier.fork.roster.get(copier.sources[entry.number].character or 0)
            if name == final and sum(slug(other) == slug(name) for other in draft.campaign.roster.values()) > 1:
                why = f"two characters would be called {name}. Rename one of them first."
                yield Dependent(entry, "name-taken", why, keepable=False)


def _gauge_objection(character: Character, step: Entry | Era) -> Refusal | None:
    """A change to a gauge is never judged again, but this is the first time that it is judged here."""
    try:
        if isinstance(step, Entry) and isinstance(step.event, e.Story):
            judge(RuleContext(character, step.event, step.session, step.waived or ()), step.event)
    except Refusal as refusal:
        return refusal
    return None
