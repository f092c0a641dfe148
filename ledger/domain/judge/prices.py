"""What something costs, and which pools pay."""

import math
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from ledger.domain.events import Amounts
from ledger.domain.judge.context import SEE_RULES, RuleContext
from ledger.rulebook import schema
from ledger.rulebook.amounts import Amount, tidy
from ledger.rulebook.formulas import Given


def never_negative(context: RuleContext, cost: Amount, pool: str) -> Amount:
    if cost < 0:
        why = f"the rules price it at {context.rules.quantity(cost, pool)}, and a price is never below 0."
        raise context.no("negative-price", why, SEE_RULES)
    return cost


def _costs(context: RuleContext, price: schema.Amounts, owner: str | None, given: Given) -> Amounts:
    worked = {pool: context.amount(source, pool, owner, given, bare=True) for pool, source in price.items()}
    return {pool: never_negative(context, cost, pool) for pool, cost in worked.items() if cost}


def _part(context: RuleContext, cost: Amount, share: Fraction, pool: str) -> Amount:
    """Rounded up, to what the pool can count."""
    decimals = context.rules.pack.pools[pool].decimals
    return tidy(Decimal(math.ceil(Fraction(cost) * share * 10**decimals)).scaleb(-decimals))


def paying(
    context: RuleContext,
    price: schema.Amounts | None,
    then: Sequence[schema.Amounts] | None,
    owner: str | None,
    given: Given,
) -> Amounts:
    """The signed amounts. Each price pays the share that it can, and the last pays whatever is left."""
    if not then:
        return {pool: -cost for pool, cost in _costs(context, price, owner, given).items()} if price else {}
    amounts: Amounts = {}
    unpaid = Fraction(1)
    for number, one in enumerate((price or {}, *then)):
        costs, share = _costs(context, one, owner, given), unpaid
        for pool, cost in costs.items() if number < len(then) else ():
            share = min(share, Fraction(max(0, context.spare(pool) + amounts.get(pool, 0))) / Fraction(cost))
        for pool, cost in costs.items() if share else ():
            amounts[pool] = amounts.get(pool, 0) - _part(context, cost, share, pool)
        if not (unpaid := unpaid - share):
            break
    return amounts


def settle(
    context: RuleContext, terms: schema.Terms, owner: str | None, given: Given, checked: bool = True
) -> Amounts:
    """What changes hands for a rank or a holding. The price must be at hand before anything is given."""
    amounts = paying(context, terms.price, terms.then, owner, given)
    if checked:
        context.afford(amounts)
    for pool, source in terms.gives.items() if terms.gives else ():
        if gain := context.amount(source, pool, owner, given, bare=True):
            amounts[pool] = amounts.get(pool, 0) + gain
    return context.afford(amounts) if checked and terms.gives else amounts
