"""The slash commands, drawn from the table of commands and the bot's own, and how their options are read."""

from collections.abc import Collection
from functools import cache
from typing import Annotated, Any

from ledger.access import MemberAccess
from ledger.commands import fields as f
from ledger.commands import grammar
from ledger.commands.command import Command, Request
from ledger.commands.table import COMMANDS, VERBS
from ledger.discord import proposals, queries, setup
from ledger.discord.markdown import bold, small
from ledger.discord.messages import Origin, Reply, Values, say
from ledger.errors import Misuse, Refusal
from ledger.hints import Action
from ledger.text import listed, nearest, slug
from ledger.views.forms.candidates import candidates

_OTHER_NAMES = {"replay": "recap", "members": "table members"}  # as the terminal and hints have them


class Line(Request):
    """Any command, as it is typed at the terminal."""

    verb, usage, arguments = "ledger", "LINE", ("line",)
    line: Annotated[str, f.Is("command", "Such as: raise Mira lore stealth=2")]


class Help(queries.Chat):
    """Say what the bot can do for you."""

    verb = "help"

    def reply(self, access: MemberAccess, origin: Origin) -> Reply:
        role = "a GM" if access.gm else "a player"
        for_gm = [
            "- **Running it:** `/session` `/award` `/downtime` `/grant` `/proposals` `/recap`",
            "- **The table:** `/table link` `/table members` `/table untie`",
        ]
        return say(
            f"You are {bold(access.name)}, {role} in {bold(access.shared.ledger.name)}.",
            "- **Looking:** `/sheet` `/party` `/why` `/options` `/plan` `/log`",
            "- **Advancing:** `/raise` `/take` `/train`",
            "- **Playing:** `/lose` `/regain` `/spend` `/buy` `/sell` `/transfer` `/note`",
            "- **Second thoughts:** `/undo` `/redo` `/amend`",
            *(for_gm if access.gm else ["- **What you have asked the GM for:** `/proposals`"]),
            "- **Anything else:** `/ledger`, with a line such as `raise Mira lore stealth=2`",
            small("Only you see the answers. What is written is posted in the channel for everyone."),
        )


_OWN: tuple[type[Request], ...] = (
    *queries.QUERIES, proposals.Proposals, proposals.Approve, proposals.Decline,
    setup.Tie, setup.Untie, setup.Link, setup.Unlink, setup.Members, Line, Help,
)  # fmt: skip


@cache
def models() -> dict[str, type[Request]]:
    """By name, in which a space makes a subcommand. Those that read a file are left to the pages."""
    writes = (x for x in COMMANDS.values() if not (grammar.of_kind(x, "pack") or grammar.of_kind(x, "image")))
    return {model.verb: model for model in (*writes, *_OWN)}


@cache
def options(model: type[Request]) -> dict[str, f.Parameter]:
    """By name, with the required ones first, as Discord demands. A write's key is the bot's to give."""
    arguments = [f.parameters(model)[field] for field in model.arguments]
    others = [
        x for x in grammar.options_of(model).values() if x.field != "key" or not issubclass(model, Command)
    ]
    others.sort(key=lambda one: one.field == "share")
    return {one.flag[2:]: one for one in sorted(arguments + others, key=lambda one: not one.required)}


def from_options(name: str, values: Values, access: MemberAccess | None = None) -> Request:
    model = models().get(name)
    if not model or values.keys() - options(model).keys():
        raise Misuse("unknown-command", "That command has changed.", "Reload Discord, and type it again.")
    fields: dict[str, Any] = {}
    for option, value in values.items():
        one = options(model)[option]
        known = access and one.many and known_words(access, one.mark, values)
        fields[one.field] = _words(str(value), known or []) if one.many else value
    return grammar.validated(model, fields)


def known_words(access: MemberAccess, mark: f.Is, values: Values) -> list[str]:
    """What could be typed for an option, given the others."""
    who = next((str(values[key]) for key in ("who", "giver") if key in values), None)
    try:
        return access.ledger.view(candidates, mark.kind, who, str(values.get("procedure", "")))
    except Refusal:  # the command itself will say what is wrong with `who`
        return []


def _words(text: str, known: list[str]) -> list[str]:
    """In a box of its own, nobody puts quotes round `Large Shield`."""
    name, _, rank = text.partition("=")
    is_one = slug(name) in known and not all(slug(word) in known for word in name.split())
    return [text.strip()] if is_one and len(rank.split()) <= 1 and '"' not in text else grammar.split(text)


def named_by(words: list[str]) -> tuple[type[Request] | None, list[str]]:
    """The model that a line begins with, and the words that follow its name."""
    for length in (2, 1):
        name = " ".join(map(slug, words[:length]))
        if (model := models().get(_OTHER_NAMES.get(name, name))) and model is not Line:
            return model, words[len(name.split()) :]
    return None, words


def can_follow(action: Action, gm: bool) -> bool:
    """Whether a hint's command is one that this member could give here."""
    if action.retries:
        return gm or action.typed != "--keep"
    model, _ = named_by(list(action.words))
    return bool(model) and "--help" not in action.words and (gm or not getattr(model, "gm_only", False))


def from_line(line: str, procedures: Collection[str]) -> Request:
    words = grammar.split(line)
    words = words[1:] if words and slug(words[0]) == "ledger" else words
    model, rest = named_by(words)
    if not words or "--help" in words:
        return Help()
    if model and not issubclass(model, Command):
        return grammar.read(model, ["--last" if word == "-n" else word for word in rest])
    if model or slug(words[0]) in (*VERBS, *procedures) or " ".join(words[:2]) in COMMANDS:
        return grammar.parse(words, procedures)
    name = " ".join(words[:2]) if any(verb.startswith(f"{words[0]} ") for verb in models()) else words[0]
    close = nearest(name.lower(), [*models(), *procedures])
    guess = f"Did you mean {listed(close, 'or')}? " if close else ""
    advice = "Files, audits and reading the rules are for the pages and the terminal."
    raise Misuse("unknown-command", f'The bot has no command "{name[:40]}".', guess + advice)
