"""The only functions that a server runs for a caller. Each is named as `module.function`."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, cast

from ledger.errors import Refusal, Unknown

# Any member may put these, with any arguments: each reads only through its context.
VIEWS = {
    "ledger.views.about": ("about", "pack_in_force"),
    "ledger.views.checks.audit": ("audit",),
    "ledger.views.forms.candidates": ("candidates",),
    "ledger.views.past.diff": ("diff",),
    "ledger.views.checks.expect": ("expect",),
    "ledger.views.spending.interview": ("drafts_called", "interview", "question", "answer_words"),
    "ledger.views.past.log": ("log", "totals"),
    "ledger.views.sheets.marked_sheet": ("marked_sheet",),
    "ledger.views.spending.options": ("options_view", "plan_view"),
    "ledger.views.sheets.party": ("party",),
    "ledger.views.sheets.portrait": ("portrait", "shown_on"),
    "ledger.views.sessions": ("sessions",),
    "ledger.views.past.story": ("story",),
    "ledger.views.why": ("explain",),
}
# These are given the member's access, and check the role themselves.
OPERATIONS = {
    "ledger.access.operations": ("invite", "members", "revoke", "hand", "proposals", "approve", "decline"),
    "ledger.remote.greeting": ("hello", "lasting", "count", "verify"),
    "ledger.remote.writes": ("do", "run", "start"),
    "ledger.remote.transfers": ("bring_in", "restore", "export", "fork", "compare", "merge"),
}
MODULES = {
    f"{module.rpartition('.')[2]}.{function}": module
    for module, functions in (VIEWS | OPERATIONS).items()
    for function in functions
}


def name_of(function: Callable[..., Any]) -> str:
    name = f"{function.__module__.rpartition('.')[2]}.{function.__name__}"
    if MODULES.get(name) != function.__module__:
        raise needs_the_store("That question")
    return name


def function_called(name: str) -> Callable[..., Any]:
    if name not in MODULES:
        raise Unknown("unknown-call", f'There is no call "{name[:60]}".', "Use the same release as the server.")
    return cast(Callable[..., Any], getattr(import_module(MODULES[name]), name.partition(".")[2]))


def needs_the_store(what: str, hint: str = "Open the campaign's own file, or a fork of it.") -> Refusal:
    return Refusal(
        "needs-the-store", f"{what} needs the store itself, and does not work through a server.", hint
    )
