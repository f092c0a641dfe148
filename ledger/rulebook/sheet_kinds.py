"""The part of a pack that governs one kind of sheet: a player character, a stash, an NPC, or the pack's own."""

from collections.abc import Callable
from typing import Any

from ledger.rulebook.schema import Formula, Gear, Kind, Pack, Pool, Section

STASH, NPC = "stash", "npc"  # every campaign has these, whatever its pack
BUILT_IN = {STASH: "Stash", NPC: "NPC"}
CLAIMABLE = (
    "traits", "holdings", "pools", "values", "choices", "notes", "rolls", "procedures", "limits", "reminders",
    "allowances",
)  # fmt: skip


def pack_for(kind: str | None, pack: Pack, impersonal: Callable[[Formula], bool]) -> Pack:
    """`impersonal` says whether a formula reads nothing from a sheet."""
    if kind not in (None, NPC):
        return _of_its_own(pack.kinds.get(kind or "") or _stash(pack), pack, impersonal)
    claimed = {key for other in pack.kinds.values() for key in other.has}
    changes = _kept(pack, lambda key: key not in claimed)
    if kind == NPC:
        changes["pools"] = {key: _emptied(pool) for key, pool in changes["pools"].items()}
        changes |= {"finish": None, "steps": {}, "limits": {}, "reminders": {}, "allowances": {}}
        changes["gear"] = pack.gear.model_copy(update={"start": ()})
    return pack.model_copy(update=changes)


def _kept(pack: Pack, keep: Callable[[str], bool]) -> dict[str, Any]:
    return {area: {key: part for key, part in getattr(pack, area).items() if keep(key)} for area in CLAIMABLE}


def _emptied(pool: Pool) -> Pool:
    return pool if pool.max is not None else pool.model_copy(update={"start": None})


def _stash(pack: Pack) -> Kind:
    money = tuple(key for key, pool in pack.pools.items() if pool.money)
    sheet = {"money": Section(title="Money", show=money), "gear": Section(title="Gear", show=(*pack.items,))}
    return Kind(sheet=sheet)


def _of_its_own(kind: Kind, pack: Pack, impersonal: Callable[[Formula], bool]) -> Pack:
    """It keeps money and gear as they are, without whatever rests on a character's own sheet."""
    changes = _kept(pack, {*kind.has, *kind.shares}.__contains__)
    claimed = {key for other in pack.kinds.values() for key in other.has}
    for key, pool in pack.pools.items():
        if pool.money and key not in changes["pools"] and key not in claimed:
            least = pool.min if pool.min is not None and impersonal(pool.min) else None
            plain = {"min": least, "awarded_to": None, "spent_to": None}
            changes["pools"][key] = _emptied(pool).model_copy(update=plain)
    for key in kind.start.keys() & changes["pools"].keys():
        changes["pools"][key] = changes["pools"][key].model_copy(update={"start": kind.start[key]})
    bare: dict[str, Any] = {"values": {}, "needs": {}}
    changes["items"] = {key: family.model_copy(update=bare) for key, family in pack.items.items()}
    prices = {way: price for way in ("buy", "sell") if impersonal(price := getattr(pack.gear, way))}
    pool_at_hand = pack.gear.pool if pack.gear.pool in changes["pools"] else None
    changes["gear"] = Gear().model_copy(update={"pool": pool_at_hand, "made_up": pack.gear.made_up, **prices})
    changes |= {"party": (), "award": kind.award}
    return pack.model_copy(update=changes | {"finish": kind.finish, "steps": kind.steps, "sheet": kind.sheet})
