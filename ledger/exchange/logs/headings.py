"""The usual names of a log's columns and of its total rows."""

import re
from functools import lru_cache

from ledger.exchange.logs.pools import EXPERIENCE, POINTS, USUAL, words_in

HEADER_WITHIN = 200  # rows

# A heading that is one of these, once the words above are taken out.
_WHOLE = {
    "character": "character characters char name character-name char-name pc pc-name who hero member "
    "recipient player-character actor adventurer charakter figur held personnage nom personaje nombre "
    "personagem present attendees participants",
    "player": "player player-name spieler joueur jugador",
    "amount": "amount amt value change delta net adjustment net-change gained-spent earned-spent gain-loss "
    "gained-lost in-out betrag wert anzahl montant cantidad valor",
    "earned": "earned earn gained gain gains awarded award awards received reward rewards in credit plus given "
    "granted added income found deposit deposits amount-earned amount-gained amount-awarded "
    "erhalten verdient gagne gagnes ganado",
    "spent": "spent spend spends spending cost costs used out debit minus expense expenses paid lost loss "
    "withdrawal withdrawals amount-spent ausgegeben kosten depense depenses gastado",
    "kind": "type kind action direction transaction transaction-type entry-type",
    "pool": "pool currency resource",
    "status": "status state approval approved",
    "session": "session sessions session-no session-number no nr number id entry row episode week game sitzung",
    "other": "level lvl hours gm dm author by location average avg count loot "
    "players pcs party-size cr qty quantity",
}
# A heading that has one of these words in it.
_ANY_WORD = {
    "note": "note notes reason reasons description desc comment comments details detail why what memo event "
    "summary source for on purchase item title adventure remarks activity notiz grund beschreibung "
    "raison motif motivo",
    "date": "date dates day when timestamp time datetime played created datum tag fecha data jour",
    "balance": "balance total totals running remaining left unspent available current sum cumulative bank "
    "banked before after start starting ending final lifetime gesamt summe saldo solde",
}
_POINTS = EXPERIENCE | POINTS
_ASKING = ("how", "much", "many", "which", "your")  # a form's headings are questions
_ROLES = {heading: role for role, headings in _WHOLE.items() for heading in headings.split()}
_SIGNS = {
    "+": "earned",
    "-": "spent",
    "+/-": "amount",
    "-/+": "amount",
    "+-": "amount",
    "±": "amount",
    "#": "session",
}

_TOTAL = re.compile(r"((grand|sub|running|party)-?)?(totals?|sum|summe|gesamt|totale?s?|totaal|suma|итого)")
_SO_FAR = ("so", "far", "to", "date", "now", "overall")
_LEFT_OVER = re.compile(r"(current-)?(balance|remaining|unspent|available|left|current)")
_PARTY = re.compile(
    r"(the-)?(whole-|entire-)?(party|group)(-members)?|everyone(-.*)?|everybody(-.*)?|"
    r"(all|each|every|both)(-(but|except)-.*|-(pcs?|players?|characters?|chars|present|party|of-them))?"
)


def words_of(heading: str) -> list[str]:
    """Without a bracketed aside, as in `Date (DD/MM)`."""
    return words_in(re.sub(r"\(.*?\)|\[.*?\]", "", heading[:200])) or words_in(heading) or [""]


@lru_cache(maxsize=4096)
def role_of(heading: str, counted: frozenset[str] = _POINTS) -> str | None:
    """`counted` are the words that say what is counted, and not what the column does."""
    every = [word for word in words_of(heading) if word and word not in _ASKING]
    words = [word for word in every if word not in counted]
    role = _role_in(words) if words else "amount" if every else None
    if role == "amount" or not words:  # a sign or an aside may say more: `Gold -`, `XP (spent)`
        aside = [word for word in words_in(heading) if word not in (*every, *counted)]
        told = _role_in(aside)
        return _SIGNS.get(sign_in(heading)) or (told if told in ("earned", "spent", "balance") else role)
    return role


def _role_in(words: list[str]) -> str | None:
    by_word = (role for role in ("date", "balance", "note") if set(words) & set(_ANY_WORD[role].split()))
    return _ROLES.get("-".join(words)) or next(by_word, None)


def sign_in(heading: str) -> str:
    """Not a hyphen or a dash that parts two words."""
    marks = re.sub(r"(?<=\w) ?- ?(?=\w)", "", re.sub("[−–—]", "-", heading[:200]))
    return re.sub(r"[^-+/±#]", "", marks)


def roles_in(cells: list[str]) -> set[str]:
    """The more that a row names, the more it looks like a header."""
    return {role for cell in cells if cell and (role := role_of(cell, USUAL))}


def is_tally(cell: str) -> bool:
    """`Spent` or `XP earned`, as the label of a row."""
    return bool(cell) and role_of(cell) in ("earned", "spent")


def is_the_party(name: str) -> bool:
    return _PARTY.fullmatch("-".join(words_of(name))) is not None


def owner_in(cells: list[str]) -> str | None:
    """The name in a row such as `Character: Mira`."""
    parts = [part.strip() for cell in cells for part in cell.split(":") if part.strip()]
    return parts[1] if len(parts) > 1 and role_of(parts[0]) == "character" else None


@lru_cache(maxsize=4096)
def total_label(cell: str) -> str | None:
    """`total` can only be one; `left-over` may also begin a log; `loose` begins or ends with such a word."""
    words = [word for word in words_of(cell) if word not in USUAL and word not in ("earned", "spent")] or [""]
    if _TOTAL.fullmatch("-".join(word for word in words if word not in _SO_FAR)):
        return "total"
    if _LEFT_OVER.fullmatch("-".join(words)):
        return "left-over"
    return "loose" if {words[0], words[-1]} & {"total", "totals", "subtotal"} else None
