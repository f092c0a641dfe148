"""Each column's role, from its heading, its cells and the options."""

from typing import cast

from ledger.exchange.logs.header import Contents, Header, read_heading
from ledger.exchange.logs.headings import role_of
from ledger.exchange.logs.kinds import Kinds
from ledger.exchange.logs.overrides import Overrides, Told
from ledger.exchange.logs.tabs import Tab, letter
from ledger.exchange.reading import COUNTING, Column, Role
from ledger.text import slug

UNKNOWN = "no pool has that name"
NOBODYS = "it is no character's column"
CHOSEN = "as asked"


class Columns:
    """A tab's columns, while their roles are worked out."""

    def __init__(
        self, tab: Tab, header: Header, contents: dict[int, Contents], overrides: Overrides, kinds: Kinds
    ) -> None:
        self.tab, self.contents, self.overrides, self.kinds = tab, contents, overrides, kinds
        self.pools, headings = overrides.pools, dict(enumerate(header.headings))
        self.all = [
            Column(index=at, letter=letter(at), heading=headings.get(at, "")[:200], numbers=held.any_number)
            for at, held in contents.items()
        ]
        self.said = {one.index: read_heading(one.heading, self.pools) for one in self.all}
        self.told: dict[int, Told] = {}

    def having(self, *roles: Role) -> list[Column]:
        return [column for column in self.all if column.role in roles]

    def guessed(self, *roles: Role) -> list[Column]:
        return [column for column in self.having(*roles) if column.index not in self.told]

    def give_roles(self) -> None:
        for column in self.all:
            self._by_heading(column)
        self.told = self.overrides.columns(self.tab, self.all)
        for column in self.all:
            if told := self.told.get(column.index):
                self._as_told(column, told)
        if "note" in self.overrides.named:
            for column in self.guessed("note"):
                column.ignore("another column is named as the note")
        self._keep_one("date", "another column has the dates")
        self._keep_one("character", "another column has the names")
        self._keep_one("session", "another column numbers the rows")
        if not self.having("character"):
            for column in [one for one in self.guessed("ignored") if self.said[one.index].role == "player"][:1]:
                column.role, column.reason = "character", ""

    def _by_heading(self, column: Column) -> None:
        (role, named), held = self.said[column.index], self.contents[column.index]
        wordy = not any(map(str.isdigit, "".join(held.cells))) if named else not held.any_number
        if role in COUNTING and held.cells and wordy and self._has_other(column):
            signs = set(held.cells) == {"+"}  # a lone - is taken for an empty cell
            role = "kind" if signs else self.kinds.role_by_cells(held.cells) or "note"  # as "Reward" may be
        elif role == "note" and not named:
            role = self.kinds.role_by_cells(held.cells, surely=True) or role
        elif role is None and self.kinds.meaning(column.heading).booked is False:
            role = "status"
        elif named and not held.numeric and role_of(column.heading) == "note":
            role = "note"  # as with "Gold spent on"
        elif held.dated and role in (None, "session"):
            role = "date"
        elif role in (None, "other") and not held.any_number:
            role = self.kinds.role_by_cells(held.cells)
        elif role == "status" and held.numeric and slug(column.heading) == "status":
            role = None  # in some games it is a trait
        if named and (role in (*COUNTING, "balance", None)):
            column.pool, column.coin = named.pool, named.coin
            if named.pool not in self.pools.open:
                return column.ignore("these rules have no such pool that a log can fill")
        if role in (None, "other", "player"):
            return column.ignore(UNKNOWN if column.heading else "it has no heading")
        column.role = cast(Role, role)
        return None

    def _has_other(self, column: Column) -> bool:
        others = (at for at, (role, _) in self.said.items() if role in COUNTING and at != column.index)
        return any(self.contents[at].numeric for at in others)

    def _as_told(self, column: Column, told: Told) -> None:
        column.role = told.role or (column.role if column.role in COUNTING else "amount")
        column.reason = CHOSEN if column.role == "ignored" else ""
        by_option = column.role in self.overrides.named
        pool = told.pool or (self.overrides.pool if by_option else None) or column.pool
        column.pool, column.coin = pool, column.coin if pool == column.pool else ""

    def _keep_one(self, role: Role, reason: str) -> None:
        def rank(one: Column) -> tuple[bool, ...]:
            key = slug(one.heading)
            undated = role == "date" and not self.contents[one.index].dated
            unsure = "game" in key if role == "date" else key == "name"
            return one.index not in self.told, undated, unsure, self.said[one.index].role != role

        for column in sorted(self.having(role), key=rank)[1:]:
            column.ignore(reason)
