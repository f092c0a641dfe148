"""Finding a tab's header, and what each of its columns is."""

import re
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from ledger.errors import Refusal
from ledger.exchange.logs.dates import is_date
from ledger.exchange.logs.figures import is_blank, is_figure
from ledger.exchange.logs.headings import POINTS, likeness, role_of, words_of
from ledger.exchange.logs.tabs import Row
from ledger.exchange.options import ImportOptions, one_of, unsettled
from ledger.rulebook.rules import Rules
from ledger.text import listed, slug

_COUNTING = ("earned", "amount", "spent")
_NAMEABLE = ("character", "date", "amount", "earned", "spent", "note")


class Counted(NamedTuple):
    """A column of amounts."""

    place: int
    role: str
    owner: str | None = None  # in a grid, the character whose column it is


@dataclass
class Layout:
    line: int  # the header's; 0 where there is none
    header: list[list[str]]  # its rows as they are written, which may come again further down
    headings: list[str]
    pool: str | None
    columns: dict[str, int] = field(default_factory=dict)  # by role
    notes: list[int] = field(default_factory=list)
    counted: list[Counted] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


class _Column:
    def __init__(self, index: int, heading: str, cells: list[str], rules: Rules) -> None:
        self.index, self.heading = index, heading
        self.cells = [cell for cell in cells if not is_blank(cell) and cell != heading]
        self.dated = self._mostly([is_date(cell) for cell in self.cells[:9]])
        self.numeric = not self.dated and self._mostly([is_figure(cell) for cell in self.cells])
        words = words_of(heading)
        runs = (words[a:b] for a in range(len(words[:6])) for b in range(len(words[:6]), a, -1))
        spelling = next((run for run in runs if rules.spelt("-".join(run), rules.pack.pools)), [])
        self.pool = rules.spelt("-".join(spelling), rules.pack.pools)
        self.role = role_of(heading, POINTS | {*spelling, "days"} if spelling else POINTS)

    @staticmethod
    def _mostly(answers: list[bool]) -> bool:
        return 2 * sum(answers) >= max(len(answers), 1)

    @property
    def shown(self) -> str:
        return f'"{self.heading[:40]}"' if self.heading else f"column {self.index + 1}"


def find_layout(head: list[Row], rules: Rules, options: ImportOptions, known: set[str]) -> Layout:
    """`head` is a tab's first rows, and `known` the campaign's names as keys."""
    named = {role: word for role in _NAMEABLE if (word := getattr(options, f"{role}_column"))}
    line, headings = _header(head, {slug(word) for word in named.values() if not word.isdigit()} | known)
    header = [headings]
    above = next((cells for number, cells in reversed(head) if number < line), None)
    if above and [role_of(heading) for heading in headings].count("spent") > 1:
        header, headings = [above, headings], _joined(above, headings)
    body = [cells for number, cells in head if number > line]
    headings = headings + [""] * (max(map(len, body), default=0) - len(headings)) if not line else headings
    columns = [
        _Column(index, heading, [row[index] for row in body if index < len(row)], rules)
        for index, heading in enumerate(headings)
    ]
    pool = rules.find(options.pool, rules.pack.pools, "pool") if options.pool else None
    _name_columns(columns, named)
    layout = Layout(line, header, headings, pool or rules.pack.award.pool)
    counting = [] if options.grid else _counting(columns, layout, chosen=bool(pool), named=named)
    _place(columns, layout, long=bool(counting))
    layout.counted = [Counted(column.index, str(column.role)) for column in counting]
    layout.counted = layout.counted or _grid(columns, layout, options, known)
    used = {*layout.columns.values(), *layout.notes, *(one.place for one in layout.counted)}
    layout.left_out = [column.shown for column in columns if column.index not in used and column.cells]
    return layout


def _header(head: list[Row], wanted: set[str]) -> Row:
    def promise(row: Row) -> tuple[bool, int, int]:
        roles, filled = likeness(row[1])
        return filled > 1, filled and roles + sum(slug(cell) in wanted for cell in row[1]), filled

    best = max(head, key=promise)
    return best if likeness(best[1])[1] else (0, [])


def _joined(above: list[str], below: list[str]) -> list[str]:
    """A name that spans its earned and spent columns is in the first of their cells."""
    headings, name = [], ""
    for upper, lower in zip_longest(above, below, fillvalue=""):
        name = upper or name
        headings.append(f"{name} {lower}" if role_of(lower) in (*_COUNTING, "balance") else lower or upper)
    return headings


