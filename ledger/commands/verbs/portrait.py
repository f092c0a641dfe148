from base64 import b64decode, b64encode
from typing import Annotated

from pydantic import BeforeValidator, Field

from ledger.commands import fields as f
from ledger.commands import pictures
from ledger.commands.command import Personal
from ledger.commands.decision import Decision
from ledger.domain import events as e
from ledger.errors import Misuse, Refusal
from ledger.hints import suggest


def _kept(given: object) -> object:
    """A file's bytes, or the same in base64. It is shrunk here, so that no write waits for that."""
    if isinstance(given, str):
        given = b64decode(given, validate=True)
    return b64encode(pictures.shrunk(given)).decode() if isinstance(given, bytes) else given


class Portrait(Personal):
    """Give a sheet a portrait, from a JPEG, PNG, WebP or GIF file of up to 20 MB."""

    verb, usage, arguments, example = "portrait", "WHO [FILE]", ("who", "image"), "Mira mira.jpg"
    group, amends = "Starting", False
    goes_late = False
    without = "for_session", "waive", "dice", "reroll"
    who: Annotated[f.Word, f.Is("who", "Who", acts=True)]
    image: Annotated[str | None, BeforeValidator(_kept), f.Is("image", "Picture")] = Field(
        None, description="The picture, in base64."
    )
    remove: Annotated[bool, f.Is("switch", "Remove")] = Field(False, description="Take the portrait away.")

    def decide_for(self, who: int, decision: Decision) -> None:
        character = decision.character(who)
        if self.remove == (self.image is not None):
            hint = suggest("portrait", character.name, "FILE")
            raise Misuse("usage", "Either give a picture, or remove the one that is there.", hint)
        if self.remove and character.portrait is None:
            raise Refusal("no-change", f"{character.name} has no portrait.", suggest("sheet", character.name))
        decision.enter(who, e.PortraitSet(image=self.image))
