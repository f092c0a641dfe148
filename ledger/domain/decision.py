"""Where one command is worked out. It changes only its own copies, so a refusal leaves no trace."""

from collections.abc import Callable, Collection
from typing import Any

from msgspec import Struct

from ledger.domain.campaign import Campaign
from ledger.domain.character import Character
from ledger.domain.dice_source import DiceSource
from ledger.domain.entry import Entry
from ledger.domain.events import Event
from ledger.domain.evolve import evolve
from ledger.domain.judge import judge
from ledger.domain.judge.context import RuleContext
from ledger.rulebook.rules import Rules


class Decision(Struct):
    campaign: Campaign
    rules: Rules
    load: Callable[[int], Character]
    next_number: int
    stamp: dict[str, Any]  # the fields that all of the command's entries share: author, session, day…
    today: str
    dice_source: DiceSource
    waive: Collection[str] = ()
    preview: bool = False
    entries: list[Entry] = []
    before: dict[int, Character] = {}
    after: dict[int, Character] = {}
    ranges: dict[int, str] = {}  # what a preview may say of an entry's dice
    campaign_changed: bool = False

    def character(self, who: int) -> Character:
        return self.after.get(who) or self.load(who)

    def context(self, who: int, event: Event) -> RuleContext:
        return RuleContext(self.character(who), event, self.stamp["session"], self.waive, self.dice_source)

    def enter(self, who: int, event: Event) -> Entry:
        context = self.context(who, event)
        return self.record(who, judge(context, event), context.waived)

    def enter_both(self, one: int, event: Event, other: int, answer: Callable[[Any], Event]) -> Entry:
        """A lesson or a transfer: an entry for each, and the two stand or fall together."""
        first = self.context(one, event)
        decided = judge(first, event)
        second = self.context(other, answer(decided))
        answered = judge(second, second.event)
        self.record(one, decided, first.waived, partner=self.next_number + 1)
        return self.record(other, answered, second.waived, partner=self.next_number - 1)

    def record(
        self, who: int | None, event: Any, waived: tuple[str, ...] = (), partner: int | None = None
    ) -> Entry:
        entry = Entry(
            number=self.next_number,
            character=who,
            event=event,
            waived=waived or None,
            partner=partner,
            **self.stamp,
        )
        self.next_number += 1
        self.entries.append(entry)
        if dice := event.__dict__.get("dice"):
            self.dice_source.take(dice)
        if who is not None:
            if who not in self.after:
                self.before[who] = self.load(who)
                self.after[who] = self.before[who].copy()
            evolve(self.after[who], entry)
        if entry.is_campaigns and not entry.place:
            if not self.campaign_changed:
                self.campaign, self.campaign_changed = self.campaign.copy(), True
            self.campaign.evolve(entry)
        return entry
