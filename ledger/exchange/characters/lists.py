"""Holdings and gear as people list them: `Flaw (Will), Brawler I & II`, `2 daggers, Shield (equipped)`."""

import re
from collections.abc import Callable

from ledger.domain.character import Whereabouts
from ledger.exchange.characters.lexicon import NUMERALS
from ledger.exchange.characters.transcript import Transcript
from ledger.exchange.logs.figures import is_blank
from ledger.rulebook.amounts import denominations
from ledger.text import slug

_NAMED = re.compile(r"(?s)(?P<name>[^(\[:]*?)(?:[(\[](?P<aside>[^)\]]*).*|(?::| [-–] |—)(?P<rest>.*))?")
_DESCRIBED = re.compile(r"[^(\[:]*?(\([^()]*\) ?)?(:| [-–] |—)")
_NUMERAL = f"(?i:{'|'.join(NUMERALS)}|[1-5])"
_SERIES = re.compile(rf"(.*?) ({_NUMERAL}) ?(&|and|/|\+|[-–]|to) ?({_NUMERAL})")
_COUNT = re.compile(
    r"^([0-9]{1,6}) ?[x×]? (?!(?:ft|feet|yards?|m|days?|weeks?)\b)|(?: x|×|\(x?) ?([0-9]{1,6})\)?$"
)
_ATTACK = re.compile(r"\s[+-]?\d+(?:[Dd]\b|(?i: damage)).*")
WHERE: dict[str, Whereabouts] = {"carried": "carried", "stowed": "stowed"}
WHERE |= dict.fromkeys(("equipped", "worn", "wielded"), "equipped")
_WORDY = 7  # words, from which a piece is a sentence and not a name


def pieces(text: str) -> list[str]:
    """Split at commas, but not inside brackets or numbers."""
    found = re.findall(r"(?:[(\[][^)\]]*[)\]]?|(?<=\d),(?=\d{3})|\t(?=[\d+-])|[^,;•·|\t\n(\[])+", text)
    return [piece for one in found if not is_blank(piece := re.sub(r"^(and|&)\s+", "", one.strip(" .")))]


def named(piece: str) -> tuple[str, str]:
    """A name, and the aside or the description that follows it."""
    found = _NAMED.fullmatch(piece)
    assert found
    return found["name"].strip(), (found["aside"] or found["rest"] or "").strip()


def counted_out(piece: str) -> tuple[str, int]:
    found = _COUNT.search(piece)
    return (piece.replace(found[0], "", 1).strip(), int(found[1] or found[2])) if found else (piece, 1)


def are_holdings(text: str, sheet: Transcript) -> bool:
    return bool(some := pieces(text)) and all(sheet.words.holding(named(piece)[0]) for piece in some)


def read_text(key: str, text: str, sheet: Transcript) -> None:
    """A field for text may share its name with a holding that takes a trait as its choice."""
    holding, names = sheet.words.holding(key), [named(piece)[0] for piece in pieces(text)]
    if holding and names and all(sheet.words.field(name) in sheet.rules.traits for name in names):
        sheet.hold(holding, text)
    elif holding and are_holdings(text, sheet):
        read_holdings(text, None, sheet)
    else:
        sheet.note(key, text)


def _entries(text: str, known: Callable[[str], object]) -> list[str]:
    """The pieces of a list; or the whole of a line that is one name and its description."""
    first, *later = pieces(text) or [""]
    described = _DESCRIBED.match(first) and not any(known(named(piece)[0]) for piece in later)
    return [text] if described else pieces(text)


def read_holdings(text: str, kind: str | None, sheet: Transcript) -> None:
    holding, stem = sheet.words.holding, ""
    for entry in _entries(text, holding):
        piece, count = (entry, 1) if holding(entry) else counted_out(entry)
        name, detail = named(f"{stem} {piece}" if stem and re.fullmatch(_NUMERAL, piece) else piece)
        stem = re.sub(rf" {_NUMERAL}$", "", name)
        first, _, last = name.partition(" ")
        if not (detail or holding(name)) and holding(first) and sheet.words.field(last):
            name, detail = first, last  # a choice with no brackets
        if (len(name.split()) >= _WORDY or re.search(r"\d\d|\t\d", name)) and not holding(name):
            sheet.unread(entry)
            continue
        for one in _series(name) * count:
            sheet.hold(one, detail, kind)


def _series(name: str) -> list[str]:
    if not (found := _SERIES.fullmatch(name)):
        return [name]
    low, high = (int(n) if n.isdigit() else NUMERALS.index(n.lower()) + 1 for n in (found[2], found[4]))
    steps = range(low, high + 1) if found[3].lower() in ("-", "–", "to") else (low, high)
    return [f"{found[1]} {NUMERALS[step - 1].upper()}" for step in steps] or [name]


def read_gear(text: str, kind: str | None, sheet: Transcript) -> None:
    def known(piece: str) -> str | None:
        return sheet.words.item(_item(piece)[0])

    entries, purse = _entries(text, known), list[str]()
    while entries:
        entry = entries.pop(0)
        if entries and not known(entries[0]) and known(f"{entry}, {entries[0]}") not in (None, known(entry)):
            entry = f"{entry}, {entries.pop(0)}"  # as in Shield, Large
        name, detail, count = _item(entry)
        if is_money(entry, sheet):
            purse.append(entry)
        elif len(name.split()) >= _WORDY or not slug(name) or _ATTACK.match(f" {entry}"):
            sheet.unread(entry)
        else:
            places = (WHERE[word] for word in slug(entry.removeprefix(name)).split("-") if word in WHERE)
            figures = re.findall(r"\b([A-Za-z]+) ([-+]?\d+)", detail[:500].replace("–", "-"))
            sheet.own(name, kind, next(places, WHERE["carried"]), count, dict(figures))
    if purse:
        read_purse(" ".join(purse), sheet)


def _item(entry: str) -> tuple[str, str, int]:
    """Its name, without the dice that it is used with; what is said of it; and how many there are."""
    bare, count = counted_out(entry)
    name, detail = named(re.sub(r"(?i)^an? ", "", bare))
    name, more = counted_out(_ATTACK.sub("", name))
    return name, detail, count * more


def _measures(text: str, sheet: Transcript) -> list[tuple[str, str]]:
    pool = sheet.rules.pack.pools.get(sheet.rules.pack.gear.pool or "")
    found = re.findall(r"(\d[\d,]*\d|\d)\s*([^\d,;]*)[,;\s]*", text)
    coins = [(re.sub("-and$", "", slug(unit)), count) for count, unit in found]
    known = pool and text.lstrip()[:1].isdigit() and all(coin in denominations(pool) for coin, _ in coins)
    return coins if known and len(dict(coins)) == len(coins) else []


def is_money(text: str, sheet: Transcript) -> bool:
    return bool(_measures(text, sheet))


def read_purse(text: str, sheet: Transcript) -> None:
    if coins := _measures(text, sheet):
        return sheet.coins(sheet.rules.pack.gear.pool or "", dict(coins))
    return sheet.unread(text)
