"""The words that could be typed for each kind of argument."""

from collections.abc import Iterable

from ledger.domain.judge.procedures import picks_of
from ledger.text import slug
from ledger.views.context import ViewContext


def candidates(context: ViewContext, kind: str, who: str | None = None, procedure: str = "") -> list[str]:
    """`kind` is one of `ledger.commands.fields.Kind`."""
    rules = context.campaign.rules
    pack = rules.pack
    if kind in ("who", "party", "attendance"):
        return [*_short_names(list(context.campaign.roster.values())), "all", "everyone"]
    if who and kind in ("owned", "kept", "goods"):
        character = context.character(who)
        others: dict[str, Iterable[str]] = {"owned": (), "kept": character.holdings, "goods": pack.pools}
        return list(dict.fromkeys([*character.items, *others[kind]]))
    if kind == "pick" and (found := pack.procedures.get(procedure)):
        if found.assigns:
            return [f"{key}=" for key in rules.members(found.assigns.family)]
        return list(picks_of(found, rules))
    known: dict[str, Iterable[str]] = {
        "trait": rules.traits,
        "holding": rules.holdings,
        "goal": rules.traits | rules.holdings,
        "item": rules.items,
        "pool": [*pack.pools, *(coin for pool in pack.pools.values() for coin in pool.coins)],
        "field": [f"{key}=" for key in ("name", *pack.choices, *rules.notes)],
        "roll": pack.rolls,
        "procedure": pack.procedures,
        "key": rules.readable,
        "sheet": rules.kinds,
    }
    return list(dict.fromkeys(known.get(kind, ())))


def _short_names(names: list[str]) -> list[str]:
    """One word needs no quoting, in any shell."""
    firsts = [name.split()[0] for name in names]
    keys = list(map(slug, firsts))
    return [
        first if keys.count(slug(first)) == 1 and first.isalnum() else slug(name)
        for name, first in zip(names, firsts, strict=True)
    ]
