from functools import partial
from typing import Annotated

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
        drop(self.holdings, who, decision)


def drop(words: list[str], who: int, decision: Decision) -> None:
    things = [keys.kept(word, decision.character(who)) for word in words]
    requests = [
        e.ItemDropped(item=what)
        if isinstance(what, e.Item)
        else e.HoldingDropped(holding=what[0], choice=what[1])
        for what in things
    ]
    in_a_legal_order([[partial(decision.enter, who, request)] for request in requests])
