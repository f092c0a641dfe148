"""What every command has, as it is asked for and once it is resolved."""

from typing import Annotated, Any, ClassVar

from msgspec import Struct
from pydantic import BaseModel, ConfigDict, Field

from ledger.commands import fields as f
from ledger.commands.decision import Decision, Outcome
from ledger.commands.state import State
from ledger.domain.campaign import Campaign
from ledger.domain.dice_source import DiceSource
from ledger.errors import Refusal, Unknown
from ledger.hints import suggest
from ledger.history.points import Point
from ledger.text import counted

MAX_ENTRIES = 100_000
GROUPS = "Starting", "Advancing", "Playing", "Gear", "Reading", "Correcting", "Rules, files and the service"


class Request(BaseModel):
    """Anything that the grammar can parse."""

    model_config = ConfigDict(extra="forbid", defer_build=True, validate_by_name=True)

    verb: ClassVar[str] = ""
    usage: ClassVar[str] = ""
    example: ClassVar[str] = "--help"
    arguments: ClassVar[tuple[str, ...]] = ()  # the fields given by position; the others are options
    without: ClassVar[tuple[str, ...]] = ()  # inherited options that it does not offer


class Command(Request):
    """It appends all of its entries, or none."""

    group: ClassVar[str] = ""  # in the help: one of GROUPS
    amends: ClassVar[bool] = True  # it can take an entry's place
    goes_late: ClassVar[bool] = True  # it can be booked to an earlier session
    gm_only: ClassVar[bool] = False  # a player cannot even propose it

    note: Annotated[f.Text, f.Is("text", "Note")] = Field("", description="Why, for the log.")
    secret: Annotated[bool, f.Is("switch", "Secret")] = Field(
        False, description="Keep the note from everyone but the GM."
    )
    key: Annotated[Annotated[f.Title, Field(min_length=1)] | None, f.Is("id", "Key")] = Field(
        None, description="A repeat with the same key writes nothing."
    )
    dry_run: Annotated[bool, f.Is("switch", "Dry run")] = Field(
        False, description="Show what would happen, and write nothing."
    )
    for_session: Annotated[f.Word | None, f.Is("session", "Book it to an earlier session")] = Field(
        None, alias="for", description="Book it to an earlier session, as s9."
    )
    waive: Annotated[f.MaybeWords, f.Is("rule", "Set a rule aside")] = Field(
        default_factory=list, description="The GM sets a named rule aside. Needs --note."
    )
    dice: Annotated[f.Word | None, f.Is("dice", "Dice rolled at the table")] = Field(
        None, description="The faces rolled at the table, as 3,4,6."
    )
    reroll: Annotated[bool, f.Is("switch", "Reroll")] = Field(
        False, description="The GM has the dice rolled again, on the record."
    )

    keep: Annotated[bool, f.Is("switch", "Keep later entries")] = Field(
        False, description="The GM lets later entries stand, marked, where they no longer pass."
    )

    @property
    def notes_correction(self) -> bool:
        """Whether its note also goes on the corrections that it writes."""
        return True

    @classmethod
    def __pydantic_init_subclass__(cls, **more: Any) -> None:
        """A command that lacks a part fails as its file is imported."""
        if "verb" not in vars(cls):
            return
        decides = any(
            {"decide", "decide_for"} & vars(base).keys() for base in {*cls.mro()} - {Command, Personal}
        )
        marked = f.parameters(cls).keys() >= set(cls.arguments)
        if not (decides and marked and cls.__doc__ and cls.group in GROUPS and cls.example != Command.example):
            raise TypeError(f"{cls.verb} needs a docstring, a group, an example, its arguments and a decide.")

    def decide(self, resolved: "Resolved", state: State) -> Outcome:
        """The judged entries, or a refusal. It reads only its arguments, and changes neither."""
        raise NotImplementedError


class Resolved(Struct, frozen=True):
    """A command, with what its words meant when it was asked for."""

    command: Command
    characters: dict[str, tuple[int, ...]] = {}  # by field
    session: int | None = None  # the entry that began it, which outlasts a renumbering; 0 before the first
    waive: tuple[str, ...] = ()
    entries: tuple[int, ...] = ()
    sessions: tuple[int, ...] = ()  # the entries of those that were named as sessions
    point: Point | None = None
    remarks: tuple[str, ...] = ()
    inner: "Resolved | None" = None  # what an amend puts in their place

    @property
    def commands(self) -> list[Command]:
        return [self.command, *(self.inner.commands if self.inner else ())]

    @property
    def party(self) -> list[int]:
        return list(dict.fromkeys(who for some in self.characters.values() for who in some))

    def session_in(self, campaign: Campaign) -> int | None:
        if not self.session:
            return self.session
        for session in reversed(campaign.sessions):
            if session.begins == self.session:
                return session.event.session
        raise Unknown("unknown-session", "The session that it was for has been removed.", suggest("sessions"))

    def begin(self, state: State) -> Decision:
        command, campaign = self.command, state.campaign
        return Decision(
            state=state,
            campaign=campaign,
            named=self.characters,
            dice_source=DiceSource(campaign.seed, command.dice, command.reroll, state.rerolls, state.stand_in),
            waive=self.waive,
            next_number=state.archive.head + 1,
            command_id=state.command_id,
            session=state.session,
            day=state.day,
            note=command.note or None,
            secret=command.secret or None,
            remarks=list(self.remarks),
        )


class Personal(Command):
    """It is decided for each of its characters in turn."""

    who: f.Party
    cascade: f.Cascade = False

    def decide_for(self, who: int, decision: Decision) -> None:
        raise NotImplementedError

    def decide(self, resolved: Resolved, state: State) -> Outcome:
        decision = resolved.begin(state)
        try:
            for who in decision.party():
                self.decide_for(who, decision)
                if len(decision.entries) > MAX_ENTRIES:
                    raise Refusal(
                        "too-large", f"One command makes at most {MAX_ENTRIES:,} entries.", "Split it up."
                    )
        except Refusal as refusal:
            if decision.entries and refusal.rule in ("cannot-afford", "training-time"):
                earlier = "others" if state.preview else counted(len(decision.entries), "entry", "entries")
                refusal.message += f" That is after {earlier} of the same command; nothing was written."
            raise
        return decision.outcome()


class Correction(Command):
    """Removes or restores entries, by appending."""

    group, amends, goes_late = "Correcting", False, False
