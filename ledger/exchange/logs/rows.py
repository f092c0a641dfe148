"""A tab's rows as they are to be booked: oldest first, each with its day and its signed amount."""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from functools import partial
from typing import NamedTuple

from ledger.exchange.logs.dates import Dates
from ledger.exchange.logs.days import mended, nearest, way_of, with_years
from ledger.exchange.logs.lines import Lines
from ledger.exchange.logs.signs import AS_WRITTEN, MARKED_EARNED
from ledger.exchange.options import ImportOptions
from ledger.exchange.remarks import Remarks, unsettled
from ledger.hints import suggest
from ledger.rulebook.amounts import Amount

_FIRST_REAL = date(1970, 1, 1)


class LogRow(NamedTuple):
    where: str
    name: str
    pool: str
    amount: Amount
    day: str | None  # the day to book it on, if the log gives any
    written: str | None  # the row's own date
    note: str | None


class Rows:
    def __init__(
        self, lines: Lines, factors: dict[int, int], dates: Dates, options: ImportOptions, today: date
    ) -> None:
        self.lines, self.factors, self.dates, self.today = lines, factors, dates, today
        self.dated = bool(lines.reading.having("date"))
        self._days = self._own_days(options.year)  # from the top; 0 where a row has none
        order = "oldest-first" if lines.tab.tool else options.order
        lines.reading.newest_first = order == "newest-first" if order else self._runs_backwards()

    def _is_real(self, day: int) -> bool:
        """A date far from our own times is in the game's calendar, or is a slip."""
        return _FIRST_REAL.toordinal() <= day <= self.today.toordinal() + 366

    def _own_days(self, year: int | None) -> "array[int]":
        days, yearless = array("i"), dict[int, date]()
        for at, (_, text, *_) in enumerate(self.lines.kept):
            read = self.dates.read(text)
            days.append(read.toordinal() if read else 0)
            if not read and (partly := self.dates.read_yearless(text)):
                yearless[at] = partly
        if yearless and (neighbour := next(filter(self._is_real, days), 0)):
            for at, day in enumerate(days):
                days[at] = (
                    nearest(yearless[at], date.fromordinal(neighbour)).toordinal() if at in yearless else day
                )
                neighbour = days[at] if self._is_real(days[at]) else neighbour
        elif yearless and year is None:
            message = f"{self._they} have dates with no year, so the year of the oldest is needed."
            raise unsettled("no-year", message, suggest("--year", "YEAR"), "year")
        elif yearless and year:
            for at, whole in zip(yearless, with_years(list(yearless.values()), year), strict=True):
                days[at] = whole.toordinal()
        return days

    @property
    def _they(self) -> str:
        return "The rows" if self.lines.tab.name is None else f'The rows of "{self.lines.tab.name}"'

    def _runs_backwards(self) -> bool:
        rows = zip(self.lines.kept, self._days, strict=True)
        way = way_of((sums[0][0], day, time) for (_, _, time, _, sums), day in rows if day or not self.dated)
        end, other = ("bottom up", "--oldest-first") if way.newest_first else ("top", "--newest-first")
        turn = suggest(other, label="Book them the other way")
        if not way.sure:
            message = f"{self._they} have dates that do not show their order, and are booked from the {end}."
            self.lines.remarks.add("unclear-order", message, hint=turn)
        elif way.newest_first:
            self.lines.remarks.add(
                "newest-first", f"{self._they} run newest first, so they are booked from the {end}."
            )
        return way.newest_first

    def _days_by_name(self) -> dict[str, Iterator[int]]:
        days: dict[str, array[int]] = defaultdict(partial(array, "i"))
        above, backwards, today = 0, self.lines.reading.newest_first, self.today.toordinal()
        real = [at for at, day in enumerate(self._days) if self._is_real(day)]
        for at, (line, day) in enumerate(zip(self.lines.kept, self._days, strict=True)):
            follows_all = not real or (at < real[0] if backwards else at > real[-1])
            if day and not self._is_real(day):
                day = today if follows_all else 0
            above = day or above
            for name, *_ in line[4]:
                days[name].append(day or -above)
        return {name: iter(mended(own[::-1] if backwards else own, today)) for name, own in days.items()}

    def in_order(self, remarks: Remarks) -> Iterator[LogRow]:
        lines, booked, today = self.lines, self._days_by_name(), self.today.toordinal()
        backwards, in_game = lines.reading.newest_first, False
        kept = (
            zip(reversed(lines.kept), reversed(self._days), strict=True)
            if backwards
            else zip(lines.kept, self._days, strict=True)
        )
        for (number, text, _, note, sums), own in kept:
            where, read = lines.tab.place(number), self.dates.read(text)
            written = read.isoformat() if read else text or None
            if not own and self.dated:
                lack = f'"{text}" is not a whole date' if text else "It has no date"
                remarks.add(
                    "no-date", f"{lack}, so the row counts from the same day as those around it.", where
                )
            elif today < own and self._is_real(own):
                remarks.add("future-date", f"{written} is in the future.", where)
            for name, pool, amount, group in sums:
                counts = next(booked[name])
                day = (
                    written
                    if read and counts == own
                    else date.fromordinal(counts).isoformat()
                    if counts
                    else None
                )
                if own and counts == today and not self._is_real(own):
                    if not in_game:
                        message = (
                            f"Dates such as {written} are kept as written, and their rows count from today."
                        )
                        remarks.add("game-calendar", message)
                    in_game = True
                elif own and counts != own:
                    remarks.add(
                        "date-out-of-order",
                        f"{written} looks like a slip, so the row counts from {day}.",
                        where,
                    )
                signed = amount * self.factors[group]
                if signed > 0 and group not in (AS_WRITTEN, MARKED_EARNED):
                    remarks.add("refund", f"{amount} as spending is taken as a refund.", where)
                yield LogRow(where, name, pool, signed, day, written, note)
