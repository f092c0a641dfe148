"""A pack as TOML gives it, before its shape is checked: what it defines, and where."""

from collections.abc import Iterator
from typing import Any

from ledger.text import slug

Raw = dict[str, Any]
Place = tuple[str, ...]

FAMILIES = ("traits", "holdings", "items")
LABELLED = (*FAMILIES, "choices", "pools", "values", "rolls", "procedures")
AREAS = (*LABELLED, "settings", "tables", "notes", "slots", "limits", "reminders", "allowances")


def place_of(path: str) -> Place:
    return tuple(slug(part) for part in path.split("."))


def found_at(part: Any, *place: str) -> Any:
    for key in place:
        part = part.get(key) if isinstance(part, dict) else None
    return part


def table_at(part: Any, *place: str) -> Raw:
    found = found_at(part, *place)
    return found if isinstance(found, dict) else {}


def words_at(part: Any, *place: str) -> list[str]:
    found = found_at(part, *place)
    return [word for word in found if isinstance(word, str)] if isinstance(found, list) else []


def is_member(place: Place) -> bool:
    return len(place) == 4 and place[2] in ("each", "options")


def is_check(place: Place) -> bool:
    return len(place) > 2 and place[-2] == "needs"


def definitions(pack: Raw) -> Iterator[Place]:
    """The place of everything that has a name of its own."""
    for area in AREAS:
        for key, part in table_at(pack, area).items():
            yield area, key
            listing = "each" if area in FAMILIES else "options"
            yield from ((area, key, listing, member) for member in table_at(part, listing))
    yield from _checks(pack, ())


def _checks(part: Raw, place: Place) -> Iterator[Place]:
    for key, inner in part.items():
        if isinstance(inner, dict) and key == "needs":
            yield from ((*place, key, check) for check in inner)
        elif isinstance(inner, dict):
            yield from _checks(inner, (*place, key))


def by_name(pack: Raw) -> dict[str, list[Place]]:
    found: dict[str, list[Place]] = {}
    for place in definitions(pack):
        found.setdefault(place[-1], []).append(place)
    return found


def traits_of(pack: Raw) -> dict[Place, Raw]:
    return {
        ("traits", family, "each", key): table_at(trait)
        for family, part in table_at(pack, "traits").items()
        for key, trait in table_at(part, "each").items()
    }


def tags_of(pack: Raw) -> set[str]:
    return {slug(tag) for trait in traits_of(pack).values() for tag in words_at(trait, "tags")}
