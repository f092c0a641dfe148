"""Entries as users see them. Secret notes and the dice seed are held back here, once, for every interface."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from ledger.domain import events as e
from ledger.domain.campaign import Campaign
from ledger.domain.entry import Entry
from ledger.domain.kinds import told
from ledger.history.points import Calendar
from ledger.history.replay import Archive
from ledger.rulebook.amounts import plain

Number = int | float


class View(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Balance(View):
    key: str
    label: str
    value: Number
    shown: str


class EntryView(View):
    number: int
    kind: str
    character: str | None
    summary: str
    author: str
    note: str | None = None
    secret: bool = False
    session: int
    day: str
    recorded: str
    command: str
    place: int | None = Field(None, description="For an amend's replacement, the entry whose place it takes.")
    waived: tuple[str, ...] = ()
    undone: bool = False
    minor: bool = Field(False, description="A change to a gauge, or gear shuffled about.")
    amounts: dict[str, Number] = Field(default_factory=dict)
    details: dict[str, Any] = Field(default_factory=dict)
    balances: list[Balance] = Field(
        default_factory=list, description="What stood in each pool it touched, after it."
    )


_NOT_DETAILS = {"kind", "amounts", "seed", "pack"}


class EntryPresenter:
    def __init__(
        self, archive: Archive, campaign: Campaign, secrets: bool, then: Campaign | None = None
    ) -> None:
        """`then` is the campaign at a past point, whose rules may have been undone since."""
        self.rules_at = (then or campaign).rules_at
        self.archive, self.campaign, self.secrets = archive, campaign, secrets
        self.calendar = Calendar(archive, campaign)

    def name(self, who: int) -> str:
        """Today's name; for someone whose creation was undone, the first one."""
        if who in self.campaign.roster:
            return self.campaign.roster[who]
        first = self.archive.roster[who][0].event if who in self.archive.roster else None
        return first.name if isinstance(first, e.CharacterCreated) else f"#{who}"

    def present(self, entry: Entry) -> EntryView:
        event = entry.event
        name = None if entry.character is None else self.name(entry.character)
        note = entry.note if self.secrets or not entry.secret else None
        summary = told(event, self.rules_at(entry.order), self.name)
        if type(event) is e.Noted:
            summary += f"{f' on {name}' if name else ''}: {note or 'kept secret'}"
        elif type(event) is e.Corrected:
            summary = f"{event.how.capitalize()}{f' for {name}' if name else ''}: {summary}"
        elif name:
            summary = f"{name} {summary}"
        details = event.__pydantic_serializer__.to_python(
            event, mode="json", exclude=_NOT_DETAILS, exclude_none=True
        )
        if "amount" in details:
            details["amount"] = plain(event.__dict__["amount"])
        return EntryView(
            number=entry.number,
            kind=event.kind,
            character=name,
            summary=summary,
            author=entry.author,
            note=note,
            secret=bool(entry.secret),
            session=entry.session,
            day=self.calendar.day(entry),
            recorded=entry.recorded,
            command=entry.command,
            place=entry.place[0] if entry.place else None,
            waived=entry.waived or (),
            minor=isinstance(event, e.Story | e.ItemMoved),
            amounts={pool: plain(amount) for pool, amount in event.__dict__.get("amounts", {}).items()},
            details=details,
        )
