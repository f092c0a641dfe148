from typing import Annotated

from pydantic import Field

from ledger.commands import fields as f
from ledger.commands import gear
from ledger.commands.command import Personal
from ledger.commands.decision import Decision
from ledger.domain import events as e
from ledger.domain import keys


class Give(Personal):
    """Give an item or a spell at no cost, from the catalogue or made up here."""

    verb, usage, arguments = "give", "WHO ITEM [PROPERTY=VALUE...]", ("who", "item", "properties")
    group, example = "Gear", 'Mira "Oak shield" kind=shield'
    item: Annotated[f.Name, f.Is("item", "Item")]
    properties: Annotated[f.MaybeWords, f.Is("property", "Properties")] = Field(default_factory=list)
    count: f.Count = 1

    def decide_for(self, who: int, decision: Decision) -> None:
        item = gear.described_item(self.item, keys.pairs(self.properties, "PROPERTY=VALUE"), decision.rules)
        for _ in range(self.count):
            decision.enter(who, e.ItemGiven(item=item))
