"""The one way to a judge, for a new entry, a preview, an option, a correction and an audit alike."""

from collections.abc import Collection
from typing import Any

from ledger.domain import events as e
from ledger.domain.belonging import having
from ledger.domain.character import Character
from ledger.domain.entry import Entry
from ledger.domain.judge.context import RuleContext, Thrower
from ledger.domain.kinds import TABLE
from ledger.domain.limits import keep_within_limits
from ledger.domain.refusals import Objection, Otherwise, Shortfall
from ledger.domain.starts import with_starts
from ledger.errors import Refusal
from ledger.hints import suggest
from ledger.rulebook.amounts import show_days
from ledger.rulebook.rules import Rules
from ledger.text import listed

# A request has the judge of the event that extends it.
_JUDGES = {asked: kind.judge for event, kind in TABLE.items() for asked in (event, *event.__bases__[:-1])}
_MOVE_STARTS = e.TraitChanged, e.HoldingChanged, e.ChoiceMade, e.Rolled, e.ProcedureDone


def judge(context: RuleContext, request: e.Record) -> Any:
    if not context.character.name and type(request) is not e.CharacterCreated:
        raise context.no("no-character", "they have not been created.", suggest("party"))
    decide = _JUDGES[type(request)]
    event: Any = decide(context, request) if decide else request
    if context.character.phase == "creation" and context.rules.following and isinstance(event, _MOVE_STARTS):
        event = with_starts(context, event)
    keep_within_limits(context, event)
    if (shared := context.character.shared or None) != event.shared:
        event = event.model_copy(update={"shared": shared})
    return event


def on_credit(
    character: Character,
    request: e.Record,
    session: int,
    waive: Collection[str] = (),
    dice: Thrower | None = None,
) -> tuple[Any, e.Amounts]:
    """The event that a request would come to if points were no object, and the points that it lacks."""
    lent: e.Amounts = {}
    while True:
        try:
            context = RuleContext(
                character, request, session, waive, dice, again=isinstance(request, e.ProcedureDone | e.Rolled)
            )
            return judge(context, request), lent
        except Shortfall as lack:
            if lack.pool in lent or lack.pool in character.rules.gauges:  # no loan would do
                raise
            character, lent[lack.pool] = character.copy(), lack.short
            character.pools[lack.pool] = character.pools.get(lack.pool, 0) + lack.short


def objection(character: Character, entry: Entry, event: Any = None, absent: bool = False) -> Refusal | None:
    """Why the entry would be refused, or would come out otherwise, if it were made for this character."""
    event = event or entry.event
    if isinstance(event, e.Story):
        return None
    if character.belongs_to:
        character = having(character, event.shared or {})
    try:
        decided = judge(
            RuleContext(character, event, entry.session, entry.waived or (), None, absent, again=True), event
        )
    except Refusal as refusal:
        return refusal.with_traceback(None)
    if decided is event or decided.__dict__ | {"shared": event.shared} == event.__dict__:
        return None
    return Otherwise(*_otherwise(event, decided, character.rules), decided.__dict__.get("amounts", {}))


def reason(refusal: Refusal) -> str:
    return refusal.reason if isinstance(refusal, Objection) else refusal.message


def _otherwise(was: Any, now: Any, rules: Rules) -> tuple[str, str]:
    def ranks(event: Any) -> e.Ranks:
        if isinstance(event, e.TraitChanged):
            return {event.trait: (event.was, event.rank)}
        if isinstance(event, e.Trained):
            return {event.goal: (event.rank - 1, event.rank)} if event.rank else {}
        also = getattr(event, "also", None)
        found: e.Ranks = getattr(event, "ranks", None) or (also and also.ranks) or {}
        return found

    for trait, (start, end) in ranks(now).items():
        if (then := ranks(was).get(trait)) and then != (start, end):
            went = f"not from {then[0]} to {then[1]}"
            return "other-rank", f"{rules.label(trait)} would go from {start} to {end}, {went}."
    if isinstance(was, e.Trained) and was.length != now.length:
        return "other-length", f"the course would take {show_days(now.length)}, not {show_days(was.length)}."
    paid, due = getattr(was, "amounts", {}), getattr(now, "amounts", {})
    differing = [pool for pool in paid | due if paid.get(pool, 0) != due.get(pool, 0)]
    if turned := [pool for pool in differing if due.get(pool, 0) < 0 < paid.get(pool, 0)]:
        return (
            "other-price",
            f"it would cost {_amounts(due, turned, rules)}, not give {_amounts(paid, turned, rules)}.",
        )
    if differing:
        costs = [pool for pool in differing if min(paid.get(pool, 0), due.get(pool, 0)) < 0]
        sides = {"cost": costs, "give": [pool for pool in differing if pool not in costs]}
        clauses = [
            f"{verb} {_amounts(due, pools, rules)}, not {_amounts(paid, pools, rules)}"
            for verb, pools in sides.items()
            if pools
        ]
        return "other-price" if differing[0] in costs else "other-grant", f"it would {', and '.join(clauses)}."
    gained, gains = ((event.__dict__.get("also") or e.Also()).gains or {} for event in (was, now))
    for key in gained | gains:
        if gained.get(key) != gains.get(key):
            return (
                "other-grant",
                f"it would add {gains.get(key, 0)} to {rules.label(key)}, not {gained.get(key, 0)}.",
            )
    fields = [
        "what comes with it" if name == "also" else name.replace("_", " ")
        for name, value in was
        if getattr(now, name) != value and name != "shared"
    ]
    return "other-outcome", f"it would come out otherwise ({listed(fields)})."


def _amounts(amounts: e.Amounts, pools: list[str], rules: Rules) -> str:
    named = [pool for pool in pools if amounts.get(pool)] or pools
    return listed(rules.quantity(abs(amounts.get(pool, 0)), pool) for pool in named)
