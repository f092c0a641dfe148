"""Proposals as their readers see them: what was asked, and what has really come of it."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from typing import Literal

from pydantic import Field

from ledger.access.meaning import is_doubtful, meaning_of
from ledger.commands.state import State
from ledger.domain import events as e
from ledger.domain.entry import Entry
from ledger.domain.membership import Membership, Proposed, Verdict
from ledger.errors import Refusal
from ledger.history.redaction import WITHHELD
from ledger.history.replay import removed_by, standing, written_about
from ledger.text import listed, slug
from ledger.views.entry import EntryPresenter, View
from ledger.views.writes.receipt import Receipt

MAX_LINES = 12
Status = Literal["waiting", "amended", "undone"] | Verdict
_QUOTED = re.compile(r"(?:Undo|Redo) #(\d+): ")


class Proposal(View):
    id: int
    by: str
    status: Status = Field(description="`amended` and `undone` were approved, and have been corrected since.")
    summary: list[str] = Field(description="What it asks for; once approved, what was really written.")
    asked: list[str] = Field(default_factory=list, description="What it asked for, as its player saw it.")
    characters: list[str] = Field(default_factory=list, description="Whom it is for, by today's names.")
    reasons: list[str] = Field(description="Why it needs the GM.")
    cautions: list[str] = Field(default_factory=list, description="Why approving it takes `anyway`.")
    when: str
    note: str | None = None
    settled_by: str | None = None
    remark: str = ""
    entries: list[int] = Field(default_factory=list, description="What its approval wrote.")


def _shortened(lines: list[str]) -> list[str]:
    return lines if len(lines) <= MAX_LINES else [*lines[:MAX_LINES], f"and {len(lines) - MAX_LINES} more"]


def summary_of(preview: Receipt) -> list[str]:
    lines = [f"Undo #{entry.number}: {entry.summary}" for entry in preview.undone]
    lines += [f"Redo #{entry.number}: {entry.summary}" for entry in preview.restored]
    return _shortened(lines + [x.summary for x in preview.entries if x.kind != "entries-corrected"])


def quoted_by(asked: Proposed) -> set[int]:
    """The entries whose words are in its summary."""
    return {int(found[1]) for found in map(_QUOTED.match, asked.summary) if found}


class ProposalPresenter:
    """For one reader, with the repository held. A player is shown only their own."""

    def __init__(
        self,
        membership: Membership,
        state: State,
        entries: EntryPresenter,
        sees: frozenset[int] | None,
        played_by: Callable[[str], frozenset[int]],
    ) -> None:
        self.membership, self.state, self.entries, self.sees = membership, state, entries, sees
        self._played_by, self._written = cache(played_by), cache(lambda who: written_about(state.archive, who))
        self._removed = cache(lambda who: removed_by(self._written(who)))

    def characters(self, asked: Proposed) -> tuple[int, ...]:
        with suppress(Refusal):  # an old one's words may never be read again, and approving it says why
            return meaning_of(asked, self.state).characters
        return ()

    def cautions(self, asked: Proposed) -> list[str]:
        if asked.id in self.membership.orphaned or slug(asked.by) not in self.membership.members:
            return [f"{asked.by} has been revoked since asking."]
        roster, played = self.state.campaign.roster, self._played_by(asked.by)
        kinds = self.state.campaign.kinds
        lost = [
            who for who in self.characters(asked) if who not in played and (asked.meant or who not in kinds)
        ]
        names = [roster[who] for who in lost if who in roster]
        found = [f"{asked.by} no longer plays {listed(names)}."] if names else []
        if is_doubtful(asked, self.state):
            found.append("A character was renamed just as it was asked, so check whom it is for.")
        return found

    def present(self, asked: Proposed) -> Proposal:
        note = asked.command.get("note")
        view = Proposal(
            id=asked.id, by=asked.by, status="waiting", summary=asked.summary, asked=asked.summary,
            characters=list(map(self.entries.name, self.characters(asked))), reasons=asked.reasons,
            when=asked.when, note=note,
        )  # fmt: skip
        archive, written = self.state.archive, []
        if settled := self.membership.settled.get(asked.id):
            view.status, view.settled_by = settled.verdict, settled.by
            view.remark, view.entries = settled.remark, settled.entries
            written = list(map(archive.entry, settled.entries))
        elif self.entries.gm:
            view.cautions = self.cautions(asked)
        if any(map(self.entries.withholds, written)) or (
            quoted_by(asked) & self.state.campaign.redacted and not self.entries.gm
        ):
            view.summary = view.asked = [WITHHELD]
            view.note, view.remark = None, WITHHELD if view.remark else ""
        if written:
            view.status, now = self._fate(written)
            view.summary = _shortened(list(self._lines(now))) or view.summary
        return view

    def _stands(self, entry: Entry) -> bool:
        removed = self._removed(entry.character)
        if not isinstance(event := entry.event, e.Corrected):
            return entry.number not in removed
        return any(n in removed for n in event.removes) or any(n not in removed for n in event.restores)

    def _fate(self, written: list[Entry]) -> tuple[Status, list[Entry]]:
        """With the entries that tell of it: those that stand for it now, if any do."""
        # An amend or a late entry is judged by what it added, and an undo or a redo by its effect.
        deeds = [entry for entry in written if not isinstance(entry.event, e.Corrected)] or written
        kept = [entry for entry in deeds if self._stands(entry)]
        if len(kept) == len(deeds):
            return "approved", written
        gone = {entry.number for entry in deeds} - {entry.number for entry in kept}
        for who in dict.fromkeys(entry.character for entry in deeds):
            kept += [x for x in standing(self._written(who)) if not gone.isdisjoint(x.forerunners)]
        return ("amended", kept) if kept else ("undone", written)

    def _lines(self, entries: list[Entry]) -> Iterable[str]:
        summary, archive = self.entries.summary, self.state.archive
        for entry in entries:
            if self.sees is not None and entry.character and entry.character not in self.sees:
                continue
            if isinstance(event := entry.event, e.Corrected):
                for act, numbers in (("Undo", event.removes), ("Redo", event.restores)):
                    yield from (f"{act} #{number}: {summary(archive.entry(number))}" for number in numbers)
            else:
                yield summary(entry)
