"""A grid, which has a column for each character."""

import re

from ledger.errors import Refusal
from ledger.exchange.logs.amount_columns import SOURCES
from ledger.exchange.logs.columns import NOBODYS, UNKNOWN, Columns
from ledger.exchange.logs.header import read_heading
from ledger.exchange.logs.headings import is_the_party
from ledger.exchange.logs.pools import Pools
from ledger.exchange.reading import COUNTING, Column, Role
from ledger.exchange.remarks import unsettled
from ledger.hints import hint_of, suggest
from ledger.text import slug


def find_grid(columns: Columns, known: set[str], sure: bool, owned: bool) -> None:
    """Gives each character's column its owner, if this is a grid.

    `known` are the campaign's names as keys, and `owned` says that the tab has an owner's name on it.
    """
    if columns.having("character") and not sure:
        return
    parts = {one.index: _parted(one.heading, columns.pools) for one in columns.all}
    free = [one for one in columns.all if one.heading and (one.index not in columns.told or one.sign)]
    free = [one for one in free if one.numbers or not columns.contents[one.index].cells]
    ours = [one for one in free if slug(parts[one.index][0]) in known and not columns.contents[one.index].dated]
    others = [one for one in free if one not in ours and _could_be_a_name(columns, one, parts[one.index][0])]
    prose = [one for one in columns.guessed("ignored") if not one.numbers and columns.contents[one.index].cells]
    if not (sure or ours):
        # It may as well be a row for each entry, with columns for what the rules do not count.
        plain = [one for one in columns.having(*COUNTING) if one not in others]
        if plain or len({parts[one.index][0] for one in others}) < 2:
            return
        if any(one.heading for one in prose) or (
            owned and any(columns.said[one.index].named for one in others)
        ):
            return
    for column in others if ours and not sure else ():
        if column.numbers and column.index < ours[0].index and column.index not in columns.told:
            raise _stranger(columns, column, parts[column.index][0])
    party = [one for one in columns.guessed("ignored") if is_the_party(parts[one.index][0])]
    for column in columns.having("character"):
        column.ignore("the columns say whose the amounts are")
    for column in [*party, *columns.guessed(*COUNTING)]:
        column.ignore(NOBODYS)
    for column in (*ours, *others):
        column.owner, role, named = parts[column.index]
        if (told := columns.told.get(column.index)) is None or told.pool is None:
            found = columns.pools.named_in(named)
            column.pool, column.coin = (found.pool, found.coin) if found else (None, "")
        column.role, column.reason = (told.role if told else None) or role, ""
    for column in [one for one in columns.having(*COUNTING) if not one.owner]:
        column.owner = column.heading or f"Column {column.letter}"
    for column in prose[:1] if not columns.having("note") else ():
        column.role, column.reason = "note", ""


def _could_be_a_name(columns: Columns, column: Column, name: str) -> bool:
    unknown = column.reason == UNKNOWN and columns.said[column.index].role is None
    held = columns.contents[column.index]
    return unknown and (held.numeric or not held.cells) and slug(name) not in SOURCES and not is_the_party(name)


def _stranger(columns: Columns, column: Column, name: str) -> Refusal:
    """Someone who joins is added at the end. What comes before the party more often tells of the session."""
    hint = hint_of(
        suggest("--new", name, label=f"Make {name} a new character"),
        suggest("--column", f"{columns.tab.qualified(column.letter)}=ignored", label="Leave the column out"),
    )
    return unsettled("ambiguous-column", f"{column.shown} may be a new character, or no one.", hint, "column")


def _parted(heading: str, pools: Pools) -> tuple[str, Role, str]:
    """`Mira`, `Mira's XP` or `Mira (gold spent)`: the name, the role, and the words after the name."""
    words = heading.split()
    for size in range(1, min(len(words), 6)):
        rest = " ".join(words[size:])
        said = read_heading(rest, pools).role
        if role := next((role for role in COUNTING if role == said), None):
            return re.sub(r"['’]s$|[\s:–-]+$", "", " ".join(words[:size])), role, rest
    return heading, "amount", ""
