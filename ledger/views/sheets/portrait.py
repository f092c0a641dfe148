"""A sheet's portrait."""

from pydantic import Field

from ledger.domain import events as e
from ledger.errors import Unknown
from ledger.hints import suggest
from ledger.views.context import ViewContext, Who
from ledger.views.entry import View


class Picture(View):
    number: int = Field(description="The entry that holds it.")
    image: str = Field(description="A JPEG, in base64.")


def shown_on(context: ViewContext, who: Who, number: int | None) -> Picture | None:
    """The one that this entry set. Once a portrait is removed, the earlier ones are not shown either."""
    character = context.character(who)
    if not (number and character.portrait and number <= context.archive.head):
        return None
    entry = context.archive.entry(number)
    if entry.character != character.id or not isinstance(entry.event, e.PortraitSet):
        return None
    return Picture(number=number, image=entry.event.image) if entry.event.image else None


def portrait(context: ViewContext, who: Who, number: int | None = None) -> Picture:
    """Today's, unless an entry is named."""
    character = context.character(who)
    if picture := shown_on(context, who, number or character.portrait):
        return picture
    hint = suggest("portrait", character.name, "FILE", label="Add one")
    raise Unknown("no-portrait", f"{character.name} has no portrait to show.", hint)
