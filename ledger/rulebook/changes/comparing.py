"""What differs between two packs, part by part."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any, NamedTuple

from ledger.rulebook.check.outline import AREAS, Place, Raw, found_at, is_check, is_member
from ledger.rulebook.house.remove import removed
from ledger.rulebook.house.rename import names_in, renamed
from ledger.rulebook.renames import carried_over, ousted
from ledger.rulebook.schema import Pack

NOT_RULES = {"name", "based_on", "assumed", "rename"}
# Tables that are one fact to a player, however many keys they have.
_WHOLE = {"price", "gives", "sets", "adds", "requires", "requires-one", "training", "choice", "moves"}


class Change(NamedTuple):
    """`was` is None for something new, and `now` for something removed."""

    place: Place
    was: Any
    now: Any


def stated(pack: Pack) -> Raw:
    return pack.model_dump(mode="json", exclude_defaults=True, exclude=NOT_RULES)


def is_named(place: Place) -> bool:
    """Whether the place is a whole thing, such as a pool or one skill, and not a field of one."""
    return (len(place) == 2 and place[0] in (*AREAS, "kinds")) or is_member(place) or is_check(place)


def renames_between(before: Pack, after: Pack) -> dict[str, str]:
    if before.rename == after.rename:
        return {}
    kept = carried_over(before.rename, after.rename, names_in(stated(before)), names_in(stated(after)))
    return {old: new for old, new in kept.items() if old != new}


def ousted_by(names: dict[str, str], before: Pack) -> dict[str, str]:
    return ousted(names, names_in(stated(before))) if names else {}


def respelt(before: Pack, after: Pack) -> Raw:
    """The earlier pack in the later one's words, so that a rename is not taken for a loss and a gain."""
    names = renames_between(before, after)
    return _rules_only(renamed(stated(before), names | ousted_by(names, before), []))


def _rules_only(raw: Raw) -> Raw:
    return {key: part for key, part in raw.items() if key not in NOT_RULES}


def changes(before: Pack, after: Pack) -> list[Change]:
    """Leaves out what only follows from a removal, such as a list that no longer mentions the thing."""
    was, now = respelt(before, after), stated(after)
    gone = [one for one in between(was, now) if one.now is None and is_named(one.place)]
    rest = _rules_only(removed(deepcopy(was), [".".join(one.place) for one in gone], now, []))
    return [*between(rest, now), *gone]


def _same(was: Any, now: Any) -> bool:
    """A rename spells `will.effective` as `will_effective`, which means the same."""
    if was in (None, []) and now in (None, []):
        return True
    return bool(was == now) or repr(was).replace(".", "_") == repr(now).replace(".", "_")


def between(before: Raw, after: Raw, place: Place = ()) -> Iterator[Change]:
    for key in after | before:
        here, was, now = (*place, key), before.get(key), after.get(key)
        if _same(was, now):
            continue
        tables = all(isinstance(part, dict | None) for part in (was, now))
        if is_named(here):
            whole = was is None or now is None or is_check(here) or here[0] in ("limits", "reminders")
        else:
            whole = key in _WHOLE and len(here) > 1
        if tables and not whole:
            yield from between(was or {}, now or {}, here)
        else:
            yield Change(here, was, now)


def in_effect(full: Raw, place: Place) -> Any:
    """What holds at a place that the pack does not state: a default, or the terms of a wider layer."""
    *owner, field = place
    phase = [owner.pop()] if owner[-1:] in (["creation"], ["play"]) else []
    owners = [owner, owner[:2]] if is_member(tuple(owner)) else [owner]
    places = [(*one, *layer, field) for one in owners for layer in (phase, [])]
    if is_member(tuple(owner)) and owner[0] == "items":
        places.append((*owner[:2], "properties", field))
    inherits = field not in ("label", "about", "aliases")
    found = (found_at(full, *one) for one in (places if inherits else [place]))
    return next((value for value in found if value is not None), None)
