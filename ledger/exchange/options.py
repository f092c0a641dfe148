"""What someone may say about a file, where it cannot speak for itself."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ledger.commands.fields import Name, Text, Word
from ledger.errors import Refusal
from ledger.hints import Hint, HintLike, hint_of, suggest

Form = Literal["log", "sheet", "stat-block", "backup"]
FileName = Name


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
    pool: Word | None = Field(None, description="The pool that a log's amounts belong to.")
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


def options_from(fields: dict[str, Any]) -> ImportOptions:
    try:
        return ImportOptions(**fields)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        option = str(error["loc"][0])
        message = f"--{option.replace('_', '-')}: {error['msg']}."
        raise unsettled("bad-input", message, suggest("import", "--help"), option) from None


def one_of(*options: str) -> Hint:
    return hint_of(*(suggest(*option.split()) for option in options))


def unsettled(rule: str, message: str, hint: HintLike, option: str) -> Refusal:
    """A refusal that an option would settle, so that a form can point at its field."""
    return Refusal(rule, message, hint, option=option)
