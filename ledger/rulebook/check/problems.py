"""Something wrong with a pack, and where."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from ledger.text import listed, nearest

MAX_PROBLEMS = 100
STRAYED = "; move it above the first [table] line"  # TOML puts a key in whichever table came last
KINDS: dict[type, str] = {bool: "true or false", int: "a whole number", str: "text in quotes"}
KINDS |= {
    list: "a list, in [brackets]",
    tuple: "a list, in [brackets]",
    dict: "a table, such as { key = value }",
}


class Problem(NamedTuple):
    key: str
    message: str
    file: str = ""


def no_such(what: str, key: str, known: Iterable[str]) -> str:
    keys = list(known)
    close = nearest(key, keys) or [short for short in keys if len(short) > 2 and key.startswith(short)][:1]
    return f'there is no {what} "{key[:60]}"' + (f" (did you mean {listed(close, 'or')}?)" if close else "")


def first_of(problems: Iterable[Problem]) -> list[Problem]:
    """Finding the nearest name is slow, so a pack that is all mistakes is not read to its end."""
    return list(dict.fromkeys(islice(problems, MAX_PROBLEMS)))
