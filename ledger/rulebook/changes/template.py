"""The file that `rules new` writes: the house rules in force, and comments that a GM can make into more."""

import json
import re
import textwrap
from collections.abc import Iterator
from typing import Any

from ledger.rulebook.changes.differences import Differences, differences
from ledger.rulebook.changes.editions import book_of
from ledger.rulebook.check.outline import Place, Raw, found_at, is_member, place_of
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Pack
from ledger.text import title

SHORT = 24  # a longer catalogue is shown by its first few members
WIDTH = 110


def _key(key: str) -> str:
    return key if re.fullmatch(r"[a-z0-9-]+", key) else _toml(key)


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {_toml(inner)}" for key, inner in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)


def _lines(place: Place, value: Any) -> Iterator[str]:
    """Dotted keys, so that any line can be uncommented alone, and anywhere."""
    path = ".".join(map(_key, place))
    long = len(line := f"{path} = {_toml(value)}") > WIDTH
    if isinstance(value, dict) and value and (long or "rows" in value):
        for key, inner in value.items():
            yield from _lines((*place, key), inner)
    elif isinstance(value, list) and (long or place[-1] == "rows"):
        yield from (f"{path} = [", *(f"  {_toml(item)}," for item in value), "]")
    else:
        yield line


def _prose(text: str) -> list[str]:
    return ["", *(f"## {line}" for line in textwrap.wrap(text, 96))]


def starting_file(pack: Pack, extends: str | None = None, newest: bool = False) -> str:
    """With `extends`, a file to go on top of that one; without, one that can take the pack's place.

    With `newest`, that one moves the house rules to today's edition of the book.
    """
    house = Differences(extends, [], {}, {}, {}) if extends else differences(pack)
    opening = f"House rules for {pack.title or pack.name}. To use a line, take away its # and change it."
    lines = _prose(opening)[1:]
    book = None if extends else book_of(pack)
    if book and not book.is_current and not newest:
        lines += _prose(f'These rest on an earlier edition. For the newest, extend "{book.rules.pack.name}".')
    base = book.rules.pack.name if book and newest else house.book
    lines += ["", f"extends = {_toml(base)}" if base else f"name = {_toml(pack.name)}"]
    stated = house.added | house.changed
    in_force = [*_lines(("remove",), [".".join(place) for place in house.removed])] if house.removed else []
    in_force += [f"rename.{_key(old)} = {_toml(new)}" for old, new in house.renamed.items()]
    in_force += [line for place, value in stated.items() for line in _lines(place, value)]
    if in_force:
        lines += [*_prose("IN FORCE NOW. Whatever you take out of these lines stops being a rule."), *in_force]
    if house.book:
        lines += [*_assumed(pack), *_settings(pack, stated), *_examples(Rules(pack), bool(house.removed))]
    return "\n".join(lines) + "\n"


def _assumed(pack: Pack) -> Iterator[str]:
    whole = pack.model_dump(mode="json", exclude_defaults=True)
    whole["gear"] = pack.gear.model_dump(mode="json")
    if pack.assumed:
        yield from _prose("ASSUMED VALUES. The rulebook leaves these out, so they are guesses: replace them.")
    for why, paths in Rules(pack).assumptions.items():
        places = [member for path in paths for member in _members(whole, place_of(path))]
        shown = places if len(places) <= SHORT else {place[:2]: place for place in reversed(places)}.values()
        yield from _prose(why + ("" if len(places) <= SHORT else " For example:"))
        for place in sorted(shown, key=places.index):
            value = found_at(whole, *place)
            if value == {} and is_member(place) and place[0] == "traits":  # it is only a name
                yield f"# rename.{_key(place[-1])} = {_toml(title(place[-1]))}"
            elif value is not None:
                yield from (f"# {line}" for line in _lines(place, value))


def _members(whole: Raw, place: Place) -> list[Place]:
    """A whole list that is assumed is shown member by member."""
    part = found_at(whole, *place)
    if place == ("items",):
        return [member for kind in part or () for member in _members(whole, (*place, kind, "each"))]
    return [(*place, key) for key in part or ()] if place[-1] in ("each", "options") else [place]


def _settings(pack: Pack, stated: dict[Place, Any]) -> list[str]:
    lines = [
        f"# settings.{_key(key)} = {_toml(value)}"
        for key, value in pack.model_dump(mode="json")["settings"].items()
        if f"settings.{key}" not in pack.assumed and ("settings", key) not in stated
    ]
    return [*_prose("SETTINGS"), *lines] if lines else []


def _examples(rules: Rules, removes: bool) -> Iterator[str]:
    pack = rules.pack
    family = max(pack.traits, key=lambda key: len(pack.traits[key].each or ()), default=None)
    members = list(pack.traits[family].each or ()) if family else []
    yield from _prose("ADDING")
    if members:
        like = rules.traits[members[0]]
        key = f"{like.parent}-sailing" if members[0].startswith(f"{like.parent}-") else "sailing"
        spec = like.spec.model_dump(mode="json", include={"parent", "tags"}, exclude_defaults=True)
        if key not in rules.readable:
            yield f"# traits.{family}.each.{key} = {_toml(spec)}"
    if "renown" not in rules.readable:
        yield "# pools.renown = {}"
    *_, spare, other = ["old-name", "another", *rules.notes, *members[: len(members) // 2]]
    yield from _prose(f'RENAMING carries ranks and history over, as in: rename.{other} = "New Name"')
    whole = f', or a whole list, such as "traits.{family}.each", to write your own' if members else ""
    yield from _prose(f'REMOVING is one list for the whole file. It takes keys, such as "{spare}"{whole}.')
    if not removes:
        yield "# remove = []"
