"""What `why` answers with."""

import re
from collections.abc import Callable

from pydantic import Field

from ledger.views.entry import EntryView, Number, View
from ledger.views.sheet import Shown


class Line(EntryView):
    change: Number | None = Field(None, description="In a pool's statement, what this line adds.")
    balance: Number | None = None
    shown_change: str = ""
    shown_balance: str = ""


class Run(View):
    """Neighbouring entries that are alike, and can be told as one."""

    start: int = Field(description="Where it begins in `entries`, counted from 0.")
    count: int
    summary: str
    shown_change: str = ""


class Why(View):
    key: str
    label: str
    value: Shown
    shown: str
    formula: str = Field("", description="As the pack writes it. `working` is the one for people.")
    working: str = Field("", description="The sum with its numbers filled in, as `3 × 4 (Might) + 1 (Hardy)`.")
    steps: list[str] = Field(default_factory=list, description="How its parts came about, and why they apply.")
    assumed: str | None = Field(None, description="Why this is the pack's guess and not the rulebook's word.")
    entries: list[Line] = Field(default_factory=list)
    runs: list[Run] = Field(default_factory=list)
    inputs: list["Why"] = Field(
        default_factory=list, description="Each is in the tree once, as high as it occurs."
    )
    character: str = Field("", description="This and what follows are given at the top of the tree only.")
    about: str = ""
    other_clock: str | None = Field(None, description="Said where the other clock gives another sheet.")

    def named(self, stress: Callable[[str], str] = str) -> str:
        """`Movement 5`, or `Mail: bulk 2`."""
        joint = " " if self.shown[:1] in "+-−0123456789" and not self.label[-1:].isdigit() else ": "
        return f"{self.label}{joint}{stress(self.shown)}"

    def terms(self) -> list[str]:
        """The working, cut where a line may best break."""
        return re.split(r" (?=[+−] )", self.working) if self.working else []

    def marked(self) -> bool:
        """Whether an entry beneath it was amended, booked late or kept."""
        own = any(line.replaces or line.late or line.kept for line in self.entries)
        return own or any(one.marked() for one in self.inputs)

    def folded(self) -> list[tuple[Line, Line]]:
        """Each row to show, with the first entry that it stands for."""
        rows = [(line, line) for line in self.entries]
        for run in reversed(self.runs):
            end = run.start + run.count
            told = {"summary": run.summary, "shown_change": run.shown_change}
            rows[run.start : end] = [(self.entries[end - 1].model_copy(update=told), self.entries[run.start])]
        return rows
