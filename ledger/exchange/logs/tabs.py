"""A table from any kind of file, as numbered rows of text."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple, Self

Row = tuple[int, list[str]]

STRUCK, MERGED = "struck through", "merged"


class Marked(str):
    """A cell whose look casts doubt on it: it is struck through, or it shares another's number by a merge."""

    mark: str

    def __new__(cls, text: str, mark: str = "") -> Self:
        cell = super().__new__(cls, text)
        cell.mark = mark
        return cell


class Tab(NamedTuple):
    name: str | None  # None where the file has only the one table
    rows: Callable[[], Iterator[Row]]  # from the top each time, without the empty ones
    delimiter: str = ""
    hidden: bool = False
    sideways: bool = False  # its rows are the file's columns
    # What another tool's file says for itself:
    tool: str | None = None
    owner: str | None = None
    balances: Mapping[str, str] = {}  # by heading

    @property
    def unit(self) -> str:
        return "column" if self.sideways else "line" if self.delimiter else "row"

    def place(self, number: int) -> str:
        return f"{self.unit} {number}" if self.name is None else f"{self.name} {self.unit} {number}"

    def qualified(self, part: object) -> str:
        """A row or a column of this tab, as an option names it."""
        return str(part) if self.name is None else f"{self.name}!{part}"


def letter(index: int) -> str:
    """A column's name in a spreadsheet."""
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(65 + index % 26)
