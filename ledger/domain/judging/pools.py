"""Awards, spends and losses."""

from ledger.domain import events as e
from ledger.domain.court import Court
from ledger.rulebook.amounts import Amount, size
from ledger.rulebook.keys import unknown
from ledger.rulebook.schema import Pool


def known_pool(court: Court, key: str) -> Pool:
    if key not in court.rules.pack.pools:
        raise unknown("pool", key, court.rules.pack.pools)
    return court.rules.pack.pools[key]


def _open_pool(court: Court, key: str) -> Pool:
    pool = known_pool(court, key)
    if pool.max is not None:
        hint = f"ledger regain {court.who} AMOUNT {key}"
        raise court.no("not-a-balance", f"{court.rules.label(key)} rises and falls in the story.", hint)
    if pool.closed:
        advice = court.rules.pack.award
        why = f"only the rules change {court.rules.label(key)}. {advice.say}".strip()
        raise court.no("closed-pool", why, court.sheet.say(advice.hint) or f"ledger why {court.who} {key}")
    return pool


def _with_tally(pool: str, change: Amount, tally: str | None) -> e.Amounts:
    return {pool: change, tally: size(change)} if tally else {pool: change}


def award(court: Court, event: e.PoolChanged) -> e.PoolChanged:
    pool = _open_pool(court, event.pool)
    court.in_phase("play")
    amounts = _with_tally(event.pool, event.amount, pool.awarded_to)
    return event if event.amounts == amounts else event.model_copy(update={"amounts": amounts})


def spend(court: Court, event: e.Spent) -> e.Spent:
    pool = _open_pool(court, event.pool)
    court.in_phase(None if pool.money else "play")
    court.in_party()
    amounts = court.afford(_with_tally(event.pool, -event.amount, pool.spent_to))
    return e.Spent(pool=event.pool, amount=event.amount, amounts=amounts)


def lose(court: Court, event: e.Lost) -> e.Lost:
    court.in_phase(None if _open_pool(court, event.pool).money else "play")
    lost = max(0, min(event.amount, court.character.pools.get(event.pool, 0)))
    return e.Lost(pool=event.pool, amount=event.amount, amounts={event.pool: -lost})


def change_gauge(court: Court, event: e.GaugeChanged) -> e.GaugeChanged:
    if known_pool(court, event.pool).max is None:
        hint = f"ledger award {court.who} AMOUNT {event.pool}"
        raise court.no("not-a-gauge", f"{court.rules.label(event.pool)} has no maximum to return to.", hint)
    court.in_phase("play")
    if event.how == "spend":
        court.in_party()
        if event.amount > (now := court.sheet.value(event.pool)):
            raise court.short(event.pool, event.amount, now)
    return event


def import_row(court: Court, event: e.RowImported) -> e.RowImported:
    """What another log says happened is taken as it is, even below zero."""
    _open_pool(court, event.pool)
    court.in_phase("play")
    amounts = {event.pool: event.amount}
    return event if event.amounts == amounts else event.model_copy(update={"amounts": amounts})
