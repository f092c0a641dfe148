"""What a house file does to the pack that it extends: remove, rename, then merge."""

import re
from collections.abc import Iterator
from typing import Any

from ledger.rulebook.check.outline import FAMILIES, Place, Raw, found_at, place_of, table_at
from ledger.rulebook.check.problems import KINDS, STRAYED, Problem, first_of, no_such
from ledger.rulebook.house.mentions import Spelling, Tidied
from ledger.rulebook.house.remove import removed
from ledger.rulebook.house.rename import names_in, renamed
from ledger.text import slug

PHASES = ("creation", "play")
_EMPTIED = ("price", "gives", "sets", "adds", "requires", "requires-one")  # by `= {}`


def under_house_rules(base: Raw, own: Raw, removals: list[str], labels: Raw, problems: list[Problem]) -> Raw:
    """`base` is empty for a pack that extends nothing, which may still rename what it once had."""
    base = removed(base, removals, own, problems)
    inherited = names_in(base).keys() & labels.keys() if labels else set()
    base = renamed(base, {old: new for old, new in labels.items() if old in inherited}, problems)
    if base:
        problems += first_of(_idle_settings(base, own)) + first_of(_overruled(base, own, ()))
        base["assumed"] = dict(_still_assumed(base, own))
    whole = merged(base, own)
    whole = Tidied(whole).of(whole)
    return renamed(whole, {old: new for old, new in labels.items() if old not in inherited}, problems, own)


def merged(base: Raw, own: Raw, field: str = "") -> Raw:
    """Tables merge key by key; anything else is replaced."""
    whole = dict(base)
    for key, value in own.items():
        old = whole.get(key)
        if field == "values" and old is not None:  # either may be just its formula
            old, value = (one if isinstance(one, dict) else {"formula": one} for one in (old, value))
        if field == "options" and {type(old), type(value)} == {str, dict}:  # either may be just its description
            old, value = (one if isinstance(one, dict) else {"about": one} for one in (old, value))
        merges = isinstance(old, dict) and isinstance(value, dict) and (value or key not in _EMPTIED)
        whole[key] = merged(table_at(old), value, key) if merges else value
    return whole


class _Words(Spelling):
    """Gathers every word of a file's formulas and keys."""

    def __init__(self) -> None:
        self.found: set[str] = set()

    def formula(self, text: str) -> str:
        self.found.update(map(slug, re.findall(r"\w+", text)))
        return text

    def key(self, text: str) -> str:
        self.found.add(slug(text))
        return text


def _idle_settings(base: Raw, own: Raw) -> Iterator[Problem]:
    """A new setting is fine once a formula reads it; otherwise it is a misspelling that would do nothing."""
    settings, words = table_at(base, "settings"), _Words()
    words.of(own)
    for key, value in table_at(own, "settings").items():
        if key not in settings and key not in words.found:
            strayed = STRAYED if key in ("remove", "rename") else ""
            yield Problem(f"settings.{key}", no_such("setting", key, settings) + strayed)
        elif type(value) is not (kind := type(settings.get(key, value))) and kind in KINDS:
            yield Problem(f"settings.{key}", f"must be {KINDS[kind]}")


def _overruled(base: Raw, own: Raw, place: Place) -> Iterator[Problem]:
    """Terms stated for both phases lose to those that the pack states for one, which is never what is meant."""
    for key, inner in own.items():
        winners = [
            ".".join((*place, phase, key))
            for phase in PHASES
            if key != "needs" and key in table_at(base, phase) and key not in table_at(own, phase)
        ]
        if winners and place[:1] in (("traits",), ("holdings",), ("choices",)):
            yield Problem(
                ".".join((*place, key)), f"the pack sets this by phase, so change {' or '.join(winners)}"
            )
        elif isinstance(inner, dict) and isinstance(base.get(key), dict):
            yield from _overruled(base[key], inner, (*place, key))


def _still_assumed(base: Raw, own: Raw) -> Iterator[tuple[str, Any]]:
    """What the house file restates is no longer a guess. The rest of a list that it adds to still is."""
    waiting = [(place_of(path), why) for path, why in table_at(base, "assumed").items()][::-1]
    while waiting:
        place, why = waiting.pop()
        if found_at(own, *place) is None:
            yield ".".join(place), why
        elif place[0] in FAMILIES and len(place) == 2 and "each" in table_at(base, *place):
            waiting.append(((*place, "each"), why))
        elif len(place) == 1 or (len(place) == 3 and place[2] in ("each", "options")):
            waiting += [((*place, key), why) for key in reversed(table_at(base, *place))]
