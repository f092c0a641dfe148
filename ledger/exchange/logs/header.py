"""Finding a tab's header, and seeing what stands under each heading."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import takewhile, zip_longest
from typing import NamedTuple

from ledger.exchange.logs.dates import is_date, lacks_year
from ledger.exchange.logs.figures import is_blank, is_figure
from ledger.exchange.logs.headings import role_of
from ledger.exchange.logs.pools import FILLERS, TIMES, USUAL, Named, Pools
from ledger.exchange.logs.tabs import Row
from ledger.exchange.reading import COUNTING
from ledger.text import slug

_SAMPLE = 60  # cells of a column


class Header(NamedTuple):
    line: int  # its last; 0 where there is none
    rows: list[Row]  # as they are written, which may come again further down
    headings: list[str]


class Heading(NamedTuple):
    role: str | None
    named: Named | None


def read_heading(text: str, pools: Pools) -> Heading:
    named = pools.named_in(text)
    return Heading(role_of(text, USUAL | FILLERS | set(named.words)) if named else role_of(text), named)


def find_header(head: list[Row], pools: Pools, wanted: set[str], line: int | None) -> Header:
    """`wanted` are headings that are known for another reason, as keys. `line` is where it is said to be."""
    if line is None:
        best = max(head, key=lambda row: _promise(row[1], pools, wanted))
        line = best[0] if _promise(best[1], pools, wanted)[2] else 0
    at = next((at for at, (number, _) in enumerate(head) if number == line), None)
    if at is None:
        return Header(line, [], [])
    for top in (at, at - 1):
        if 0 <= top < len(head) - 1 and _is_second_row(head[top][1], head[top + 1][1], pools):
            return Header(head[top + 1][0], head[top : top + 2], _joined(head[top][1], head[top + 1][1]))
    return Header(line, [head[at]], head[at][1])


def _promise(cells: list[str], pools: Pools, wanted: set[str]) -> tuple[bool, int, int]:
    """A header holds no number or date, though a side table may put some after it."""
    filled = [cell for cell in cells[:200] if cell]
    words = list(takewhile(lambda cell: not _is_value(cell), filled))
    read = [read_heading(cell, pools) for cell in words]
    known = len({(role, named and named.pool) for role, named in read if role})
    known += sum(slug(cell) in wanted for cell in words)
    roles = {role for role, _ in read}
    if len(words) < len(filled) and not (
        roles & set(COUNTING) and (known > 2 or (known > 1 and "date" in roles))
    ):
        apart = bool(words) and "" in cells[cells.index(words[0]) : cells.index(filled[len(words)])]
        if not (apart and known > 1 and roles & set(COUNTING)):
            return False, 0, 0
    return len(words) > 1, known, len(words)


def _is_value(cell: str) -> bool:
    return not cell[0].isalpha() and any(map(str.isdigit, cell)) and (is_figure(cell) or is_date(cell))


def _is_second_row(above: list[str], below: list[str], pools: Pools) -> bool:
    """As with `Earned, Spent` under each of several names, or under a pool's."""
    if any(_is_value(cell) for cell in (*above, *below) if cell):
        return False
    roles = [role_of(cell) if cell else None for cell in below]
    named = [found.pool for cell in below if (found := pools.named_in(cell))]
    if len(set(named)) < len(named) and sum(bool(cell) and not role_of(cell) for cell in above) > 1:
        return True  # the same pools under each of several names
    if not {"earned", "spent"} <= set(roles):
        return False
    first = min(roles.index("earned"), roles.index("spent"))
    under_a_pool = first < len(above) and pools.named_in(above[first]) is not None
    return roles.count("spent") > 1 or (under_a_pool and first > 0)


def _joined(above: list[str], below: list[str]) -> list[str]:
    """A name that spans its earned and spent columns is in the first of their cells."""
    headings, name = [], ""
    for upper, lower in zip_longest(above, below, fillvalue=""):
        name = upper or name
        headings.append(
            f"{name} {lower}".strip() if role_of(lower, USUAL) in (*COUNTING, "balance") else lower or upper
        )
    return headings


class Contents:
    """What one column holds, going by its first cells that say anything."""

    def __init__(self, cells: list[str], pools: Pools) -> None:
        self.cells = cells
        self.dated = _mostly([is_date(cell) or lacks_year(cell) for cell in cells[:9]])
        amounts = [] if self.dated else [cell for cell in cells if _is_amount(cell, pools)]
        self.any_number, self.numeric = bool(amounts), 2 * len(amounts) >= max(len(cells), 1)
        self.has_units = self.numeric and all(map(pools.named_in, amounts))


def _is_amount(cell: str, pools: Pools) -> bool:
    """Not `2 potions`."""
    unit = set(re.findall(r"[^\W\d_]+", cell.lower())) - {*FILLERS, *TIMES, "e", "g"}
    return is_figure(cell) and (not unit or pools.named_in(" ".join(unit)) is not None)


def _mostly(answers: list[bool]) -> bool:
    return 2 * sum(answers) >= max(len(answers), 1)


def contents(rows: Iterable[Row], header: Header, pools: Pools) -> tuple[dict[int, Contents], int]:
    """Each column that has a heading or a cell, however far down; and how many rows there are."""
    samples: dict[int, list[str]] = defaultdict(
        list, {at: [] for at, text in enumerate(header.headings) if text}
    )
    again, count = [cells for _, cells in header.rows], 0
    for number, cells in rows:
        count += 1
        if number > header.line and cells not in again:
            for at, cell in enumerate(cells):
                if cell and len(sample := samples[at]) < _SAMPLE and not is_blank(cell):
                    sample.append(cell[:200])
    return {at: Contents(samples[at], pools) for at in sorted(samples)}, count
