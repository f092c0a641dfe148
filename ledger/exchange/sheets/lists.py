"""Holdings and gear as people list them: `Flaw (Will), Brawler I & II`, `2 daggers, Shield (equipped)`."""

import re

from ledger.domain.character import Whereabouts
from ledger.exchange.logs.figures import is_blank
from ledger.exchange.sheets.lexicon import NUMERALS
from ledger.exchange.sheets.transcript import Transcript
from ledger.rulebook.amounts import denominations
from ledger.rulebook.keys import slug

_NAMED = re.compile(
    r"(?P<name>[^(\[:]*?)\s*(?:[(\[](?P<aside>[^)\]]*)[)\]]?(?P<more>.*)|(?::|\s[-–—]\s|—)(?P<rest>.*))?",
    re.DOTALL,
)
_NUMERAL = "(?:" + "|".join(reversed(NUMERALS)) + "|[1-5])"
_SERIES = re.compile(rf"(?i)(.*?)\s*\b({_NUMERAL})\s*(&|and|/|\+|[-–]|to)\s*({_NUMERAL})")
_COUNT = re.compile(
    r"^([0-9]{1,6})\s*[x×]?\s+(?!(?:ft|feet|foot|yards?|m|days?|weeks?)\b)|\s*[(\[]?(?:\s[x]|×|(?<=\()x?)\s*([0-9]{1,6})[)\]]?$"
)
_WHERE: dict[str, Whereabouts] = {
    "worn": "equipped",
    "equipped": "equipped",
    "wielded": "equipped",
    "stowed": "stowed",
}
_WORDY = 7  # words, from which a piece is a sentence and not a name


def pieces(text: str) -> list[str]:
    """Split at commas, but not inside brackets or numbers."""
    found = re.findall(r"(?:[(\[][^)\]]*[)\]]?|(?<=\d),(?=\d{3})|[^,;•·|\t\n(\[])+", text)
    return [piece for one in found if not is_blank(piece := re.sub(r"^(and|&)\s+", "", one.strip(" .")))]


def named(piece: str) -> tuple[str, str]:
    """A name, and the aside or the description that follows it."""
    found = _NAMED.fullmatch(piece)
    assert found
    return found["name"].strip(), (found["aside"] or found["rest"] or "").strip()


def counted_out(piece: str) -> tuple[str, int]:
    found = _COUNT.search(piece)
    return (piece.replace(found[0], "", 1), int(found[1] or found[2])) if found else (piece, 1)


def are_holdings(text: str, sheet: Transcript) -> bool:
    return bool(some := pieces(text)) and all(sheet.words.holding(named(piece)[0]) for piece in some)


def read_holdings(text: str, kind: str | None, sheet: Transcript) -> None:
    name, _ = named(text)
    if re.match(rf"{re.escape(name)}\s*(\(.*?\))?\s*(:|\s[-–—]\s|—)", text) and len(pieces(name)) == 1:
        later = pieces(text)[1:]
        if not any(sheet.words.holding(named(piece)[0]) for piece in later):  # one, with its description
            return sheet.hold(*named(text), kind)
    stem = ""
    for piece in pieces(text):
        piece, count = counted_out(piece) if not sheet.words.holding(piece) else (piece, 1)
        name, detail = named(
            f"{stem} {piece}" if re.fullmatch(f"(?i){_NUMERAL}( .*)?", piece) and stem else piece
        )
        stem = re.sub(rf"(?i)\s+{_NUMERAL}$", "", name)
        if len(name.split()) >= _WORDY and not sheet.words.holding(name):
            sheet.unread(piece)
            continue
        for one in _series(name) * min(count, 20):
            first, _, last = one.partition(" ")
            if (
                not (detail or sheet.words.holding(one))
                and sheet.words.holding(first)
                and sheet.words.field(last)
            ):
                one, detail = first, last  # a choice with no brackets
            sheet.hold(one, detail, kind)
    return None


def _series(name: str) -> list[str]:
    if not (found := _SERIES.fullmatch(name)):
        return [name]
    low, high = (int(n) if n.isdigit() else NUMERALS.index(n.lower()) + 1 for n in (found[2], found[4]))
    steps = range(low, high + 1) if found[3].lower() in ("-", "–", "to") else (low, high)
    return [f"{found[1]} {NUMERALS[step - 1].upper()}" for step in steps] or [name]


def read_gear(text: str, kind: str | None, sheet: Transcript) -> None:
    purse, some = list[str](), pieces(text)
    while some:
        piece = some.pop(0)
        if (
            some
            and not sheet.words.item(named(some[0])[0])
            and sheet.words.item(f"{piece},{named(some[0])[0]}")
        ):
            piece = f"{piece}, {some.pop(0)}"  # as in Shield, Large
        if is_money(piece, sheet):
            purse.append(piece)
            continue
        bare, count = counted_out(piece)
        name, detail = named(re.sub(r"(?i)^an? |\s+[+-]?\d+[Dd](?:[+-]\d+[BbDd]?)*(?=\s|$).*", "", bare))
        name, count = counted_out(name) if count == 1 else (name, count)
        where = next(
            (_WHERE[word] for word in slug(piece[len(name) :]).split("-") if word in _WHERE), "carried"
        )
        stated = {
            word: n.replace("–", "-") for word, n in re.findall(r"([A-Za-z][A-Za-z ]*?) ?([-–+]?\d+)", detail)
        }
        if len(name.split()) >= _WORDY or not name[:1].isalnum() or re.match(r"\d+[Dd]\b|\d+ [Dd]amage", name):
            sheet.unread(piece)
        else:
            sheet.own(name, kind, where, count, stated)
    if purse:
        read_purse(" ".join(purse), sheet)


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
