"""What comes from Discord and what goes back, free of the library's types."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

from ledger.discord.markdown import pages

Values = Mapping[str, str | int | bool]  # a slash command's options, by name


class Origin(NamedTuple):
    interaction: str
    user: str
    channel: str
    may_post: bool  # the bot has the permissions that a feed needs there


class Button(NamedTuple):
    """Its id says all that it does, so it works after a restart. Pressing it proves nothing but who pressed."""

    label: str
    id: str
    style: str = "secondary"  # or primary, success or danger


class Message(NamedTuple):
    text: str
    buttons: Sequence[Button] = ()
    footer: str = ""  # plain text, which comes back with a press


class Reply(NamedTuple):
    private: Sequence[Message] = ()  # for whoever asked, alone
    public: Sequence[Message] = ()  # for the channel
    update: Message | None = None  # in place of the message whose button was pressed


def paged(lines: Iterable[str]) -> list[Message]:
    return [Message(text) for text in pages(lines)]


def single(lines: Iterable[str], buttons: Sequence[Button] = (), footer: str = "") -> Message:
    return Message(pages(lines, 1)[0], buttons, footer)


def say(*lines: str) -> Reply:
    return Reply(paged(lines))


def button_id(action: str, campaign: str, *more: object) -> str:
    """It names its campaign, since a channel may be tied to another by the time that it is pressed."""
    return ":".join(map(str, (action, digest(campaign)[:8], *more)))


def digest(*parts: object) -> str:
    """Short enough for a nonce, by which Discord knows a post that is sent again."""
    return sha256(repr(parts).encode()).hexdigest()[:25]
