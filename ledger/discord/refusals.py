"""A refusal with its hint, laid out for chat."""

from collections.abc import Collection, Iterator

from ledger.discord.markdown import code, plain, small
from ledger.errors import LedgerError
from ledger.hints import Action


def refusal_lines(error: LedgerError, as_buttons: Collection[Action] = ()) -> Iterator[str]:
    first, *rest = error.message.split("\n")
    yield f"{'⚠️' if as_buttons else '🚫'} {plain(first, 700)}"
    yield from (f"- {plain(line)}" for line in rest if line.strip())
    if error.help.advice:
        yield plain(error.help.advice)
    for action in error.help.actions:
        if action in as_buttons:
            continue
        label = plain(action.label) or "Try"
        if action.retries:
            yield small(f"{label}: add the option {code(action.typed.removeprefix('--'))}")
        else:
            yield small(f"{label}: {code(f'/ledger line:{action.typed}')}")
