"""Retiring, dying, returning and joining; and closing a stash."""

from ledger.domain import events as e
from ledger.domain.judge.context import RuleContext
from ledger.hints import suggest
from ledger.rulebook.sheet_kinds import STASH
from ledger.text import listed


def retire(context: RuleContext, event: e.Retired | e.Returned) -> e.Retired | e.Returned:
    """Someone who has retired may still die."""
    character = context.character
    if isinstance(event, e.Returned) and not character.retired:
        raise context.no("no-change", "they are not retired.", suggest("party"))
    if isinstance(event, e.Retired) and (character.died or (character.retired and not event.died)):
        state = "dead" if character.died else "retired"
        raise context.no("no-change", f"they are already {state}.", suggest("party"))
    return event


def join(context: RuleContext, event: e.Joined) -> e.Joined:
    character, kinds = context.character, context.rules.whole.pack.kinds
    if event.to == character.belongs_to:
        raise context.no("no-change", "they belong to it already." if event.to else "they belong to nothing.")
    if event.to is not None and event.sheet not in kinds:
        groups = listed(map(context.rules.a_sheet, kinds), "or")
        why = f"one can belong only to {groups}." if kinds else "these rules have nothing to belong to."
        raise context.no("not-joinable", why, suggest("party"))
    if event.to is not None and (character.kind == STASH or character.kind in kinds):
        raise context.no("not-joinable", f"{context.rules.a_sheet(character.kind)} belongs to nothing.")
    return event


def close(context: RuleContext, event: e.StashClosed) -> e.StashClosed:
    if context.character.kind != STASH:
        raise context.no("not-a-stash", "it is not a stash.", suggest("party"))
    if context.character.closed == event.closed:
        raise context.no("no-change", f"it is {'closed' if event.closed else 'open'} already.")
    return event
