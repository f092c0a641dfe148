"""How a call travels.

A request is one line of JSON with the arguments by name, and then the bytes of a file, if it takes one. An
answer is a line for each item that the function yields, a last line with its result or its error, and then the
bytes of a file, if it gives one.
"""

import inspect
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

from pydantic import TypeAdapter

from ledger.errors import Conflict, Forbidden, LedgerError, Misuse, Refusal, StoreError, Unknown
from ledger.hints import Action, Hint

PROTOCOL = "1"
MAX_CALL = 200_000_000  # bytes, as for any upload
MAX_ARGUMENTS = 60_000_000  # bytes: the longest script, with the files that it names
MEDIA_TYPE = "application/x-ledger-call"
# The parameters that are not JSON: the file that comes, the file that goes, and what only one side has.
SOURCE, OUT, DIRECTORY, PROGRESS = "source", "out", "directory", "progress"
_CLASSES = {one.http_status: one for one in (Misuse, Forbidden, Unknown, Conflict, StoreError)}


@cache
def release() -> str:
    from importlib.metadata import version

    return f"{version('campaign-ledger')}/{PROTOCOL}"


class Signature:
    """Of a listed function, less its first parameter, which is the context or the access."""

    def __init__(self, function: Callable[..., Any]) -> None:
        whole = inspect.signature(function)
        self.shape = whole.replace(parameters=list(whole.parameters.values())[1:])
        self.types = get_type_hints(function, include_extras=True)
        returns = self.types.pop("return")
        self.yields = get_origin(returns) is Iterator
        self.result: TypeAdapter[Any] = TypeAdapter(get_args(returns)[0] if self.yields else returns)

    def takes(self, name: str) -> bool:
        return name in self.shape.parameters

    def by_name(self, *args: Any, **options: Any) -> dict[str, Any]:
        named: dict[str, Any] = {}
        for name, value in self.shape.bind_partial(*args, **options).arguments.items():
            named |= (
                value if self.shape.parameters[name].kind is inspect.Parameter.VAR_KEYWORD else {name: value}
            )
        return named


signature_of = cache(Signature)


def error_line(error: LedgerError) -> dict[str, Any]:
    return {"status": error.http_status, "failed": error.as_json()}


def error_from(status: int, body: dict[str, Any]) -> LedgerError:
    """The error whose `as_json` that is."""
    beside = dict(body)
    details = dict(beside.pop("error"))
    rule, message, hint, entries = (details.pop(name) for name in ("rule", "message", "hint", "entries"))
    actions = tuple(Action(tuple(one["words"]), one["label"]) for one in details.pop("actions", ()))
    kind = _CLASSES.get(status, StoreError if status >= 500 else Refusal)
    error = kind(rule, message, Hint(details.pop("advice", hint), actions), entries)
    error.details, error.beside = details, beside
    return error
