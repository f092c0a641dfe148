"""What a player may do on their own say-so, and why anything else waits for the GM.

It is judged by the entries that a command would write, remove and restore, so that no spelling of a
command gets round it. A kind of entry that is not named here needs the GM.
"""

from collections.abc import Iterator
from functools import cache
from typing import get_args

from ledger.access.dice_shopping import DiceWatch, throws
from ledger.access.player import NPCS_ARE_THE_GMS, RULES_ARE_THE_GMS, Player, gm_only
from ledger.access.stashes import passes_between_own
from ledger.commands.command import Resolved
from ledger.commands.decision import Outcome
from ledger.domain import events as e
from ledger.domain.character import Character
from ledger.domain.entry import Entry
from ledger.domain.names import GROUPS
from ledger.history.replay import removed_by, written_about
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Phase
from ledger.rulebook.sheet_kinds import NPC, STASH
from ledger.text import slug

__all__ = ["Policy", "gm_only"]

_THEIRS = (
    e.Noted, e.Corrected, e.CharacterCreated, e.CharacterRenamed, e.Described, e.ChoiceMade, e.Rolled,
    e.Finished, e.Retired, e.Joined, e.PortraitSet, e.TraitRaised, e.Trained, e.Taught, e.ProcedureDone,
    e.HoldingTaken, e.HoldingDropped, e.ItemBought, e.ItemSold, e.ItemDropped, e.ItemMoved, e.Transfer,
    e.Spent, e.Lost, e.Story,
)  # fmt: skip
_GMS = {
    (e.Awarded,): "it is an award",
    (e.DowntimeGiven,): "it gives downtime",
    (e.ItemGiven,): "it is gear at no cost",
    (e.TraitGranted, e.HoldingGranted): "it is a grant",
    (e.TraitRefunded, e.HoldingRefunded, e.ItemRefunded): "it is a refund",
    (e.Returned,): "it brings back a retired character",
}
_OWN_TO_OWN = "it passes between two characters of one player"  # or spare ones could be made to give
_ANOTHERS = "it changes someone else's character"


