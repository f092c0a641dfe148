"""Telling a tab's entries from its totals, repeated headers and idle rows."""

from collections import defaultdict
from collections.abc import Iterable

from ledger.domain.commands import MAX_TEXT
from ledger.errors import Refusal
from ledger.exchange.logs.dates import Dates, day_and_time
from ledger.exchange.logs.figures import Figures, is_blank, unguarded
from ledger.exchange.logs.headings import EARNING, SPENDING, total_label, words_of
from ledger.exchange.logs.layout import Counted, Layout
from ledger.exchange.logs.tabs import Row, Tab
from ledger.exchange.options import unsettled
from ledger.exchange.spool import Spool
from ledger.rulebook.amounts import Amount
from ledger.rulebook.keys import slug
from ledger.service.imported import Remarks

Sum = tuple[str, str, Amount, bool]  # whose, the pool, how much, and whether it stands under "spent"
Line = tuple[int, str, int, str | None, list[Sum]]  # number, day as written, place within the day, note


class Lines:
    def __init__(self, tab: Tab, layout: Layout, owner: str | None, figures: Figures, remarks: Remarks) -> None:
        self.tab, self.layout, self.figures, self.remarks = tab, layout, figures, remarks
        self.name = owner or ""  # of the row above, where a row leaves it out
        self.kept = Spool[Line]()
        self.count = 0
        self.names: set[str] = set()
        self.spent_signs: set[bool] = set()  # whether what stands under "spent" is positive
        self._sums: dict[tuple[str, int], Amount] = defaultdict(int)  # by name and column
        self._totals: list[tuple[int, str | None, int, Amount, list[Amount]]] = []

    def read(self, rows: Iterable[Row], dates: Dates) -> None:
        for number, cells in rows:
            if number > self.layout.line and cells != self.layout.headings:
                try:
                    self._read(number, cells, dates)
                except Refusal as refusal:
                    refusal.message = f"{self.tab.place(number)}: {refusal.message}"
                    refusal.details["line"] = number
                    raise
        self._check_totals()

    def _read(self, number: int, cells: list[str], dates: Dates) -> None:
        layout, columns = self.layout, self.layout.columns
        if len(cells) != len(layout.headings):
            cells = self._fitted(cells)
        name = unguarded(cells[columns["character"]]) if "character" in columns else ""
        when = cells[columns["date"]] if "date" in columns else ""
        note = " ".join("; ".join([unguarded(cells[n]) for n in layout.notes if cells[n]]).split())
        session = cells[columns["session"]] if "session" in columns else ""
        if self._is_total(cells, name, when, note, session):
            return self._keep_total(number, cells, name if name in self.names else None)
        pool = self._pool(cells)
        amounts = [
            (column, amount)
            for column in layout.counted
            if (amount := self.figures.amount(cells[column.index], pool)) is not None
        ]
        if not amounts:
            if not all(map(is_blank, cells)):
                said = " · ".join(filter(None, cells))[:80]
                self.remarks.add("no-amount", f"Left out, having no amount: {said}", self.tab.place(number))
            return None
        if len(amounts) == 2 and not amounts[0][0].owner:  # beside a figure, a 0 only fills the cell
            amounts = [one for one in amounts if one[1]] or amounts[:1]
        if "character" in columns and not name:
            self._keep_name(number)
        self.name = name or self.name
        if "direction" in columns:
            amounts = [(column, self._signed(amount, cells, column, number)) for column, amount in amounts]
            note = note or cells[columns["direction"]]
        if session and not layout.notes:
            note = f"{layout.headings[columns['session']]} {session}" if session.isdigit() else session
        if len(note) > MAX_TEXT:
            raise Refusal("too-large", f"A note has at most {MAX_TEXT:,} characters.", "Shorten it.")
        day, time = day_and_time(when)
        dates.notice(day, self.tab.place(number))
        time = time or (int(session) if session.isdecimal() and len(session) < 10 else 0)
        self.kept.append((number, day, time, note or None, [self._sum(pool, *one) for one in amounts]))
        return None

    def _sum(self, pool: str, column: Counted, amount: Amount) -> Sum:
        name, spent = column.owner or self.name, column.role == "spent"
        self.count += 1
        self.names.add(name)
        self._sums[name, column.index] += amount
        if spent and amount:
            self.spent_signs.add(amount > 0)
        return name, pool, amount, spent

    def _fitted(self, cells: list[str]) -> list[str]:
        width, mark = len(self.layout.headings), self.tab.delimiter
        if any(cells[width:]):
            # A stray mark in a closing note is harmless, unless it may have split a number: 1,250,note.
            if self.layout.notes[-1:] != [width - 1] or cells[width - 1][:1].isdigit():
                message = f"It has more cells than the header's {width}, so they cannot be told apart."
                raise Refusal("bad-row", message, f'Put quotes around the cell that has a "{mark}" in it.')
            cells[width - 1] = f"{mark} ".join(filter(None, cells[width - 1 :]))
        return (cells + [""] * width)[:width]

    def _keep_name(self, number: int) -> None:
        if not self.name:
            raise unsettled("no-name", "It names no character.", "Fill it in, or add --character.", "character")
        self.remarks.add(
            "no-name", f"It names no character, and is taken as {self.name}'s.", self.tab.place(number)
        )

    def _pool(self, cells: list[str]) -> str:
        rules = self.figures.rules
        if "pool" in self.layout.columns and (word := cells[self.layout.columns["pool"]]):
            return rules.find(word, rules.pack.pools, "pool")
        if self.layout.pool is None:
            message = f"These rules have no pool that amounts go to unless one is named. {rules.pack.award.say}"
            raise unsettled("no-pool", message.strip(), "Name it with --pool.", "pool")
        return self.layout.pool

    def _signed(self, amount: Amount, cells: list[str], column: Counted, number: int) -> Amount:
        said = cells[self.layout.columns["direction"]]
        if column.role != "amount" or len(self.layout.counted) > 1 or amount <= 0:
            return amount
        if said == "-" or any(map(SPENDING.fullmatch, words_of(said))):
            return -amount
        if slug(said) and not any(map(EARNING.fullmatch, words_of(said))):
            message = f'"{said[:40]}" does not say earned or spent, so the amount keeps its own sign.'
            self.remarks.add("no-direction", message, self.tab.place(number))
        return amount

    # Totals

    def _is_total(self, cells: list[str], name: str, when: str, note: str, session: str) -> bool:
        if when[:1].isdigit():
            return total_label(name) == "total" or (len(note) < 16 and total_label(note) == "total")
        labels = {total_label(cell) for cell in cells if cell[:1].isalpha()}
        if "total" in labels or any(
            total_label(cell.partition(" ")[0]) == "total" for cell in (name, when) if cell
        ):
            return name not in self.names or not total_label(name)
        if "left-over" in labels:  # at the head of someone's rows, it is a balance brought forward
            return name in self.names or bool(total_label(name)) or (not name and bool(self.names))
        if name or when or note or session or self.count < 2 or not self.layout.columns:
            return False
        stated = self._stated(cells)
        return bool(stated) and all(amount == self._so_far(None, index) for index, amount in stated)

    def _stated(self, cells: list[str]) -> list[tuple[int, Amount]]:
        try:
            found = [
                (one.index, self.figures.amount(cells[one.index], self._pool(cells)))
                for one in self.layout.counted
            ]
        except Refusal:  # a formula, or the word "Total" itself
            return []
        return [(index, amount) for index, amount in found if amount is not None]

    def _so_far(self, name: str | None, index: int) -> Amount:
        return sum(n for (whose, column), n in self._sums.items() if column == index and name in (None, whose))

    def _keep_total(self, number: int, cells: list[str], name: str | None) -> None:
        self.remarks.add("total-row", "Left out as a total.", self.tab.place(number))
        for index, amount in self._stated(cells) if len(self._totals) < 1000 else ():
            before = next(
                (sums[0] for _, who, at, _, sums in reversed(self._totals) if (who, at) == (name, index)), 0
            )
            running = self._so_far(name, index)
            self._totals.append((number, name, index, amount, [running, running - before]))

    def _check_totals(self) -> None:
        for number, name, index, stated, sums in self._totals:
            whole = self._so_far(name, index)
            if stated not in (*sums, whole, *(n for (_, column), n in self._sums.items() if column == index)):
                message = f'The total under "{self.layout.headings[index]}" is {stated}, but the rows come to {whole}.'
                self.remarks.add("total-differs", message, self.tab.place(number))
