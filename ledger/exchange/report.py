"""What an import has read, and what it has to say."""

from dataclasses import dataclass, field

from pydantic import Field

from ledger.domain.events import Amounts, BalanceOpened
from ledger.exchange.reading import Reading
from ledger.exchange.remarks import Remark as Remark
from ledger.views.entry import Balance, EntryView, Number, View

_IN_THE_READING = ("no-amount", "total-row", "column-left-out")
MOST_ENTRIES = 10_000  # past this, an import's entries are counted and not listed


@dataclass
class Outside:
    """A character as another sheet states them."""

    name: str = ""
    opening: BalanceOpened = field(default_factory=BalanceOpened)
    kind: str | None = None  # of sheet; None for a player character
    belongs_to: str = ""
    retired: bool = False
    died: bool = False
    bare: bool = False  # its ranks and its gear are given without what holdings add to them
    printed: dict[str, str] = field(default_factory=dict)  # derived values, as written
    earned: Amounts = field(default_factory=dict)  # where the sheet keeps a count of its own
    unlisted: dict[str, tuple[str, str | None]] = field(default_factory=dict)  # a trait's family and parent


class Stated(View):
    """A balance as the file itself gives it."""

    key: str
    value: Number
    shown: str
    agrees: bool


class Arrival(View):
    name: str
    created: bool = False
    rows: int = 0
    balances: list[Balance] = Field(default_factory=list)
    stated: list[Stated] = Field(default_factory=list)

    def stated_for(self, pool: str) -> Stated | None:
        return next((one for one in self.stated if one.key == pool), None)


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
    begun: int | None = Field(None, description="The entry that heads a log's. Undoing it undoes them all.")
    reading: Reading | None = None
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

    @property
    def worth_a_look(self) -> list[Remark]:
        """The remarks, less those that the reading shows in full."""
        return [one for one in self.remarks if one.rule not in _IN_THE_READING]
