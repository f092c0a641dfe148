"""Replay. It trusts each entry: it never rolls, refuses or prices."""

from collections.abc import Iterable
from typing import Any

from ledger.domain.character import Character
from ledger.domain.entry import Entry
from ledger.domain.events import Priced, ProcedureDone, Rolled
from ledger.domain.kinds import TABLE
from ledger.domain.steps import clamp, move_gauges, share
from ledger.rulebook.rules import Rules

_STEPS = {
    event: (kind.step, issubclass(event, Priced), kind.keys, event in (ProcedureDone, Rolled))
    for event, kind in TABLE.items()
}


def evolve(character: Character, entry: Entry) -> None:
    apply(character, entry.event, entry.number, entry.session)


def apply(character: Character, event: Any, number: int, session: int) -> None:
    step, priced, keys, acts = _STEPS[type(event)]
    if character.belongs_to:
        share(character, event.shared or {})
    if step:
        step(character, event, number, session)
    if priced:
        pools = character.pools
        for pool, amount in event.amounts.items():
            pools[pool] = pools.get(pool, 0) + amount
    if character.gauges:
        resting = character.rules.gauges_resting_on
        for key in keys(event, character.rules):
            if key in resting:
                clamp(character, resting[key])
        if acts and event.also:
            move_gauges(character, event.also)


def touches(event: Any, rules: Rules) -> Iterable[str]:
    """The keys that an event changes by itself, named as `Rules.reads` names them."""
    return TABLE[type(event)].keys(event, rules)
