"""How a log is read: for each tab its header row and owner, and for each column its role, pool and sign."""

from typing import Literal

from pydantic import Field, computed_field

from ledger.exchange.remarks import Remark
from ledger.views.entry import View

Role = Literal[
    "amount", "earned", "spent", "balance", "character", "date", "note", "session", "kind", "pool", "status",
    "quantity", "ignored",
]  # fmt: skip
COUNTING: tuple[Role, ...] = ("earned", "amount", "spent")
ROLES: dict[Role, str] = {  # in words, with a place for the pool
    "amount": "{} (+/−)",
    "earned": "{} earned (+)",
    "spent": "{} spent (−)",
    "balance": "{} balance, to check against",
    "character": "whose row it is",
    "date": "the date",
    "note": "the note",
    "session": "the session",
    "kind": "earned or spent, or of what",
    "pool": "the row's pool",
    "status": "whether it was approved",
    "quantity": "how many, at the amount each",
    "ignored": "left out",
}


class Column(View):
    index: int = Field(0, exclude=True)
    letter: str
    heading: str
    role: Role = "ignored"
    pool: str | None = Field(None, description="None where each row names its own.")
    coin: str = Field("", description="What a bare number counts, where the heading names a coin.")
    owner: str | None = Field(None, description="In a grid, the character whose column it is.")
    numbers: bool = Field(False, description="It holds numbers.")
    reason: str = Field("", description="Why it is ignored.")

    @computed_field(description="What a positive number in it does to the balance.")  # type: ignore[prop-decorator]
    @property
    def sign(self) -> int:
        return -1 if self.role == "spent" else int(self.role in COUNTING)

    @property
    def shown(self) -> str:
        return f'"{self.heading[:40]}"' if self.heading else f"column {self.letter}"

    def ignore(self, reason: str) -> None:
        self.role, self.reason = "ignored", reason


class LeftOut(View):
    reason: str
    count: int = 0
    rows: list[tuple[int, int]] = Field(default_factory=list, description="The first and last of each run.")

    @property
    def shown(self) -> str:
        runs = [str(first) if first == last else f"{first}–{last}" for first, last in self.rows[:12]]
        more = self.count - sum(last - first + 1 for first, last in self.rows[:12])
        return ", ".join(runs) + (f" and {more:,} more" if more else "")


class TabReading(View):
    name: str | None = None
    unit: str = Field("row", description="What its rows are in the file: lines, rows or columns.")
    header_row: int = Field(0, description="0 where there is none.")
    owner: str | None = Field(None, description="Whose it is, where the rows do not say.")
    columns: list[Column] = Field(default_factory=list, description="Those that hold anything.")
    newest_first: bool = False
    rows: int = Field(0, description="All that hold anything, but for the header.")
    booked: int = 0
    left_out: list[LeftOut] = Field(default_factory=list, description="Every other row, by reason.")
    skipped: str = Field("", description="Why the whole tab is left out.")
    question: Remark | None = Field(None, description="What must be settled before it can be booked.")
    sample: list[tuple[int, list[str]]] = Field(default_factory=list, exclude=True)  # its first rows

    def having(self, *roles: Role) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    @property
    def needs_an_owner(self) -> bool:
        return not any(one.owner or one.role == "character" for one in self.columns)

    def why_left_out(self, number: int) -> str:
        found = (one for one in self.left_out for first, last in one.rows if first <= number <= last)
        return next((one.reason for one in found), "")


class Reading(View):
    tool: str | None = Field(None, description="The program that wrote the file, if it is one that is known.")
    tabs: list[TabReading] = Field(default_factory=list)
    pools: dict[str, str] = Field(default_factory=dict, description="The label of each that a log can fill.")

    def in_words(self, column: Column) -> str:
        if column.role == "ignored":
            return f"left out: {column.reason}"
        if not column.sign and column.role != "balance":
            return ROLES[column.role]
        pool = self.pools.get(column.pool or "", column.pool) or "each row's pool"
        coin = f", in {column.coin}" if column.coin and column.coin not in column.heading.lower() else ""
        whose = f"{column.owner}: " if column.owner else ""
        return whose + ROLES[column.role].format(pool) + coin
