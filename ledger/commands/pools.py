"""An amount and its pool, as they are typed."""

import re
from decimal import Decimal
from typing import Annotated

from ledger.commands import fields as f
from ledger.commands.command import Personal
from ledger.errors import Refusal, unknown
from ledger.rulebook.amounts import Amount, denominations, parse_amount, tidy
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Pool
from ledger.rulebook.sentences import read_hint
from ledger.text import listed, slug


def pool_named(amount: str, word: str | None, rules: Rules) -> tuple[str, str] | None:
    """The pool and the whole of the amount: in `3 stags`, the coin names the pool."""
    if word is not None and (pool := rules.spelt(word, rules.pack.pools)):
        return pool, amount
    whole = f"{amount} {word or ''}".strip()
    unit = slug(re.sub(r"[\d.,].*", "", re.sub(r"^[-+\d.,\s]*", "", whole)))
    pools = rules.pack.pools.items() if unit else ()
    return next(((key, whole) for key, pool in pools if unit == key or unit in denominations(pool)), None)


def least_of(pool: Pool) -> Amount:
    return tidy(Decimal(1).scaleb(-pool.decimals))


def unit_named(text: str, pool: Pool) -> Amount:
    """The worth of the smallest coin that an amount names. One with a decimal point and no coin is exact."""
    if text.isdigit():
        return 1
    coins = denominations(pool)
    named = [coins[word] for part in re.split(r"[\d.,+]+| and ", text) if (word := slug(part)) in coins]
    if named and min(named).denominator == 1:
        return int(min(named))
    return least_of(pool) if named or "." in text else 1


def above_zero(amount: Amount) -> Amount:
    if not amount:
        raise Refusal("bad-amount", "An amount of 0 changes nothing.", "To record only words, use note.")
    return amount


class OfPool(Personal):
    usage, arguments = "WHO AMOUNT [POOL]", ("who", "amount", "pool")
    amount: Annotated[f.Word, f.Is("amount", "Amount")]
    pool: Annotated[f.Word | None, f.Is("pool", "Pool", rest=True)] = None

    def pool_and_amount(self, rules: Rules, kind: str | None = None) -> tuple[str, Amount]:
        """With no pool named, it is the one that this kind of sheet is awarded."""
        pools, own = rules.pack.pools, rules.pack.kinds.get(kind or "")
        advice = own.award if own and (own.award.pool or own.award.say) else rules.pack.award
        named = pool_named(self.amount, self.pool, rules)
        if named is None and self.pool is None and advice.pool and self.verb != "regain":
            named = advice.pool, self.amount
        if named is None and self.verb == "award" and advice.say:
            hint = read_hint(advice.hint, lambda text: text.replace("{who}", self.who))
            raise Refusal("no-experience", advice.say, hint)
        if named is None and self.pool is None:
            raise Refusal("bad-input", f"Say what to {self.verb}.", f"Add {listed(pools, 'or')}.")
        if named is None:
            raise unknown(
                "pool", self.pool or "", [*pools, *(coin for pool in pools.values() for coin in pool.coins)]
            )
        pool, text = named
        return pool, above_zero(parse_amount(text, pool, pools[pool], price=self.verb == "spend"))
