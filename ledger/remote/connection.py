"""Calls to one server. http.client follows no redirect and knows no proxy, so the token goes nowhere else."""

import json
import os
import ssl
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection, IncompleteRead
from itertools import chain, islice
from typing import Any, BinaryIO

from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from ledger.errors import LedgerError, Refusal, StoreError
from ledger.hints import hint_of, suggest
from ledger.remote import listed, wire
from ledger.remote.logins import LOG_IN

TO_CONNECT, TO_ANSWER = 10, 900  # seconds; a long import is answered only when it is over
PAUSES = 0.2, 1.0, 3.0  # seconds before each further try
_QUICK = {"greeting.hello": 15, "writes.do": 45}  # silence longer than this is a lost answer
_BLOCK = 250_000
_FROM_A_PROXY = 502, 503, 504


class _Lost(Exception):
    """No whole answer came. If the request was `sent`, it may have been carried out."""

    def __init__(self, why: str, sent: bool) -> None:
        self.why, self.sent = why, sent


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_plain, value))
    return value.model_dump(mode="json", exclude_defaults=True) if isinstance(value, BaseModel) else value


class Connection:
    """Safe to share between threads: each call has a socket of its own."""

    def __init__(self, server: str, token: str) -> None:
        self.server, self.token = server, token

    def ask(self, function: Callable[..., Any], /, *args: Any, **options: Any) -> Any:
        """For a call that writes nothing."""
        return self._tried(function, args, options, None, PAUSES)

    def write(self, function: Callable[..., Any], again: bool, /, *args: Any, **options: Any) -> Any:
        """`again` says that a repeat writes nothing more, even on a server that has restarted."""
        try:
            return self._tried(function, args, options, os.urandom(16).hex(), PAUSES, again)
        except KeyboardInterrupt:
            raise self._unknown("You stopped waiting") from None

    def greet(self, function: Callable[..., Any]) -> Any:
        """The first call, which is not tried again at a server that is not there."""
        return self._tried(function, (self.server,), {}, None, ())

    def _tried(
        self,
        function: Callable[..., Any],
        args: tuple[Any, ...],
        options: dict[str, Any],
        key: str | None,
        pauses: tuple[float, ...],
        again: bool = True,
    ) -> Any:
        name, signature, sent = listed.name_of(function), wire.signature_of(function), False
        arguments, patience = signature.by_name(*args, **options), _QUICK.get(name, TO_ANSWER)
        arguments.pop(wire.PROGRESS, None)
        source, out = arguments.pop(wire.SOURCE, None), arguments.pop(wire.OUT, None)
        line = to_json({field: _plain(value) for field, value in arguments.items()}) + b"\n"
        for pause in (*pauses, None):
            try:
                answer = self._answer(signature, self._send(name, line, source, key, patience), out)
                first = list(islice(answer, 1))
                return self._to_the_end(chain(first, answer)) if signature.yields else first[0]
            except _Lost as lost:
                sent |= lost.sent
                if pause is None or (sent and not again):
                    raise self._unknown(lost.why) if sent and key else self._unreachable(lost.why) from None
            except Refusal as refusal:
                if pause is None or refusal.rule != "too-many-requests":
                    raise
            time.sleep(pause)
        raise AssertionError("the last try returns or raises")

    def _send(
        self, name: str, line: bytes, source: BinaryIO | None, key: str | None, wait: int
    ) -> HTTPResponse:
        scheme, _, host = self.server.partition("://")
        size = source.seek(0, os.SEEK_END) if source else 0
        if len(line) > wire.MAX_ARGUMENTS or len(line) + size > wire.MAX_CALL:
            most = wire.MAX_CALL if size else wire.MAX_ARGUMENTS
            raise Refusal("too-large", f"A server takes at most {most:,} bytes of this at once.", "Send less.")
        headers = {
            "Authorization": f"Bearer {self.token}",
            "Connection": "close",
            "Content-Length": str(len(line) + size),
            "Content-Type": wire.MEDIA_TYPE,
            "Ledger-Release": wire.release(),
        } | ({"Ledger-Key": key} if key else {})
        path, sent = f"/api/campaigns/{self.token.rpartition('_')[0] or '0'}/calls/{name}", False
        try:
            socket = (HTTPSConnection if scheme == "https" else HTTPConnection)(host, timeout=TO_CONNECT)
            socket.connect()
            socket.sock.settimeout(wait)
            sent = True
            with suppress(ConnectionError):  # a refusal may come before all of a file has gone
                socket.request("POST", path, chain([line], _blocks(source)) if source else line, headers)
            return socket.getresponse()
        except ssl.SSLCertVerificationError as problem:
            message = f"{self.server} has a certificate that cannot be trusted: {problem.verify_message}."
            raise StoreError("bad-certificate", message, "Nothing was sent. Tell whoever runs it.") from None
        except (OSError, HTTPException) as problem:
            if isinstance(problem, OSError):
                raise _Lost(str(problem.strerror or problem), sent) from None
            raise self._not_a_ledger("It does not speak HTTP.") from None

    def _answer(self, signature: wire.Signature, response: HTTPResponse, out: BinaryIO | None) -> Iterator[Any]:
        """Its items, or else its one result."""
        try:
            with closing(response):
                if response.status != 200 or response.headers.get_content_type() != wire.MEDIA_TYPE:
                    raise self._refusal(response)
                while "item" in (said := _line_of(response)):
                    yield signature.result.validate_python(said["item"])
                if "failed" in said:
                    raise wire.error_from(said["status"], said["failed"])
                if out:
                    _download(response, said["size"], out)
            if not signature.yields:
                yield signature.result.validate_python(said["result"])
        except (ConnectionError, TimeoutError, ssl.SSLError, HTTPException):
            raise _Lost("The answer was cut off", sent=True) from None
        except (ValidationError, ValueError, LookupError):
            raise self._other_version() from None

    def _to_the_end(self, items: Iterator[Any]) -> Iterator[Any]:
        try:
            yield from items
        except _Lost as lost:
            raise self._unreachable(lost.why) from None

    def _refusal(self, response: HTTPResponse) -> Exception:
        if 300 <= response.status < 400:
            return self._not_a_ledger(f"It points to {response.headers.get('location', 'elsewhere')[:200]}.")
        try:
            error = wire.error_from(response.status, json.loads(response.read()))
        except (ValueError, LookupError, TypeError, AttributeError):
            if response.status in _FROM_A_PROXY:
                return _Lost(f"Its proxy says {response.status}", sent=True)
            if response.status == 413:
                return Refusal("too-large", f"{self.server} will not take so much.", "Raise its proxy's limit.")
            return self._not_a_ledger(f"It answers with status {response.status}, and not as a ledger does.")
        if error.rule == "not-signed-in":
            error.message = f"{self.server} does not know this token. It may have run out, or been revoked."
            error.help = hint_of("Ask the GM for a new link.", LOG_IN)
        return self._other_version() if error.rule in ("not-found", "method-not-allowed") else error

    def _unreachable(self, why: str) -> LedgerError:
        hint = "Check the address and your network, and that the server is running."
        return StoreError("unreachable", f"{self.server} cannot be reached. {why}.", hint)

    def _unknown(self, why: str) -> LedgerError:
        message = f"{self.server} has not confirmed this, so it may or may not be stored. {why}."
        return StoreError(
            "outcome-unknown", message, suggest("log", "-n", 5, label="Look before you repeat it")
        )

    def _not_a_ledger(self, why: str) -> LedgerError:
        return StoreError(
            "not-a-ledger", f"{self.server} is not a ledger's server. {why}", "Check the address."
        )

    def _other_version(self) -> LedgerError:
        message = f"{self.server} runs another version of Campaign Ledger than this one."
        return StoreError("other-version", message, "Upgrade whichever is older.")


def _blocks(file: BinaryIO) -> Iterator[bytes]:
    file.seek(0)
    return iter(lambda: file.read(_BLOCK), b"")


def _line_of(response: HTTPResponse) -> dict[str, Any]:
    if not (line := response.readline()).endswith(b"\n"):
        raise IncompleteRead(line)
    return dict(json.loads(line))


def _download(response: HTTPResponse, size: int, out: BinaryIO) -> None:
    out.seek(0)
    out.truncate()
    out.writelines(iter(lambda: response.read(_BLOCK), b""))
    if out.tell() != size:
        raise IncompleteRead(b"")
