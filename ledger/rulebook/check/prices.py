"""Prices that can be seen to fall below zero without any character. The judge refuses the rest."""

from collections.abc import Collection, Iterator
from typing import Any

from ledger.rulebook.formulas import Blank, Compiled
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Formula
from ledger.text import listed, slug

MAX_RANKS = 30  # that are tried


class _Bare:
    """A sheet that has only the settings, and one rank."""

    def __init__(self, rules: Rules, trait: str | None, rank: int) -> None:
        self.known = rules.pack.settings | {trait or "": rank}

    def read(self, key: str) -> Any:
        if key not in self.known:
            raise Blank
        return self.known[key]

    value = read

    def __getattr__(self, name: str) -> Any:
        raise Blank


def _ranks(rules: Rules, trait: str | None) -> range:
    """Those from which it can be raised, as far as that is plain."""
    if trait not in rules.traits:
        return range(1)
    rule, caps = rules.traits[trait], [rules.terms(trait, "creation").max, rules.terms(trait, "play").max]
    plain = [rules.pack.settings.get(slug(cap)) if isinstance(cap, str) else cap for cap in caps]
    least = rules.pack.traits[rule.family].min
    most = min((cap for cap in plain if isinstance(cap, int)), default=max(least, rule.start) + 1)
    return range(least, min(most, least + MAX_RANKS))


def below_zero(rules: Rules, source: Formula, owners: Collection[str | None]) -> Iterator[str]:
    owner = next(iter(owners), None)
    formula: Compiled = rules.formula(source, owner) if owners else rules.formula(0)
    for rank in _ranks(rules, owner):
        cost = formula(_Bare(rules, owner, rank), {"next": rank + 1} if owner else {}, 2)
        if cost is not None and not isinstance(cost, str | tuple) and cost < 0:
            settings = sorted(formula.reads & rules.pack.settings.keys())
            cause = (
                f", given {listed(f'{key} = {rules.pack.settings[key]}' for key in settings)}"
                if settings
                else ""
            )
            at = f" for rank {rank + 1}" if {"next", owner} & formula.reads else ""
            yield f"a price is never below 0, and this is {cost}{at}{cause}; what is gained goes under gives"
            return
