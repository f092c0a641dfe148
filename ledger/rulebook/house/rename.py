"""What `[rename]` does to a pack: a word changes wherever the pack spells it, and the pack remembers."""

from collections.abc import Iterator

from ledger.rulebook.amounts import DOWNTIME
from ledger.rulebook.check.outline import (
    LABELLED,
    Place,
    Raw,
    by_name,
    is_check,
    is_member,
    place_of,
    table_at,
    tags_of,
    traits_of,
)
from ledger.rulebook.check.problems import Problem, first_of, no_such
from ledger.rulebook.house.mentions import Renamed
from ledger.text import slug, title


def names_in(pack: Raw) -> dict[str, list[Place]]:
    return {tag: list[Place]() for tag in sorted(tags_of(pack))} | by_name(pack)


def renamed(pack: Raw, labels: dict[str, str], problems: list[Problem], own: Raw | None = None) -> Raw:
    """A file may also say what one of its `own` things used to be called, for the campaigns that knew it so."""
    if not labels:
        return pack
    defined, mine = names_in(pack), names_in(own or {})
    earlier = {old: slug(label) for old, label in labels.items() if slug(label) in mine and old != slug(label)}
    if faults := first_of(_faults(labels, earlier, defined)):
        problems += faults
        labels = {old: label for old, label in labels.items() if all(f.key != f"rename.{old}" for f in faults)}
    names = {old: slug(label) for old, label in labels.items() if old in defined and old not in earlier}
    for old in names:
        for place in defined[old]:
            _label(pack, place, labels[old])
    names = {old: new for old, new in names.items() if old != new}
    names = _nested(pack, names | earlier, defined, earlier) | names
    earlier |= {old: new for old, new in names.items() if old not in defined}
    names = {old: new for old, new in names.items() if old not in earlier}

    respelt = Renamed(
        _built_on(pack, names, defined) | names, table_at(pack, "tables"), table_at(pack, "kinds")
    ).of(pack)
    # Whoever names a thing has stopped relying on the pack's guess at it.
    assumed = ((place_of(path), why) for path, why in table_at(pack, "assumed").items())
    respelt["assumed"] = {
        ".".join([area, *(names.get(part, part) for part in rest)]): why
        for (area, *rest), why in assumed
        if not (is_member((area, *rest)) and rest[-1] in labels)
    }
    history = table_at(pack, "rename")
    given = set(history.values())
    remembered = {first: names.get(now, now) for first, now in history.items()}
    remembered |= {old: new for old, new in (names | earlier).items() if old not in given}
    return respelt | {"rename": {first: now for first, now in remembered.items() if first != now}}


def _faults(
    labels: dict[str, str], earlier: dict[str, str], defined: dict[str, list[Place]]
) -> Iterator[Problem]:
    taken: set[str] = set()
    for old, label in labels.items():
        path, new = f"rename.{old}", slug(label)
        if old not in defined and old not in earlier:
            yield Problem(path, no_such("key", old, defined))
        elif not new[:1].isalpha() or not old[:1].isalpha():
            yield Problem(path, "a name starts with a letter")
        elif DOWNTIME in (old, new) and old != new:
            yield Problem(path, f"training looks for {DOWNTIME} by that name; give the pool a label instead")
        elif new in taken or (new in defined and new not in labels and old not in earlier):
            yield Problem(path, f'"{label[:60]}" is already the name of something else')
        taken.add(new)


def _label(pack: Raw, place: Place, label: str) -> None:
    """`ESP` keeps its capitals. A label that was never the thing's name, such as a procedure's mark, stays."""
    if place[0] == "choices" and place[-2] == "options":
        for listing in ("options", "each"):
            table_at(pack, *place[:2], listing, place[-1]).pop("label", None)
    if place[0] not in LABELLED or place[0] == "procedures" or place[-2] == "options" or is_check(place):
        return
    *above, key = place
    parts = table_at(pack, *above)
    if place[0] == "values" and not isinstance(parts[key], dict):
        parts[key] = {"formula": parts[key]}
    part = table_at(parts, key)
    if is_member(place) or place[0] != "rolls":
        part.pop("label", None)
        part |= {"label": label.strip()} if label.strip() not in (label.lower(), title(slug(label))) else {}


def _nested(pack: Raw, names: dict[str, str], defined: dict[str, list[Place]], earlier: Raw) -> dict[str, str]:
    """A trait whose key begins with its parent's follows that parent."""
    found, first = {}, {new: old for old, new in earlier.items()}
    for (*_, key), trait in traits_of(pack).items():
        parent = slug(str(trait.get("parent", "")))
        if key in names or (rest := key.removeprefix(f"{parent}-")) == key:
            continue
        if parent in first:
            found[f"{first[parent]}-{rest}"] = key
        elif parent in names and (names[parent] in names or f"{names[parent]}-{rest}" not in defined):
            found[key] = f"{names[parent]}-{rest}"
    return found


def _built_on(pack: Raw, names: dict[str, str], defined: dict[str, list[Place]]) -> dict[str, str]:
    """A trait's values and a gauge's maximum follow the key that they are built on."""
    found: dict[str, str] = {}
    for old, new in names.items():
        for area, family, *member in defined[old]:
            if not member and table_at(pack, area, family, "each"):
                continue  # its members have the values, and `total(skill.bonus)` names the family
            endings = ["max"] if area == "pools" else table_at(pack, area, family, "values")
            found |= {f"{old}-{end}": f"{new}-{end}" for end in endings if area != "items"}
    return {old: new for old, new in found.items() if old not in defined}
