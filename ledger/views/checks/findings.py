"""What an audit finds, most telling first. The command and the page both draw this."""

from dataclasses import dataclass
from itertools import groupby
from typing import Annotated, NamedTuple

from pydantic import Field

from ledger.domain.entry import Entry
from ledger.hints import Action
from ledger.text import counted, listed
from ledger.views.entry import EntryPresenter, Number, View

EXCEPTIONS = {
    "kept": "Kept, though they no longer pass",
    "past-a-limit": "Past a limit, and kept",
    "below-zero": "Imported balances that dip below zero",
    "correction": "Corrections",
    "late": "Booked late",
    "off-list-price": "Prices off the list",
    "waiver": "Waivers",
    "grant": "Grants",
    "reroll": "Rerolls",
    "spare-character": "Players' spare characters",
    "refund": "Refunds",
    "redaction": "Text withheld from players",
    "old-price": "Priced otherwise by an earlier release",
    "out-of-place": "Recorded out of place by an earlier release",
    "teacher-on-trust": "Teachers taken on trust",
    "opening-balance": "Opening balances",
    "import": "Imports and merges",
    "table-dice": "Dice rolled at the table",
}
_ROUTINE = {"table-dice"}
_RANK = {kind: place for place, kind in enumerate(EXCEPTIONS)}


@dataclass(slots=True, kw_only=True)  # a tenth of a long campaign may be listed, and a model is far larger
class Finding:
    kind: Annotated[str, Field(description="The rule broken, or the sort of exception.")]
    number: int | None = None
    character: str
    summary: str = ""
    message: str = ""
    author: str | None = None
    note: str | None = None
    recorded: str | None = None
    session: Annotated[int | None, Field(description="The session during which it was written.")] = None
    mend: Annotated[tuple[str, ...], Field(description="The words of a command that mends it.")] = ()

    @property
    def words(self) -> str:
        return ": ".join(filter(None, [self.summary or self.character, self.message]))

    @property
    def byline(self) -> str:
        during = f"in session {self.session}" if self.session else "before the first session"
        return f"by {self.author}, {during}, on {self.recorded[:10]}" if self.recorded else ""


def finding(
    presenter: EntryPresenter, kind: str, about: Entry | int, message: str = "", mend: Action | None = None
) -> Finding:
    """It is about an entry, or a character's sheet."""
    if isinstance(about, int):
        return Finding(kind=kind, character=presenter.name(about), message=message)
    return Finding(
        kind=kind,
        number=about.number,
        character=presenter.name(about.character) if about.character else "",
        summary=presenter.summary(about),
        message=message,
        author=about.author,
        note=None if about.event.kind == "note-made" else presenter.note(about),
        recorded=about.recorded,
        session=presenter.campaign.session_at((about.number,)),
        mend=mend.words if mend else (),
    )


def most_telling_first(found: Finding) -> tuple[int, int]:
    """By sort, and then the newest. What has to be mended comes in the order for mending it."""
    return _RANK[found.kind], (found.number or 0) * (1 if found.mend else -1)


class Section(NamedTuple):
    kind: str
    title: str
    findings: list[Finding]

    @property
    def folded(self) -> str:
        """For what is routine, the line that stands for it."""
        authors = sorted({one.author or "" for one in self.findings})
        by = listed(authors if len(authors) <= 8 else [*authors[:7], "others"])
        return f"{counted(len(self.findings), 'roll')}, entered by {by}" if self.kind in _ROUTINE else ""


class Overpaid(View):
    character: str
    pool: str
    amount: Number = Field(description="What other rules would have left them with more; below 0, less.")
    shown: str


class Audit(View):
    entries: int = 0
    characters: int = 0
    pools: int = 0
    under: str | None = None
    problems: list[Finding] = Field(default_factory=list)
    exceptions: list[Finding] = Field(default_factory=list, description="Worth a look, most telling first.")
    totals: list[Overpaid] = Field(default_factory=list)

    @property
    def scope(self) -> str:
        judged = (
            f"Judged {counted(self.entries, 'entry', 'entries')} of {counted(self.characters, 'character')}"
        )
        if self.under:
            return f"{judged} under {self.under}."
        return f"{judged} again, and reconciled {counted(self.pools, 'pool')}."

    @property
    def sound(self) -> bool:
        return not self.problems and not any(one.kind in ("kept", "past-a-limit") for one in self.exceptions)

    @property
    def verdict(self) -> str:
        if self.problems:
            return f"It found {counted(len(self.problems), 'difference' if self.under else 'problem')}."
        if self.under:
            return "Nothing differs."
        return "All hold." if self.sound else "All hold, but for what was kept."

    @property
    def sections(self) -> list[Section]:
        kinds = groupby(self.exceptions, lambda one: one.kind)
        sections = [Section(kind, EXCEPTIONS[kind], list(some)) for kind, some in kinds]
        if self.problems:
            sections.insert(0, Section("problem", "Differences" if self.under else "Problems", self.problems))
        return sections
