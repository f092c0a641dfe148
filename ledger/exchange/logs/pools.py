"""The pool that a heading, a unit or a cell names: by the pack's own words, or else by the usual ones."""

import re
from typing import NamedTuple

from ledger.rulebook.amounts import DOWNTIME, denominations
from ledger.rulebook.rules import Rules
from ledger.text import slug

CURRENCY_SIGNS = "$€£¥₡₽₩"
POINTS = frozenset({"point", "points", "pts", "punkte"})  # of whichever pool
EXPERIENCE = frozenset(
    {"xp", "xps", "exp", "experience", "ep", "px", "karma", "erfahrung", "erfahrungspunkte", "experiencia"}
)
_DOWNTIME = frozenset({"downtime", "dt", "dtd", "dtds"})
_ANY_MONEY = frozenset({"money", "cash", "coin", "coins", "funds", "purse", "wealth", "geld", "dinero"})
_COINS = {
    "gp": "gold", "gps": "gold", "sp": "silver", "cp": "copper", "pp": "platinum", "oro": "gold",
    **{coin: coin for coin in ("gold", "silver", "copper", "platinum", "electrum")},
    **{coin: coin for coin in ("nuyen", "credits", "dollars", "euros", "crowns", "caps", "eddies")},
}  # fmt: skip
OTHER_METALS = ("silver", "copper", "platinum", "electrum")  # never worth the same as a bare number or gold
TIMES = frozenset({"day", "days", "week", "weeks"})
FILLERS = POINTS | {"days", "pieces", "piece", ""}  # they follow a pool's name, and add nothing to it
USUAL = EXPERIENCE | POINTS | _DOWNTIME | _ANY_MONEY | frozenset(_COINS)


def words_in(text: str) -> list[str]:
    """Without signs and symbols."""
    return re.findall(r"[^\W_]+", slug(text[:200]))


class Named(NamedTuple):
    pool: str | None  # None where the rules have no such pool
    words: tuple[str, ...]
    coin: str = ""


class Pools:
    def __init__(self, rules: Rules) -> None:
        pack, self.rules = rules.pack, rules
        self.open = [key for key, pool in pack.pools.items() if pool.max is None and not pool.closed]
        purses = [key for key in self.open if pack.pools[key].money]
        self.money = pack.gear.pool or (purses[0] if len(purses) == 1 else None)
        awarded = pack.pools.get(pack.award.pool or "")  # one that starts full is spent in play, and is not XP
        like_experience = pack.award.pool if awarded and not awarded.start else None
        self.experience = self.spelt("experience") or self.spelt("xp") or like_experience
        self._coins = denominations(pack.pools[self.money]) if self.money else {}

    def spelt(self, word: str) -> str | None:
        """By today's name, or the one that a house rule took from it."""
        pack = self.rules.pack
        return self.rules.spelt(word, pack.pools) or self.rules.spelt(
            pack.rename.get(slug(word), ""), pack.pools
        )

    def find(self, word: str) -> str:
        """For a word that must name one."""
        named = self.named_in(word)
        if named and named.pool and set(words_in(word)) <= {*named.words, *FILLERS}:
            return named.pool
        return self.rules.find(word, self.rules.pack.pools, "pool")

    def named_in(self, text: str) -> Named | None:
        words = words_in(text)[:8]
        runs = [tuple(words[a : a + size]) for size in (4, 3, 2, 1) for a in range(len(words) - size + 1)]
        coins = tuple(word for word in words if word in _COINS or (len(word) > 1 and word in self._coins))
        coin = _COINS.get(coins[0], coins[0]) if coins else ""
        for run in runs:
            if pool := self.spelt("-".join(run)):
                if pool == DOWNTIME and "weeks" in words:
                    return Named(pool, (*run, "weeks"), "weeks")
                return Named(pool, (*run, *coins), coin) if pool == self.money else Named(pool, run)
        if len(words) == 1 and (pool := self.spelt(f"{words[0]}-xp")) in self.open:
            return Named(pool, (words[0],))
        if coin:
            return Named(self.money, coins, coin)
        for word in words:
            if word in EXPERIENCE:
                return Named(self.experience, (word,))
            if word in _DOWNTIME:
                return Named(self.spelt(DOWNTIME), (word,))
            if word in _ANY_MONEY:
                return Named(self.money, (word,))
        return Named(self.money, ()) if set(text) & set(CURRENCY_SIGNS) else None
