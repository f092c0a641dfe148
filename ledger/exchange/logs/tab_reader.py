"""Working out one tab's reading, and then going through its rows."""

import re
from contextlib import suppress
from itertools import islice, pairwise
from pathlib import PurePath
from typing import NamedTuple

from ledger.errors import Refusal
from ledger.exchange.logs.amount_columns import settle_amounts
from ledger.exchange.logs.amounts import Amounts
from ledger.exchange.logs.columns import Columns
from ledger.exchange.logs.dates import Dates
from ledger.exchange.logs.figures import Figures, is_figure
from ledger.exchange.logs.grid import find_grid
from ledger.exchange.logs.header import Header, contents, find_header, read_heading
from ledger.exchange.logs.headings import HEADER_WITHIN, owner_in
from ledger.exchange.logs.kinds import Kinds
from ledger.exchange.logs.lines import Lines
from ledger.exchange.logs.overrides import Overrides, pairs
from ledger.exchange.logs.pools import USUAL
from ledger.exchange.logs.sections import title_in
from ledger.exchange.logs.sideways import is_occasion, sideways_header, turned
from ledger.exchange.logs.signs import Signs
from ledger.exchange.logs.tabs import Row, Tab
from ledger.exchange.logs.totals import Account
from ledger.exchange.reading import COUNTING, TabReading
from ledger.exchange.remarks import Remarks, one_of, unsettled
from ledger.hints import hint_of, suggest
from ledger.rulebook.amounts import Amount
from ledger.text import listed, slug

SAMPLE = 40  # rows, for a page to show
_NOBODY = re.compile(
    r"(sheet|tabelle|feuil+e?|hoja|planilha|foglio|blad|лист|table|tab|data|campaign|season|year|sessions?|"
    r"chapter|main|transactions|entries|awards|rewards|purchases|spending|expenses|income)?-?[\d-]*"
)
_ABOUT_A_LOG = re.compile(
    rf"(?i)(['’]s)?[\s_-]*\b({'|'.join(sorted(USUAL))}|log|tracker|ledger|history)\b[\s_-]*$"
)


class Setting(NamedTuple):
    """What is the same for all of a file's tabs."""

    source: str
    overrides: Overrides
    kinds: Kinds
    known: set[str]  # the campaign's names, and each part of them, as keys
    remarks: Remarks


