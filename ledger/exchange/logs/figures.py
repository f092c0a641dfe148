"""Amounts as spreadsheets and people write them: +4, (5), 2,5, 1 250, 4 XP, 15,000¥, 1.2k."""

import re
from decimal import Decimal
from functools import lru_cache
from unicodedata import normalize

from ledger.errors import Refusal
from ledger.exchange.logs.pools import CURRENCY_SIGNS, FILLERS, OTHER_METALS, TIMES, Named, Pools
from ledger.exchange.remarks import unsettled
from ledger.hints import hint_of, suggest
from ledger.rulebook.amounts import DOWNTIME, Amount, parse_amount
from ledger.text import slug

_MINUS = r"\-−–—"
_FIGURE = re.compile(
    rf"(?P<currency>[{CURRENCY_SIGNS}]?)\s*(?P<before>[+{_MINUS}(]?)\s*(?P<sign>[{CURRENCY_SIGNS}]?)\s*"
    rf"(?P<digits>[.,]?\d(?:[\d.,'’\s]*\d)?)(?!\d)\.?(?P<power>[eE]\+?0?\d)?(?P<thousands>[kK]\b)?"
    rf"\s*(?P<unit>[^\d()+{_MINUS}]*(?:\d[^()]*)?)(?P<after>[){_MINUS}]?)"
)
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([.,'’\s])\d{3})(?:\1\d{3})*")
_NOTHING = re.compile(rf"[{_MINUS}{CURRENCY_SIGNS}:_./\s]*|n/?a|none|null|nan|absent|away", re.IGNORECASE)


def unguarded(cell: str) -> str:
    """Without what keeps a spreadsheet from taking text for a formula."""
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell


def is_blank(cell: str) -> bool:
    return _NOTHING.fullmatch(cell) is not None


def is_figure(cell: str) -> bool:
    found = _FIGURE.fullmatch(unguarded(cell)[:80])
    return found is not None and len(found["unit"]) < 12 and not re.search(r"\d", found["unit"])


class Figures:
    def __init__(self, pools: Pools, decimal_mark: str | None = None, delimiter: str = ",") -> None:
        self.pools, self.decimal_mark = pools, decimal_mark
        self.usual_thousands = "." if delimiter == ";" else ","  # semicolons go with the decimal comma
        self._marks: dict[str, dict[bool, str]] = {}  # by mark, a cell where it begins a fraction or does not
        self._metals: dict[str, str] = {}  # a cell in each, for money that has no coins to convert between
        self.amount = lru_cache(20_000)(self._amount)
        self.unit = lru_cache(20_000)(self._unit)

    def _unit(self, cell: str) -> Named | None:
        """The pool that the cell's own unit names."""
        if not (found := _parts(cell)):
            return None
        unit = found["currency"] + found["sign"] + found["unit"]
        if slug(unit) in TIMES:
            return Named(DOWNTIME, ())
        return self.pools.named_in(unit) if unit else None

    def _amount(self, cell: str, pool: str, coin: str = "") -> Amount | None:
        """None for a cell that says nothing. A bare number counts `coin`."""
        if is_blank(cell):
            return None
        if not (found := _parts(cell)):
            raise _not_an_amount(cell)
        digits, power = found["digits"], found["power"]
        if power and re.fullmatch(r"\d+[.,]?\d*", digits):
            number = f"{Decimal(digits.replace(',', '.') + power):f}"
        elif power:
            raise _not_an_amount(cell)
        else:
            number = self._plain(digits, cell)
        if found["thousands"]:
            number = f"{Decimal(number) * 1000:f}"
        if not float(number):
            return 0
        unit = self._measure(cell, found["unit"].strip(), pool, coin)
        size = parse_amount(f"{number} {unit}".strip(), pool, self.pools.rules.pack.pools[pool])
        return -size if found["after"] or found["before"] not in "+" else size

    def _measure(self, cell: str, unit: str, pool: str, coin: str) -> str:
        """The unit as the pack would have it typed."""
        named, rules = self.unit(cell), self.pools.rules
        if named and named.pool != pool:
            message = f'"{cell[:40]}" stands among amounts of {rules.label(pool)}.'
            raise Refusal("bad-amount", message, "Move it to a column of its own.")
        words = set(slug(unit.strip(CURRENCY_SIGNS)).split("-"))
        if not words <= {*(named.words if named else ()), *FILLERS}:
            return unit
        if named is None and unit and not slug(unit):
            raise _not_an_amount(cell)
        coin = (named.coin if named else "") or coin
        if rules.pack.pools[pool].coins or (coin == "weeks" and not unit):
            return coin
        if pool == self.pools.money:
            self._keep_to_one_metal(cell, coin)
        return ""

    def _keep_to_one_metal(self, cell: str, coin: str) -> None:
        metal = coin if coin in OTHER_METALS else ""
        self._metals.setdefault(metal, f'"{cell[:40]}"' + (f" in {coin}" if coin else ""))
        if len(self._metals) > 1:
            first = next(iter(self._metals.values()))
            message = f"These rules do not say how {self._metals.pop(metal)} compares with {first}."
            raise Refusal(
                "bad-amount", message, "Write them in one coin, or give the money coins in a house rule."
            )

    def _plain(self, digits: str, cell: str) -> str:
        whole, mark, fraction = re.fullmatch(r"(.*?)(?:([.,])(\d+))?", digits, re.DOTALL).groups("")  # type: ignore[union-attr]
        if mark and mark != self.decimal_mark and _GROUPED.fullmatch(digits):
            if not (self.decimal_mark or mark == self.usual_thousands or mark in whole):
                message = f'"{cell}" could be {whole}{fraction}, or {whole} and a fraction.'
                raise _ambiguous(message)
            whole, fraction = digits, ""
        if mark and not self.decimal_mark:
            self._be_consistent(mark, cell, bool(fraction))
        if not (whole.isdigit() or not whole or _GROUPED.fullmatch(whole)):
            raise _not_an_amount(cell)
        return re.sub(r"\D", "", whole or "0") + (f".{fraction}" if fraction else "")

    def in_thousands(self) -> list[str]:
        return [uses[False] for uses in self._marks.values() if False in uses]

    def _be_consistent(self, mark: str, cell: str, fraction: bool) -> None:
        uses = self._marks.setdefault(mark, {})
        uses.setdefault(fraction, cell)
        if len(uses) > 1:
            raise _ambiguous(f'"{uses[True]}" has a fraction after its "{mark}", so "{uses[False]}" may too.')


def _parts(cell: str) -> re.Match[str] | None:
    text = re.sub(r"(?<=\d) ?([gsc])\b", r" \1p", normalize("NFKC", unguarded(cell[:80])))
    found = _FIGURE.fullmatch(text) if len(cell) < 80 else None
    return found if found and (found["before"] == "(") == (found["after"] == ")") else None


def _ambiguous(message: str) -> Refusal:
    hint = hint_of(
        suggest("--decimal-mark", ",", label="Read a comma as the start of a fraction"),
        suggest("--decimal-mark", ".", label="Read a point as the start of a fraction"),
    )
    return unsettled("ambiguous-number", message, hint, "decimal_mark")


def _not_an_amount(cell: str) -> Refusal:
    if cell.startswith("="):
        message = f'The formula "{cell[:40]}" was saved without its value.'
        return Refusal("bad-amount", message, "Open the file in a spreadsheet, and save it again.")
    return Refusal("bad-amount", f'"{cell[:40]}" is not an amount.', "Write it in digits, as in 12 or -5.")
