"""Where one command's entries are judged and gathered. It changes only its own copies."""

from collections.abc import Callable, Collection, Mapping
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from ledger.commands.state import State
from ledger.domain.belonging import with_shared
from ledger.domain.campaign import Campaign
from ledger.domain.character import Character
from ledger.domain.dice_source import DiceSource
from ledger.domain.entry import FORMAT, Entry
from ledger.domain.events import CharacterCreated, Record
from ledger.domain.evolve import evolve
from ledger.domain.judge.context import RuleContext
from ledger.domain.judgment import judge
from ledger.domain.refusals import Objection
from ledger.errors import Refusal
from ledger.rulebook.rules import Rules

if TYPE_CHECKING:
    from ledger.history.corrections.dependents import Dependent


class Outcome(Struct):
    """Decided and legal, but not yet written."""

    entries: list[Entry]
    before: dict[int, Character]
    after: dict[int, Character]
    campaign: Campaign
    ranges: dict[int, str] = {}  # what a preview may say of an entry's dice
    removed: list[Entry] = []
    restored: list[Entry] = []
    dependents: "list[Dependent]" = []
    kept: "list[Dependent]" = []
    remark: str | None = None


class HasDependents(Refusal):
    """A correction's refusal. The handler puts it into words, since that takes a view of each entry."""

    def __init__(
        self,
        how: str,
        named: list[int],
        removed: Entry | None,
        dependents: "list[Dependent]",
        causes: "list[Dependent]",
    ) -> None:
        super().__init__("has-dependents", "Later entries would no longer stand.")
        self.how, self.named, self.removed, self.dependents, self.causes = (
            how,
            named,
            removed,
            dependents,
            causes,
        )


class Decision(Struct, kw_only=True):
    state: State
    campaign: Campaign
    named: Mapping[str, tuple[int, ...]]  # the command's characters, by field
    dice_source: DiceSource
    waive: Collection[str]
    # What the next entry will carry.
    next_number: int
    command_id: str
    session: int
    day: str
    note: str | None
    secret: bool | None

    entries: list[Entry] = []
    before: dict[int, Character] = {}
    after: dict[int, Character] = {}
    ranges: dict[int, str] = {}
    remarks: list[str] = []  # what the entries do not say, such as who was left out

    @property
    def rules(self) -> Rules:
        return self.state.rules

    def party(self, field: str = "who") -> tuple[int, ...]:
        """A late entry is decided at an earlier place, where someone on today's roster may not have begun."""
        for who in (party := self.named.get(field, ())):
            if not self.character(who).name:
                name = self.campaign.roster[who]
                message = f"{name} did not exist yet in that place: they were created by #{who}."
                raise Refusal("not-yet-created", message, "Book it for a later session.")
        return party

    def character(self, who: int) -> Character:
        return self.after.get(who) or self.state.character(who)

    def context(self, who: int, event: Record) -> RuleContext:
        absent = self.campaign.missed(who, self.session)
        character = with_shared(self.character(who), self.character)
        return RuleContext(character, event, self.session, self.waive, self.dice_source, absent)

    def enter(self, who: int, event: Record) -> Entry:
        context = self.context(who, event)
        return self.record(who, judge(context, event), context.waived)

    def enter_both(self, one: int, event: Record, other: int, answer: Callable[[Any], Record]) -> Entry:
        """A lesson or a transfer: an entry for each, and the two stand or fall together."""
        first = self.context(one, event)
        decided = judge(first, event)
        second = self.context(other, answer(decided))
        answered = judge(second, second.event)
        self.record(one, decided, first.waived, partner=self.next_number + 1)
        return self.record(other, answered, second.waived, partner=self.next_number - 1)

    def append(
        self, who: int | None, event: Any, waived: tuple[str, ...] = (), partner: int | None = None
    ) -> Entry:
        """The one place where an entry is made."""
        entry = Entry(
            format=FORMAT, number=self.next_number, character=who, event=event, place=self.state.place,
            partner=partner, waived=waived or None, author=self.state.author, command=self.command_id,
            note=self.note, secret=self.secret, member=self.state.member if self.secret else None,
            recorded=self.state.recorded, session=self.session,
            day=self.day,
        )  # fmt: skip
        self.next_number += 1
        self.entries.append(entry)
        return entry

    def record(
        self, who: int | None, event: Any, waived: tuple[str, ...] = (), partner: int | None = None
    ) -> Entry:
        """Append an event that needs no more judging, and apply it."""
        entry = self.append(who, event, waived, partner)
        if dice := event.__dict__.get("dice"):
            self.dice_source.take(dice)
        if who is not None:
            if who not in self.after:
                self.before[who] = self.state.character(who)
                self.after[who] = self.before[who].copy()
            evolve(self.after[who], entry)
        if entry.is_campaigns and (not entry.place or type(event) is CharacterCreated):
            if self.campaign is self.state.campaign:
                self.campaign = self.campaign.copy()
            self.campaign.evolve(entry)
        return entry

    def outcome(self) -> Outcome:
        self.dice_source.check_empty()
        remark = " ".join(self.remarks) or None
        return Outcome(self.entries, self.before, self.after, self.campaign, self.ranges, remark=remark)


def in_a_legal_order(goals: list[list[Callable[[], Any]]]) -> None:
    """Take each goal's steps, always the first that is legal now, so that the order typed does not matter."""
    refusals: dict[int, Refusal] = {}
    while any(goals):
        for index, steps in enumerate(goals):
            if not steps:
                continue
            try:
                steps[0]()
            except Refusal as refusal:
                # The first reason is the true one, unless it was a lack that another goal has since met.
                if index not in refusals or _wants(refusals[index]):
                    refusals[index] = refusal
            else:
                del steps[0]
                refusals.pop(index, None)
                break
        else:
            raise min(refusals.values(), key=_wants)


def _wants(refusal: Refusal) -> bool:
    return isinstance(refusal, Objection) and bool(refusal.wants)
