"""The files that a script names. They are read where it is typed, and a server never looks for one."""

from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any

from ledger.access import MemberAccess
from ledger.commands import grammar
from ledger.commands.table import COMMANDS
from ledger.errors import LedgerError, Misuse, Refusal
from ledger.remote import wire
from ledger.rulebook.schema import Pack
from ledger.text import slug
from ledger.views.entry import View


class Attachment(View):
    kind: str
    name: str
    pack: Pack | None = None
    content: str = ""  # in base64
    error: dict[str, Any] | None = None  # why it could not be read, which is told when its line is reached


def checked_pack(access: MemberAccess, pack: Pack) -> Pack:
    """Only a GM sends rules, and nothing shows that the sender checked them."""
    from ledger.rulebook.check.pack import problems_in, refusal_for

    access.as_gm()
    if problems := problems_in(pack):
        raise refusal_for(pack.name, problems)
    return pack


def attachments(script: str, folder: Path) -> list[Attachment]:
    from ledger.exchange.fork_lines import ForkLine, MergeLine

    found: dict[tuple[str, str], Attachment] = {}

    def attach(kind: str, name: str) -> None:
        if (kind, name) not in found:
            found[kind, name] = _read(kind, name, folder)

    for line in script.removeprefix("\ufeff").split("\n"):
        with suppress(LedgerError):  # the server reads the line too, and says what is wrong with it
            match _command_in(grammar.split(line)):
                case ["fork", *rest]:
                    attach("new", grammar.read(ForkLine, rest).file)
                case ["merge", *rest]:
                    attach("fork", grammar.read(MergeLine, rest).file)
                case words if words and _takes_a_file(words):
                    grammar.parse(words, folder=attach)
    return list(found.values())


def _command_in(words: list[str]) -> list[str]:
    words = words[words[:1] == ["ledger"] :]
    if words[:1] == ["!"]:
        return words[2:] if "".join(words[1:2]).startswith("[") else words[1:]
    return words


def _takes_a_file(words: list[str]) -> bool:
    verbs = (" ".join(map(slug, words[:count])) for count in (1, 2))
    models = (COMMANDS[verb] for verb in verbs if verb in COMMANDS)
    return any(grammar.of_kind(model, kind) for model in models for kind in ("pack", "image"))


def _read(kind: str, name: str, folder: Path) -> Attachment:
    from ledger.exchange import forks
    from ledger.exchange.backup.format import backup_lines
    from ledger.exchange.fork_lines import file_in

    try:
        if kind == "fork":
            with forks.opened(folder / name) as fork:
                content: object = b"".join(backup_lines(fork))
        else:
            content = file_in(kind, name, folder)
    except LedgerError as error:
        return Attachment(kind=kind, name=name, error=wire.error_line(error))
    if isinstance(content, bytes):
        return Attachment(kind=kind, name=name, content=b64encode(content).decode())
    return Attachment(kind=kind, name=name, pack=content if isinstance(content, Pack) else None)


def unpacker(access: MemberAccess, files: list[Attachment]) -> Callable[[str, str], object]:
    """`file_in`, for the files that came with a script."""
    from ledger.exchange import forks

    by_name = {(one.kind, one.name): one for one in files}

    def file_in(kind: str, name: str) -> object:
        if not (one := by_name.get((kind, name))):
            raise Misuse("no-file", f"{name} did not come with the script.", "Run it from its own folder.")
        try:
            if one.error:
                raise wire.error_from(one.error["status"], one.error["failed"])
            content = b64decode(one.content)
        except (LookupError, TypeError, ValueError):
            raise Refusal("bad-input", f"{name} did not arrive whole.", "Send it again.") from None
        if kind == "fork":
            return forks.uploaded(BytesIO(content), name)
        return checked_pack(access, one.pack) if one.pack else content

    return file_in
