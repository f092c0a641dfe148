"""Whoever is writing or reading."""

from dataclasses import dataclass

GM = "GM"


@dataclass(frozen=True)
class Author:
    name: str = GM
    gm: bool = True  # whoever holds the file is the GM; a server knows better
    sees: frozenset[int] | None = None  # where sheets are private, the only characters that they may read
