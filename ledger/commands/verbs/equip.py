from functools import partial

from ledger.commands import fields as f
from ledger.commands.command import Personal
from ledger.commands.decision import Decision, in_a_legal_order
from ledger.domain import events as e
from ledger.domain import keys


class _Move(Personal):
    usage, arguments, example, group = "WHO ITEM...", ("who", "items"), "Mira shield", "Gear"
    items: f.OwnedItems

    def decide_for(self, who: int, decision: Decision) -> None:
        events = [
            e.ItemMoved(item=keys.owned(name, decision.character(who)), move=self.verb) for name in self.items
        ]
        in_a_legal_order([[partial(decision.enter, who, event)] for event in events])


class Equip(_Move):
    """Wear or wield gear."""

    verb = "equip"


class Unequip(_Move):
    """Stop wearing or wielding gear, and carry it."""

    verb = "unequip"


class Stow(_Move):
    """Leave gear behind, still owned."""

    verb = "stow"


class Carry(_Move):
    """Pick up gear that was stowed."""

    verb = "carry"
