"""During creation, a start that is worked out from the sheet follows it, such as half of Dexterity."""

from typing import TypeVar

from ledger.domain import events as e
from ledger.domain.evolve import apply, touches
from ledger.domain.judge.context import RuleContext
from ledger.domain.sheet import Sheet

E = TypeVar("E", bound=e.Effective)


def with_starts(context: RuleContext, event: E) -> E:
    """The event, with how far it moves each start. Replay then has nothing to work out."""
    rules = context.rules
    touched = set(touches(event, rules))
    if all(touched.isdisjoint(inputs) for inputs in rules.following.values()):
        return event
    after, moved = context.character.copy(), e.Amounts()
    apply(after, event, 0, context.session)
    for key in rules.following:
        source, owner = rules.starts[key]
        was, now = (sheet.amount(source, key, owner) or 0 for sheet in (context.sheet, Sheet(after)))
        if now != was:
            moved[key] = now - was
            after.ranks |= {key: after.ranks[key] + int(now - was)} if owner else {}
    if not moved:
        return event
    pools = {key: event.amounts.get(key, 0) + n for key, n in moved.items() if key in rules.pack.pools}
    also = (event.also or e.Also()).model_copy(update={"starts": moved})
    return event.model_copy(update={"amounts": event.amounts | context.afford(pools), "also": also})
