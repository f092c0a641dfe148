"""From an interaction to its reply. These use the store, so they run in threads."""

from collections.abc import Iterator
from contextlib import contextmanager

from ledger.access import MemberAccess
from ledger.commands.command import Command, Request
from ledger.discord import completion, proposals, slash, writes
from ledger.discord.channels import Channels
from ledger.discord.markdown import small
from ledger.discord.messages import Message, Origin, Reply, Values, button_id
from ledger.discord.queries import Chat
from ledger.discord.setup import ALLOW_POSTS, CANNOT_POST, Tie
from ledger.errors import LedgerError, Misuse, Refusal
from ledger.views.forms.candidates import candidates


def command(channels: Channels, origin: Origin, name: str, values: Values) -> Reply:
    if name == Tie.verb and isinstance(tie := slash.from_options(name, values), Tie):
        return tie.reply(channels, origin)
    access = channels.access(origin.channel, origin.user)
    with _hints_for(access):
        reply = _reply(slash.from_options(name, values, access), access, origin)
    if origin.may_post:
        return reply
    if reply.public:
        raise Refusal("no-permission", CANNOT_POST, ALLOW_POSTS)
    if not access.gm:
        return reply
    warning = Message(small(f"⚠️ {CANNOT_POST} {ALLOW_POSTS}"))
    return reply._replace(private=[*reply.private, warning])


def _reply(request: Request, access: MemberAccess, origin: Origin) -> Reply:
    if isinstance(request, slash.Line):
        request = slash.from_line(request.line, access.ledger.view(candidates, "procedure"))
    if isinstance(request, Command):
        return writes.write(request, access, origin)
    if isinstance(request, Chat):
        return request.reply(access, origin)
    raise Misuse("usage", "That one cannot be typed as a line.", f"Use /{request.verb}.")


@contextmanager
def _hints_for(access: MemberAccess) -> Iterator[None]:
    try:
        yield
    except LedgerError as error:
        actions = tuple(one for one in error.help.actions if slash.can_follow(one, access.gm))
        error.help = error.help._replace(actions=actions)
        raise


def press(channels: Channels, origin: Origin, button: str, footer: str) -> Reply:
    access = channels.access(origin.channel, origin.user)
    action, *rest = button.split(":")
    words = rest[1:]  # after the campaign's digest
    if button == button_id(action, access.shared.id, *words):
        with _hints_for(access):
            if action == "confirm":
                return writes.confirm(words, footer, access, origin)
            return proposals.press(action, words, access)
    raise Refusal("old-button", "That button is not this campaign's, so it does nothing.")


def complete(
    channels: Channels, origin: Origin, name: str, values: Values, focused: str
) -> list[completion.Choice]:
    return completion.suggestions(channels.access(origin.channel, origin.user), name, values, focused)
