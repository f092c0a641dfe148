"""Amounts as spreadsheets and people write them: +4, (5), 2,5, 1 250, 4 XP."""

import re
from decimal import Decimal
from unicodedata import normalize

from ledger.errors import Refusal
from ledger.exchange.logs.headings import POINTS
from ledger.exchange.options import one_of, unsettled
from ledger.rulebook.amounts import Amount, parse_amount
from ledger.rulebook.rules import Rules
from ledger.text import slug

_MINUS = r"\-−–—"
_FIGURE = re.compile(
    rf"(?P<before>[+{_MINUS}(]?)\s*[$€£]?(?P<digits>[.,]?\d(?:[\d.,'’\s]*\d)?)\.?(?P<power>[eE]\+?0?\d)?"
    rf"\s*(?P<unit>[^\d()+{_MINUS}]*(?:\d[^()]*)?)(?P<after>[){_MINUS}]?)"
)
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([.,'’\s])\d{3})(?:\1\d{3})*")
_NOTHING = re.compile(rf"[{_MINUS}:_./\s]*|n/?a|none|null|nan|absent|away", re.IGNORECASE)


def unguarded(cell: str) -> str:
    """Without what keeps a spreadsheet from taking text for a formula."""
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell


def is_blank(cell: str) -> bool:
    return _NOTHING.fullmatch(cell) is not None


def is_figure(cell: str) -> bool:
    found = _FIGURE.fullmatch(unguarded(cell)[:80])
    return found is not None and len(found["unit"]) < 9 and not re.search(r"\d", found["unit"])


class Figures:
    def __init__(self, rules: Rules, decimal_mark: str | None, delimiter: str) -> None:
        self.rules, self.decimal_mark = rules, decimal_mark
        self.usual_thousands = "." if delimiter == ";" else ","  # semicolons go with the decimal comma
        self._marks: dict[str, dict[bool, str]] = {}  # by mark, a cell where it begins a fraction or does not
        self._known: dict[tuple[str, str], Amount | None] = {}

    def amount(self, cell: str, pool: str) -> Amount | None:
        """None for a cell that says nothing."""
        if (cell, pool) not in self._known:
            if len(self._known) > 50_000:
                self._known.clear()
            self._known[cell, pool] = None if is_blank(cell) else self._read(cell, pool)
        return self._known[cell, pool]

    def _read(self, cell: str, pool: str) -> Amount:
        found = _FIGURE.fullmatch(normalize("NFKC", unguarded(cell))) if len(cell) < 80 else None
        if found is None or (found["before"] == "(") != (found["after"] == ")"):
            raise _not_an_amount(cell)
        digits, power, unit = found["digits"], found["power"], found["unit"].strip()
        if power and re.fullmatch(r"\d+[.,]?\d*", digits):
            number = f"{Decimal(digits.replace(',', '.') + power):f}"
        elif power:
            raise _not_an_amount(cell)
        else:
            number = self._plain(digits, cell)
        if set(slug(unit).split("-")) <= POINTS or self.rules.spelt(unit, [pool]) or unit in "$€£":
            unit = ""
        elif not slug(unit):
            raise _not_an_amount(cell)
        if not float(number):
            return 0
        size = parse_amount(f"{number} {unit}".strip(), pool, self.rules.pack.pools[pool])
        return -size if found["after"] or found["before"] not in "+" else size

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


def _ambiguous(message: str) -> Refusal:
    return unsettled(
        "ambiguous-number", message, one_of("--decimal-mark ,", "--decimal-mark ."), "decimal_mark"
    )


def _not_an_amount(cell: str) -> Refusal:
    return Refusal("bad-amount", f'"{cell[:40]}" is not an amount.', "Write it in digits, as in 12 or -5.")
