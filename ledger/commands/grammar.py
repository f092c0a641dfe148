"""A command from its words, as the command line, scripts and `amend` all write them."""

import re
import shlex
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any, get_origin

from msgspec import Struct
from pydantic import ValidationError

from ledger.domain.commands import COMMANDS, Amend, Command, Perform
from ledger.errors import Misuse, Refusal
from ledger.text import listed, nearest, slug

MAX_LINE = 50_000
_PLAIN = re.compile(r"""\s*(?:"([^"\\]*)"|([^\s"'\\#]+))(?=\s|$)""")
_QUOTING = re.compile(r"""["'“”\\#]""")
_TAKE_THE_REST = {"name", "title", "text", "pool", "what", "time"}  # these may be typed without quotes


class Option(Struct, frozen=True):
    flag: str
    field: str
    help: str
    switch: bool
    many: bool
    required: bool


def is_list(command: type[Command], field: str) -> bool:
    return get_origin(command.model_fields[field].annotation) is list


@cache
def options_of(command: type[Command]) -> dict[str, Option]:
    """Its own first, then those that every write takes."""
    fields = sorted(command.model_fields.items(), key=lambda field: field[0] in Command.model_fields)
    found = (
        Option(
            f"--{(field.alias or name).replace('_', '-')}",
            name,
            field.description or "",
            field.annotation is bool,
            is_list(command, name),
            field.is_required(),
        )
        for name, field in fields
        if name not in command.arguments
    )
    return {option.flag: option for option in found}


@cache
def _shape(command: type[Command]) -> tuple[list[str], str | None]:
    """The arguments that must be given, and the one that takes a list."""
    required = [name for name in command.arguments if command.model_fields[name].is_required()]
    return required, next((name for name in command.arguments if is_list(command, name)), None)


def build(command: type[Command], words: list[str], options: Mapping[str, Any]) -> Command:
    required, many = _shape(command)
    fields, left, spare = dict(options), words, len(words) - len(required)
    if spare < 0:
        raise Misuse(
            "usage", f"{command.verb} needs more: {command.usage}", f"ledger {command.verb} {command.example}"
        )
    for name in command.arguments:
        if name == many:
            fields[name], left = left, []
        elif name in required or spare > 0:
            spare -= name not in required
            rest = name == command.arguments[-1] and name in _TAKE_THE_REST
            fields[name], left = (" ".join(left), []) if rest else (left[0], left[1:])
    if left:
        raise Misuse(
            "usage",
            f'{command.verb} has no use for "{left[0][:40]}".',
            f"ledger {command.verb} {command.usage}, with quotes around a name with spaces",
        )
    return validated(command, fields)


def validated(command: type[Command], fields: Mapping[str, Any]) -> Command:
    try:
        valid: Command = command.__pydantic_validator__.validate_python(fields)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        name = str(error["loc"][0]) if error["loc"] else command.verb
        shown = name.upper() if name in command.arguments else f"--{name.replace('_', '-')}"
        if error["type"] == "missing":
            raise Misuse(
                "usage", f"{command.verb} needs {shown}.", f"ledger {command.verb} {command.example}"
            ) from None
        rule = "too-large" if error["type"].endswith("too_long") else "bad-input"
        raise Refusal(rule, f"{shown}: {error['msg']}.", f"ledger {command.verb} {command.example}") from None
    return valid


def split(line: str) -> list[str]:
    """As a shell would, but a `#` begins a comment only as a word of its own or at the start of the line."""
    if len(line) > MAX_LINE:
        raise Refusal("too-large", f"A line has at most {MAX_LINE:,} characters.", "Shorten it.")
    if not _QUOTING.search(line):
        return line.split()
    line = line.strip().replace("“", '"').replace("”", '"') if '"' not in line else line.strip()
    words, at = [], 0
    while found := _PLAIN.match(line, at):  # shlex reads a character at a time, so it gets only the hard part
        words.append(found[2] if found[1] is None else found[1])
        at = found.end()
    lexer = shlex.shlex(rest := line[at:], posix=True) if at < len(line) else None
    if lexer:
        lexer.whitespace_split, lexer.commenters = True, ""
        try:
            while not re.match(r"\s*#(?![0-9])" if words else r"\s*#", rest[lexer.instream.tell() :]):  # type: ignore[attr-defined]
                if (word := lexer.get_token()) is None:
                    break
                words.append(word)
        except ValueError:
            raise Misuse(
                "usage", "A quotation mark is not closed.", "Put a word with an apostrophe in double quotes."
            ) from None
    return words


def parse(
    words: list[str], procedures: Collection[str] = (), given: Mapping[str, Any] | None = None
) -> Command:
    """`given` holds options that apply unless the words say otherwise."""
    verb, *rest = words or [""]
    verb = slug(verb)
    if verb not in COMMANDS and verb not in procedures:
        close = nearest(verb, [*COMMANDS, *procedures])
        hint = f"Did you mean {listed(close, 'or')}?" if close else "ledger --help"
        raise Misuse("unknown-command", f'"{verb[:40]}" is not a command that writes to the ledger.', hint)
    command = COMMANDS.get(verb, Perform)
    known, arguments, options = options_of(command), [] if verb in COMMANDS else [verb], dict(given or {})
    tokens = iter(rest)
    for word in tokens:
        if word[:2] != "--":
            arguments.append(word)
            continue
        flag, equals, value = word.partition("=")
        if word == "--json":
            continue
        if word == "--":
            arguments += tokens
        elif (option := known.get(flag.lower())) is None and command is Amend:
            arguments.append(word)
        elif option is None:
            close = [f"--{near}" for near in nearest(flag[2:], [name[2:] for name in known])]
            hint = f"Did you mean {listed(close, 'or')}?" if close else f"ledger {verb} --help"
            raise Misuse("usage", f"{verb} has no option {flag[:40]}.", hint)
        elif option.switch and not equals:
            options[option.field] = True
        elif (found := value if equals else next(tokens, None)) is None:
            raise Misuse("usage", f"{flag} needs a value.", f"ledger {verb} --help")
        else:
            options[option.field] = [*options.get(option.field, ()), found] if option.many else found
    return build(command, arguments, options)
