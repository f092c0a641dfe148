"""What can go wrong, as users meet it. Each class owns its exit code and its HTTP status."""

from collections.abc import Iterable
from typing import Any

from ledger.hints import HintLike, hint_of, suggest
from ledger.text import listed, nearest, slug


class LedgerError(Exception):
    exit_code = 1
    http_status = 422

    def __init__(
        self, rule: str, message: str, hint: HintLike = "", entries: Iterable[int] = (), **details: Any
    ) -> None:
        super().__init__(message)
        self.rule, self.message, self.help = rule, message, hint_of(hint)
        self.entries = list(entries)
        self.details = details
        self.beside: dict[str, Any] = {}  # a failed check's full report

    @property
    def hint(self) -> str:
        """`help`, as a terminal prints it."""
        return str(self.help)

    def __str__(self) -> str:
        return self.message  # which a script or an import may have prefixed with its line

    def as_json(self) -> dict[str, Any]:
        said: dict[str, Any] = {
            "rule": self.rule,
            "message": self.message,
            "hint": self.hint,
            "entries": self.entries,
        }
        if self.help.actions:
            said |= {"advice": self.help.advice, "actions": [action.as_json() for action in self.help.actions]}
        return {"error": said | self.details} | self.beside


class Refusal(LedgerError):
    """The rules, or good sense, say no. Nothing was written."""


class Unknown(Refusal):
    """No such character, key or entry."""

    http_status = 404


class Forbidden(Refusal):
    """Not this author's to do or to see."""

    http_status = 403


class Conflict(Refusal):
    """The request disagrees with something recorded since, or under the same key."""

    http_status = 409


class Misuse(LedgerError):
    """The words do not make a command."""

    exit_code = 2
    http_status = 400


class StoreError(LedgerError):
    """The store is missing, damaged, busy or from a newer release."""

    exit_code = 3
    http_status = 503


def unknown(what: str, word: str, known: Iterable[str], otherwise: HintLike = "") -> Unknown:
    """The refusal for a misspelt key: it offers the nearest ones, and never picks one."""
    keys = list(dict.fromkeys(known))
    if not slug(word).isdigit() and (close := nearest(slug(word), keys)):
        hint: HintLike = f"Did you mean {listed(close, 'or')}?"
    elif otherwise or not 0 < len(keys) <= 20:
        hint = otherwise or suggest("rules", "show")
    else:
        hint = f"Choose from {listed(keys, 'or')}."
    return Unknown(f"unknown-{slug(what)}", f'There is no {what} called "{word[:80]}".', hint)
