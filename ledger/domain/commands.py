"""What someone can ask for. The command line, scripts and the API are all drawn from these."""

from typing import Annotated, ClassVar

from pydantic import BaseModel, ConfigDict, Field

MAX_NAME, MAX_WORD, MAX_TEXT, MAX_WORDS = 80, 2_000, 10_000, 200

Word = Annotated[str, Field(max_length=MAX_WORD)]
Text = Annotated[str, Field(max_length=MAX_TEXT)]
Name = Annotated[str, Field(max_length=MAX_NAME)]
Words = Annotated[list[Word], Field(min_length=1, max_length=MAX_WORDS)]
MaybeWords = Annotated[list[Word], Field(max_length=MAX_WORDS)]
Count = Annotated[int, Field(ge=1, le=MAX_WORDS, description="How many of each.")]
Price = Annotated[Word | None, Field(description="The price of each, in place of the list's.")]
Teacher = Annotated[Word | None, Field(description="A character who teaches.")]
TeacherRank = Annotated[
    int | None, Field(ge=0, le=1000, description="The rank of a teacher outside the ledger.")
]
Cascade = Annotated[bool, Field(description="Also take back whatever rests on it.")]


class Command(BaseModel):
    """It appends all of its entries, or none."""

    model_config = ConfigDict(extra="forbid", defer_build=True, validate_by_name=True)

    verb: ClassVar[str] = ""
    usage: ClassVar[str] = ""
    example: ClassVar[str] = "--help"
    arguments: ClassVar[tuple[str, ...]] = ()  # the fields given by position; the others are options

    note: Text = Field("", description="Why, for the log.")
    secret: bool = Field(False, description="Keep the note from everyone but the GM.")
    key: Annotated[str, Field(min_length=1, max_length=200)] | None = Field(
        None, description="A repeat with the same key writes nothing."
    )
    dry_run: bool = Field(False, description="Show what would happen, and write nothing.")
    for_session: Word | None = Field(None, alias="for", description="Book it to an earlier session, as s9.")
    waive: MaybeWords = Field(default_factory=list, description="The GM sets a named rule aside. Needs --note.")
    dice: Word | None = Field(None, description="The faces rolled at the table, as 3,4,6.")
    reroll: bool = Field(False, description="The GM has the dice rolled again, on the record.")


class Personal(Command):
    who: Word


class BeginSession(Command):
    """Begin the next session; what follows belongs to it."""

    verb, usage, arguments = "session", "[TITLE]", ("title",)
    example = '"The ford" --date 2026-05-01 --with Mira,Tam'
    title: Annotated[str, Field(max_length=200)] | None = None
    date: Word | None = Field(None, description="The day it is played; today otherwise.")
    game_date: Annotated[str, Field(max_length=200)] | None = Field(None, description="The date in the story.")
    present: Text | None = Field(None, alias="with", description="Who is there.")


class New(Command):
    """Begin a character."""

    verb, usage, arguments, example = "new", "NAME", ("name",), '"Mira Reed"'
    name: Name


class Set(Personal):
    """Fill in descriptions and choices, or change a name."""

    verb, usage, arguments = "set", "WHO FIELD=VALUE...", ("who", "fields")
    example = 'Mira concept="A ferry guard"'
    fields: Annotated[list[Text], Field(min_length=1, max_length=MAX_WORDS)]


class Roll(Personal):
    """Make one of the pack's rolls."""

    verb, usage, arguments, example = "roll", "WHO ROLL", ("who", "roll"), "Mira coin --dice 2,3,4"
    roll: Word


class Raise(Personal):
    """Buy the next rank, or each rank up to RANK, with any training still needed."""

    verb, usage, arguments, example = "raise", "WHO TRAIT[=RANK]...", ("who", "traits"), "Mira lore stealth=2"
    traits: Words
    teacher: Teacher = None
    teacher_rank: TeacherRank = None


class Train(Personal):
    """Put in part of the training for a rank or a holding."""

    verb, usage, arguments = "train", "WHO TRAIT|HOLDING TIME", ("who", "goal", "time")
    example = "Mira stealth 2w"
    goal: Word
    time: Word
    teacher: Teacher = None
    teacher_rank: TeacherRank = None


class Take(Personal):
    """Gain a holding, with any training still needed."""

    verb, usage, arguments, example = "take", "WHO HOLDING[:CHOICE]...", ("who", "holdings"), "Mira tough"
    holdings: Words


class Drop(Personal):
    """Lose a holding or an item in the story, with no refund."""

    verb, usage, arguments, example = "drop", "WHO HOLDING...", ("who", "holdings"), "Mira lucky"
    holdings: Words


class Gear(Personal):
    usage, arguments, example = "WHO ITEM...", ("who", "items"), "Mira shield"
    items: Words


class Buy(Gear):
    """Buy gear. It is carried, not equipped."""

    verb = "buy"
    price: Price = None
    count: Count = 1


class Sell(Gear):
    """Sell gear, for part of its list price unless --price says otherwise."""

    verb = "sell"
    price: Price = None
    count: Count = 1


class Equip(Gear):
    """Wear or wield gear."""

    verb = "equip"


class Unequip(Gear):
    """Stop wearing or wielding gear, and carry it."""

    verb = "unequip"


