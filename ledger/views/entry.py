"""Entries as users see them. Secret notes, withheld text and the dice seed are held back here, once."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from ledger.domain import events as e
from ledger.domain.campaign import Campaign
from ledger.domain.entry import Entry
from ledger.domain.judgment import reason
from ledger.domain.kinds import told
from ledger.errors import Refusal
from ledger.history.calendar import Calendar
from ledger.history.kept import still_kept, was_kept
from ledger.history.moment import Moment
from ledger.history.redaction import is_redacted, without_text
from ledger.history.replay import Archive, standing
from ledger.rulebook.amounts import plain

Number = int | float


class View(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Balance(View):
    key: str
    label: str
    value: Number
    shown: str
    change: Number | None = Field(None, description="In a log, what this line added to the balance above it.")


class EntryView(View):
    number: int
    kind: str
    character: str | None
    summary: str
    author: str
    note: str | None = None
    secret: bool = False
    session: int = Field(description="The session in which it has its place in the story.")
    written_in: int = Field(description="The session during which it was written.")
    day: str
    recorded: str
    command: str
    place: int | None = Field(None, description="For an amend's replacement, the entry whose place it takes.")
    replaces: int | None = Field(None, description="For an amend's replacement, the entry that it replaced.")
    late: bool = Field(False, description="It was booked into the past.")
    kept: bool = Field(False, description="A correction let it stand, and it does not pass yet.")
    redacted: bool = Field(False, description="Its text is withheld from everyone but the GM.")
    marks: list[str] = Field(
        default_factory=list, description="Those four in words, and what a correction took back."
    )
    further: list[str] = Field(
        default_factory=list, description="Changes of rules that its summary leaves out."
    )
    waived: tuple[str, ...] = ()
    undone: bool = False
    undone_by: int | None = Field(None, description="In a log, the correction that took it back.")
    undone_how: str | None = Field(None, description="What that correction was: undo, rewind, amend…")
    minor: bool = Field(False, description="A change to a gauge, or gear shuffled about.")
    amounts: dict[str, Number] = Field(default_factory=dict)
    details: dict[str, Any] = Field(default_factory=dict)
    balances: list[Balance] = Field(
        default_factory=list, description="What stood in each pool it touched, after it."
    )


MOST_TOLD = 3
_NOT_DETAILS = {"kind", "amounts", "seed", "pack", "layer", "image", "shared"}


def is_imported(entry: Entry) -> bool:
    """A row, or the character that was made for one. Its place comes from the file, and is no late booking."""
    kind = type(entry.event)
    return kind is e.RowImported or (kind is e.CharacterCreated and entry.in_an_import)


class EntryPresenter:
    """`gm` may read everything, and `member` the secret notes that they wrote.

    With a `moment`, entries are told as they stand there. Without one, as in a receipt, no history is read.
    """

    def __init__(
        self,
        archive: Archive,
        campaign: Campaign,
        gm: bool,
        member: str | None = None,
        moment: Moment | None = None,
    ) -> None:
        self.archive, self.campaign, self.gm, self.member, self.moment = archive, campaign, gm, member, moment
        self.then = moment.campaign if moment and not moment.story else campaign
        self.calendar, self.rules_at = Calendar(archive, self.then), self.then.rules_at
        self._failing: dict[int, dict[int, Refusal]] = {}

    def name(self, who: int) -> str:
        """Today's name; for someone whose creation was undone, the first one."""
        if who in self.campaign.roster:
            return self.campaign.roster[who]
        first = self.archive.roster[who][0].event if who in self.archive.roster else None
        return first.name if isinstance(first, e.CharacterCreated) else f"#{who}"

    def withholds(self, entry: Entry) -> bool:
        return not self.gm and is_redacted(entry, self.campaign.redacted)

    def _screened(self, entry: Entry) -> Entry:
        return without_text(entry) if self.withholds(entry) else entry

    def note(self, entry: Entry) -> str | None:
        entry = self._screened(entry)
        readable = self.gm or not entry.secret or (entry.member is not None and entry.member == self.member)
        return entry.note if readable else None

    def deed(self, entry: Entry) -> str:
        """What happened, without who it happened to."""
        event = self._screened(entry).event
        if type(event) is e.SessionBegun and (number := self.calendar.session(entry)):
            session = self.then.sessions[number - 1]
            event = (
                event.model_copy(update={"session": number}) if session.begins == entry.origin[-1] else event
            )
        return told(event, self.rules_at(entry.order), self.name)

    def summary(self, entry: Entry) -> str:
        event, who, deed = entry.event, entry.character, self.deed(entry)
        name = None if who is None else self.name(who)
        if type(event) is e.Noted:
            return f"{deed}{f' on {name}' if name else ''}: {self.note(entry) or 'kept secret'}"
        if type(event) is e.Corrected:
            how = "Late entry" if event.how == "late" else event.how.capitalize()
            return f"{how}{f' for {name}' if name else ''}: {deed}"
        if type(event) is e.CharacterRenamed and who:
            name = self._name_before(entry, who)
        return f"{name} {deed}" if name else deed

    def deeds(self, numbers: Sequence[int]) -> str:
        told = [self.deed(self.archive.entry(number)) for number in numbers[:MOST_TOLD]]
        return ", ".join(told + [f"and {len(numbers) - MOST_TOLD:,} more"] * (len(numbers) > MOST_TOLD))

    def undoings(self, entry: Entry, replacements: Sequence[int] = ()) -> str:
        """For a correction, what it took back and what it put in place."""
        if type(event := entry.event) is not e.Corrected:
            return ""
        was, now = self.deeds(event.removes), self.deeds((*event.restores, *replacements))
        if was and was == now:
            return f"still: {now}"
        return "; ".join(f"{side}: {deeds}" for side, deeds in (("was", was), ("now", now)) if deeds)

    def _name_before(self, renaming: Entry, who: int) -> str:
        earlier = (
            entry.event.name
            for entry in reversed(standing(self.archive.roster.get(who, [])))
            if entry.order < renaming.order and isinstance(entry.event, e.CharacterCreated | e.CharacterRenamed)
        )
        return next(earlier, self.name(who))

    def _why_kept(self, entry: Entry) -> str | None:
        if not (who := entry.character) or not was_kept(entry, self.then):
            return None
        if who not in self._failing:
            past = self.moment and not self.moment.story and self.moment.history(who)
            entries, campaign = past or (standing(self.archive.entries_of(who)), self.campaign)
            self._failing[who] = still_kept(who, entries, campaign)
        refusal = self._failing[who].get(entry.number)
        return reason(refusal).removesuffix(".") if refusal else None

    def _former(self, number: int, entry: Entry) -> str:
        """What an amend replaced, where it read otherwise."""
        former = self.archive.entry(number)
        same = former.character != entry.character or (deed := self.deed(former)) == self.deed(entry)
        return f"amended from #{number}" + ("" if same else f": {deed}")

    def _mark(self, view: EntryView, entry: Entry) -> None:
        if replaced := entry.replaces:
            view.place, view.replaces = entry.forerunners[0], replaced
            view.marks.append(self._former(replaced, entry))
        if entry.late:
            view.late = True
            during = self.then.session_at((entry.origin[-1],))
            if during != view.session and not is_imported(entry):
                view.marks.append(f"booked late, in session {during}")
        if (meant := self.calendar.booked_for(entry)) is not None:
            view.marks.append(f"booked for session {meant}")
        if why := self._why_kept(entry):
            view.kept = True
            view.marks.append(f"kept, though {why}")
        if is_redacted(entry, self.campaign.redacted):
            view.redacted = True
            view.marks.append("withheld from players" if self.gm else "withheld by the GM")

    def present(self, entry: Entry) -> EntryView:
        event = self._screened(entry).event
        details = event.__pydantic_serializer__.to_python(
            event, mode="json", exclude=_NOT_DETAILS, exclude_none=True
        )
        if "amount" in details:
            details["amount"] = plain(event.__dict__["amount"])
        view = EntryView(
            number=entry.number,
            kind=event.kind,
            character=None if entry.character is None else self.name(entry.character),
            summary=self.summary(entry),
            author=entry.author,
            note=self.note(entry),
            secret=bool(entry.secret),
            session=self.calendar.session(entry),
            written_in=self.then.session_at((entry.number,)),
            day=self.calendar.day(entry) if self.moment else self.calendar.own_day(entry),
            recorded=entry.recorded,
            command=entry.command,
            waived=entry.waived or (),
            minor=isinstance(event, e.Story | e.ItemMoved),
            amounts={pool: plain(amount) for pool, amount in event.__dict__.get("amounts", {}).items()},
            details=details,
        )
        self._mark(view, entry)
        if type(event) is e.RulesAdopted:
            from ledger.rulebook.changes.announcement import further

            view.further = further(self.rules_at(entry.order), event.rules, event.layer is not None)
        return view
