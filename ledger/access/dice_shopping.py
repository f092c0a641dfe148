"""Ways of seeing one throw and then playing with another. Each of them needs the GM."""

from collections.abc import Iterator
from functools import cache

from ledger.access.player import Player
from ledger.commands.decision import Outcome
from ledger.domain import events as e
from ledger.domain.entry import Entry
from ledger.history.replay import removed_by, standing

CHANGES_OF_MIND = 1  # courses that a character may roll for and take back in a session, as after a wrong tap


def throws(entry: Entry) -> list[e.Dice]:
    """Wherever its event keeps them, so that a new kind of roll is watched from the first."""
    found: list[e.Dice] = []
    for value in entry.event.__dict__.values():
        if isinstance(value, dict):
            value = tuple(value.values())
        parts = value if isinstance(value, tuple) else (value,)
        found += [part for part in parts if isinstance(part, e.Dice)]
    return found


def _by_ledger(entry: Entry) -> set[str]:
    return {dice.purpose for dice in throws(entry) if dice.by == "ledger"}


class DiceWatch:
    """For one outcome. It never looks at the ledger's new faces, which are stand-ins."""

    def __init__(self, player: Player, outcome: Outcome) -> None:
        self.player, self.outcome = player, outcome
        self.journal, self.campaign = player.repository.journal, player.repository.campaign
        self._last, self._set_aside = cache(self._last_throws), cache(self._purposes_set_aside)

    def reasons(self, entry: Entry, who: int) -> Iterator[str]:
        for dice in throws(entry):
            if last := self._last(who).get(dice.purpose):
                if last.by != dice.by or (dice.by == "table" and last.faces != dice.faces):
                    yield "it is a reroll"
            elif dice.by == "ledger" and self.outcome.before[who].phase == "creation":
                yield from self._spares(who, dice.purpose)
            elif dice.by == "ledger" and len(self._set_aside(who)) > CHANGES_OF_MIND:
                yield "it follows other rolls that were seen and taken back"

    def _last_throws(self, who: int) -> dict[str, e.Dice]:
        """By purpose, undone or not."""
        return {dice.purpose: dice for entry in self.journal.entries_of(who) for dice in throws(entry)}

    def _purposes_set_aside(self, who: int) -> set[str]:
        written, session = self.journal.entries_of(who), len(self.campaign.sessions)
        gone = {*removed_by(written), *(entry.number for entry in self.outcome.removed)}
        seen, kept = set[str](), set[str]()
        for entry in written:
            if entry.author == self.player.name and self.campaign.session_at(entry.order) == session:
                (seen if entry.number in gone else kept).update(_by_ledger(entry))
        return seen - kept

    def _spares(self, who: int, purpose: str) -> Iterator[str]:
        """Another of theirs had the same roll and has not been played, so this one could take its place."""
        made = {one for one, own in self.journal.roster.items() if own[0].author == self.player.name}
        for other in sorted((made | self.player.own) - {who}):
            written = self.journal.entries_of(other)
            if any(purpose in _by_ledger(entry) for entry in written) and not self._was_played(written):
                name = self.campaign.roster.get(other, "another character")
                yield f"{self.player.name} has had that roll already, for {name}"
                return

    def _was_played(self, written: list[Entry]) -> bool:
        """A session began while they were in the party."""
        session = {type(entry.event): self.campaign.session_at(entry.order) for entry in standing(written)}
        now = len(self.campaign.sessions)
        return session.get(e.Finished, now) < session.get(e.Retired, now)
