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


def portrait(context: ViewContext, who: Who, number: int | None = None) -> Picture:
    """Today's, or an earlier entry's. Once it is removed, the earlier ones are not shown either."""
    character = context.character(who)
    number = number or character.portrait or 0
    if character.portrait and 0 < number <= context.archive.head:
        entry = context.archive.entry(number)
        if entry.character == character.id and isinstance(entry.event, e.PortraitSet) and entry.event.image:
            return Picture(number=number, image=entry.event.image)
    hint = suggest("portrait", character.name, "FILE", label="Add one")
    raise Unknown("no-portrait", f"{character.name} has no such portrait.", hint)


def shown_on(context: ViewContext, who: Who, number: int | None) -> Picture | None:
    """For a printed sheet, whose `portrait` is this number."""
    return portrait(context, who, number) if number and context.character(who).portrait else None