def _name_columns(columns: list[_Column], named: dict[str, str]) -> None:
    for column in columns:
        if column.role in named or (column.role in _COUNTING and named.keys() & _COUNTING):
            column.role = "other" if "amount" in named or column.role in (*named, "amount") else column.role
    for role, word in named.items():
        fitting = [
            one for one in columns if one.heading == word or (slug(word) and slug(one.heading) == slug(word))
        ]
        fitting = fitting or [
            one for one in columns if word.upper() in (str(one.index + 1), chr(65 + one.index))
        ]
        if not fitting:
            message = (
                f'There is no column called "{word[:40]}". There are {listed(one.shown for one in columns)}.'
            )
            raise unsettled("no-column", message, "Name one of those, or give its number.", f"{role}_column")
        fitting[0].role, fitting[0].numeric, fitting[0].dated = role, role in _COUNTING, role == "date"


def _counting(columns: list[_Column], layout: Layout, chosen: bool, named: dict[str, str]) -> list[_Column]:
    """The columns of amounts, where there is a row for each entry."""
    found = [column for column in columns if column.role in _COUNTING]
    for column in found if any(one.numeric for one in found) else ():
        if column.cells and not any(map(is_figure, column.cells)) and not column.numeric:
            column.role = "note"  # a "Reward" may be told in words
    found = [column for column in found if column.role in _COUNTING]
    if not named.keys() & _COUNTING:
        ours = [one for one in found if one.pool == layout.pool] if chosen else []
        ours = ours or [one for one in found if one.pool in (None, layout.pool)]
        found = ours or found
    if not chosen and len(pools := {one.pool for one in found}) == 1:
        layout.pool = pools.pop() or layout.pool
    roles = [column.role for column in found]
    if "earned" in roles and "spent" in roles:
        found = [column for column in found if column.role != "amount"]
    if sum(one.role == "spent" for one in found) > 1 or sum(one.role != "spent" for one in found) > 1:
        message = f"Several columns could hold the amounts: {listed(one.shown for one in found)}."
        hint = one_of("--amount-column COLUMN", "--earned-column COLUMN --spent-column COLUMN")
        raise unsettled("ambiguous-column", message, hint, "amount_column")
    return sorted(found, key=lambda column: _COUNTING.index(str(column.role)))


def _place(columns: list[_Column], layout: Layout, long: bool) -> None:
    def first(role: str) -> _Column | None:
        return next((column for column in columns if column.role == role), None)

    dates = [one for one in columns if one.role == "date" or (one.dated and one.role in (None, "session"))]
    real = min(dates, key=lambda one: (not one.dated, "game" in slug(one.heading), not one.role), default=None)
    people = [one for one in columns if one.role == "character"]
    found = {
        "date": real,
        "character": min(people, key=lambda one: slug(one.heading) == "name", default=first("player")),
        "session": first("session"),
        **{role: first(role) for role in ("direction", "pool", "balance") if long or role == "balance"},
    }
    layout.columns = {role: column.index for role, column in found.items() if column}
    layout.notes = [column.index for column in columns if column.role == "note"]


def _grid(columns: list[_Column], layout: Layout, options: ImportOptions, known: set[str]) -> list[Counted]:
    def name(column: _Column) -> str:
        return _owner_and_role(column.heading)[0]

    if options.grid:
        layout.columns.pop("character", None)
    free = [one for one in columns if one.index != layout.columns.get("date")]
    people = [one for one in free if slug(name(one)) in known and one.role in (None, "note", "date", "other")]
    free = [one for one in free if one.role is None and one not in people]
    people += [one for one in free if one.heading and (one.numeric or not one.cells)]
    prose = [one for one in free if one not in people and one.cells and not one.numeric]
    # Otherwise it may as well be a row for each entry, under headings in another tongue.
    plain = options.grid or any(slug(name(one)) in known for one in people)
    plain = plain or (len(people) > 1 and not any(one.heading for one in prose))
    if not (people and plain) or "character" in layout.columns:
        raise _no_amounts(columns, layout)
    layout.notes = [n for n in layout.notes if columns[n] not in people] or [one.index for one in prose[:1]]
    people.sort(key=lambda one: one.index)
    return [Counted(one.index, _owner_and_role(one.heading)[1], name(one)) for one in people]


def _owner_and_role(heading: str) -> tuple[str, str]:
    """`Mira`, `Mira's XP` or `Mira (spent)`."""
    words = heading.split()
    for size in range(1, min(len(words), 6)):
        if (role := role_of(" ".join(words[size:]))) in _COUNTING:
            return re.sub(r"['’]s$|[\s:–-]+$", "", " ".join(words[:size])), str(role)
    return heading, "amount"


def _no_amounts(columns: list[_Column], layout: Layout) -> Refusal:
    seen = f"under the headings {listed(one.shown for one in columns[:20])}" if layout.line else "nor a header"
    hint = one_of("--amount-column COLUMN", "--grid")
    return unsettled("no-amounts", f"No column of amounts was found, {seen}.", hint, "amount_column")
