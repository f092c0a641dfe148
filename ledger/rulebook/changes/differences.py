"""A pack as the house rules that would make it out of the bundled pack beneath it."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any, NamedTuple

from ledger.rulebook.changes.comparing import NOT_RULES, stated
from ledger.rulebook.changes.editions import book_of
from ledger.rulebook.check.outline import Place, Raw, by_name, definitions, found_at, is_check
from ledger.rulebook.house.merge import under_house_rules
from ledger.rulebook.house.rename import names_in
from ledger.rulebook.schema import Pack
from ledger.text import listed


class Differences(NamedTuple):
    book: str | None  # None for a game of someone's own, which is all additions
    removed: list[Place]
    renamed: dict[str, str]
    added: dict[Place, Any]
    changed: dict[Place, Any]

    def in_words(self) -> list[str]:
        deeds = {
            "Removes": [".".join(place) for place in self.removed],
            "Renames": [f"{old} to {new}" for old, new in self.renamed.items()],
            "Adds": [".".join(place) for place in self.added],
            "Changes": [".".join(place) for place in self.changed],
        }
        return [f"{verb} {listed(things)}." for verb, things in deeds.items() if things and self.book]


def differences(pack: Pack) -> Differences:
    book, wanted = book_of(pack), stated(pack)
    if book is None:
        return Differences(None, [], pack.rename, {(key,): part for key, part in wanted.items()}, {})
    base = stated(book.rules.pack)
    names, known = pack.rename, names_in(base)
    inherited = {old: new for old, new in names.items() if old in known}

    def under(removed: list[Place]) -> Raw:
        return under_house_rules(deepcopy(base), {}, [".".join(p) for p in removed], inherited, [])

    # Removing comes before renaming, so it goes by the book's names.
    first = {new: old for old, new in inherited.items()}
    ousted = [place for new in first if new not in inherited for place in by_name(base).get(new, ())]
    gone = [(area, *(first.get(p, p) for p in rest)) for area, *rest in _absent(under(ousted), wanted, ())]
    named = set(definitions(base))
    removed = ousted + [place for place in gone if place in named and not is_check(place)]
    left = set(_absent(under(removed), wanted, ()))  # less what went along with those
    removed += [p for p in gone if p not in removed and (p[0], *(inherited.get(k, k) for k in p[1:])) in left]
    before = under(removed)
    own = dict(_stated(before, wanted, ()))
    added = {place: part for place, part in own.items() if found_at(before, *place) is None}
    return Differences(book.name, removed, names, added, {p: v for p, v in own.items() if p not in added})


def _absent(before: Raw, after: Raw, place: Place) -> Iterator[Place]:
    for key, part in before.items():
        if not place and key in (*NOT_RULES, "about"):  # 0.1.0 stored house rules without the description
            continue
        if isinstance(part, dict) and (key in after or not place):
            yield from _absent(part, after.get(key) or {}, (*place, key))
        elif key not in after and part != []:
            yield *place, key


def _stated(before: Raw, after: Raw, place: Place) -> Iterator[tuple[Place, Any]]:
    for key, part in after.items():
        if isinstance(part, dict) and isinstance(before.get(key, None if place else {}), dict):
            yield from _stated(before.get(key, {}), part, (*place, key))
        elif part != before.get(key):
            yield (*place, key), part
