"""The usual names of a log's columns and of its total rows."""

import re
from functools import lru_cache

from ledger.text import slug

HEADER_WITHIN = 200  # rows

# Words that say what is counted, and not what the column does.
POINTS = frozenset(
    "xp xps exp experience point points pts ep px karma punkte erfahrung erfahrungspunkte experiencia".split()  # noqa: SIM905
)

# A heading that is one of these, once the words above are taken out.
_WHOLE = {
    "character": "character characters char name character-name char-name pc pc-name who hero member "
    "recipient player-character actor adventurer charakter figur held personnage nom personaje nombre "
    "personagem",
    "player": "player player-name spieler joueur jugador",
    "amount": "amount amt value change delta net adjustment net-change gained-spent earned-spent gain-loss "
    "betrag wert anzahl montant cantidad valor",
    "earned": "earned earn gained gain gains awarded award awards received reward rewards in credit plus given "
    "granted added income amount-earned amount-gained amount-awarded erhalten verdient gagne gagnes ganado",
    "spent": "spent spend spends spending cost costs used out debit minus expense expenses paid lost loss "
    "amount-spent ausgegeben kosten depense depenses gastado",
    "direction": "type kind action direction transaction transaction-type entry-type",
    "pool": "pool currency resource",
    "session": "session sessions session-no session-number no nr number id entry row episode week game sitzung",
    "other": "level lvl hours gold gp sp cp gm dm author by location average avg count downtime money loot",
}
# A heading that has one of these words in it.
_ANY_WORD = {
    "note": "note notes reason reasons description desc comment comments details detail why what memo event "
    "summary source for on purchase item title adventure remarks activity notiz grund beschreibung "
    "raison motif motivo",
    "date": "date dates day when timestamp time datetime played created datum tag fecha data jour",
    "balance": "balance total totals running remaining left unspent available current sum cumulative bank "
    "banked before after gesamt summe saldo solde",
}
_ASKING = ("how", "much", "many", "which", "your")  # a form's headings are questions
_ROLES = {heading: role for role, headings in _WHOLE.items() for heading in headings.split()}
_SIGNS = {
    "+": "earned",
    "-": "spent",
    "−": "spent",
    "+/-": "amount",
    "+/−": "amount",
    "±": "amount",
    "#": "session",
}

_TOTAL = re.compile(r"((grand|sub|running|party)-?)?(totals?|sum|summe|gesamt|totale?s?|totaal|suma|итого)")
_LEFT_OVER = re.compile(r"(current-)?(balance|remaining|unspent|available|left|current)")
SPENDING = re.compile(
    r"spen[dt](ing)?|debit|expense|purchased?|cost|used?|loss|lost|buy|bought|out|paid|minus|penalty"
)
EARNING = re.compile(r"earn(ed|ing)?|gain(ed)?|award(ed)?|reward|credit|income|in|refund|bonus|received|plus")


def words_of(heading: str) -> list[str]:
    """Without a bracketed aside, as in `Date (DD/MM)`."""
    return (slug(re.sub(r"\(.*?\)|\[.*?\]", "", heading[:200])) or slug(heading[:200])).split("-")


@lru_cache(maxsize=4096)
def role_of(heading: str, counted: frozenset[str] = POINTS) -> str | None:
    every = [word for word in words_of(heading) if word not in _ASKING]
    words = [word for word in every if word not in counted and word]
    if not words:
        sign = re.sub(r"[\w\s()']", "", heading)
        inside = _ROLES.get("-".join(word for word in slug(heading).split("-") if word not in counted))
        return _SIGNS.get(sign) or inside or ("amount" if any(every) else None)
    if role := _ROLES.get("-".join(words)):
        return role
    return next(
        (role for role in ("date", "balance", "note") if set(words) & set(_ANY_WORD[role].split())), None
    )


def likeness(cells: list[str]) -> tuple[int, int]:
    """How much a row looks like a header: the roles that it names, then how full it is."""
    filled = [cell for cell in cells if cell.strip()]
    if any(re.fullmatch(r"[\W_]*\d[\d\W_]*", cell) for cell in filled):
        return 0, 0
    return len({role_of(cell) for cell in filled} - {None}), len(filled)


def is_tally(cell: str) -> bool:
    """`Spent` or `XP earned`, as the label of a row."""
    return bool(cell) and role_of(cell) in ("earned", "spent")


def owner_in(cells: list[str]) -> str | None:
    """The name in a row such as `Character: Mira`."""
    parts = [part.strip() for cell in cells for part in cell.split(":") if part.strip()]
    return parts[1] if len(parts) > 1 and role_of(parts[0]) == "character" else None


@lru_cache(maxsize=4096)
def total_label(cell: str) -> str | None:
    """`total` can only be one; `left-over` may also begin a log; `loose` begins or ends with such a word."""
    words = [word for word in words_of(cell) if word not in POINTS and word not in ("earned", "spent")] or [""]
    if _TOTAL.fullmatch(label := "-".join(words)):
        return "total"
    if _LEFT_OVER.fullmatch(label):
        return "left-over"
    return "loose" if {words[0], words[-1]} & {"total", "totals", "subtotal"} else None
