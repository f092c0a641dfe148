"""What someone may say about a file, where it cannot speak for itself."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ledger.commands.fields import Name, Text, Word
from ledger.exchange.remarks import unsettled
from ledger.hints import suggest

Form = Literal["log", "sheet", "stat-block", "backup"]
FileName = Name
Several = Annotated[list[Word], Field(max_length=2000)]
_SEVERAL = {"column", "header_row", "skip_row", "skip_tab", "keep_tab", "owner", "new", "means"}
# A key's digest leaves these out where they are not given, so that the keys stored without them still match.
_NEWER = _SEVERAL | {"sideways", "year", "spends", "trust"}


class ImportOptions(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    dry_run: bool = Field(False, description="Show what would happen, and write nothing.")
    note: Text = Field("", description="Why, for the log.")
    secret: bool = Field(False, description="Keep the notes from everyone but the GM.")
    key: Annotated[str, Field(min_length=1, max_length=200)] | None = Field(
        None, description="A repeat with the same key writes nothing."
    )
    form: Form | None = Field(None, description="What the file is, where that is misjudged.")
    character: Name | None = Field(None, description="Whose log it is, or the name to give a sheet.")
    pool: Word | None = Field(None, description="Read only this pool's columns, and those that name none.")
    tab: Word | None = Field(None, description="Read only this tab of a workbook.")
    character_column: Word | None = Field(None, description="The column of names, by heading or number.")
    date_column: Word | None = Field(None, description="The column of dates.")
    amount_column: Word | None = Field(None, description="The column of signed amounts.")
    earned_column: Word | None = Field(None, description="The column of what was earned.")
    spent_column: Word | None = Field(None, description="The column of what was spent.")
    note_column: Word | None = Field(None, description="The column of reasons.")
    grid: bool = Field(False, description="Each column of numbers is a character.")
    dates: Literal["day-first", "month-first"] | None = Field(None, description="How to read 03/04/2026.")
    order: Literal["oldest-first", "newest-first"] | None = Field(None, description="Which way the rows run.")
    decimal_mark: Literal[".", ","] | None = Field(None, description="How to read 1.250.")
    delimiter: Literal[",", ";", "|", "tab"] | None = Field(None, description="What parts the columns.")
    encoding: Word | None = Field(None, description="The file's encoding, as cp1250.")
    column: Several = Field(
        [], description='A column\'s role and pool, as "Gold -=spent:money" or "Kit!F=ignored".'
    )
    header_row: Several = Field([], description="The row that has the headings, as 10 or Kit!10.")
    skip_row: Several = Field([], description="Leave out a row, as 14 or Kit!14.")
    skip_tab: Several = Field([], description="Leave out a tab.")
    keep_tab: Several = Field([], description="Read a tab that would be left out.")
    owner: Several = Field([], description='Whom a name in the log means, as "Tansy=Tansy Reed".')
    new: Several = Field([], description="A name that is someone new, though it is like another.")
    means: Several = Field([], description="What a word in the rows means, as Training=spent or Maybe=skip.")
    sideways: bool = Field(False, description="Each row is a character, and each column a session.")
    year: Annotated[int, Field(ge=1970, le=2200)] | None = Field(
        None, description="The year of the oldest row, where the dates have none."
    )
    spends: Literal["positive", "negative"] | None = Field(
        None, description="How spending is written. The other sign is a refund."
    )
    trust: Literal["rows", "totals"] | None = Field(
        None, description="Which stands, where the rows do not come to the file's own balance."
    )

    def request(self) -> str:
        """What a key stands for."""
        return self.model_dump_json(
            exclude={"key", "dry_run", *(one for one in _NEWER if not getattr(self, one))}
        )


_SPELLINGS = {"--name": "character", "--format": "form"}
_FLAGS = {
    "--day-first": "dates",
    "--month-first": "dates",
    "--newest-first": "order",
    "--oldest-first": "order",
}


def options_from(fields: dict[str, Any], answers: Iterable[tuple[str, ...]] = ()) -> ImportOptions:
    """`answers` are more options, each in the words of a hint that offered it."""
    fields = dict(fields)
    for option, *values in answers:
        word = option.removeprefix("--")
        name = _FLAGS.get(option) or _SPELLINGS.get(option) or word.replace("-", "_")
        if name in _SEVERAL:
            fields[name] = [*fields.get(name, ()), *values]
        elif name != "dry_run":
            fields[name] = values[0] if values else word if option in _FLAGS else True
    try:
        return ImportOptions(**fields)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        option = str(error["loc"][0])
        message = f"{option.replace('_', ' ').capitalize()}: {error['msg']}."
        raise unsettled("bad-input", message, suggest("import", "--help"), option) from None
