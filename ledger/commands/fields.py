"""What each argument of a command is. Parsing, resolving, help, completion and forms all go by this."""

from functools import cache
from typing import Annotated, Literal, NamedTuple, get_origin

from pydantic import BaseModel, Field

MAX_NAME, MAX_WORD, MAX_TEXT, MAX_WORDS = 80, 2_000, 10_000, 200

Kind = Literal[
    "who", "party", "attendance",  # one character; several; those at a session
    "trait", "holding", "goal",  # a goal is either
    "item", "owned", "kept", "goods",  # any item; one of theirs; that or a holding; that or a pool
    "pool", "field", "property", "roll", "procedure", "pick", "rule", "key",
    "session", "entries", "point", "command", "pack", "image", "sheet",
    "amount", "time", "day", "dice", "number", "name", "text", "id", "switch",
]  # fmt: skip


class Is(NamedTuple):
    """Marks a field: `Annotated[Word, Is("pool", "Pool")]`. Of several marks, the last counts."""

    kind: Kind
    label: str  # for a form
    rest: bool = False  # as the last argument, it may be typed without quotes
    acts: bool = False  # the command is done as these characters, so a player must play them
    reads: bool = False  # it shows their sheets, so a player must be allowed to see them
    retired: bool = False  # where a name could mean two, it means the retired one
    advice: str = ""  # added to the hint when nobody has that name


Word = Annotated[str, Field(max_length=MAX_WORD)]
Text = Annotated[str, Field(max_length=MAX_TEXT)]
Name = Annotated[str, Field(max_length=MAX_NAME)]
Title = Annotated[str, Field(max_length=200)]
Words = Annotated[list[Word], Field(min_length=1, max_length=MAX_WORDS)]
Texts = Annotated[list[Text], Field(min_length=1, max_length=MAX_WORDS)]
MaybeWords = Annotated[list[Word], Field(max_length=MAX_WORDS)]

Party = Annotated[Word, Is("party", "Who", acts=True)]
Goals = Annotated[Words, Is("goal", "Ranks or holdings")]
OwnedItems = Annotated[Words, Is("owned", "Items")]
Time = Annotated[Word, Is("time", "Time", rest=True)]
Entries = Annotated[MaybeWords, Is("entries", "Entries")]
Count = Annotated[int, Field(ge=1, le=MAX_WORDS, description="How many of each."), Is("number", "How many")]
Price = Annotated[
    Word | None, Field(description="The price of each, in place of the list's."), Is("amount", "Price of each")
]
Teacher = Annotated[
    Word | None, Field(description="A character who teaches."), Is("who", "Teacher in the party")
]
TeacherRank = Annotated[
    int | None,
    Field(ge=0, le=1000, description="The rank of a teacher outside the ledger."),
    Is("number", "Or an outside teacher's rank"),
]
Cascade = Annotated[bool, Field(description="Also take back whatever rests on it."), Is("switch", "Cascade")]


class Parameter(NamedTuple):
    field: str
    mark: Is
    flag: str  # as an option
    help: str
    many: bool
    required: bool

    @property
    def switch(self) -> bool:
        return self.mark.kind == "switch"


@cache
def parameters(model: type[BaseModel]) -> dict[str, Parameter]:
    found = {}
    for name, field in model.model_fields.items():
        if not (marks := [one for one in field.metadata if isinstance(one, Is)]):
            raise TypeError(f"{model.__name__}.{name} does not say what it is.")
        flag, many = f"--{(field.alias or name).replace('_', '-')}", get_origin(field.annotation) is list
        found[name] = Parameter(name, marks[-1], flag, field.description or "", many, field.is_required())
    return found
