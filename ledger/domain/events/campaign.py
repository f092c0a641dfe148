"""The campaign's own events."""

from functools import cached_property
from typing import Any, Literal

from ledger.domain.events.base import Event
from ledger.rulebook.lifting import lifted
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Pack


class Adoption(Event):
    pack: Pack

    @cached_property
    def rules(self) -> Rules:
        return Rules(lifted(self.pack))


class CampaignStarted(Adoption):
    kind: Literal["campaign-started"] = "campaign-started"
    id: str
    name: str
    seed: str


class RulesAdopted(Adoption):
    kind: Literal["rules-adopted"] = "rules-adopted"
    layer: dict[str, Any] | None = None  # the one house rule that was put on top of those in force


class SessionBegun(Event):
    kind: Literal["session-begun"] = "session-begun"
    session: int
    date: str
    title: str | None = None
    game_date: str | None = None
    present: tuple[int, ...] | None = None


class Noted(Event):
    """The text is the entry's note, so that there is one thing to keep secret."""

    kind: Literal["note-made"] = "note-made"


class Corrected(Event):
    kind: Literal["entries-corrected"] = "entries-corrected"
    how: Literal["undo", "redo", "amend", "rewind", "late"]
    removes: tuple[int, ...] = ()
    restores: tuple[int, ...] = ()
    replaces: tuple[int, ...] = ()  # of those removed, the ones that an amend named
    roster: bool = False  # it mentions a creation or a renaming
    keeps: tuple[int, ...] | None = None  # dependents that stand as they were decided


class Redacted(Event):
    kind: Literal["text-redacted"] = "text-redacted"
    entries: tuple[int, ...]


class ImportBegun(Event):
    """It heads an import, whose other entries have command ids that begin with its own."""

    kind: Literal["import-begun"] = "import-begun"
    source: str


class ForkMerged(Event):
    kind: Literal["fork-merged"] = "fork-merged"
    source: str
    entries: int = 0
    skipped: tuple[str, ...] = ()  # command ids
