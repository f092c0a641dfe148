"""What the options say about one tab: its header row, its columns, its rows and its words."""

from collections.abc import Iterator
from typing import NamedTuple, cast, get_args

from ledger.errors import Refusal
from ledger.exchange.logs.headings import sign_in
from ledger.exchange.logs.pools import Pools
from ledger.exchange.logs.tabs import Tab
from ledger.exchange.options import ImportOptions
from ledger.exchange.reading import Column, Role
from ledger.exchange.remarks import unsettled
from ledger.text import listed, slug

_NAMEABLE: tuple[Role, ...] = ("character", "date", "amount", "earned", "spent", "note")


class Told(NamedTuple):
    role: Role | None  # None where only its pool is given
    pool: str | None = None


def pairs(texts: list[str], option: str) -> dict[str, str]:
    """Each `LEFT=RIGHT`. A later one replaces an earlier."""
    if bad := next((text for text in texts if not slug(text.rpartition("=")[2]) or "=" not in text), None):
        advice = str(ImportOptions.model_fields[option].description)
        raise unsettled("bad-input", f'"{bad[:80]}" needs two parts, with = between them.', advice, option)
    return {left.strip(): right.strip() for left, _, right in (text.rpartition("=") for text in texts)}


class Overrides:
    """It remembers what has been used, so that a misspelt option is never passed over."""

    def __init__(self, options: ImportOptions, pools: Pools, tabs: list[Tab]) -> None:
        self.options, self.pools = options, pools
        self.pool = pools.find(options.pool) if options.pool else None
        self.named = {role: word for role in _NAMEABLE if (word := getattr(options, f"{role}_column"))}
        self._tabs = {slug(tab.name) for tab in tabs if tab.name}
        self._columns = {word: self._told(said) for word, said in pairs(options.column, "column").items()}
        self._unused = set(self._columns)

    def _told(self, said: str) -> Told:
        role, _, pool = said.lower().partition(":")
        if role in get_args(Role):
            return Told(cast(Role, role), self.pools.find(pool) if pool else None)
        if pool or not self.pools.named_in(said):
            advice = f"Choose from {listed(get_args(Role), 'or')}, and add any pool as in spent:money."
            raise unsettled("bad-input", f'A column cannot be "{said[:40]}".', advice, "column")
        return Told(None, self.pools.find(said))

    def _own(self, tab: Tab, text: str) -> str | None:
        """Without its `TAB!`, or None if it is another tab's."""
        name, _, part = text.rpartition("!")
        if slug(name) not in self._tabs:
            return text
        return part if slug(name) == slug(tab.name or "") else None

    def rows(self, tab: Tab, option: str) -> Iterator[int]:
        for text in getattr(self.options, option):
            if (own := self._own(tab, text)) is None:
                continue
            if not (own.isascii() and own.isdigit() and len(own) < 10):
                advice = "Give its number, after its tab's name and ! if it has one."
                raise unsettled("bad-input", f'"{text[:80]}" is not a row.', advice, option)
            yield int(own)

    def columns(self, tab: Tab, columns: list[Column]) -> dict[int, Told]:
        """By index."""
        found = {}
        for role, word in self.named.items():
            if not (column := _column(word, columns, f"{role}_column")):
                raise _no_column(word, columns, f"{role}_column")
            found[column.index] = Told(role)
        for word, told in self._columns.items():
            if (own := self._own(tab, word)) is not None and (column := _column(own, columns, "column")):
                found[column.index] = told
                self._unused.discard(word)
        return found

    def refuse_unused(self, columns: list[Column], skipped: list[Tab]) -> None:
        for word in sorted(self._unused):
            if not any(word.startswith(f"{tab.name}!") for tab in skipped):
                raise _no_column(word, columns, "column")


def _column(word: str, columns: list[Column], option: str) -> Column | None:
    """By its heading, in which signs count and letter case does not; or else by its letter or number."""
    fitting = (
        [one for one in columns if one.heading == word]
        or [one for one in columns if (slug(one.heading), sign_in(one.heading)) == (slug(word), sign_in(word))]
        or [one for one in columns if word.upper() in (one.letter, str(one.index + 1))]
    )
    if len(fitting) > 1:
        message = f'Columns {listed(one.letter for one in fitting)} are all called "{word[:40]}".'
        raise unsettled("ambiguous-column", message, "Give its letter.", option)
    return fitting[0] if fitting else None


def _no_column(word: str, columns: list[Column], option: str) -> Refusal:
    there = listed(list(dict.fromkeys(one.shown for one in columns))[:30])
    message = f'There is no column called "{word[:40]}". There are {there}.'
    return unsettled("no-column", message, "Name one of those, or give its letter.", option)
