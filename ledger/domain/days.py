"""A day of the calendar, as it is typed."""

import re
from datetime import date

from ledger.errors import Refusal


def parse_day(text: str) -> str:
    try:
        if parts := re.fullmatch(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})", text.strip()):
            return date(*map(int, parts.groups())).isoformat()
    except ValueError:
        pass
    raise Refusal(
        "bad-date", f'"{text[:40]}" is not a day of the calendar.', "Write the year first: 2026-05-01."
    )
