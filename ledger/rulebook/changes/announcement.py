"""A change of rules as the table is told of it: each thing that changes, from what to what."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ledger.rulebook.changes import terms_in_words as words
from ledger.rulebook.changes.comparing import (
    Change,
    changes,
    in_effect,
    is_named,
    ousted_by,
    renames_between,
    respelt,
)
from ledger.rulebook.changes.editions import book_of
from ledger.rulebook.check.outline import Place, found_at, is_check, is_member
from ledger.rulebook.rules import Rules
from ledger.text import counted, listed, title

DROPPED = "House rule dropped: "
MOST_IN_A_SUMMARY = 4
MOST_REWORDED = 3  # more new descriptions than this are only counted
_LAYOUT = {"party": "the party's columns", "sheet": "the layout of the sheet", "steps": "the guide to creation"}
_LAYOUT |= {"about": "the game's description", "attribution": "the game's credits"}
_MACHINERY = {"hint", "rule", "hidden", "language"}


def summary(before: Rules, after: Rules, layered: bool) -> str:
    """For a line of the log, which has room for a few changes."""
    sentences = announced(before, after, layered)
    told = "; ".join(sentence.rstrip(".") for sentence in sentences)
    if len(sentences) > MOST_IN_A_SUMMARY:
        told = counted(len(sentences), "change")
        if dropped := sum(sentence.startswith(DROPPED) for sentence in sentences):
            told += f", dropping {counted(dropped, 'house rule')}"
    opening = "The table adds a house rule" if layered else f"The table adopts the {after.pack.name} rules"
    return ": ".join(filter(None, [opening, told]))


def further(before: Rules, after: Rules, layered: bool) -> list[str]:
    """The changes, where the summary has only counted them."""
    sentences = announced(before, after, layered)
    return list(sentences) if len(sentences) > MOST_IN_A_SUMMARY else []


@lru_cache(maxsize=64)
def announced(before: Rules, after: Rules, layered: bool = False) -> tuple[str, ...]:
    """Dropped house rules come first, since nobody asked for them by name. One more rule drops none."""
    names = renames_between(before.pack, after.pack)
    teller = _Teller(before, after, {new: old for old, new in (names | ousted_by(names, before.pack)).items()})
    found = [one for one in changes(before.pack, after.pack) if not teller.is_silent(one)]
    lapsed = [] if layered else _back_to_the_book(before, after, found)
    told = (
        *(DROPPED + sentence for sentence in teller.sentences(lapsed)),
        *_renamings(names, before, after),
        *teller.sentences([one for one in found if one not in lapsed]),
    )
    confirmed = not told and before.pack.assumed.keys() - after.pack.assumed.keys()
    return ("An assumed value is confirmed.",) if confirmed else tuple(dict.fromkeys(told))


def _renamings(names: dict[str, str], before: Rules, after: Rules) -> Iterator[str]:
    for old, new in names.items():
        parent = before.traits[old].parent if old in before.traits else None
        if not (parent in names and old.startswith(f"{parent}-")):  # it only follows its parent
            dropped = before.pack.rename.get(new) == old and new not in after.pack.rename
            yield DROPPED * dropped + f"{before.label(old)} becomes {after.label(new)}."


def house_rules(rules: Rules) -> tuple[str, ...]:
    """How these rules differ from the book that they rest on."""
    book = book_of(rules.pack)
    return announced(book.rules, rules, layered=True) if book else ()


def _back_to_the_book(before: Rules, after: Rules, found: list[Change]) -> list[Change]:
    old, new = book_of(before.pack), book_of(after.pack)
    if old is None or new is None:
        return []
    was, now = respelt(old.rules.pack, after.pack), respelt(new.rules.pack, after.pack)
    rules = (one for one in found if not _layout(one))
    return [c for c in rules if c.was != found_at(was, *c.place) and c.now == found_at(now, *c.place)]


def _layout(change: Change) -> str | None:
    """What it revises, if that is no rule. A kind of sheet has a layout of its own."""
    area, *inner = change.place
    return _LAYOUT.get(inner[1] if area == "kinds" and len(inner) > 1 else area)


class _Teller:
    """What was is told under the earlier rules, since a setting that it reads may have changed too."""

    def __init__(self, before: Rules, after: Rules, earlier_names: dict[str, str]) -> None:
        self.before, self.after, self.earlier_names = before, after, earlier_names
        self.was, self.now = (one.pack.model_dump(mode="json", exclude_none=True) for one in (before, after))
        new_kinds = (kind for key, kind in after.pack.kinds.items() if key not in before.pack.kinds)
        self.of_new_kinds = {key for kind in new_kinds for key in kind.has}

    def is_silent(self, change: Change) -> bool:
        *above, field = change.place
        if change.place == ("about",) and None in (change.was, change.now):
            return True  # 0.1.0 stored house rules without the game's description
        if change.place[0] == "notes" and change.was is None and field in self.of_new_kinds:
            return True
        if above[::2] == ["choices", "options"] and None in (change.was, change.now):
            pack = self.after.pack if change.was is None else self.before.pack
            # An option that has terms of its own is told with them.
            return above[1] in pack.choices and field in (pack.choices[above[1]].each or ())
        relabelled = field == "label" and above[-1] in self.earlier_names
        return relabelled or (field in _MACHINERY and not is_named(change.place))

    def sentences(self, found: list[Change]) -> Iterator[str]:
        reworded = [one for one in found if one.place[-1] == "about" and len(one.place) > 2]
        counted_only = reworded if len(reworded) > MOST_REWORDED else []
        for change in found:
            if not _layout(change) and change not in counted_only:
                yield from (sentence.rstrip(".") + "." for sentence in self.told(change))
        minor = dict.fromkeys(filter(None, map(_layout, found)))
        if counted_only:
            minor[counted(len(counted_only), "description")] = None
        if minor:
            yield f"Also revised: {listed(minor)}."

    def told(self, change: Change) -> Iterator[str]:
        place = change.place
        earlier = tuple(self.earlier_names.get(part, part) for part in place)
        if place == ("title",):
            yield f"The game is now called {change.now or self.after.pack.name}"
        elif place[0] == "tables" and place[2:] == ("rows",):
            yield from self.rows(change)
        elif is_named(place) and not is_check(place) and change.was is None:
            yield f"New {words.noun_of(place, self.after)}: {self.described(place, change.now)}"
        elif is_named(place) and not is_check(place) and change.now is None:
            name = self.called(earlier, change.was, self.before)
            yield f"The {words.noun_of(earlier, self.before)} {name} is removed"
        else:
            yield from self.altered(earlier, place)

    def altered(self, earlier: Place, place: Place) -> Iterator[str]:
        was = words.value_of(earlier, in_effect(self.was, earlier), self.before)
        now = words.value_of(place, in_effect(self.now, place), self.after)
        subject = words.subject_of(place, self.after, with_field=bool(was and now))
        if not (was and now):
            old, new = words.facts_at(earlier[:-1], self.before), words.facts_at(place[:-1], self.after)
            was = "; ".join(fact for fact in old if fact not in new) or "no such rule"
            now = "; ".join(fact for fact in new if fact not in old) or "no such rule"
        if was != now:
            yield f"{subject}: {was} → {now}"
        elif is_check(place) or place[0] == "limits":  # the sentence is the same, and its test is not
            yield f"{subject}: “{now}” is tested in another way"

    @staticmethod
    def called(place: Place, part: Any, rules: Rules) -> str:
        has_no_name = place[0] in ("limits", "reminders")
        return f"“{words.value_of(place, part, rules)}”" if has_no_name else words.name_of(place, rules)

    def described(self, place: Place, part: Any) -> str:
        name = self.called(place, part, self.after)
        if place[0] in ("limits", "reminders", "tables"):
            return name
        if place[0] == "kinds":
            facts = [part.get("about", "").rstrip(".")]
        elif not isinstance(part, dict):
            facts = [words.plain(part).rstrip(".")]
        elif place[0] == "items" and is_member(place):
            stated = {key: value for key, value in part.items() if key not in ("label", "aliases")}
            facts = [f"{key.replace('-', ' ')} {words.plain(value)}" for key, value in stated.items()]
        else:
            facts = words.facts_at(place, self.after)
            facts += [words.name_of((*place, "each", key), self.after) for key in part.get("each", ())]
        return f"{name} ({'; '.join(facts)})" if any(facts) else name

    def rows(self, change: Change) -> Iterator[str]:
        name, (_, *columns) = self.after.label(change.place[1]), self.after.pack.tables[change.place[1]].columns
        was, now = ({words.plain(row[0]): row[1:] for row in rows or ()} for rows in (change.was, change.now))
        reshaped = [first for first in was | now if len(was.get(first, ())) != len(now.get(first, ()))]
        if reshaped:
            old, new = (
                ", ".join(f"{first} ({words.plain(rows[first])})" for first in reshaped if first in rows)
                for rows in (was, now)
            )
            yield f"{name} table, rows: {old or 'none'} → {new or 'none'}"
        for first in (first for first in now if first not in reshaped):
            cells = zip(columns, map(words.plain, was[first]), map(words.plain, now[first]), strict=True)
            if told := [f"{title(column)} {old} → {new}" for column, old, new in cells if old != new]:
                yield f"{name} table, {title(first) if first[:1].isalpha() else first}: {', '.join(told)}"
