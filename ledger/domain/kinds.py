"""The table of event kinds: how each is judged, replayed and told."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from ledger.domain import events as e
from ledger.domain import steps, touched
from ledger.domain import wording as say
from ledger.domain.character import Character
from ledger.domain.judge import comings, creation, gear, holdings, pools, procedures, training, traits
from ledger.domain.judge.context import RuleContext
from ledger.rulebook.rules import Rules


class Kind(NamedTuple):
    judge: Callable[[RuleContext, Any], Any] | None  # None: it is taken as it is asked for
    step: Callable[[Character, Any, int, int], None] | None  # None: it moves its amounts, and no more
    keys: Callable[[Any, Rules], Iterable[str]]
    wording: say.Wording


TABLE: dict[type, Kind] = {
    e.CampaignStarted: Kind(None, None, touched.nothing, say.start),
    e.RulesAdopted: Kind(None, None, touched.nothing, say.adoption),
    e.SessionBegun: Kind(None, None, touched.nothing, say.session),
    e.Noted: Kind(None, None, touched.nothing, say.only("Note")),
    e.Corrected: Kind(None, None, touched.nothing, say.correction),
    e.Redacted: Kind(None, None, touched.nothing, say.redaction),
    e.ImportBegun: Kind(None, None, touched.nothing, say.only("Import of {0.source}")),
    e.ForkMerged: Kind(None, None, touched.nothing, say.merge),
    e.CharacterCreated: Kind(creation.create, steps.created, touched.creation, say.creation),
    e.CharacterRenamed: Kind(None, steps.renamed, touched.nothing, say.only("is now called {0.name}")),
    e.Described: Kind(creation.describe, steps.described, touched.field, say.description),
    e.ChoiceMade: Kind(creation.choose, steps.chosen, touched.choice, say.choice),
    e.Rolled: Kind(creation.roll, steps.rolled, touched.choice, say.roll),
    e.Finished: Kind(creation.finish, steps.finished, touched.finish, say.only("finishes creation")),
    e.Retired: Kind(comings.retire, steps.retired, touched.nothing, say.retirement),
    e.Returned: Kind(comings.retire, steps.retired, touched.nothing, say.only("returns")),
    e.Joined: Kind(comings.join, steps.joined, touched.shared, say.joining),
    e.PortraitSet: Kind(None, steps.portrayed, touched.nothing, say.portrait),
    e.StashClosed: Kind(comings.close, steps.closed, touched.nothing, say.closing),
    e.TraitRaised: Kind(traits.raise_rank, steps.raised, touched.trait, say.verb("raises")),
    e.TraitGranted: Kind(traits.grant, steps.ranked, touched.trait, say.grant),
    e.TraitRefunded: Kind(traits.refund, steps.ranked, touched.trait, say.verb("is refunded")),
    e.Trained: Kind(training.train, steps.trained, touched.pools, say.training),
    e.Taught: Kind(training.teach, None, touched.nothing, say.lesson),
    e.ProcedureDone: Kind(procedures.perform, steps.procedure_done, touched.procedure, say.procedure),
    e.HoldingTaken: Kind(holdings.take, steps.gained, touched.holding, say.verb("takes")),
    e.HoldingGranted: Kind(holdings.grant, steps.gained, touched.holding, say.verb("is granted")),
    e.HoldingDropped: Kind(holdings.drop, steps.released, touched.holding, say.verb("loses")),
    e.HoldingRefunded: Kind(holdings.refund, steps.released, touched.holding, say.verb("is refunded")),
    e.ItemBought: Kind(gear.buy, steps.acquired, touched.item, say.verb("buys")),
    e.ItemGiven: Kind(gear.give, steps.acquired, touched.item, say.verb("is given")),
    e.ItemSold: Kind(gear.sell, steps.parted, touched.item, say.verb("sells")),
    e.ItemDropped: Kind(gear.drop, steps.parted, touched.item, say.verb("loses")),
    e.ItemRefunded: Kind(gear.refund, steps.parted, touched.item, say.verb("is refunded")),
    e.ItemMoved: Kind(gear.move, steps.moved, touched.item, say.move),
    e.Sent: Kind(gear.transfer, steps.parted, touched.item, say.transfer),
    e.Received: Kind(gear.transfer, steps.acquired, touched.item, say.transfer),
    e.Awarded: Kind(pools.award, None, touched.pool, say.amount("is awarded")),
    e.DowntimeGiven: Kind(pools.award, None, touched.pool, say.amount("is given")),
    e.Spent: Kind(pools.spend, None, touched.pool, say.amount("spends")),
    e.Lost: Kind(pools.lose, None, touched.pool, say.loss),
    e.GaugeChanged: Kind(pools.change_gauge, steps.gauge_changed, touched.pool, say.gauge),
    e.GaugesRefilled: Kind(procedures.refill, steps.refilled, steps.refills, say.procedure),
    e.RowImported: Kind(pools.import_row, None, touched.pool, say.row),
    e.BalanceOpened: Kind(None, steps.opened, touched.opening, say.only("enters play with an opening balance")),
}
if lacking := [kind for kind, event in e.KINDS.items() if event not in TABLE]:
    raise ImportError(f"These kinds of event have no judge, replay step or wording: {lacking}")


def told(event: e.Event, rules: Rules, names: say.Names) -> str:
    """Follows "Mira", or stands alone for an event of the campaign's own."""
    return TABLE[type(event)].wording(event, rules, names)
