"""One house rule from typed words, in the shape that a house file would give it."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ledger.errors import Refusal, Unknown, unknown
from ledger.hints import hint_of, suggest
from ledger.rulebook.check.outline import (
    FAMILIES,
    Place,
    Raw,
    by_name,
    found_at,
    is_check,
    is_member,
    place_of,
    table_at,
)
from ledger.rulebook.house.merge import merged
from ledger.rulebook.rules import Rules, name_in_formula
from ledger.rulebook.schema import Pack
from ledger.text import listed, nearest, slug, title

_TEXTS = {"label", "about", "title", "say", "hint", "told", "unit", "notes", "plural", "rename", "options"}
_LISTS = {
    "aliases",
    "tags",
    "brings",
    "removes",
    "locked-by",
    "refills",
    "fixes",
    "show",
    "do",
    "party",
    "remove",
}
_YES_OR_NO = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_TOP = {field.alias for field in Pack.model_fields.values()} | {"remove"}


def _pairs(words: list[str], shape: str) -> Iterator[tuple[str, str]]:
    for word in words:
        path, equals, text = word.partition("=")
        if not equals:
            hint = "Put quotes around a name or a value with spaces."
            raise Refusal("bad-input", f'"{word[:60]}" is not {shape}.', hint)
        yield path, text.replace("\N{NO-BREAK SPACE}", " ").strip()


def setting(words: list[str], rules: Rules) -> Raw:
    """Each word is PATH=VALUE. A path may begin at any name, and an empty value removes what is there."""
    whole = rules.pack.model_dump(mode="json")
    stated = [(_place(path, whole, rules), text) for path, text in _pairs(words, "PATH=VALUE")]
    for place, count in Counter(place for place, _ in set(stated)).items():
        if count > 1 and place != ("remove",):
            raise Refusal("bad-input", f"{'.'.join(place)} is given twice.", "Give it once.")
    # A file renames before it merges, so what is set beside a rename goes by the new name.
    names = {place[-1]: slug(text) for place, text in stated if place[0] == "rename" and len(place) == 2}
    layer: Raw = {}
    for place, text in stated:
        if not text or place == ("remove",):
            gone = _value(place, text, None) if text else [".".join(place)]
            layer["remove"] = [*layer.get("remove", ()), *(gone if isinstance(gone, list) else [gone])]
            continue
        value = _value(place, text, found_at(whole, *place))
        if place[0] != "rename":
            place = (place[0], *(names.get(part, part) for part in place[1:]))
        layer = merged(layer, _nested(place, value))
    return layer


def _nested(place: Place, value: Any) -> Raw:
    return {place[0]: _nested(place[1:], value) if place[1:] else value}


def _place(path: str, whole: Raw, rules: Rules) -> Place:
    first, *rest = place = place_of(path)
    if not all(place) or len(place) > 10:
        raise Refusal("bad-input", f'"{path[:80]}" is not a path.', "Join its parts with single dots.")
    if first in ("name", "based-on", "language", "extends"):
        raise Refusal("bad-input", f"A house rule cannot change the pack's {first}.", suggest("rules", "show"))
    if first not in _TOP:
        named = {key: [p for p in places if not is_check(p)] for key, places in by_name(whole).items()}
        first = rules.spelt(first, named) or first
        if not named.get(first):
            raise unknown("key", first, [*named, *map(str, _TOP)])
        fitting = [one for one in named[first] if rest and rest[0] in table_at(whole, *one)] or named[first]
        if len(fitting) > 1:
            choices = listed((".".join((*one, *rest)) for one in fitting), "or")
            raise Refusal("ambiguous-key", f'"{first}" names more than one thing.', f"Write {choices}.")
        place = (*fitting[0], *rest)
    _refuse_misspelt(place, whole)
    return place


def _refuse_misspelt(place: Place, whole: Raw) -> None:
    """A field of `lroe` would quietly add a skill, where a change to `lore` was meant."""
    thing = place[:4] if is_member(place[:4]) else place[:2]
    known = found_at(whole, *thing[:-1]) or {}
    if thing != place and thing[0] in (*FAMILIES, "pools") and thing[-1] not in known:
        family = thing[1] if is_member(thing) else "pool"
        if close := nearest(thing[-1], known):
            add = suggest("rules", "add", family, thing[-1], label="If it is new, add it first")
            hint = hint_of(f"Did you mean {listed(close, 'or')}?", add)
            raise Unknown("unknown-key", f'There is nothing called "{thing[-1][:80]}" there.', hint)


def _value(place: Place, text: str, present: Any) -> Any:
    """As TOML reads it, or else as the text that it is: a shell has taken the quotes from a formula."""
    if isinstance(present, bool) and slug(text) in _YES_OR_NO:
        return _YES_OR_NO[slug(text)]
    if place[-1] == "rows" and not text.startswith("["):
        return [_cells(row) for row in re.split("[;\n]", text) if row.strip()]
    if (place[-1] in _LISTS or isinstance(present, list)) and not text.startswith("["):
        return _cells(text)
    value = _literal(text)
    return text if _TEXTS.intersection(place[-2:]) and not isinstance(value, str | dict) else value


def _cells(text: str) -> list[Any]:
    return [_literal(part.strip()) for part in text.split(",") if part.strip()]


def _literal(text: str) -> Any:
    if slug(text) in ("yes", "no", "true", "false") and text.isalpha():
        return _YES_OR_NO[slug(text)]
    try:
        [value] = tomllib.loads(f"value = {text}").values()
    except (ValueError, RecursionError):
        return text
    return value if isinstance(value, bool | int | str | list | dict) else text


def lists_of(rules: Rules) -> dict[str, Place]:
    """Every list that a house rule can lengthen, by its key."""
    pack, found = rules.pack, dict[str, Place]()
    for area in FAMILIES:
        for key, family in getattr(pack, area).items():
            if family.each is not None:
                found.setdefault(key, (area, key, "each"))
    found |= {key: ("choices", key, "options") for key, one in pack.choices.items() if one.options is not None}
    return found | {"pool": ("pools",)}


def list_named(word: str, rules: Rules) -> tuple[Place, Raw]:
    """The list, and what the word itself says of the new member: `combat` is a skill with that tag."""
    lists, pack = lists_of(rules), rules.pack
    families = {**pack.items, **pack.choices, **pack.holdings, **pack.traits}
    spellings = {"item": pack.gear.made_up, "gear": pack.gear.made_up}
    spellings |= {slug(a): key for key, one in families.items() for a in (one.label, *one.aliases) if a}
    spellings |= {key: key for key in lists}
    for key in (slug(word), slug(word).removesuffix("s"), slug(word).removesuffix("ies") + "y"):
        if (family := spellings.get(key)) in lists:
            return lists[str(family)], {}
        if key in rules.tags:
            return lists[rules.traits[rules.members(key)[0]].family], {"tags": [key]}
    message = f'There is no list called "{word[:80]}" to add to.'
    raise Unknown("unknown-family", message, f"Choose from {listed(lists, 'or')}.")


def addition(family: str, name: str, words: list[str], rules: Rules) -> Raw:
    place, member = list_named(family, rules)
    name, key = " ".join(name.split()), slug(name)
    if not key:
        raise Refusal("bad-name", "A name needs a letter or a digit.", "Choose another.")
    for path, text in _pairs(words, "KEY=VALUE"):
        member = merged(member, _stated(place, place_of(path), text, rules))
    if place[0] == "traits":
        key, name = _among_traits(place[1], key, name, member, rules)
    if name not in (name.lower(), title(slug(name))):
        member.setdefault("label", name)
    if rules.spelt(key, found_at(rules.pack.model_dump(include={place[0]}), *place) or {}):
        hint = suggest("rules", "set", f"{key}.KEY=VALUE", label="Change it")
        raise Refusal("name-taken", f"The rules have {rules.label(key)} already.", hint)
    if place[-1] == "options" and member.keys() <= {"about"}:  # an option with no terms is its description
        return _nested((*place, key), member.get("about", ""))
    return _nested((*place, key), member)


def _stated(place: Place, field: Place, text: str, rules: Rules) -> Raw:
    """A holding with `heritage=goblin` comes free with that heritage."""
    pack, key = rules.pack, field[0]
    if place[0] == "holdings" and len(field) == 1 and (key in pack.choices or key in rules.notes):
        options = pack.choices[key].options if key in pack.choices else None
        wanted = rules.find(text, options, key) if options else slug(text)
        return {"when": f"{name_in_formula(key)} == {wanted if wanted.isdigit() else repr(wanted)}"}
    if place[0] == "items" and key == "about":
        field = ("notes",)
    default = pack.items[place[1]].properties.get(key) if place[0] == "items" else None
    return _nested(field, text if isinstance(default, str) else _value(field, text, default))


def _among_traits(family: str, key: str, name: str, member: Raw, rules: Rules) -> tuple[str, str]:
    """A new trait has a parent and a group where all the others do, and its key is built as theirs are."""
    others = [rules.traits[one] for one in rules.pack.traits[family].each or ()]
    if others and all(one.tags for one in others):
        member.setdefault("tags", [Counter(one.tags[0] for one in others).most_common(1)[0][0]])
    if not others or not all(one.parent for one in others):
        return key, name
    parents = rules.members(rules.traits[str(others[0].parent)].family)
    prefixed = all(one.key.startswith(f"{one.parent}-") for one in others)
    implied = next((one for one in parents if prefixed and key.startswith(f"{one}-")), None)
    if not (word := member.get("parent", implied)):
        hint = suggest("rules", "add", family, name, "parent=PARENT")
        message = f"Every {family} goes with one of {listed(parents, 'or')}. Say which."
        raise Refusal("bad-input", message, hint)
    member["parent"] = parent = rules.find(str(word), parents, "parent")
    if implied == parent:
        return key, key
    return (f"{parent}-{key}" if prefixed else key), name
