"""From a CSV file or a workbook to rows that can be booked."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import PurePath

from ledger.errors import Refusal
from ledger.exchange.logs.dates import Dates
from ledger.exchange.logs.figures import Figures
from ledger.exchange.logs.headings import HEADER_WITHIN, POINTS, owner_in, role_of
from ledger.exchange.logs.layout import Layout, find_layout
from ledger.exchange.logs.lines import Lines
from ledger.exchange.logs.ordering import rows_in_order
from ledger.exchange.logs.record import LogRow
from ledger.exchange.logs.sideways import sideways, turned
from ledger.exchange.logs.tabs import Row, Tab
from ledger.exchange.options import ImportOptions, one_of, unsettled
from ledger.exchange.report import Remarks
from ledger.service import Ledger
from ledger.text import listed, slug

_NOBODY = re.compile(r"(sheet|tabelle|feuil+e?|hoja|planilha|foglio|blad|лист|table|tab|data|campaign)?-?\d*")
_TEMPLATE = re.compile(r"template|example|blank|vorlage")
_OVERVIEW = re.compile(rf"summary|overview|totals?|party|dashboard|index|ubersicht|{_TEMPLATE.pattern}")
_ABOUT_A_LOG = re.compile(rf"(?i)(['’]s)?[\s_-]*\b({'|'.join(POINTS)}|log|tracker|ledger|history)\b")

_Understood = tuple[Tab, Layout, str | None]  # with its owner, where the rows do not name one


class Log:
    """Reads all of a file before it gives out a row, since the last date may decide how the first is read."""

    def __init__(self, ledger: Ledger, name: str, options: ImportOptions, remarks: Remarks) -> None:
        self.name, self.options, self.remarks = name, options, remarks
        self.rules, self.today = ledger.rules(), ledger.clock().date()
        names = [slug(name) for name in ledger.about().characters]
        self.known = {*names, *(word for name in names for word in name.split("-") if not role_of(word))}
        self.dates = Dates(options.dates)
        self.tabs: list[Lines] = []

    def read(self, tabs: Iterable[Tab]) -> None:
        found = self._understood(tabs)
        for tab, layout, owner in found:
            if len(found) > 1 and self._is_no_log(tab, layout, owner, found):
                message = (
                    f'The tab "{tab.name}" looks like a summary or a price list, and is left out; see --tab.'
                )
                self.remarks.add("tab-left-out", message)
                continue
            if layout.left_out:
                message = f"Not read{f' in {tab.name}' if tab.name else ''}: {listed(layout.left_out)}."
                self.remarks.add("column-left-out", message)
            lines = Lines(
                tab, layout, owner, Figures(self.rules, self.options.decimal_mark, tab.delimiter), self.remarks
            )
            try:
                lines.read(tab.rows, self.dates)
            except Refusal as refusal:
                refusal.message = (
                    f"{self.name}, {refusal.message}" if "line" in refusal.details else refusal.message
                )
                raise
            self.tabs.append(lines)
        self.dates.settle(self.name, self.remarks)

    def _is_no_log(self, tab: Tab, layout: Layout, owner: str | None, found: list[_Understood]) -> bool:
        """Beside a workbook's logs there are often a summary, and a list of prices."""
        if slug(owner or "") in self.known or "date" in layout.columns:
            return bool(owner and _TEMPLATE.fullmatch(slug(owner)))
        if _OVERVIEW.fullmatch(slug(tab.name or "")) or all(one.role == "spent" for one in layout.counted):
            return True
        return any("date" in other.columns or (whose and not owner) for _, other, whose in found)

    def _understood(self, tabs: Iterable[Tab]) -> list[_Understood]:
        found, refused = [], []
        for tab in tabs:
            if not (head := list(islice(tab.rows, HEADER_WITHIN))):
                continue
            if header := sideways(head):
                tab = turned(tab, header, chain(head, tab.rows), self.remarks)
                head = list(tab.rows)
            try:
                options = self.options.model_copy(update={"grid": True}) if header else self.options
                layout = find_layout(head, self.rules, options, self.known)
                found.append((tab._replace(rows=chain(head, tab.rows)), layout, self._owner(tab, layout, head)))
            except Refusal as refusal:
                self.remarks.add("tab-left-out", f'The tab "{tab.name}" is left out. {refusal.message}')
                refusal.message = f"{self.name}{f', {tab.name}' if tab.name else ''}: {refusal.message}"
                if refusal.rule not in ("no-amounts", "no-column"):  # it is a log, and must not be passed over
                    raise
                refused.append(refusal)
        if not found:
            raise refused[0] if refused else Refusal("empty-file", f"{self.name} is empty.", "Check the file.")
        if self.options.character and len(found) > 1:
            message = f"{self.name} has several tabs, and --character names the owner of one."
            raise unsettled("which-tab", message, one_of("--tab NAME"), "tab")
        return found

    def _owner(self, tab: Tab, layout: Layout, head: list[Row]) -> str | None:
        """Whose it is, where the rows do not say."""
        if "character" in layout.columns or layout.counted[0].owner:
            if self.options.character:
                message = "The rows name their own characters, so --character has no use here."
                raise unsettled("bad-input", message, "Leave it out.", "character")
            return None
        stated = next(filter(None, (owner_in(cells) for number, cells in head if number < layout.line)), None)
        own, stem = (
            _ABOUT_A_LOG.sub("", text).strip(" -_") for text in (tab.name or "", PurePath(self.name).stem)
        )
        own = "" if _NOBODY.fullmatch(slug(own)) else own
        if owner := self.options.character or stated or own or (stem if slug(stem) in self.known else None):
            return owner
        hint = one_of("--character NAME", "--character-column COLUMN", "--grid")
        raise unsettled("no-name", "No column names the characters.", hint, "character")

    @property
    def names(self) -> set[str]:
        return {name for lines in self.tabs for name in lines.names}

    def __len__(self) -> int:
        return sum(lines.count for lines in self.tabs)

    def __iter__(self) -> Iterator[LogRow]:
        for lines in self.tabs:
            yield from rows_in_order(lines, self.dates, self.options.order, self.today)
