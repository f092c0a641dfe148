"""The CSV file that adventurersleaguelog.com exports for a character."""

from itertools import islice

from ledger.exchange.logs.tabs import Row, Tab
from ledger.exchange.tools.history import tab_of

TOOL = "adventurersleaguelog.com"
_WORDS = {"adventure_title": "Adventure", "notes": "Notes"}
_NUMBERS = {
    "xp_gained": "XP",
    "gp_gained": "Gold",
    "downtime_gained": "Downtime",
    "renown_gained": "Renown",
    "num_secret_missions": "Secret missions",
    "session_num": "Session",
    "session_length_hours": "Hours",
    "player_level": "Level",
}


def is_export(tab: Tab) -> bool:
    head = [cells for _, cells in islice(tab.rows(), 3)]
    return len(head) == 3 and head[0][0] == "name" and head[2][0] == "type" and "adventure_title" in head[2]


def read(tab: Tab) -> Tab:
    """Under the character come the log's header, a header for magic items, and entries of both sorts."""
    _, (_, character), (_, fields), *lines = tab.rows()
    rows: list[Row] = []
    for number, cells in lines:
        if not cells[0].endswith("MAGIC ITEM"):
            entry = dict(zip(fields, cells, strict=False))
            day = entry.get("date_played") or entry.get("date_dmed") or ""
            rows.append((number, [day, *(entry.get(field, "") for field in _WORDS | _NUMBERS)]))
        elif cells[1:3] != ["name", "rarity"]:
            rows.append((number, [rows[-1][1][0] if rows else "", cells[0].capitalize(), *cells[1:2]]))
    if all(day[:4].isdigit() and day[4:5] == "-" for _, (day, *_) in rows):
        rows.sort(key=lambda row: row[1][0])  # they are exported as they were typed in
    return tab_of(TOOL, character[0], ["Date", *_WORDS.values(), *_NUMBERS.values()], rows, {})
