"""The one parser: for the terminal, scripts, the API's lines and the command inside an `amend`."""

import re
import shlex
from collections.abc import Callable, Collection, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from ledger.commands import pictures
from ledger.commands.command import Command, Request
from ledger.commands.fields import Parameter, parameters
from ledger.commands.table import COMMANDS, VERBS
from ledger.errors import Misuse, Refusal
from ledger.hints import Action, suggest
from ledger.text import listed, nearest, slug

R = TypeVar("R", bound=Request)
Folder = Path | Callable[[str, str], object]  # of files that came by a server: each by its kind and name
MAX_LINE = 50_000
HELP = suggest("--help")
_PLAIN = re.compile(r"""\s*(?:"([^"\\]*)"|([^\s"'\\#]+))(?=\s|$)""")
_QUOTING = re.compile(r"""["'“”\\#]""")


@cache
def of_kind(model: type[Request], *kinds: str) -> tuple[str, ...]:
    return tuple(field for field, one in parameters(model).items() if one.mark.kind in kinds)


@cache
def _positional(model: type[Request]) -> tuple[list[Parameter], int]:
    """With how many of them it needs."""
    wanted = [parameters(model)[name] for name in model.arguments]
    return wanted, sum(one.required for one in wanted)


@cache
def options_of(model: type[Request]) -> dict[str, Parameter]:
    """By flag: its own first, then those that every write takes."""
    found = sorted(parameters(model).values(), key=lambda one: one.field in Command.model_fields)
    return {one.flag: one for one in found if one.field not in (*model.arguments, *model.without)}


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
    words: list[str],
    procedures: Collection[str] = (),
    given: Mapping[str, Any] | None = None,
    folder: Folder | None = None,
) -> Command:
    """`given` holds options that apply unless the words say otherwise. Only with a `folder` are files read."""
    verb, *rest = words or [""]
    verb = slug(verb)
    if verb in VERBS:
        return read(COMMANDS[verb], rest, given, folder)
    if rest and (both := f"{verb} {slug(rest[0])}") in COMMANDS:
        return read(COMMANDS[both], rest[1:], given, folder)
    if verb in procedures:
        return read(COMMANDS["perform"], [verb, *rest], given, folder, verb)
    close = nearest(verb, [*VERBS, *procedures])
    hint = f"Did you mean {listed(close, 'or')}?" if close else HELP
    raise Misuse("unknown-command", f'"{verb[:40]}" is not a command that writes to the ledger.', hint)


def read(
    model: type[R],
    words: list[str],
    given: Mapping[str, Any] | None = None,
    folder: Folder | None = None,
    verb: str = "",
) -> R:
    """From the words that follow the verb."""
    arguments, options = _options(model, words, dict(given or {}), verb or model.verb)
    fields = options | _arguments(model, arguments)
    for field in fields.keys() & of_kind(model, "pack", "image"):
        if folder is None:
            message = f"{model.verb} reads a file, so it cannot be typed here."
            raise Misuse("unknown-command", message, "Upload the file.")
        fields[field] = file_in(parameters(model)[field].mark.kind, fields[field], folder)
    return validated(model, fields)


def file_in(kind: str, name: str, folder: Folder) -> object:
    if not isinstance(folder, Path):
        return folder(kind, name)
    if kind == "image":
        return pictures.read(folder / name)
    from ledger.rulebook.loading import load_pack

    return load_pack(str(folder / name) if folder != Path() and (folder / name).exists() else name)


def _options(
    model: type[Request], words: list[str], options: dict[str, Any], verb: str
) -> tuple[list[str], dict[str, Any]]:
    known, tokens = options_of(model), iter(words)
    arguments: list[str] = []
    for word in tokens:
        flag, equals, value = word.partition("=")
        if word[:2] != "--" and f"-{flag}" not in known:  # an option with one dash is a slip, and not text
            arguments.append(word)
        elif word == "--":
            arguments += tokens
        elif word == "--json":
            continue
        elif (option := known.get(flag.lower())) is None and of_kind(model, "command"):
            arguments.append(word)  # it belongs to the command inside
        elif option is None:
            close = [f"--{near}" for near in nearest(flag.lstrip("-"), [name[2:] for name in known])]
            hint = f"Did you mean {listed(close, 'or')}?" if close else suggest(*verb.split(), "--help")
            raise Misuse("usage", f"{verb} has no option {flag[:40]}.", hint)
        elif option.switch and not equals:
            options[option.field] = True
        elif (found := value if equals else next(tokens, None)) is None:
            raise Misuse("usage", f"{flag} needs a value.", suggest(*verb.split(), "--help"))
        else:
            options[option.field] = [*options.get(option.field, ()), found] if option.many else found
    return arguments, options


def _arguments(model: type[Request], words: list[str]) -> dict[str, Any]:
    wanted, needed = _positional(model)
    fields: dict[str, Any] = {}
    if (spare := len(words) - needed) < 0:
        raise Misuse("usage", f"{model.verb} needs more: {model.usage}", _example(model))
    for one in wanted:
        if one.many:
            fields[one.field], words = words, []
        elif one.required or spare > 0:
            spare -= not one.required
            rest = one.mark.rest and one is wanted[-1]
            fields[one.field], words = (" ".join(words), []) if rest else (words[0], words[1:])
    if words:
        hint = f"It takes {model.usage}, with quotes around a name with spaces."
        raise Misuse("usage", f'{model.verb} has no use for "{words[0][:40]}".', hint)
    return fields


def validated(model: type[R], fields: Mapping[str, Any]) -> R:
    try:
        valid: R = model.__pydantic_validator__.validate_python(fields)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        name = str(error["loc"][0]) if error["loc"] else model.verb
        shown = name.upper() if name in model.arguments else f"--{name.replace('_', '-')}"
        if error["type"] == "missing":
            raise Misuse("usage", f"{model.verb} needs {shown}.", _example(model)) from None
        rule = "too-large" if error["type"].endswith("too_long") else "bad-input"
        raise Refusal(rule, f"{shown}: {error['msg']}.", _example(model)) from None
    return valid


def _example(model: type[Request]) -> Action:
    return suggest(*split(f"{model.verb} {model.example}")) if model.verb else HELP
