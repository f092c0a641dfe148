"""What a house file does to the pack that it extends: remove, rename, then merge."""

import re
from collections.abc import Iterator
from typing import Any

from ledger.rulebook.checking import Problem, no_such
from ledger.rulebook.keys import slug
from ledger.rulebook.rules import name_in_formula

Raw = dict[str, Any]

MAX_NESTING = 12
_FAMILIES = ("traits", "holdings", "items")
_AREAS = ("settings", "tables", "notes", "choices", "pools", "values", "rolls", "procedures", "slots")
_PLAIN_CHECKS = ("limits", "reminders")
# A rename must know which keys are the pack's own names, and which strings are keys, prose or formulas.
_NAMING = {*_FAMILIES, *_AREAS, "each", "price", "gives", "sets", "adds", "requires", "requires-one", "moves"}
_NAMING |= {"options", "properties"}
_KEYS = {
    "show",
    "do",
    "party",
    "tags",
    "parent",
    "of",
    "pool",
    "pick",
    "locked-by",
    "brings",
    "removes",
    "refills",
}
_KEYS |= {"fixes", "family", "array", "roll", "rows", "made-up", "awarded-to", "spent-to", "moves", "slots"}
_KEYS |= {"properties", "settings"}
_PROSE = {"title", "about", "say", "hint", "told", "notes", "options"}
_FIXED = {"name", "label", "aliases", "unit", "columns", "phase", "by", "repeat", "rule", "plural"}
_FORMULA_WORD = re.compile(r"'[^']*'|(?<![\w.])[^\W\d]\w*")


def normalised(raw: Any, depth: int = 0, paths: bool = False) -> Any:
    """Keys ignore letter case, and take spaces, hyphens and underscores alike."""
    if depth > MAX_NESTING:
        raise RecursionError
    if isinstance(raw, list):
        return [normalised(item, depth + 1) for item in raw]
    if not isinstance(raw, dict):
        return raw
    tidy = {
        _path(key) if paths else slug(key): normalised(value, depth + 1, (depth, slug(key)) == (0, "assumed"))
        for key, value in raw.items()
    }
    if len(tidy) < len(raw):
        keys = [slug(key) for key in raw]
        raise ValueError(f'"{max(keys, key=keys.count)}" is given twice, in two spellings')
    return tidy


def _path(text: str) -> str:
    return ".".join(slug(part) for part in text.split("."))


def _definitions(pack: Raw) -> Iterator[tuple[str, ...]]:
    """The path of everything that has a name of its own."""
    for area in (*_FAMILIES, *_AREAS, *_PLAIN_CHECKS):
        for key, part in _table(pack, area).items():
            yield area, key
            if area in _FAMILIES:
                yield from ((area, key, "each", member) for member in _table(part, "each"))
    yield from _checks(pack, ())


