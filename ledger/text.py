"""Keys as people type them, and as they print."""

import re
import shlex
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from heapq import nlargest
from itertools import pairwise

_ACCENTS = re.compile(r"(?<=[a-z])[\u0300-\u036f]+|['’]")
_GAPS = re.compile(r"[\s!-/:-@\[-`{-~\u2010-\u2015]+")
_SMALL_WORDS = {"a", "and", "for", "in", "of", "or", "the", "to"}


@lru_cache(maxsize=4096)
def slug(text: str) -> str:
    """`Woodsman's Axe` is `woodsmans-axe`. Stored keys were made this way, so it never changes."""
    if text.isascii() and text.replace(" ", "").isalnum():
        return "-".join(text.lower().split())
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return _GAPS.sub("-", unicodedata.normalize("NFC", bare)).strip("-")


def title(key: str) -> str:
    """The label of a key that the pack gives none."""
    first, *rest = key.split("-")
    words = [first.capitalize(), *(w if w in _SMALL_WORDS else w.capitalize() for w in rest)]
    return " ".join(w.upper() if w in ("Ii", "Iii", "Iv", "Xp") else w for w in words)


def nearest(word: str, known: Iterable[str], most: int = 3) -> list[str]:
    from difflib import get_close_matches

    keys, word = list(dict.fromkeys(known)), word[:80]
    containing = [key for key in keys if len(word) > 2 and f"-{word}" in f"-{key}"]
    pairs = set(pairwise(f" {word} "))  # difflib is too slow to be shown every key of a large pack
    likely = nlargest(40, keys, key=lambda key: len(pairs.intersection(pairwise(f" {key} "))) / (len(key) + 9))
    return list(dict.fromkeys(containing + get_close_matches(word, likely, most, 0.65)))[:most]


def listed(words: Iterable[object], last: str = "and") -> str:
    *most, final = [str(word) for word in words] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: object, one: str, many: str = "") -> str:
    figure = f"{number:,}" if isinstance(number, int) else number
    return f"{figure} {one if number == 1 else many or one + 's'}"


def quoted(name: str) -> str:
    """A name as it is typed in a suggested command."""
    if re.fullmatch(r"[\w.:=-]+", name):
        return name
    return shlex.quote(name) if re.search(r'["$`\\!]', name) else f'"{name}"'