def _a(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"


def _set_by_dice(character: Character, rules: Rules) -> set[str]:
    done = {key for key, _ in character.done}
    rolls = [roll.sets for key, roll in rules.pack.rolls.items() if key in character.rolls]
    rolls += [one.sets for key, one in rules.pack.procedures.items() if one.rolls and key in done]
    return {key for sets in rolls for key in sets or ()}


class Policy:
    """For one outcome: after it is judged, and before it is written."""

    def __init__(self, player: Player, outcome: Outcome) -> None:
        self.player, self.outcome = player, outcome
        self.journal, self.campaign = player.repository.journal, player.repository.campaign
        self._dice = DiceWatch(player, outcome)
        self._cascaded = {dependent.entry.number for dependent in outcome.dependents}
        self._removed_by = cache(lambda who: removed_by(written_about(self.journal, who)))
        self._through_stash: dict[tuple[object, ...], bool] = {}

    def reasons(self, resolved: Resolved) -> list[str]:
        """Why it must wait for the GM; none, if it need not."""
        outcome = self.outcome
        self._check_askable()
        found = ["it sets a rule aside" for one in resolved.commands if one.waive]
        found += ["it is a reroll" for one in resolved.commands if one.reroll]
        found += ["it keeps later entries whether they pass or not" for one in resolved.commands if one.keep]
        for entry in outcome.entries:
            found += self._writing(entry)
        for entry in outcome.removed:
            found += self._removing(entry) if self.player.sees(entry.character) else self._unseen(entry)
        for entry in outcome.restored:
            found += self._restoring(entry) if self.player.sees(entry.character) else self._unseen(entry)
        for who in outcome.after:
            found += self._naming(who)
        return list(dict.fromkeys(found))

    def _check_askable(self) -> None:
        outcome = self.outcome
        for entry in (*outcome.entries, *outcome.removed, *outcome.restored):
            if isinstance(entry.event, e.SessionBegun | e.Adoption):
                raise gm_only(RULES_ARE_THE_GMS)
            if entry.character is None and not isinstance(entry.event, e.Noted | e.Corrected):
                raise gm_only()
        if any(isinstance(x.event, e.CharacterCreated) and x.event.sheet == NPC for x in outcome.entries):
            raise gm_only(NPCS_ARE_THE_GMS)
        secrets = {x.note for x in outcome.removed if x.secret and x.note and not self.player.reads_note(x)}
        if any(entry.note in secrets and not entry.secret for entry in outcome.entries):
            raise gm_only("Only the GM can make that note public.")

    def _in_this_session(self, entry: Entry) -> bool:
        campaign = self.campaign
        return campaign.session_at(entry.order) == campaign.counts_toward(entry) == len(campaign.sessions)

    # New entries

    def _writing(self, entry: Entry) -> Iterator[str]:
        event, who = entry.event, entry.character
        if not isinstance(event, _THEIRS):
            yield next((why for kinds, why in _GMS.items() if isinstance(event, kinds)), "it is the GM's to do")
        if entry.waived:
            yield "it sets a rule aside"
        if not self._in_this_session(entry):
            yield "it belongs to an earlier session"
        if entry.order < self.campaign.eras[-1].order:
            yield "it goes back before a change of rules"
        if isinstance(event, e.CharacterCreated) and event.sheet:
            yield "it makes a sheet for the whole table"
        if who is None or isinstance(event, e.Corrected | e.CharacterCreated):
            return
        character = self.outcome.before[who]
        if character.name:
            yield from self._on_sheet(entry, character)
        yield from self._gains(entry, character)
        yield from self._dice.reasons(entry, who)
        if self.player.settings.approve_spends and character.name:
            paid = any(amount < 0 for amount in getattr(event, "amounts", {}).values())
            if isinstance(event, e.Finished) or (paid and character.phase == "play"):
                yield "at this table the GM approves every spend"

    def _on_sheet(self, entry: Entry, character: Character) -> Iterator[str]:
        event, own = entry.event, self.player.own
        if character.kind == STASH:
            yield from self._on_stash(entry, character)
        elif isinstance(event, e.Taught):
            if character.kind == NPC:
                yield "its teacher is an NPC"
            elif character.id in own:
                yield _OWN_TO_OWN
        elif isinstance(event, e.Received):
            if {character.id, event.other} <= own and not character.kind:  # paying into one's house is free
                yield _OWN_TO_OWN
        elif character.id not in own:
            self.player.check_uses(character.id)
            if not isinstance(event, e.Noted):
                yield f"{character.name} is shared with others"

    def _on_stash(self, entry: Entry, stash: Character) -> Iterator[str]:
        event = entry.event
        if stash.closed:
            yield f"the GM has closed {stash.name}"
        if not isinstance(event, e.Transfer):
            if not isinstance(event, e.Noted):
                yield f"{stash.name} is the whole party's"
        elif self.campaign.kinds.get(event.other) == STASH:
            yield "it moves things from one stash to another"
        elif event.other in self.player.own:
            sort = stash.id, event.kind, event.other, event.item and event.item.key, *event.amounts
            if sort not in self._through_stash:
                self._through_stash[sort] = passes_between_own(self.player, stash.id, event)
            if self._through_stash[sort]:
                yield f"{_OWN_TO_OWN}, through {stash.name}"

    def _gains(self, entry: Entry, character: Character) -> Iterator[str]:
        """Entries of a player's own kinds, that are not theirs to make in every form."""
        rules = self.campaign.rules_at(entry.order)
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
            case e.Joined(to=int(group)):
                yield f"it makes {character.name} a member of {self.campaign.roster.get(group)}"
            case e.ChoiceMade(choice=key) if character.phase == "play":
                yield f"it changes {rules.label(key)} in play"
            case e.ChoiceMade(choice=key) if key in _set_by_dice(character, rules):
                yield "it sets aside a roll"
            case (
                e.TraitRaised(trait=key)
                | e.HoldingTaken(holding=key)
                | e.Trained(goal=key)
                | e.ChoiceMade(choice=key)
            ):
                phases = get_args(Phase) if entry.place else (character.phase,)
                option = entry.event.value if isinstance(entry.event, e.ChoiceMade) else None
                if any(rules.naming(key).terms(key, phase, option).by == "gm" for phase in phases):
                    yield f"{rules.label(key)} is the GM's to give"

    def _naming(self, who: int) -> Iterator[str]:
        """However the name comes about: undoing a change of name brings an old one back."""
        name = self.outcome.campaign.roster.get(who)
        if name is None or name == self.campaign.roster.get(who):
            return
        key = slug(name)
        if key in GROUPS:
            yield "that name would catch what is meant for the whole party"
        for other, own in self.journal.roster.items():
            if other == who or other not in self.campaign.roster:
                continue
            names = (x.event.name for x in own if isinstance(x.event, e.CharacterCreated | e.CharacterRenamed))
            if other not in self.player.own and any(f"-{key}-" in f"-{slug(one)}-" for one in names):
                yield f"that name could catch what is meant for {self.campaign.roster[other]}"

    # Entries taken back and put back

    def _is_counterpart(self, entry: Entry) -> bool:
        """The other half of the player's own lesson, or of their own dealing with an open stash."""
        if entry.author != self.player.name or entry.number in self._cascaded or entry.character is None:
            return False
        sheet = self.outcome.before[entry.character]
        if isinstance(entry.event, e.Transfer | e.Noted):
            return sheet.kind == STASH and not sheet.closed
        return isinstance(entry.event, e.Taught)

    def _unseen(self, entry: Entry) -> Iterator[str]:
        """Any other reason would say what is on a private sheet."""
        if not self._is_counterpart(entry):
            yield _ANOTHERS

    def _removing(self, entry: Entry) -> Iterator[str]:
        event, rules = entry.event, self.campaign.rules_at(entry.order)
        if entry.author != self.player.name:
            yield f"it takes back an entry of {entry.author}'s"
        elif not isinstance(event, _THEIRS):
            yield "it takes back what is the GM's to give"
        if entry.character and entry.character not in self.player.own and not self._is_counterpart(entry):
            yield _ANOTHERS
        if not self._in_this_session(entry):
            yield "it corrects an earlier session"
        if throws(entry) and not isinstance(event, e.Trained):
            yield "it sets aside a roll"
        if isinstance(event, e.ProcedureDone):
            procedure = rules.pack.procedures[event.procedure]
            if procedure.by == "gm" or (procedure.price and procedure.phase != "creation" and not event.ranks):
                yield f"it takes back {_a(event.procedure)}"

    def _restoring(self, entry: Entry) -> Iterator[str]:
        undoing = self.journal.entry(self._removed_by(entry.character)[entry.number])
        if undoing.author != self.player.name:
            yield f"it puts back what {undoing.author} took back"
        if entry.author != self.player.name:
            yield f"it puts back an entry of {entry.author}'s"
        if entry.number in self.campaign.kept.get(entry.character or 0, ()):
            yield "it puts back what the GM once let stand"
        yield from self._writing(entry)
