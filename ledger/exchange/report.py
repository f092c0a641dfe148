"""What an import has read, and what it has to say."""

from collections import Counter
from dataclasses import dataclass, field

from pydantic import Field

from ledger.domain.events import Amounts, BalanceOpened
from ledger.views.entry import Balance, EntryView, Number, View

MOST_ENTRIES = 10_000  # past this, an import's entries are counted and not listed
MOST_ALIKE = 10


class Remark(View):
    rule: str
    message: str
    where: str = ""


class Remarks:
    """What was odd or not understood. A long file may repeat one oddity, so the rest are only counted."""

    def __init__(self, most: int = MOST_ALIKE) -> None:
        self.most = most
        self._kept: list[Remark] = []
        self._counts = Counter[str]()

    def add(self, rule: str, message: str, where: str = "") -> None:
        self._counts[rule] += 1
        if self._counts[rule] <= self.most:
            self._kept.append(Remark(rule=rule, message=message, where=where))

    def all(self) -> list[Remark]:
        found = []
        for rule, count in self._counts.items():
            found += [remark for remark in self._kept if remark.rule == rule]
            if count > self.most:
                found.append(Remark(rule=rule, message=f"And {count - self.most:,} more like that."))
        return found


@dataclass
class Outside:
    """A character as another sheet states them."""

    name: str = ""
    opening: BalanceOpened = field(default_factory=BalanceOpened)
    bare: bool = False  # its ranks and its gear are given without what holdings add to them
    printed: dict[str, str] = field(default_factory=dict)  # derived values, as written
    earned: Amounts = field(default_factory=dict)  # where the sheet keeps a count of its own
    unlisted: dict[str, tuple[str, str | None]] = field(default_factory=dict)  # a trait's family and parent


class Arrival(View):
    name: str
    created: bool = False
    rows: int = 0
    balances: list[Balance] = Field(default_factory=list)


class Printed(View):
    """A derived value as the outside sheet has it, beside ours."""

    key: str
    label: str
    printed: str
    ours: str
    agrees: bool


class Cost(View):
    key: str
    label: str
    creation: Number = Field(description="Paid from this pool at creation.")
    play: Number = Field(description="Paid from it since.")
    earned: Number = Field(description="What must have come into it in play, counting what is still unspent.")


class Appraisal(View):
    legal: bool
    summary: str
    costs: list[Cost]
    play_xp: Number = Field(description="What must have been earned in the pool that the GM awards.")
    breaches: list[Remark]
    assumptions: list[str]


class ImportReport(View):
    entries: list[EntryView] = Field(default_factory=list, description=f"The first {MOST_ENTRIES:,} at most.")
    added: int = 0
    already: int = Field(0, description="Rows, sheets or entries that were here before.")
    form: str = ""
    source: str
    dry_run: bool = False
    summary: str = ""
    remarks: list[Remark] = Field(default_factory=list)
    characters: list[Arrival] = Field(default_factory=list)
    printed: list[Printed] = Field(default_factory=list)
    appraisal: Appraisal | None = None
    campaign: str | None = None
    head: str | None = None
