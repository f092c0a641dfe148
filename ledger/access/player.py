"""Which sheets are a player's to use and to read, and which commands they may so much as ask for."""

from dataclasses import dataclass

from ledger.commands.command import Resolved
from ledger.commands.fields import parameters
from ledger.domain import events as e
from ledger.domain.campaign import Campaign
from ledger.domain.entry import Entry
from ledger.domain.membership import Settings
from ledger.errors import Forbidden
from ledger.history.redaction import is_redacted
from ledger.rulebook.sheet_kinds import NPC, STASH
from ledger.service.repository import Repository

RULES_ARE_THE_GMS = "Sessions and rules are the GM's alone."
NPCS_ARE_THE_GMS = "Only the GM makes or runs an NPC."


def gm_only(message: str = "Only the GM can do that.") -> Forbidden:
    return Forbidden("gm-only", message, "Ask the GM.")


def playable(given: frozenset[int], campaign: Campaign) -> frozenset[int]:
    """A stash is nobody's and an NPC is the GM's, whoever made them or was given them."""
    return frozenset(who for who in given if campaign.kinds.get(who) not in (STASH, NPC))


def common_sheets(campaign: Campaign) -> frozenset[int]:
    """Stashes, houses and crews, which everyone reads even where sheets are private."""
    return frozenset(who for who, kind in campaign.kinds.items() if kind != NPC)


@dataclass
class Player:
    """For use with the repository held."""

    repository: Repository
    name: str
    own: frozenset[int]
    settings: Settings

    def sees(self, who: int | None) -> bool:
        if who is None or who in self.own or not self.settings.private_sheets:
            return True
        return who > self.repository.journal.head or self.repository.campaign.kinds.get(who, NPC) != NPC

    def reads_note(self, entry: Entry) -> bool:
        hidden = entry.secret and entry.member != self.name
        return not (hidden or is_redacted(entry, self.repository.campaign.redacted))

    def admit(self, resolved: Resolved) -> None:
        """Before the command is judged, since even a refusal tells something of a sheet."""
        command = resolved.command
        if resolved.sessions:
            raise gm_only(RULES_ARE_THE_GMS)
        if command.dice is not None and not self.settings.table_dice:
            raise Forbidden("no-table-dice", "At this table the ledger rolls the dice.", "Leave out the faces.")
        for entry in map(self.repository.journal.entry, resolved.entries):
            self._reaches(entry)
            # Such an amend copies the text, and "nothing would change" would confirm a guess at it.
            if command.verb == "amend" and not resolved.inner and not self.reads_note(entry):
                raise gm_only(f"The text of #{entry.number} is the GM's to change.")
        if resolved.inner:
            if resolved.inner.command.gm_only:
                raise gm_only()
            self.admit(resolved.inner)
            if resolved.inner.command.verb == "roll":
                raise Forbidden("no-amended-roll", "A roll cannot be put in the past.", "Ask for a reroll.")
        for field, party in resolved.characters.items():
            mark = parameters(type(command))[field].mark
            for who in party:
                if mark.acts:
                    self.check_uses(who)
                elif mark.reads and not self.sees(who):
                    raise self._not_theirs(who)

    def uses(self, who: int) -> bool:
        """Their own, a stash, or the house that one of their own belongs to."""
        kind = self.repository.campaign.kinds.get(who)
        if who in self.own or kind == STASH:
            return True
        return bool(kind) and any(self.repository.character(one).belongs_to == who for one in self.own)

    def check_uses(self, who: int) -> None:
        if self.repository.campaign.kinds.get(who) == NPC:
            raise gm_only(NPCS_ARE_THE_GMS)
        if not self.uses(who):
            raise self._not_theirs(who)

    def _not_theirs(self, who: int) -> Forbidden:
        name = self.repository.campaign.roster.get(who, "That character")
        return Forbidden("not-yours", f"{name} is not yours to play.", "Ask their player, or the GM.")

    def _reaches(self, entry: Entry) -> None:
        if entry.character is not None:
            self.check_uses(entry.character)
        elif not isinstance(entry.event, e.Noted | e.Corrected):
            raise gm_only(f"#{entry.number} is the GM's alone to change.")
        elif entry.author != self.name:
            raise Forbidden("not-yours", f"#{entry.number} is {entry.author}'s.", "Ask them, or the GM.")
