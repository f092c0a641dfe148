from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from ledger.commands import fields as f
from ledger.commands.command import Personal
from ledger.commands.decision import Decision, in_a_legal_order
from ledger.domain import events as e
from ledger.domain import keys


class Drop(Personal):
    """Lose a holding or an item in the story, with no refund."""

    verb, usage, arguments = "drop", "WHO HOLDING...", ("who", "holdings")
    group, example = "Advancing", "Mira lucky"
    holdings: Annotated[f.Words, f.Is("kept", "Holdings or items")]

    def decide_for(self, who: int, decision: Decision) -> None:
        goals: list[list[Callable[[], Any]]] = []
        for word in self.holdings:
            what = keys.kept(word, decision.character(who))
            event = (
                e.ItemDropped(item=what)
                if isinstance(what, e.Item)
                else e.HoldingDropped(holding=what[0], choice=what[1])
            )
            goals.append([partial(decision.enter, who, event)])
        in_a_legal_order(goals)
