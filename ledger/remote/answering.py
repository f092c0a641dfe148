"""The server's side of a call: its arguments are checked against the signature, and it is run as the member."""

import json
from collections.abc import Iterator
from functools import cache
from itertools import chain, islice
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile, TemporaryFile
from typing import Annotated, Any, BinaryIO, get_type_hints

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, create_model
from pydantic_core import from_json, to_json

from ledger.access import CampaignDirectory, MemberAccess
from ledger.commands.fields import MAX_TEXT, MAX_WORDS
from ledger.errors import LedgerError, Refusal
from ledger.remote import listed, wire
from ledger.remote.attachments import checked_pack
from ledger.rulebook.schema import Pack
from ledger.views.past.selection import Filter

LARGEST = 2**31 - 1
_LOT = 250_000  # bytes


def _bounded(value: Any) -> Any:
    """A view's arguments are words and counts."""
    if isinstance(value, list):
        fits = len(value) <= MAX_WORDS and all(len(word) <= MAX_TEXT for word in value)
    elif isinstance(value, str):
        fits = len(value) <= MAX_TEXT
    else:
        fits = not isinstance(value, int) or 0 <= value <= LARGEST
    if not fits:
        raise ValueError("it is too long, too large or negative")
    return value


def is_view(name: str) -> bool:
    return listed.MODULES.get(name) in listed.VIEWS


@cache
def _arguments_of(name: str) -> type[BaseModel]:
    signature, fields = wire.signature_of(listed.function_called(name)), dict[str, Any]()
    for one in signature.shape.parameters.values():
        if one.kind is one.VAR_KEYWORD:  # the log's filters
            fields = {key: (kind, None) for key, kind in get_type_hints(Filter).items()} | fields
        elif one.name not in (wire.SOURCE, wire.OUT, wire.DIRECTORY, wire.PROGRESS):
            fields[one.name] = signature.types[one.name], Field() if one.default is one.empty else None
    if is_view(name):
        fields = {
            key: (Annotated[kind, AfterValidator(_bounded)], given) for key, (kind, given) in fields.items()
        }
    return create_model(name, __config__=ConfigDict(extra="forbid"), **fields)


def _arguments(name: str, access: MemberAccess, line: bytes) -> dict[str, Any]:
    try:
        valid = _arguments_of(name).model_validate(from_json(line))
    except ValidationError as invalid:
        error = invalid.errors()[0]
        rule = "too-large" if error["type"].endswith("too_long") else "bad-input"
        where = str(error["loc"][0])[:40] if error["loc"] else "The arguments"
        raise Refusal(rule, f"{where}: {error['msg']}.", "Check the command.") from None
    except ValueError:
        message = f"A call begins with a line of JSON, of at most {wire.MAX_ARGUMENTS:,} bytes."
        raise Refusal("bad-input", message, "Send less at once.") from None
    given = {key: getattr(valid, key) for key in valid.model_fields_set}
    return {key: checked_pack(access, x) if isinstance(x, Pack) else x for key, x in given.items()}


def answer(name: str, access: MemberAccess, directory: CampaignDirectory, request: BinaryIO) -> Iterator[bytes]:
    """Whatever can be refused before the first line is raised here, so that it has its status."""
    signature = wire.signature_of(function := listed.function_called(name))
    request.seek(0)
    arguments = _arguments(name, access, request.readline(wire.MAX_ARGUMENTS))
    if signature.yields:
        items = access.ledger.stream(function, **arguments)
        return _items(signature, chain(list(islice(items, 1)), items))
    if is_view(name):
        return iter([_line("result", signature, access.ledger.view(function, **arguments))])
    out = SpooledTemporaryFile(_LOT)  # noqa: SIM115
    with TemporaryFile() as source:
        copyfileobj(request, source)
        source.seek(0)
        ours = {wire.SOURCE: source, wire.OUT: out, wire.DIRECTORY: directory}
        result = function(access, **arguments, **{key: x for key, x in ours.items() if signature.takes(key)})
    return _with_file(b'{"size":%d,' % out.tell() + _line("result", signature, result)[1:], out)


def _line(key: str, signature: wire.Signature, value: object) -> bytes:
    return b'{"%s":%s}\n' % (key.encode(), signature.result.dump_json(value))


def _items(signature: wire.Signature, items: Iterator[object]) -> Iterator[bytes]:
    lot, last = bytearray(), to_json({"result": None})
    try:
        for item in items:
            lot += _line("item", signature, item)
            if len(lot) > _LOT:
                yield bytes(lot)
                lot.clear()
    except LedgerError as error:
        last = json.dumps(wire.error_line(error), default=str).encode()
    yield bytes(lot) + last + b"\n"


def _with_file(line: bytes, file: "SpooledTemporaryFile[bytes]") -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield line
        yield from iter(lambda: file.read(_LOT), b"")
