"""What `remove` does to a pack. What only mentions a thing forgets it; what rests on it is reported."""

from collections.abc import Iterator
from typing import Any

from ledger.rulebook.check.outline import (
    Place,
    Raw,
    by_name,
    definitions,
    found_at,
    is_check,
    is_member,
    place_of,
    table_at,
    tags_of,
    traits_of,
    words_at,
)
from ledger.rulebook.check.problems import Problem, first_of, no_such
from ledger.rulebook.house.mentions import NeverHeld
from ledger.text import listed, slug


def removed(pack: Raw, names: list[str], own: Raw, problems: list[Problem]) -> Raw:
    """Each name is a key (`sailing`, or a check's id) or a whole path (`finish.needs.paired`)."""
    if not names:
        return pack
    defined, traits, tags = by_name(pack), traits_of(pack), tags_of(pack)
    wanted = {name: _places(pack, name, defined) for name in names}
    problems += first_of(_faults(wanted, defined))
    places = [place for found in wanted.values() if not _ambiguous(found) for place in found]
    kept = set(definitions(own))  # what the house file defines afresh
    parents = {place[-1] for place in places if place in traits and place not in kept}
    places += [
        place
        for place, trait in traits.items()
        if str(trait.get("parent")) in parents and found_at(pack, *place[:2], "nested") and place not in kept
    ]
    for *above, last in places:
        table_at(pack, *above).pop(last, None)

    kept.update(definitions(pack))
    gone = [place for found in defined.values() for place in found if place not in kept and not is_check(place)]
    pack = _forgetting(pack, gone, tags - tags_of(pack) - tags_of(own))
    assumed = table_at(pack, "assumed").items()
    pack["assumed"] = {path: why for path, why in assumed if found_at(pack, *place_of(path)) is not None}
    living = {place[-1] for place in kept} | tags_of(pack)
    pack["rename"] = {first: now for first, now in table_at(pack, "rename").items() if now in living}
    return pack


def _places(pack: Raw, name: str, defined: dict[str, list[Place]]) -> list[Place]:
    place = place_of(name)
    if len(place) == 1 and place[0] in defined:
        return defined[place[0]]
    return [place] if found_at(pack, *place) is not None and place[0] not in ("name", "rename") else []


def _ambiguous(places: list[Place]) -> bool:
    """One id may stand on many checks, and goes from all of them."""
    return len(places) > 1 and not all(map(is_check, places))


def _faults(wanted: dict[str, list[Place]], defined: dict[str, list[Place]]) -> Iterator[Problem]:
    for name, places in wanted.items():
        if not places:
            paths = (".".join(place) for found in defined.values() for place in found)
            yield Problem("remove", no_such("key", ".".join(place_of(name)), paths if "." in name else defined))
        elif _ambiguous(places):
            choices = listed((".".join(place) for place in places[:5]), "or")
            yield Problem("remove", f'"{name}" could be {choices}; write the one that you mean')


def _forgetting(pack: Raw, gone: list[Place], tags: set[str]) -> Raw:
    def names(*areas: str, members: bool) -> set[str]:
        return {place[-1] for place in gone if place[0] in areas and is_member(place) == members}

    families = names("traits", "holdings", "items", members=False)
    shown = families | tags | names("traits", members=True)
    shown |= names("pools", "values", "choices", "notes", members=False)
    procedures, holdings = names("procedures", members=False), names("holdings", members=True)
    items = names("items", members=True)
    deeds = procedures | {f"roll {key}" for key in names("rolls", members=False)}
    deeds |= {f"{verb} {key}" for verb in ("set", "raise", "take") for key in shown}
    lists = {"party": shown, "show": shown, "refills": shown, "do": deeds, "locked-by": families | procedures}
    parts = {place[-1] for place in gone if len(place) == 2}
    lists |= {"has": parts, "shares": parts}
    _strike(
        pack,
        lists
        | {"removes": holdings, "brings": items | holdings | shown, "among": holdings | shown, "start": items},
        holdings,
    )
    for key, step in list(table_at(pack, "steps").items()):
        if found_at(step, "do") == [] and not found_at(step, "show"):
            del pack["steps"][key]
    return NeverHeld(holdings | items).of(pack)


def _strike(part: Any, lists: dict[str, set[str]], holdings: set[str]) -> None:
    for field, inner in table_at(part).items():
        if field in lists and isinstance(inner, list):
            kept = [word for word in words_at(inner) if lists[field].isdisjoint(word.split(":"))]
            part[field] = kept or (inner if field == "among" else [])  # an empty one would admit anything
        elif field == "requires-one" and table_at(inner).keys() - holdings:
            part[field] = {key: least for key, least in inner.items() if slug(key) not in holdings}
        else:
            _strike(inner, lists, holdings)