class Stow(Gear):
    """Leave gear behind, still owned."""

    verb = "stow"


class Carry(Gear):
    """Pick up gear that was stowed."""

    verb = "carry"


class Transfer(Command):
    """Hand over money or an item."""

    verb, usage, arguments = "transfer", "FROM TO [AMOUNT] POOL|ITEM", ("giver", "taker", "amount", "what")
    example = "Mira Tam 5 money"
    giver: Word
    taker: Word
    amount: Word | None = None
    what: Word


class Give(Personal):
    """Give an item or a spell at no cost, from the catalogue or made up here."""

    verb, usage, arguments = "give", "WHO ITEM [PROPERTY=VALUE...]", ("who", "item", "properties")
    example = 'Mira "Oak shield" kind=shield'
    item: Name
    properties: MaybeWords = Field(default_factory=list)
    count: Count = 1


class Finish(Personal):
    """End creation, or list everything still missing."""

    verb, usage, arguments, example = "finish", "WHO", ("who",), "Mira"


class OfPool(Personal):
    usage, arguments = "WHO AMOUNT [POOL]", ("who", "amount", "pool")
    amount: Word
    pool: Word | None = None


class Award(OfPool):
    """The GM gives points or money."""

    verb, example = "award", "all 10"
    split: bool = Field(False, description="Divide it among them, in place of giving it to each.")


class Spend(OfPool):
    """Spend from a pool; refused if it is short."""

    verb, example = "spend", "Mira 2 money"


class Lose(OfPool):
    """Lose from a pool, stopping at 0."""

    verb, example = "lose", "Mira 3 health"


class Regain(OfPool):
    """Refill a gauge, stopping at its maximum."""

    verb, example = "regain", "Mira 2 health"


class Downtime(Personal):
    """The GM gives time to train in."""

    verb, usage, arguments, example = "downtime", "WHO TIME", ("who", "time"), "all 2w"
    time: Word


class Grant(Personal):
    """The GM's exception: a rank or a holding with no price, time or prerequisite."""

    verb, usage, arguments = "grant", "WHO TRAIT=RANK|HOLDING...", ("who", "grants")
    example = 'Mira lore=3 --note "Read the black book"'
    grants: Words


class Refund(Personal):
    """The GM allows a respec: the price paid returns today, the days do not."""

    verb, usage, arguments, example = "refund", "WHO TRAIT=RANK|HOLDING...", ("who", "refunds"), "Mira lore=1"
    refunds: Words


class Retire(Personal):
    """Take a character out of the party. Their history stays."""

    verb, usage, arguments, example = "retire", "WHO", ("who",), "Mira"


class Return(Personal):
    """Bring a retired character back."""

    verb, usage, arguments, example = "return", "WHO", ("who",), "Mira"


class Note(Command):
    """Record a ruling or a piece of story."""

    verb, usage, arguments, example = "note", "[WHO] TEXT", ("who", "text"), 'Mira "Owes the ferryman"'
    who: Word | None = None
    text: Text


class Perform(Personal):
    """One of the pack's own procedures, which can also be typed as a command."""

    verb, usage, arguments = "perform", "PROCEDURE WHO [PICK...]", ("procedure", "who", "picks")
    example = "rest Mira"
    procedure: Word
    picks: MaybeWords = Field(default_factory=list)


class CatchUp(Personal):
    """The GM gives a late joiner another's levels, experience and downtime."""

    verb, usage, arguments, example = "catch-up", "WHO --like WHO", ("who",), "Tam --like Mira"
    like: Word = Field(description="Whom to draw level with.")


class Correction(Command):
    """Removes or restores entries, by appending."""


class Undo(Correction):
    """Take back entries; with no number, your own newest command."""

    verb, usage, arguments, example = "undo", "[N...]", ("entries",), "14 --cascade --dry-run"
    entries: MaybeWords = Field(default_factory=list)
    cascade: Cascade = False


class Redo(Correction):
    """Put undone entries back in their place; with no number, reverse your own newest undo."""

    verb, usage, arguments, example = "redo", "[N...]", ("entries",), "14"
    entries: MaybeWords = Field(default_factory=list)
    cascade: Cascade = False


class Amend(Correction):
    """Put another choice in the place of those entries."""

    verb, usage, arguments = "amend", "N[,N...] COMMAND...", ("entries", "words")
    example = "7 raise Mira lore"
    entries: Word
    words: Annotated[list[Text], Field(min_length=1, max_length=MAX_WORDS)]
    cascade: Cascade = False


class Rewind(Correction):
    """Take back everything about a character after a point, the GM's awards too."""

    verb, usage, arguments, example = "rewind", "WHO POINT", ("who", "point"), "Mira s3"
    who: Word
    point: Word
    cascade: Cascade = False


COMMANDS: dict[str, type[Command]] = {
    command.verb: command
    for command in (
        BeginSession, New, Set, Roll, Raise, Train, Take, Drop, Buy, Sell, Equip, Unequip, Stow, Carry,
        Transfer, Give, Finish, Award, Spend, Lose, Regain, Downtime, Grant, Retire, Return, Note, Perform,
        CatchUp, Undo, Redo, Amend, Rewind, Refund,
    )
}  # fmt: skip
