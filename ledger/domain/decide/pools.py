"""Awards, spends, losses and downtime."""

import re
from decimal import Decimal

from ledger.domain import commands as c
from ledger.domain import events as e
from ledger.domain.decide.words import people
from ledger.domain.decision import Decision
from ledger.errors import Refusal, unknown
from ledger.rulebook.amounts import DOWNTIME, Amount, denominations, parse_amount, parse_days, tidy
from ledger.rulebook.rules import Rules
from ledger.text import listed, quoted, slug


def pool_named(amount: str, word: str | None, rules: Rules) -> tuple[str, str] | None:
    """The pool and the whole of the amount: in `3 stags`, the coin names the pool."""
    if word is not None and (pool := rules.spelt(word, rules.pack.pools)):
        return pool, amount
    whole = f"{amount} {word or ''}".strip()
    unit = slug(re.sub(r"[\d.,].*", "", re.sub(r"^[-+\d.,\s]*", "", whole)))
    pools = rules.pack.pools.items() if unit else ()
    return next(((key, whole) for key, pool in pools if unit == key or unit in denominations(pool)), None)


def _pool_and_amount(command: c.OfPool, rules: Rules) -> tuple[str, Amount]:
    pools, advice = rules.pack.pools, rules.pack.award
    named = pool_named(command.amount, command.pool, rules)
    if named is None and command.pool is None and advice.pool and not isinstance(command, c.Regain):
        named = advice.pool, command.amount
    if named is None and isinstance(command, c.Award) and advice.say:
        raise Refusal("no-experience", advice.say, advice.hint.replace("{who}", quoted(command.who)))
    if named is None and command.pool is None:
        raise Refusal("bad-input", f"Say what to {command.verb}.", f"Add {listed(pools, 'or')}.")
    if named is None:
        raise unknown(
            "pool", command.pool or "", [*pools, *(coin for pool in pools.values() for coin in pool.coins)]
        )
    pool, text = named
    return pool, above_zero(parse_amount(text, pool, pools[pool], price=isinstance(command, c.Spend)))


def above_zero(amount: Amount) -> Amount:
    if not amount:
        raise Refusal("bad-amount", "An amount of 0 changes nothing.", "To record only words, use note.")
    return amount


def award(command: c.Award, decision: Decision) -> None:
    party, rules = people(command.who, decision), decision.rules
    pool, amount = _pool_and_amount(command, rules)
    if command.split:
        decimals = rules.pack.pools[pool].decimals
        share, over = divmod(int(amount * 10**decimals), len(party))
        each, left = (tidy(Decimal(units).scaleb(-decimals)) for units in (share, over))
        if over:
            message = (
                f"{rules.quantity(amount, pool)} does not divide among {len(party)}: "
                f"it is {rules.figure(each, pool)} each, with {rules.figure(left, pool)} over."
            )
            raise Refusal("uneven-split", message, "Award an amount that divides, and give someone the rest.")
        amount = each
    for who in party:
        decision.enter(who, (e.DowntimeGiven if pool == DOWNTIME else e.Awarded)(pool=pool, amount=amount))


def downtime(command: c.Downtime, decision: Decision, who: int) -> None:
    if DOWNTIME not in decision.rules.pack.pools:
        raise Refusal(
            "no-downtime",
            "Nothing takes time under these rules, so they keep no downtime.",
            "ledger rules show",
        )
    decision.enter(who, e.DowntimeGiven(pool=DOWNTIME, amount=parse_days(command.time)))


def change(command: c.Spend | c.Lose | c.Regain, decision: Decision, who: int) -> None:
    pool, amount = _pool_and_amount(command, decision.rules)
    if pool in decision.rules.gauges or isinstance(command, c.Regain):
        decision.enter(who, e.GaugeChanged(pool=pool, how=command.verb, amount=amount))
    else:
        decision.enter(who, (e.Spent if isinstance(command, c.Spend) else e.Lost)(pool=pool, amount=amount))
