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


def _header_at(tab: Tab) -> int:
    found = (at for at, (_, cells) in enumerate(islice(tab.rows(), 20)) if _is_header(cells))
    return next(found, 0)


def _field(heading: str) -> str:
    return heading.lower().replace(" ", "_")


def _is_header(cells: list[str]) -> bool:
    return {"type", "adventure_title", "date_played"} <= set(map(_field, cells))


def is_export(tab: Tab) -> bool:
    return _header_at(tab) > 1


def read(tab: Tab) -> Tab:
    """Under the character come the log's header, a header for magic items, and entries of both sorts."""
    (_, about), (_, character), (_, fields), *lines = islice(tab.rows(), _header_at(tab) - 2, None)
    fields, name = (
        list(map(_field, fields)),
        dict(zip(map(str.lower, about), character, strict=False)).get("name"),
    )
    rows: list[Row] = []
    for number, cells in lines:
        if not cells[0].endswith("MAGIC ITEM"):
            entry = dict(zip(fields, cells, strict=False))
            day = entry.get("date_played") or entry.get("date_dmed") or ""
            rows.append((number, [day, *(entry.get(field, "") for field in _WORDS | _NUMBERS)]))
        elif cells[1:3] != ["name", "rarity"]:
            rows.append((number, [rows[-1][1][0] if rows else "", cells[0].capitalize(), *cells[1:2]]))
    if all(day[4:5] == "-" for _, (day, *_) in rows if day):
        rows.sort(key=lambda row: row[1][0] or "9999")  # they are exported as they were typed in
    return tab_of(TOOL, name, ["Date", *_WORDS.values(), *_NUMBERS.values()], rows, {})
