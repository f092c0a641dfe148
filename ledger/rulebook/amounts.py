"""Amounts, coin and time, from what people type to what is stored, and back."""

import math
import re
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

from ledger.errors import Refusal, unknown
from ledger.rulebook.schema import Pool
from ledger.text import counted, listed, slug

Amount = int | Decimal  # never a float

DOWNTIME = "downtime"  # the one pool that the engine knows, since training is the engine's
WEEK = 7
MAX_AMOUNT, MAX_DAYS = 10**9, 36_500

_NUMBER = r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?|\.[0-9]+"
_MEASURE = re.compile(rf"\s*({_NUMBER})\s*([^\d,+.]*)[,+\s]*")
_DAYS = {"": 1, "d": 1, "day": 1, "days": 1, "w": WEEK, "week": WEEK, "weeks": WEEK}


def tidy(amount: Amount) -> Amount:
    """Whole amounts are integers, in storage and in JSON."""
    if isinstance(amount, int):
        return amount
    return int(amount) if amount == amount.to_integral_value() else amount.normalize()


def size(amount: Amount) -> Amount:
    return -amount if amount < 0 else amount


def plain(value: Any) -> Any:
    """For JSON, where 2.5 is a number. Two decimals of a bounded amount survive a float's printing."""
    if type(value) is not Decimal:
        return value
    return int(value) if value == value.to_integral_value() else float(value)


def parse_whole(text: str, what: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", text.strip()):
        message = f'{what} must be a whole number of at most nine digits, not "{text[:40]}".'
        raise Refusal("bad-number", message, "Write it in digits, with no fraction.")
    return int(text)


def _measures(text: str) -> list[tuple[Fraction, str]]:
    """`2 dragons 5 stags` is two measures."""
    body = text.strip().removeprefix("+").replace(" and ", " ")
    if body.startswith(("-", "−")):
        hint = "Give a positive amount. To take some away, use lose; to take back a mistake, undo."
        raise Refusal("bad-amount", f"An amount cannot be negative, as {text[:40]} is.", hint)
    if len(body) > 80:
        raise _too_large(text)
    found = list(_MEASURE.finditer(body))
    bare = [m for m in found if not m[2].strip()]
    if not found or "".join(m[0] for m in found) != body or (bare and len(found) > 1):
        raise Refusal("bad-amount", f'"{text[:40]}" is not an amount.', "Write it in digits, as in 12.")
    return [(Fraction(m[1].replace(",", "")), slug(m[2])) for m in found]


def _too_large(text: str) -> Refusal:
    message = f"{text[:40]} is more than one entry can hold, which is {MAX_AMOUNT:,}."
    return Refusal("bad-amount", message, "Check the digits, or record it in parts.")


@lru_cache(maxsize=256)
def parse_days(text: str) -> int:
    measures = _measures(text)
    if any(unit not in _DAYS for _, unit in measures):
        raise Refusal("bad-time", f'"{text[:40]}" is not a length of time.', "Write days or weeks: 3d, 2w.")
    days = sum(number * _DAYS[unit] for number, unit in measures)
    if days != int(days) or not 0 < days <= MAX_DAYS:
        message = f'Time is a whole number of days from 1 to {MAX_DAYS:,}, which "{text[:40]}" is not.'
        raise Refusal("bad-time", message, "Write days or weeks: 3d, 2w.")
    return int(days)


def denominations(pool: Pool) -> dict[str, Fraction]:
    """Every spelling of each coin, with its worth."""
    return {
        slug(word) + ending: Fraction(coin.worth)
        for name, coin in pool.coins.items()
        for word in (name, coin.plural or name, *coin.aliases)
        for ending in ("", "s")
    }


def parse_amount(text: str, key: str, pool: Pool, *, price: bool = False) -> Amount:
    """An amount of a pool, kept exactly or refused. A price in small change rounds up."""
    if key == DOWNTIME:
        return parse_days(text)
    if text.isascii() and text.isdigit() and len(text) < 10:  # nearly every amount, and fractions are slow
        return int(text)
    total, change = Fraction(0), False
    for number, unit in _measures(text):
        worth = Fraction(1) if unit in ("", key) else denominations(pool).get(unit)
        if worth is None and not pool.coins:
            raise Refusal("bad-amount", f'"{text[:40]}" is not an amount.', "Write it in digits, as in 12.")
        if worth is None:
            raise unknown("coin", unit, pool.coins)
        total, change = total + number * worth, change or worth < 1
    if total > MAX_AMOUNT:
        raise _too_large(text)
    units = total * 10**pool.decimals
    if units.denominator != 1 and not (price and change):
        finest = counted(pool.decimals, "decimal") if pool.decimals else "whole numbers"
        message = f"{text[:40]} cannot be kept exactly: {key.replace('-', ' ')} is counted in {finest}."
        raise Refusal("bad-amount", message, "Round it yourself, so that nothing is lost unseen.")
    return tidy(Decimal(math.ceil(units)).scaleb(-pool.decimals))


def show_days(days: Amount) -> str:
    return counted(days // WEEK, "week") if days and days % WEEK == 0 else counted(days, "day")


def show_span(fewest: int, most: int) -> str:
    """`2 to 4 weeks`, or `3 days to 2 weeks`."""
    low, high = show_days(fewest), show_days(most)
    alike = ("week" in low) == ("week" in high)
    return high if fewest == most else f"{low.split()[0] if alike else low} to {high}"


def show_amount(amount: Amount, key: str, pool: Pool) -> str:
    """The amount alone: `40`, `3 weeks`, `4 dragons and 20 stags`."""
    if amount < 0:
        return "-" + show_amount(-amount, key, pool)
    if key == DOWNTIME:
        return show_days(amount)
    if not pool.coins:
        return str(tidy(amount))
    whole = {name: coin for name, coin in pool.coins.items() if isinstance(coin.worth, int)}
    parts, left = list[str](), tidy(amount)
    for place, name in enumerate(sorted(whole, key=lambda name: -int(whole[name].worth)), 1):
        worth = int(whole[name].worth)
        smallest = place == len(whole)
        many = tidy(Decimal(left) / worth) if smallest else int(left // worth)
        left -= many * worth
        if many or (smallest and not parts):
            parts.append(counted(many, name, whole[name].plural))
    return listed(parts) if parts else f"{left}"
