"""What a player may do on their own say-so.

It is judged by the entries that a command would write, remove and restore, so that no spelling of a
command gets round it. A kind of entry that is not named here needs the GM.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import get_args

from ledger.commands.command import Resolved
from ledger.commands.decision import Outcome
from ledger.commands.fields import parameters
from ledger.domain import events as e
from ledger.domain.character import Character
from ledger.domain.entry import Entry
from ledger.domain.membership import Settings
from ledger.errors import Forbidden, Refusal
from ledger.history.replay import removed_by, written_about
from ledger.rulebook.schema import Phase
from ledger.service.repository import Repository
from ledger.text import slug

_THEIRS = (
    e.Noted, e.Corrected, e.CharacterCreated, e.CharacterRenamed, e.Described, e.ChoiceMade, e.Rolled,
    e.Finished, e.Retired, e.TraitRaised, e.Trained, e.Taught, e.ProcedureDone, e.HoldingTaken,
    e.HoldingDropped, e.ItemBought, e.ItemSold, e.ItemDropped, e.ItemMoved, e.Transfer, e.Spent, e.Lost,
    e.Story,
)  # fmt: skip
_GMS = {
    (e.Awarded,): "it is an award",
    (e.DowntimeGiven,): "it gives downtime",
    (e.ItemGiven,): "it is gear at no cost",
    (e.TraitGranted, e.HoldingGranted): "it is a grant",
    (e.TraitRefunded, e.HoldingRefunded, e.ItemRefunded): "it is a refund",
    (e.Returned,): "it brings back a retired character",
}
_RULES_ARE_THE_GMS = "Sessions and rules are the GM's alone."


def gm_only(message: str = "Only the GM can do that.") -> Forbidden:
    return Forbidden("gm-only", message, "Ask the GM.")


def _a(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"


@dataclass
class Policy:
    """For one player, with the repository held."""

    repository: Repository
    player: str
    own: frozenset[int]
    settings: Settings

    # Before the command is judged, since even a refusal tells something of a sheet or of the dice.

    def admit(self, resolved: Resolved) -> None:
        command = resolved.command
        if command.gm_only:
            raise gm_only(_RULES_ARE_THE_GMS)
        if command.dice is not None and not self.settings.table_dice:
            raise Forbidden("no-table-dice", "At this table the ledger rolls the dice.", "Leave out the faces.")
        for number in resolved.entries:
            self._within_reach(self.repository.journal.entry(number))
        if resolved.inner:
            self.admit(resolved.inner)
            if resolved.inner.command.verb == "roll":  # what it unsettled would give the faces away
                raise Forbidden("no-amended-roll", "A roll cannot be put in the past.", "Ask for a reroll.")
        for field, party in resolved.characters.items():
            mark = parameters(type(command))[field].mark
            for who in party if mark.acts or (mark.reads and self.settings.private_sheets) else ():
                self._mine(who)

    def _mine(self, who: int) -> None:
        if who not in self.own:
            name = self.repository.campaign.roster.get(who, "That character")
            raise Forbidden("not-yours", f"{name} is not yours to play.", "Ask their player, or the GM.")

    def _within_reach(self, entry: Entry) -> None:
        if entry.character is not None:
            self._mine(entry.character)
        elif not isinstance(entry.event, e.Noted | e.Corrected):
            raise gm_only(_RULES_ARE_THE_GMS)
        elif entry.author != self.player:
            raise Forbidden("not-yours", f"#{entry.number} is {entry.author}'s.", "Ask them, or the GM.")

    def screened(self, resolved: Resolved, refusal: Refusal) -> Refusal:
        """The same refusal, less what it would tell of dice not yet rolled or of a private sheet."""
        hidden = set(self.repository.campaign.roster.keys() - self.own if self.settings.private_sheets else ())
        others = (self.repository.campaign.roster[who] for who in hidden)
        if isinstance(refusal, Forbidden) or refusal.rule in ("name-taken", "ambiguous-name"):
            return refusal
        if refusal.rule == "has-dependents" and any(one.reroll for one in resolved.commands):
            return Refusal(
                refusal.rule, "Later entries rest on those dice.", "Undo them first.", refusal.entries
            )
        if name := next((name for name in others if name in refusal.message), None):
            message = f"Something on {name}'s sheet, which is private, stands in the way."
            return Refusal(refusal.rule, message, "Ask the GM.", refusal.entries)
        return refusal

    # After it is judged, and before it is written.

    def reasons(self, resolved: Resolved, outcome: Outcome) -> list[str]:
        """Why it must wait for the GM; none, if it need not."""
        for entry in (*outcome.entries, *outcome.removed, *outcome.restored):
            if isinstance(entry.event, e.SessionBegun | e.Adoption):
                raise gm_only(_RULES_ARE_THE_GMS)
        found = ["it sets a rule aside" for one in resolved.commands if one.waive]
        found += ["it is a reroll" for one in resolved.commands if one.reroll]
        for entry in outcome.entries:
            found += self._writing(entry, outcome)
        for entry in outcome.removed:
            found += self._removing(entry, outcome)
        for entry in outcome.restored:
            found += [*self._restoring(entry), *self._writing(entry, outcome)]
        return list(dict.fromkeys(found))

    def _writing(self, entry: Entry, outcome: Outcome) -> Iterator[str]:
        event, campaign = entry.event, self.repository.campaign
        if not isinstance(event, _THEIRS):
            yield next((why for kinds, why in _GMS.items() if isinstance(event, kinds)), "it is the GM's to do")
        if entry.waived:
            yield "it sets a rule aside"
        if entry.session != len(campaign.sessions):
            yield "it belongs to an earlier session"
        if entry.order < campaign.eras[-1].order:
            yield "it goes back before a change of rules"
        if entry.character is None or isinstance(event, e.Corrected):
            return
        character = outcome.before[entry.character]
        if character.name and not isinstance(event, e.Taught | e.Received):
            self._mine(entry.character)
        if isinstance(event, e.Taught | e.Received) and entry.character in self.own:
            yield "it passes between two characters of one player"  # or spare ones could be made to give
        yield from self._gains(entry, character)
        if isinstance(event, e.Rolled | e.Trained) and event.dice and self._thrown_otherwise(entry, event.dice):
            yield "it is a reroll"
        if self.settings.approve_spends and character.name:
            paid = any(amount < 0 for amount in getattr(event, "amounts", {}).values())
            if isinstance(event, e.Finished) or (paid and character.phase == "play"):
                yield "at this table the GM approves every spend"

    def _gains(self, entry: Entry, character: Character) -> Iterator[str]:
        """Entries of a player's own kinds, that are not theirs to make in every form."""
        rules = self.repository.campaign.rules_at(entry.order)
        match entry.event:
            case e.ItemBought(price=price) | e.ItemSold(price=price) if price is not None:
                yield "it names its own price"
            case e.Trained(begins=True, teacher=None, teacher_rank=int()):
                yield "it names a teacher from outside the ledger"
            case e.ProcedureDone(procedure=key) | e.GaugesRefilled(procedure=key):
                if rules.pack.procedures[key].by == "gm":
                    yield f"{key} is the GM's to give"
            case e.HoldingDropped(holding=key):
                kinds = [held.kind for held in character.holdings.get(key, ())]
                kinds += [rules.holdings[key].family] if key in rules.holdings else []
                for kind in kinds:
                    if kind not in rules.pack.holdings or rules.pack.holdings[kind].burden:
                        yield f"it drops {_a(kind)}"
            case e.ChoiceMade(choice=key) if character.phase == "play":
                yield f"it changes {rules.label(key)} in play"
            case e.ChoiceMade(choice=key) if any(
                key in roll.sets for made, roll in rules.pack.rolls.items() if made in character.rolls
            ):
                yield "it sets aside a roll"
            case e.CharacterCreated(name=name) | e.CharacterRenamed(name=name):
                if slug(name) in ("all", "everyone"):
                    yield "that name would catch what is meant for the whole party"
            case (
                e.TraitRaised(trait=key)
                | e.HoldingTaken(holding=key)
                | e.Trained(goal=key)
                | e.ChoiceMade(choice=key)
            ):
                phases = get_args(Phase) if entry.place else (character.phase,)
                if any(rules.terms(key, phase).by == "gm" for phase in phases):
                    yield f"{rules.label(key)} is the GM's to give"

    def _thrown_otherwise(self, entry: Entry, dice: e.Dice) -> bool:
        """Whether the same dice last fell differently, in an entry that has been undone since."""
        thrown = (
            getattr(x.event, "dice", None) for x in written_about(self.repository.journal, entry.character)
        )
        earlier = [one.faces for one in thrown if one and one.purpose == dice.purpose]
        return bool(earlier) and earlier[-1] != dice.faces

    def _this_session(self, entry: Entry) -> bool:
        campaign = self.repository.campaign
        return campaign.session_at(entry.order) == entry.session == len(campaign.sessions)

    def _removing(self, entry: Entry, outcome: Outcome) -> Iterator[str]:
        event, rules = entry.event, self.repository.campaign.rules_at(entry.order)
        cascaded = any(dependent.entry.number == entry.number for dependent in outcome.dependents)
        if entry.author != self.player:
            yield f"it takes back an entry of {entry.author}'s"
        elif not isinstance(event, _THEIRS):
            yield "it takes back what is the GM's to give"
        if (
            entry.character
            and entry.character not in self.own
            and (cascaded or not isinstance(event, e.Taught))
        ):
            yield "it changes someone else's character"
        if not self._this_session(entry):
            yield "it corrects an earlier session"
        if isinstance(event, e.Rolled):
            yield "it sets aside a roll"
        if isinstance(event, e.ProcedureDone):
            procedure = rules.pack.procedures[event.procedure]
            if procedure.by == "gm" or (procedure.price and procedure.phase != "creation" and not event.ranks):
                yield f"it takes back {_a(event.procedure)}"

    def _restoring(self, entry: Entry) -> Iterator[str]:
        journal = self.repository.journal
        undoing = journal.entry(removed_by(written_about(journal, entry.character))[entry.number])
        if undoing.author != self.player:
            yield f"it puts back what {undoing.author} took back"
        if entry.author != self.player:
            yield f"it puts back an entry of {entry.author}'s"
