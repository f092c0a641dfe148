"""Dates in their many spellings. Whether the day or the month comes first is settled once for a file."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from typing import Any

from dateutil import parser

from ledger.exchange.remarks import Remarks, one_of, unsettled
from ledger.hints import suggest

_TIME = re.compile(r"(?:[T\s,]|\bat\b)+(\d{1,2}):(\d\d)(?::(\d\d)(?:\.\d+)?)?\s*([ap]\.?m\b)?", re.IGNORECASE)
_YEAR_LAST = re.compile(r"(?:[^\W\d]+[.,\s]+)?(\d{1,2})([-/. ]) ?(\d{1,2})[-/. ] ?(?:\d\d){1,2}\.?")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_OTHER_MONTHS = (
    "januar janvier enero", "februar février febrero", "märz mär mrz mars marzo", "avril abril", "mai mayo",
    "juni juin junio", "juli juillet julio", "août agosto", "septembre septiembre",
    "oktober okt octobre octubre", "novembre noviembre", "dezember dez décembre diciembre",
)  # fmt: skip
_MONTHS: Any = [
    (*ours, *more.split()) for ours, more in zip(parser.parserinfo.MONTHS, _OTHER_MONTHS, strict=True)
]


class _Words(parser.parserinfo):
    JUMP = [*parser.parserinfo.JUMP, "de"]  # noqa: RUF012
    MONTHS = _MONTHS


_WORDS = _Words()


@lru_cache(maxsize=1024)
def day_and_time(cell: str) -> tuple[str, int]:
    """The day's own text, and the seconds into it. A time zone is left aside: the day stays as written."""
    found = _TIME.search(cell[:80])
    if not found:
        return cell[:80], 0
    hour, noon = int(found[1]), (found[4] or "").lower()
    hour = hour % 12 + 12 * noon.startswith("p") if noon else hour
    year = re.search(r" \d{4}$", cell[found.end() :])  # as in Sat Mar 14 18:00:00 2026
    return cell[: found.start()] + (year[0] if year else ""), hour * 3600 + int(found[2]) * 60 + int(
        found[3] or 0
    )


@lru_cache(maxsize=20_000)
def read_day(text: str, day_first: bool) -> date | None:
    if re.fullmatch(r"[3-6][0-9]{4}([.,][0-9]+)?", text):
        return _SPREADSHEET_EPOCH + timedelta(int(text[:5]))
    if re.fullmatch(r"1[0-9]{9}([0-9]{3})?", text):
        return datetime.fromtimestamp(int(text[:10]), UTC).date()
    year_first = re.match(r"\d{4}", text) is not None
    with suppress(ValueError, OverflowError):
        # The parser fills in whatever is missing, so a whole date is one that two fillings agree on.
        one, other = (
            parser.parse(
                re.sub("[年月日]", " ", text), _WORDS, default=filling, dayfirst=day_first and not year_first
            ).date()
            for filling in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        )
        return one if one == other else None
    return None


def _in_a_leap_year(text: str) -> str:
    """A day and a month, made a whole date."""
    numbers = re.fullmatch(r"(\d{1,2}([-/.])\d{1,2})\.?", text)
    return f"{numbers[1]}{numbers[2]}2000" if numbers else f"{text} 2000"


def lacks_year(cell: str) -> bool:
    if re.fullmatch(r"[\d.,\s]*\d|", cell) or is_date(cell):  # 2.5 is a number
        return False
    return is_date(_in_a_leap_year(cell[:40]))


def is_date(cell: str) -> bool:
    """A bare number may be a spreadsheet's count of days, but only a heading can say so."""
    return not cell.isdigit() and read_day(day_and_time(cell)[0], True) is not None


class Dates:
    """Shown every date of a file first, and then asked to read them."""

    def __init__(self, order: str | None) -> None:
        self.order, self.day_first = order, order != "month-first"
        self.seen: set[str] = set()
        self._examples: dict[str, str] = {}  # the first that is day-first, month-first, dotted, or either

    def notice(self, text: str, where: str) -> None:
        self.seen.add(text)
        whole = text if read_day(text, True) else _in_a_leap_year(text)
        if not (found := _YEAR_LAST.fullmatch(whole)):
            return
        first, second = int(found[1]), int(found[3])
        if first != second and 0 < min(first, second) <= 12 and read_day(whole, True):
            shows = "day-first" if first > 12 else "month-first" if second > 12 else None
            self._examples.setdefault(
                shows or ("dotted" if found[2] == "." else "either"), f'"{text}" ({where})'
            )

    def settle(self, name: str, remarks: Remarks) -> None:
        seen = self._examples
        shown = [order for order in ("day-first", "month-first") if order in seen]
        doubtful = seen.get("either") or seen.get("dotted")
        if self.order:
            for order in set(shown) - {self.order}:
                remarks.add("date-order", f"{seen[order]} cannot be {self.order}, and is read the other way.")
        elif len(shown) == 1:
            self.day_first = shown == ["day-first"]
        elif doubtful and (shown or "either" in seen):
            mixed = f", and the file has both {seen[shown[0]]} and {seen[shown[1]]}" if shown else ""
            message = f"{name}: the date {doubtful} is ambiguous. Its day or its month could come first{mixed}."
            raise unsettled("ambiguous-date", message, one_of("--day-first", "--month-first"), "dates")
        elif doubtful:
            message = f"Dates with dots, such as {doubtful}, are read day first."
            remarks.add("date-order", message, hint=suggest("--month-first", label="Read the month first"))

    def read(self, text: str) -> date | None:
        return read_day(text, self.day_first) if text else None

    def read_yearless(self, text: str) -> date | None:
        """As a day of the year 2000."""
        found = read_day(_in_a_leap_year(text), self.day_first) if text and not text.isdigit() else None
        return found if found and found.year == 2000 else None
