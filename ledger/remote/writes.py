"""A `Ledger`'s writes, as a server carries them out for a member."""

from typing import Any

from ledger.access import Answer, CampaignDirectory, MemberAccess, operations
from ledger.access.shared_campaign import Invitation
from ledger.commands import grammar
from ledger.commands.command import Command
from ledger.commands.fields import Name, Text
from ledger.commands.table import COMMANDS
from ledger.errors import Conflict, unknown
from ledger.remote.attachments import Attachment, checked_pack, unpacker
from ledger.rulebook.schema import Pack


def do(access: MemberAccess, verb: Name, fields: dict[str, Any]) -> Answer:
    if verb not in COMMANDS:
        raise unknown("command", verb, COMMANDS)
    command = grammar.validated(COMMANDS[verb], fields)
    for field in grammar.of_kind(type(command), "pack"):
        checked_pack(access, getattr(command, field))
    return access.do(command)


def run(
    access: MemberAccess, script: str, options: Command, files: list[Attachment], most: int | None = None
) -> operations.Played:
    return operations.play(access, script, options, unpacker(access, files), most and max(most, 0))


def start(
    access: MemberAccess, directory: CampaignDirectory, name: Name, pack: Pack, note: Text, secret: bool
) -> Invitation:
    access.as_gm()
    if not directory.can_add:
        message = f"This server holds one file, which already holds {access.ledger.name}."
        raise Conflict("campaign-exists", message, "To start more, serve a folder.")
    return directory.start(access.name, name, pack, directory.url or "", note=note, secret=secret)
