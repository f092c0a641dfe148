"""Telling a tab's entries from its totals, repeated headers and idle rows."""

from collections.abc import Iterable
from contextlib import suppress

from ledger.commands.fields import MAX_TEXT
from ledger.errors import Refusal
from ledger.exchange.logs.dates import Dates, day_and_time, is_date
from ledger.exchange.logs.figures import Figures, is_blank, unguarded
from ledger.exchange.logs.headings import EARNING, SPENDING, is_tally, owner_in, total_label, words_of
from ledger.exchange.logs.layout import Counted, Layout
from ledger.exchange.logs.tabs import Row, Tab
from ledger.exchange.logs.totals import Totals
from ledger.exchange.options import one_of, unsettled
from ledger.exchange.report import Remarks
from ledger.exchange.spool import Spool
from ledger.rulebook.amounts import Amount
from ledger.text import slug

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
        self._totals = Totals()

    def read(self, rows: Iterable[Row], dates: Dates) -> None:
        for number, cells in rows:
            if number > self.layout.line and cells not in self.layout.header:
                try:
                    self._read(number, self._fitted(cells), dates)
                except Refusal as refusal:
                    refusal.message = f"{self.tab.place(number)}: {refusal.message}"
                    refusal.details["line"] = number
                    raise
        for number, message in self._totals.differences(self.layout.headings):
            self._remark("total-differs", message, number)
        for cell in self.figures.in_thousands():
            self.remarks.add(
                "thousands", f'Numbers such as "{cell}" are read as thousands; see --decimal-mark.'
            )

    def _remark(self, rule: str, message: str, number: int) -> None:
        self.remarks.add(rule, message, self.tab.place(number))

    def _fitted(self, cells: list[str]) -> list[str]:
        width, mark = len(self.layout.headings), self.tab.delimiter
        if len(cells) == width:
            return cells
        if any(cells[width:]):
            # A stray mark in a closing note is harmless, unless it may have split a number: 1,250,note.
            if self.layout.notes[-1:] != [width - 1] or cells[width - 1][:1].isdigit():
                message = f"It has more cells than the header's {width}, so they cannot be told apart."
                raise Refusal("bad-row", message, f'Put quotes around the cell that has a "{mark}" in it.')
            cells[width - 1] = f"{mark} ".join(filter(None, cells[width - 1 :]))
        return (cells + [""] * width)[:width]

    def _read(self, number: int, cells: list[str], dates: Dates) -> None:
        layout, columns = self.layout, self.layout.columns
        name = unguarded(cells[columns["character"]]) if "character" in columns else ""
        when = cells[columns["date"]] if "date" in columns else ""
        note = " ".join("; ".join([unguarded(cells[n]) for n in layout.notes if cells[n]]).split())
        session = cells[columns["session"]] if "session" in columns else ""
        if self._is_total(cells, name, when, bool(note or session)):
            return self._keep_total(number, cells, name if name in self.names else None)
        if not (name or when[:1].isdigit()) and (owner := owner_in(cells)) and not self._stated(cells):
            self.name = owner  # another's rows begin
            return None
        pool = self._pool(cells)
        if not (amounts := self._amounts(cells, pool, number)):
            return None
        if "character" in columns and not name:
            if not (when or note or any(amount for _, amount in amounts)):
                return None  # a formula, filled down past the last row
            self._keep_name(number)
        self.name = name or self.name
        if "direction" in columns:
            note = note or cells[columns["direction"]]
        if session and not layout.notes:
            note = f"{layout.headings[columns['session']]} {session}" if session.isdigit() else session
        if len(note) > MAX_TEXT:
            raise Refusal("too-large", f"A note has at most {MAX_TEXT:,} characters.", "Shorten it.")
        if "balance" in columns and not amounts[0][0].owner:
            self._keep_balance(number, cells[columns["balance"]], pool)
        day, time = day_and_time(when)
        if day not in dates.seen:
            dates.notice(day, self.tab.place(number))
        time = time or (int(session) if session.isdecimal() and len(session) < 10 else 0)
        return self.kept.append((number, day, time, note or None, [self._sum(pool, *one) for one in amounts]))

    def _amounts(self, cells: list[str], pool: str, number: int) -> list[tuple[Counted, Amount]]:
        amounts = [
            (column, amount)
            for column in self.layout.counted
            if (amount := self.figures.amount(cells[column.place], pool)) is not None
        ]
        if not amounts and not all(map(is_blank, cells)):
            self._remark(
                "no-amount", f"Left out, having no amount: {' · '.join(filter(None, cells))[:80]}", number
            )
        if len(amounts) > 1:  # of someone's earned and spent, a 0 only fills the cell beside the other
            paid = {column.owner for column, amount in amounts if amount}
            first = {column.owner: column for column, _ in reversed(amounts)}
            amounts = [(c, n) for c, n in amounts if n or (c.owner not in paid and c is first[c.owner])]
        if "direction" in self.layout.columns:
            return [(column, self._signed(amount, cells, column, number)) for column, amount in amounts]
        return amounts

    def _sum(self, pool: str, column: Counted, amount: Amount) -> Sum:
        name, spent = column.owner or self.name, column.role == "spent"
        self.count += 1
        self.names.add(name)
        self._totals.add(name, column, amount)
        if spent and amount:
            self.spent_signs.add(amount > 0)
        return name, pool, amount, spent

    def _keep_name(self, number: int) -> None:
        if not self.name:
            raise Refusal("no-name", "It names no character.", "Fill it in.")
        self._remark("no-name", f"It names no character, and is taken as {self.name}'s.", number)

    def _pool(self, cells: list[str]) -> str:
        rules = self.figures.rules
        if "pool" in self.layout.columns and (word := cells[self.layout.columns["pool"]]):
            return rules.find(word, rules.pack.pools, "pool")
        if self.layout.pool is None:
            message = f"These rules have no pool that amounts go to unless one is named. {rules.pack.award.say}"
            raise unsettled("no-pool", message.strip(), one_of("--pool POOL"), "pool")
        return self.layout.pool

    def _signed(self, amount: Amount, cells: list[str], column: Counted, number: int) -> Amount:
        said = cells[self.layout.columns["direction"]]
        spending = said == "-" or any(map(SPENDING.fullmatch, words_of(said)))
        alone = len(self.layout.counted) == 1
        if column.role != "amount" or amount <= 0:
            return amount
        if spending and not alone:
            message = f'It is marked "{said[:40]}", and has an amount outside the column of what was spent.'
            raise unsettled("ambiguous-column", message, one_of("--amount-column COLUMN"), "amount_column")
        if spending:
            return -amount
        if alone and slug(said) and not any(map(EARNING.fullmatch, words_of(said))):
            message = f'"{said[:40]}" does not say earned or spent, so the amount keeps its own sign.'
            self._remark("no-direction", message, number)
        return amount

    # Totals

    def _is_total(self, cells: list[str], name: str, when: str, annotated: bool) -> bool:
        """A sure word decides it. A loose one, or none, needs figures that agree with the rows above."""
        if when[:1].isdigit() or is_date(when):
            noted = any(total_label(cells[n]) == "total" for n in self.layout.notes if len(cells[n]) < 16)
            return total_label(name) == "total" or (noted and self._adds_up(cells, name))
        kind = self.layout.columns.get("direction")
        words = [cell for place, cell in enumerate(cells) if place != kind and not cell[:1].isdigit()]
        labels = set(map(total_label, words))
        if "total" in labels or "loose" in (total_label(name), total_label(when)):
            return True
        if any(map(is_tally, words if self.layout.counted[0].owner else (name, when))):
            return True
        if "left-over" in labels and self._is_purchase(cells, name, when):
            return self._adds_up(cells, name)
        if "left-over" in labels:  # at the head of someone's rows, it is a balance brought forward
            return name in self.names or bool(total_label(name)) or (not name and bool(self.names))
        bare = not (name or when or annotated) and self.count > 1 and bool(self.layout.columns)
        return ("loose" in labels or bare) and self._adds_up(cells, name)

    def _is_purchase(self, cells: list[str], name: str, when: str) -> bool:
        """Points going out, with the word in the note: `Balance` may be a skill."""
        noted = any(total_label(cells[n]) for n in self.layout.notes) and not (when or total_label(name))
        paid = [column.role == "spent" or amount < 0 for column, amount in self._stated(cells) if amount]
        return noted and paid == [True]

    def _adds_up(self, cells: list[str], name: str) -> bool:
        stated = self._stated(cells) if self.count else []
        return bool(stated) and all(self._totals.agrees(name or None, *one) for one in stated)

    def _stated(self, cells: list[str]) -> list[tuple[Counted, Amount]]:
        try:
            found = [(c, self.figures.amount(cells[c.place], self._pool(cells))) for c in self.layout.counted]
        except Refusal:  # a formula, or the word "Total" itself
            return []
        return [(column, amount) for column, amount in found if amount is not None]

    def _keep_total(self, number: int, cells: list[str], name: str | None) -> None:
        self._remark("total-row", "Left out as a total.", number)
        for column, amount in self._stated(cells):
            self._totals.state(number, name, column, amount)

    def _keep_balance(self, number: int, cell: str, pool: str) -> None:
        with suppress(Refusal):  # it is only a check, and may be a formula
            if "pool" not in self.layout.columns and (stated := self.figures.amount(cell, pool)) is not None:
                self._totals.balance(number, self.name, stated)
