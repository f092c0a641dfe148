"""Price and legality, in one place.

Each judge takes an event that holds a request, and returns it with everything decided, or refuses.
A new entry, a preview, an option, a correction and an audit all come through `judge`.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from ledger.domain import events as e
from ledger.domain.judge import creation, gear, holdings, pools, procedures, training, traits
from ledger.domain.judge.context import RuleContext
from ledger.domain.judge.limits import keep_within_limits

E = TypeVar("E", bound=e.Event)


def _as_it_is(context: RuleContext, event: E) -> E:
    return event


_JUDGES: dict[type, Callable[[RuleContext, Any], Any]] = {
    e.CharacterCreated: creation.create,
    e.Described: creation.describe,
    e.ChoiceMade: creation.choose,
    e.Rolled: creation.roll,
    e.Finished: creation.finish,
    e.Retired: creation.retire,
    e.Returned: creation.retire,
    e.TraitRaised: traits.raise_rank,
    e.TraitGranted: traits.grant,
    e.TraitRefunded: traits.refund,
    e.Trained: training.train,
    e.Taught: training.teach,
    e.ProcedureDone: procedures.perform,
    e.GaugesRefilled: procedures.refill,
    e.HoldingTaken: holdings.take,
    e.HoldingGranted: holdings.grant,
    e.HoldingDropped: holdings.drop,
    e.HoldingRefunded: holdings.refund,
    e.ItemBought: gear.buy,
    e.ItemGiven: gear.give,
    e.ItemSold: gear.sell,
    e.ItemDropped: gear.drop,
    e.ItemRefunded: gear.refund,
    e.ItemMoved: gear.move,
    e.Sent: gear.transfer,
    e.Received: gear.transfer,
    e.Awarded: pools.award,
    e.DowntimeGiven: pools.award,
    e.Spent: pools.spend,
    e.Lost: pools.lose,
    e.GaugeChanged: pools.change_gauge,
    e.RowImported: pools.import_row,
}


def judge(context: RuleContext, event: E) -> E:
    if not context.character.name and type(event) is not e.CharacterCreated:
        raise context.no("no-character", "they have not been created.", "ledger party")
    decided: E = _JUDGES.get(type(event), _as_it_is)(context, event)
    keep_within_limits(context, decided)
    return decided
