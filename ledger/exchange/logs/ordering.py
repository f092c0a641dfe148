"""Which way a log runs, and the day on which each row counts. Rows are never sorted by their dates."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from functools import partial

from ledger.exchange.logs.dates import Dates
from ledger.exchange.logs.lines import Lines
from ledger.exchange.logs.record import LogRow

_SLIP = 180  # days ahead of the rows that follow, past which a date has the wrong year


def rows_in_order(lines: Lines, dates: Dates, order: str | None, today: date) -> Iterator[LogRow]:
    days, newest_first = _survey(lines, dates)
    tab = "The rows" if lines.tab.name is None else f'The rows of "{lines.tab.name}"'
    if order is None and newest_first is None:
        message = f"{tab} go back in time as often as forward, and are booked from the top; see --newest-first."
        lines.remarks.add("unclear-order", message)
    elif order is None and newest_first:
        lines.remarks.add("newest-first", f"{tab} run newest first, so they are booked from the bottom up.")
    newest_first = order == "newest-first" if order else newest_first
    booked = {name: iter(_mended(own[::-1] if newest_first else own)) for name, own in days.items()}
    # Some logs write what was spent as negative. Where both signs occur, a negative one is a refund.
    spending = 1 if lines.spent_signs == {False} else -1
    remark, dated = lines.remarks.add, "date" in lines.layout.columns
    for number, text, _, note, sums in reversed(lines.kept) if newest_first else lines.kept:
        where, read = lines.tab.place(number), dates.read(text)
        written, own = (read.isoformat(), read.toordinal()) if read else (text or None, 0)
        if not read and dated:
            lack = f'"{text}" is not a whole date' if text else "It has no date"
            remark("no-date", f"{lack}, so the row counts from the same day as those around it.", where)
        elif read and read > today:
            remark("future-date", f"{written} is in the future.", where)
        for name, pool, amount, spent in sums:
            if (counts := next(booked[name])) == own:
                day = written if own else None
            else:
                day = date.fromordinal(counts).isoformat()
                if own:
                    remark(
                        "date-out-of-order",
                        f"{written} looks like a slip, so the row counts from {day}.",
                        where,
                    )
            if spent and amount * spending > 0:
                remark("refund", f"{amount} under spent is taken as points given back.", where)
            yield LogRow(where, name, pool, amount * spending if spent else amount, day, written, note)


def _survey(lines: Lines, dates: Dates) -> tuple[dict[str, "array[int]"], bool | None]:
    """Each character's days from the top, a missing one as minus the day above; and if most steps go back.

    That is None where as many go each way.
    """
    days: dict[str, array[int]] = defaultdict(partial(array, "i"))
    newest: dict[str | None, tuple[int, int]] = {}
    lean, above = Counter[bool](), 0  # by whether the step is within one character's rows
    went_back = False
    dated = "date" in lines.layout.columns
    for _, text, time, _, sums in lines.kept:
        read = dates.read(text)
        above = read.toordinal() if read else above
        for name, *_ in sums:
            days[name].append(above if read else -above)
        for whose in (None, sums[0][0]) if read or not dated else ():
            moment = above, time
            before, newest[whose] = newest.get(whose, moment), moment
            lean[whose is not None] += (moment > before) - (moment < before)
            went_back |= moment < before and whose is not None
    forward = lean[True] or lean[False]
    return days, None if went_back and not forward else forward < 0


def _mended(days: "array[int]") -> "array[int]":
    """One date far ahead would drag every later row after it, so it gives way, as a missing one does."""
    known = array("i", (at for at, day in enumerate(days) if day > 0))
    before = 0
    for place, at in enumerate(known):
        if place + 1 < len(known) and before <= days[known[place + 1]] < days[at] - _SLIP:
            after = [days[later] for later in known[place + 1 : place + 3]]
            if max(after) < days[at] and (before or len(after) > 1):
                days[at] = before or after[0]
        before = days[at]
    following = 0
    for at in reversed(range(len(days))):
        if days[at] <= 0:
            days[at] = min(-days[at] or following, following or -days[at])
        following = days[at]
    return days
