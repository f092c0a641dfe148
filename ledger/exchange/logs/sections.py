"""Sub-headings inside a log. One may say whose the rows under it are, or what they are."""

import re

from ledger.errors import Refusal
from ledger.exchange.logs.headings import total_label
from ledger.exchange.logs.kinds import OFTEN_SPENT, Kinds, Meaning
from ledger.exchange.logs.sideways import is_occasion
from ledger.exchange.reading import Column
from ledger.exchange.remarks import unsettled
from ledger.hints import Hint, hint_of, suggest
from ledger.text import slug

SUMMARY = "summary"
_SUMMING_UP = re.compile(rf"{SUMMARY}|overview|standings|balances|current-totals?")


def title_in(cells: list[str]) -> str:
    """The words of a row that holds nothing else."""
    filled = [cell for cell in cells if cell]
    return filled[0].rstrip(":") if len(filled) == 1 and any(map(str.isalpha, filled[0])) else ""


def opening(title: str, kinds: Kinds) -> "Section | None":
    """From a tab's name or a title above the header, which count only if they tell of spending or of a pool."""
    title = re.sub(r"(?i) (log|ledger|tracker)$", "", title)
    said = kinds.meaning(title)
    return Section(title, kinds) if said.direction == "spent" or said.pool else None


class Section:
    """The rows under one sub-heading."""

    def __init__(self, title: str, kinds: Kinds, may_be_a_name: bool = False) -> None:
        self.title, self.rules = title[:80], kinds.pools.rules
        self._said = kinds.meaning(title) if title else Meaning()
        self.meaning = self._said if self._said.told else Meaning()
        self._sums_up = bool(total_label(title) or _SUMMING_UP.fullmatch(slug(title)))
        spends = self._said.direction == "spent" and (len(title.split()) == 1 or bool(self._said.pool))
        self._spends = spends or bool(OFTEN_SPENT.fullmatch(slug(title)))
        self._may_be_a_name = may_be_a_name and not (is_occasion(title) or re.search(r"\d", title))

    def refuse_if_in_doubt(self, column: Column, pool: str, unsigned: bool) -> None:
        """Where the sub-heading says something else of an amount than its column does."""
        said = self._said
        if said.told:
            return
        if self._sums_up or said.booked is False:
            raise self._doubt("may not count")
        if self._spends and unsigned and column.role == "amount":
            meant = f"spent:{said.pool}" if said.pool else "spent"
            raise self._doubt("may be spending", self._means(meant, "Take them as spending"))
        if said.pool and said.pool != pool and column.pool is None:
            label = self.rules.label(said.pool)
            raise self._doubt(f"may count {label}", self._means(said.pool, f"Book them to {label}"))
        if self._may_be_a_name and not (said.pool or said.direction):
            new = hint_of(suggest("--new", self.title, label=f"Book them to {self.title}"))
            raise self._doubt("may be another character's", new)

    def _means(self, meaning: str, label: str) -> Hint:
        return hint_of(suggest("--means", f"{self.title}={meaning}", label=label))

    def _doubt(self, what: str, *offers: Hint) -> Refusal:
        hint = hint_of(
            *offers, self._means("book", "Book them as they stand"), self._means("skip", "Leave them out")
        )
        return unsettled("ambiguous-section", f'The rows under "{self.title}" {what}.', hint, "means")
