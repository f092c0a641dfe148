"""Carrying out a command, and asking first where it would take more with it."""

import shlex
from contextlib import suppress

from ledger.access import MemberAccess
from ledger.commands import grammar
from ledger.commands.command import Command
from ledger.discord.entries import receipt_lines
from ledger.discord.markdown import size
from ledger.discord.messages import Button, Message, Origin, Reply, button_id, digest, paged, single
from ledger.discord.proposals import sent_lines
from ledger.discord.refusals import refusal_lines
from ledger.discord.slash import can_follow
from ledger.errors import Conflict, Forbidden, LedgerError, Refusal

FOOTER = 2048
_CHANGED = "The ledger has changed since you were asked, so look again."


def write(command: Command, access: MemberAccess, origin: Origin) -> Reply:
    """The interaction is the key, so one that is delivered twice writes once."""
    keyed = command.model_copy(update={"key": command.key or f"discord-{origin.interaction}"})
    return Reply(_attempt(keyed, access, origin))


def confirm(words: list[str], footer: str, access: MemberAccess, origin: Origin) -> Reply:
    """The command comes back in the question's footer, since it may be too long for a button's id."""
    user, asked, seen, check, way = words
    if user != origin.user:
        raise Forbidden("not-yours", "That question was for someone else.")
    if way == "cancel":
        return Reply(update=Message("Left as it was."))
    if check != _check(footer):
        raise Refusal("bad-input", "That question can no longer be read.", "Give the command again.")
    command = grammar.parse(shlex.split(footer)).model_copy(update={"key": f"discord-{asked}"})
    # All of a question's buttons share a key, so only one of them counts.
    origin = origin._replace(interaction=asked)
    chosen = command.model_copy(update={way: True} if way else {})
    try:
        first, *rest = _attempt(chosen, access, origin, int(seen))
    except Conflict as conflict:
        if conflict.rule == "key-reused":
            return Reply(update=Message("That question has been answered already."))
        if conflict.rule != "stale":
            raise
        first, *rest = _attempt(command.model_copy(update={"dry_run": True}), access, origin, before=_CHANGED)
    return Reply(rest, update=first)


def _attempt(
    command: Command, access: MemberAccess, origin: Origin, seen: int | None = None, before: str = ""
) -> list[Message]:
    head = access.ledger.about().entries

    def asking(lines: list[str], ways: list[tuple[str, str]]) -> Message:
        def button(label: str, way: str) -> Button:
            state = origin.user, origin.interaction, head, _check(line), way
            style = {"cascade": "danger", "cancel": "secondary"}.get(way, "primary")
            return Button(label, button_id("confirm", access.shared.id, *state), style)

        return single([before, *lines], [button(*way) for way in (*ways, ("Cancel", "cancel"))], line)

    line = typed(command)
    try:
        answer = access.do(command, seen)
    except Refusal as refusal:
        switches = {flag: one.field for flag, one in grammar.options_of(type(command)).items() if one.switch}
        retries = [one for one in refusal.help.actions if one.typed in switches and one.label]
        offered = [one for one in retries if can_follow(one, access.gm)]
        if not (offered and line):
            raise
        return [asking([*refusal_lines(refusal, retries)], [(x.label, switches[x.typed]) for x in offered])]
    if answer.proposal:
        return paged(sent_lines(answer.proposal))
    if answer.dry_run and answer.entries and line:
        return [asking([*receipt_lines(answer)], [("Ask the GM" if answer.needs_gm else "Do it", "")])]
    return paged(receipt_lines(answer))


def _check(line: str) -> str:
    return digest(line)[:6]


def typed(command: Command) -> str:
    """A line that means this command for real, or nothing if no footer can hold one."""
    meant = command.model_copy(update={"key": None, "dry_run": False})
    given, arguments, options = meant.model_dump(exclude_defaults=True), list[str](), list[str]()
    for field in (field for field in command.arguments if field in given):
        arguments += given[field] if isinstance(given[field], list) else [str(given[field])]
    for flag, one in grammar.options_of(type(command)).items():
        if one.field not in given:
            continue
        for value in given[one.field] if one.many else [given[one.field]]:
            options += [flag] if one.switch else [flag, str(value)]
    dashed = any(word.startswith("-") for word in arguments)
    words = [*command.verb.split(), *([*options, "--", *arguments] if dashed else [*arguments, *options])]
    with suppress(LedgerError):
        if grammar.parse(words).model_dump() == meant.model_dump() and size(shlex.join(words)) <= FOOTER:
            return shlex.join(words)
    return ""