def _checks(part: Raw, path: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    for key, inner in part.items():
        if isinstance(inner, dict):
            yield from (
                ((*path, key, check) for check in inner) if key == "needs" else _checks(inner, (*path, key))
            )


def _table(part: Any, *path: str) -> Raw:
    for key in path:
        part = part.get(key) if isinstance(part, dict) else None
    return part if isinstance(part, dict) else {}


def removed(pack: Raw, names: list[str], problems: list[Problem]) -> Raw:
    """Each name is a key (`lore`, or a check's id) or a whole path (`finish.needs.paired`)."""
    defined = list(_definitions(pack))
    for name in map(_path, names):
        paths = [path for path in defined if path[-1] == name] or [tuple(name.split("."))]
        if len(paths) > 1 and any(path[-2] != "needs" for path in paths):
            choices = " or ".join(".".join(path) for path in paths)
            problems.append(Problem("remove", f'"{name}" could be {choices}; write the one that you mean'))
            continue
        for *above, last in paths:
            if _table(pack, *above).pop(last, None) is None:
                problems.append(Problem("remove", no_such("key", name, [path[-1] for path in defined])))
            _forget(pack, last, ".".join([*above, last]))
    return pack


def _forget(pack: Raw, key: str, path: str) -> None:
    """Something removed leaves the layout too, unless the name lives on in another sense."""
    pack["assumed"] = {
        p: why for p, why in _table(pack, "assumed").items() if not f"{p}.".startswith(f"{path}.")
    }
    if any(other[-1] == key for other in _definitions(pack)):
        return
    pack["party"] = [shown for shown in pack.get("party", []) if shown != key]
    for part in (*_table(pack, "sheet").values(), *_table(pack, "steps").values()):
        for field in {"show", "do"} & set(part):
            part[field] = [words for words in part[field] if key not in str(words).split()[-1:]]


def renamed(pack: Raw, renames: dict[str, str], problems: list[Problem]) -> Raw:
    defined = {path[-1]: path for path in _definitions(pack) if path[-2] != "needs"}
    names: dict[str, str] = {}
    for old, label in renames.items():
        if old not in defined:
            problems.append(Problem(f"rename.{old}", no_such("key", old, defined)))
        elif not slug(label) or slug(label) in defined or slug(label) in names.values():
            problems.append(Problem(f"rename.{old}", f'"{label}" is already the name of something else'))
        else:
            names[old] = slug(label)
            if defined[old][0] not in ("settings", "tables", "notes", "slots", *_PLAIN_CHECKS):
                _table(pack, *defined[old]).pop("label", None)
    if not names:
        return pack
    # `lore-rating` and `health-max` follow the key that they are built on.
    endings = {
        "max",
        *(ending for family in _table(pack, "traits").values() for ending in _table(family, "values")),
    }
    words = {f"{old}-{end}": f"{new}-{end}" for old, new in names.items() for end in endings} | names
    earlier, assumed = pack.pop("rename", {}), pack.pop("assumed", {})
    pack = dict(_reworded(pack, words))
    pack["assumed"] = {".".join(names.get(p, p) for p in path.split(".")): why for path, why in assumed.items()}
    carried = {old: names.get(new, new) for old, new in earlier.items()}
    return pack | {"rename": carried | {old: new for old, new in names.items() if old not in earlier.values()}}


def _reworded(part: Any, names: dict[str, str], field: str = "", naming: bool = False) -> Any:
    """`field` is the nearest word of the language above `part`; with `naming`, its keys are names."""
    if isinstance(part, dict) and naming:
        return {names.get(key, key): _reworded(value, names, field) for key, value in part.items()}
    if isinstance(part, dict):
        return {key: _reworded(value, names, key, key in _NAMING) for key, value in part.items()}
    if isinstance(part, list):
        return [_reworded(item, names, "show" if field in ("options", "start") else field) for item in part]
    if not isinstance(part, str) or field in _FIXED:
        return part
    if field in _KEYS or (field not in _PROSE and "-" in part and part in names):
        return " ".join(names.get(word, word) for word in part.split(" "))
    if field in _PROSE:
        part = re.sub(r"\{[^{}]*\}", lambda braces: _in_formula(braces[0], names), part)
        return " ".join(names.get(word, word) for word in part.split(" ")) if field == "hint" else part
    return _in_formula(part, names)


def _in_formula(text: str, names: dict[str, str]) -> str:
    def reword(word: re.Match[str]) -> str:
        if word[0].startswith("'"):
            return f"'{names.get(word[0][1:-1], word[0][1:-1])}'"
        new = names.get(word[0].replace("_", "-"))
        return name_in_formula(new) if new else word[0]

    return _FORMULA_WORD.sub(reword, text)


def merged(base: Raw, own: Raw, problems: list[Problem] | None) -> Raw:
    """Tables merge key by key; anything else is replaced. With `problems`, `own` is a house file."""
    if problems is not None:
        settings = _table(base, "settings")
        for key, value in _table(own, "settings").items():
            # A new setting is fine once a formula reads it; otherwise it is a misspelling that does nothing.
            if key not in settings and not _mentions({**own, "settings": {}}, key):
                problems.append(Problem(f"settings.{key}", no_such("setting", key, settings)))
            elif key in settings and type(value) is not type(settings[key]):
                problems.append(
                    Problem(f"settings.{key}", f"must be of the same kind as {settings[key]!r}".lower())
                )
        assumed = _table(base, "assumed")
        base["assumed"] = {path: why for path, why in assumed.items() if not _replaces(own, path)}
        base.pop("about", None)
    return _merge(base, own)


def _mentions(part: Any, key: str) -> bool:
    return (
        re.search(rf"(?<![\w-]){re.escape(key).replace(re.escape('-'), '[-_]')}(?![\w])", repr(part))
        is not None
    )


def _replaces(own: Raw, path: str) -> bool:
    *above, last = path.split(".")
    return bool(above) and last in _table(own, *above)


def _merge(base: Raw, own: Raw) -> Raw:
    whole = dict(base)
    for key, value in own.items():
        old = whole.get(key)
        if isinstance(old, dict) and isinstance(value, dict):
            whole[key] = _merge(old, value)
        elif isinstance(old, dict) and "formula" in old:
            whole[key] = old | {"formula": value}
        else:
            whole[key] = value
    return whole
