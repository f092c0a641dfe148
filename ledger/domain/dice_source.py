"""Where a command's dice come from: the faces given at the table, or the campaign's seed."""

from collections.abc import Callable
from dataclasses import dataclass

from ledger.domain.events import Dice
from ledger.errors import Refusal
from ledger.hints import suggest
from ledger.rulebook import dice
from ledger.text import counted


@dataclass
class StandIn:
    """Takes the place of the ledger's dice, with every die at its highest face or at its lowest."""

    highest: bool = False
    used: bool = False
    faces: list[int] | None = None  # none were rolled at the table

    def throw(self, character: int, purpose: str, count: int, sides: int, again: int, skip: int = 0) -> Dice:
        self.used = True
        return Dice(faces=(sides if self.highest else 1,) * count, sides=sides, by="ledger", purpose=purpose)


class DiceSource:
    def __init__(
        self,
        seed: str,
        faces: str | None,
        reroll: bool,
        rerolls: Callable[[int, str], int],
        stand_in: StandIn | None = None,
    ) -> None:
        """`rerolls` says how often the GM has had a character roll again for a purpose, undone or not."""
        self.seed, self.reroll, self.rerolls, self.stand_in = seed, reroll, rerolls, stand_in
        self.faces = None if faces is None else dice.parse_faces(faces)
        self.used = 0
        self.thrown = False

    def throw(self, character: int, purpose: str, count: int, sides: int, again: int, skip: int = 0) -> Dice:
        """Uses nothing up, since the entry may yet be refused. `skip` dice of the same throw came before."""
        if not 0 < count <= dice.MAX_DICE:
            raise Refusal(
                "bad-dice", f"A roll takes 1 to {dice.MAX_DICE} dice, not {count}.", suggest("rules", "show")
            )
        if self.faces is None:
            reroll = self.rerolls(character, purpose) + self.reroll
            if self.stand_in:
                faces = self.stand_in.throw(character, purpose, count, sides, again).faces
            else:
                label = f"{character}/{purpose}/{reroll}"
                faces = dice.throw(self.seed, label, skip + count, sides, again)[skip:]
            return Dice(faces=faces, sides=sides, by="ledger", purpose=purpose, reroll=reroll or None)
        faces = tuple(self.faces[self.used + skip :][:count])
        if len(faces) < count:
            raise self._miscounted(self.used + skip + count)
        if impossible := [face for face in faces if not 1 <= face <= sides]:
            message = f"A d{sides} shows 1 to {sides}, so it cannot have rolled {impossible[0]}."
            raise Refusal("bad-dice", message, "Give each die's face, as in 3,4,6.")
        reroll = self.rerolls(character, purpose) + 1 if self.reroll else 0
        return Dice(faces=faces, sides=sides, by="table", purpose=purpose, reroll=reroll or None)

    def take(self, thrown: Dice) -> None:
        self.used += len(thrown.faces)
        self.thrown = True

    def check_empty(self) -> None:
        if self.faces is not None and self.used != len(self.faces):
            raise self._miscounted(self.used)
        if self.reroll and not self.thrown:
            hint = "To roll a course again, undo its training first."
            raise Refusal("bad-dice", "This rolls no dice, so there is nothing to roll again.", hint)

    def _miscounted(self, wanted: int) -> Refusal:
        given = counted(len(self.faces or ()), "face was", "faces were")
        message = f"This takes {counted(wanted or 'no', 'die', 'dice')}, and {given} given."
        return Refusal("bad-dice", message, "Give one face for each die, or leave them all out.")
