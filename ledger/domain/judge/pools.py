"""Awards, spends and losses."""

from ledger.domain import events as e
from ledger.domain.judge.context import RuleContext
from ledger.rulebook.amounts import Amount, size
from ledger.rulebook.schema import Pool


def known_pool(context: RuleContext, key: str) -> Pool:
    context.known("pool", key, context.rules.pack.pools)
    return context.rules.pack.pools[key]


def _open_pool(context: RuleContext, key: str) -> Pool:
    pool = known_pool(context, key)
    if pool.max is not None:
        hint = context.suggest("regain", "AMOUNT", key)
        raise context.no("not-a-balance", f"{context.rules.label(key)} rises and falls in the story.", hint)
    return _not_closed(context, key, pool)


def _not_closed(context: RuleContext, key: str, pool: Pool) -> Pool:
    if pool.closed:
        advice = context.rules.pack.award
        why = f"only the rules change {context.rules.label(key)}. {advice.say}".strip()
        way = context.sheet.hint(advice.hint) if advice.hint else context.suggest("why", key)
        raise context.no("closed-pool", why, way)
    return pool


def _with_tally(pool: str, change: Amount, tally: str | None) -> e.Amounts:
    return {pool: change, tally: size(change)} if tally else {pool: change}


def award(context: RuleContext, event: e.PoolChanged) -> e.PoolChanged:
    pool = _open_pool(context, event.pool)
    context.in_phase("play")
    amounts = _with_tally(event.pool, event.amount, pool.awarded_to)
    return event if event.amounts == amounts else event.model_copy(update={"amounts": amounts})


def spend(context: RuleContext, event: e.Spent) -> e.Spent:
    pool = _open_pool(context, event.pool)
    context.in_phase(None if pool.money else "play")
    context.in_party()
    amounts = context.afford(_with_tally(event.pool, -event.amount, pool.spent_to))
    return e.Spent(pool=event.pool, amount=event.amount, amounts=amounts)


def lose(context: RuleContext, event: e.Lost) -> e.Lost:
    context.in_phase(None if _open_pool(context, event.pool).money else "play")
    lost = max(0, min(event.amount, context.spare(event.pool)))
    return e.Lost(pool=event.pool, amount=event.amount, amounts={event.pool: -lost})


def change_gauge(context: RuleContext, event: e.GaugeChanged) -> e.GaugeChanged:
    if known_pool(context, event.pool).max is None:
        hint = context.suggest("award", "AMOUNT", event.pool)
        raise context.no("not-a-gauge", f"{context.rules.label(event.pool)} has no maximum to return to.", hint)
    pool = _not_closed(context, event.pool, context.rules.pack.pools[event.pool])
    context.in_phase("play")
    if event.how == "spend":
        context.in_party()
        now = context.sheet.value(event.pool)
        if pool.marked:
            if event.amount > (left := context.sheet.maximum(event.pool) - now):
                raise context.no(
                    "cannot-afford", f"there is room to mark only {left}.", context.suggest("sheet")
                )
            return e.GaugeChanged(pool=event.pool, how="regain", amount=event.amount)
        if event.amount > now:
            raise context.short(event.pool, event.amount, now)
    return event


def import_row(context: RuleContext, event: e.RowImported) -> e.RowImported:
    """What another log says happened is taken as it is, even below zero."""
    _open_pool(context, event.pool)
    context.in_phase("play")
    amounts = {event.pool: event.amount}
    return event if event.amounts == amounts else event.model_copy(update={"amounts": amounts})