class TabReader:
    def __init__(self, tab: Tab, setting: Setting) -> None:
        self.tab, self.setting, self.reading = tab, setting, TabReading(name=tab.name, unit=tab.unit)
        self.options, self.pools = setting.overrides.options, setting.overrides.pools
        self._skipped: dict[int, str] = {}

    def work_out(self) -> None:
        """As far as it gets, the reading stays for showing beside a refusal."""
        setting, reading, head = self.setting, self.reading, list(islice(self.tab.rows(), HEADER_WITHIN))
        reading.sample = head[:SAMPLE]
        self._told_line = next(reversed(list(setting.overrides.rows(self.tab, "header_row"))), None)
        if not self.tab.tool and (across := sideways_header(head, setting.known, self.options)):
            self.tab, self._skipped = turned(self.tab, across)
            head = list(islice(self.tab.rows(), HEADER_WITHIN))
            self.header = Header(0, head[:1], head[0][1])
        else:
            wanted = setting.known | {slug(word) for word in setting.overrides.named.values() if len(word) > 2}
            self.header = find_header(
                head, self.pools, wanted, head[0][0] if self.tab.tool else self._told_line
            )
        self._above = [row for row in head if row[0] < self.header.line and row not in self.header.rows]
        held, count = contents(self.tab.rows(), self.header, self.pools)
        columns = Columns(self.tab, self.header, held, setting.overrides, setting.kinds)
        reading.unit, reading.header_row, reading.columns = self.tab.unit, self.header.line, columns.all
        reading.rows = count - len(self.header.rows)
        reading.sample = [row for row in head if row[0] > self.header.line][:SAMPLE]
        columns.give_roles()
        owner, self.default = self._stated_owner(), self._default_pool()
        sure = self.options.grid or self.tab.sideways
        if sure or not (self.options.character or self.tab.tool):
            find_grid(columns, setting.known, sure, owned=bool(owner))
        self.default = settle_amounts(columns, self.default)
        if not columns.having(*COUNTING):
            raise self._no_amounts()
        if reading.needs_an_owner:
            reading.owner = owner

    def _stated_owner(self) -> str | None:
        if self.tab.name and slug(self.tab.name) in map(slug, pairs(self.options.owner, "owner")):
            return self.tab.name
        stated = self.tab.owner or next(filter(None, (owner_in(cells) for _, cells in self._above)), None)
        titles = (title_in(cells) for _, cells in self._above[-1:])
        stated = stated or next((one for one in titles if slug(one) in self.setting.known), None)
        own, stem = (self._bare(text) for text in (self.tab.name or "", PurePath(self.setting.source).stem))
        if (_NOBODY.fullmatch(slug(own)) or is_occasion(own) or self.pools.spelt(own)) and not self._is_given(
            own
        ):
            own = ""
        return stated or own or (stem if slug(stem) in self.setting.known else None)

    def _is_given(self, name: str) -> bool:
        return slug(name) in {*self.setting.known, *map(slug, pairs(self.options.owner, "owner"))}

    def _bare(self, title: str) -> str:
        """`Mira's XP log` is Mira's."""
        while not self._is_given(title) and (shorter := _ABOUT_A_LOG.sub("", title)) != title:
            title = shorter
        return re.sub(r"(?i)^(xp|exp|experience)( log)?[\s_:-]+", "", title).strip(" -_")

    def _default_pool(self) -> str | None:
        """A tab's name may give it. A file's name only casts doubt, as nobody names a file for an import."""
        if chosen := self.setting.overrides.pool:
            return chosen
        usual, name = self.pools.rules.pack.award.pool, self.tab.name or ""
        if (named := self.pools.named_in(name.removeprefix(self._bare(name)) or name)) and not self._is_given(
            name
        ):
            return named.pool
        named = self.pools.named_in(PurePath(self.setting.source).stem)
        return None if named and named.pool in self.pools.open and named.pool != usual else usual

    def _no_amounts(self) -> Refusal:
        shown = listed(one.shown for one in self.reading.columns[:20])
        seen = f"under the headings {shown}" if self.header.line else "nor a header"
        pool = self.setting.overrides.pool
        what = f"amounts of {self.pools.rules.label(pool)}" if pool else "amounts"
        hint = one_of("--amount-column COLUMN", "--grid", "--sideways")
        return unsettled("no-amounts", f"No column of {what} was found, {seen}.", hint, "amount_column")

    def go_through(self, dates: Dates) -> None:
        setting, options, tab = self.setting, self.options, self.tab
        first = next((title_in(cells) for _, cells in self.reading.sample), "")
        if self.reading.needs_an_owner and not self.reading.owner and slug(first) not in setting.known:
            if tab.tool:
                raise unsettled(
                    "no-name", "It does not name its character.", one_of("--character NAME"), "character"
                )
            hint = one_of("--character NAME", "--character-column COLUMN", "--grid")
            hint = hint_of(hint, suggest("--owner", f"{tab.name}=NAME")) if tab.name else hint
            raise unsettled("no-name", "No column names the characters.", hint, "character")
        self.figures = Figures(self.pools, "." if tab.tool else options.decimal_mark, tab.delimiter)
        signs, chosen = Signs(options.spends), bool(setting.overrides.pool)
        amounts = Amounts(self.reading, self.figures, setting.kinds, signs, self.default, chosen)
        self.lines = Lines(tab, self.header, self.reading, amounts, setting.remarks, setting.known)
        skipped = self._skipped | dict.fromkeys(setting.overrides.rows(tab, "skip_row"), "as asked")
        self.lines.read(dates, skipped, self._told_line is not None)
        amounts.settle(setting.remarks)
        self.factors = signs.factors(tab.unit)
        for number, message in self.lines.totals.differences():
            setting.remarks.add("total-differs", message, tab.place(number))
        for cell in self.figures.in_thousands() if not tab.tool else ():
            mark = "," if "," in cell else "."
            other = suggest("--decimal-mark", mark, label="Read them as fractions")
            setting.remarks.add("thousands", f'Numbers such as "{cell}" are read as thousands.', hint=other)

    def own_balances(self) -> dict[Account, Amount]:
        """What the tab says that each character has: at its head, or at the end of a balance column."""
        totals, nets, found = self.lines.totals, self.lines.totals.nets(self.factors), dict[Account, Amount]()
        for account, (top, bottom) in totals.running.items():
            if totals.is_the_partys(account[1], nets, self.reading.newest_first):
                continue
            if account in totals.overtaken and not self.reading.newest_first:
                continue
            stated = top if self.reading.newest_first or top == nets[account] else bottom
            if stated == nets[account] or not totals.is_a_columns_sum(account, stated):
                found[account] = stated
        counted = {one.heading: one.pool or self.default for one in self.reading.having(*COUNTING)}
        stated_cells = [(counted.get(heading), "", cell) for heading, cell in self.tab.balances.items()]
        for pool, coin, cell in (*stated_cells, *self._at_the_head(self._above)):
            if pool and self.reading.owner and pool in counted.values():
                with suppress(Refusal):  # it is only a check
                    account, stated = (self.reading.owner, pool), self.figures.amount(cell, pool, coin) or 0
                    if self.tab.tool or stated == nets[account] or not totals.is_a_columns_sum(account, stated):
                        found[account] = stated
        return found

    def _at_the_head(self, rows: list[Row]) -> list[tuple[str | None, str, str]]:
        """As in `Gold: 265`, with the number in the next cell that holds anything."""
        found = []
        for _, cells in reversed(rows):
            filled = [part.strip() for cell in cells[:40] for part in cell.split(":") if part.strip()]
            for label, cell in reversed(list(pairwise(filled))):
                role, named = read_heading(label, self.pools)
                whole = not {"start", "starting", "earned", "spent", "lifetime"} & set(slug(label).split("-"))
                if (
                    named
                    and role in ("amount", "balance")
                    and whole
                    and is_figure(cell)
                    and not is_figure(label)
                ):
                    found.append((named.pool, named.coin, cell))
        return found
