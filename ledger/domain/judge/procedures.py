"""A pack's own commands."""

from typing import Any

from ledger.domain import events as e
from ledger.domain.judge.answers import answers
from ledger.domain.judge.context import RuleContext
from ledger.domain.judge.effects import Effects
from ledger.domain.judge.prices import paying
from ledger.domain.judge.throws import handful
from ledger.domain.judge.traits import cap
from ledger.domain.sheet import Sheet
from ledger.errors import unknown
from ledger.hints import hint_of, suggest
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Procedure, Scores
from ledger.text import listed

_NEW_SESSION = suggest("session", label="Begin a session")


def picks_of(procedure: Procedure, rules: Rules) -> list[str]:
    return rules.members(procedure.pick) if procedure.pick else list(procedure.options or ())


def picks_now(procedure: Procedure, sheet: Sheet) -> list[str]:
    """What this character could pick."""
    if procedure.held and procedure.pick:
        return list(dict.fromkeys(held.key for held in sheet.holdings(procedure.pick)))
    return picks_of(procedure, sheet.rules)


def _known(context: RuleContext, key: str) -> Procedure:
    context.known("procedure", key, context.rules.pack.procedures)
    procedure = context.rules.pack.procedures[key]
    context.in_phase(procedure.phase)
    return procedure


def refill(context: RuleContext, event: e.GaugesRefilled) -> e.GaugesRefilled:
    procedure = _known(context, event.procedure)
    context.needs(procedure.needs if procedure.only_refills else None)
    return event


def open_to(context: RuleContext, request: e.Perform) -> tuple[Procedure, str | None, dict[str, Any]]:
    """If it can be done: the procedure, the trait that its formulas are about, and what they are given."""
    pick, procedure = request.pick, _known(context, request.procedure)
    if procedure.price and procedure.by == "player":
        context.in_party()
    if pick and procedure.pick:
        context.become(context.character.knowing(pick))
    if pick not in (procedure.options or ()) and (pick or "") not in (
        picks_now(procedure, context.sheet) or [""]
    ):
        if procedure.held:
            raise context.no("not-held", "they do not have it.")
        raise unknown(procedure.pick or "option", pick or "", picks_of(procedure, context.rules))
    if procedure.attendance and context.absent:
        context.object("absent", f"they are recorded as absent from s{context.session}.", suggest("sessions"))
    _within_limit(context, request, procedure)
    owner = pick if procedure.pick and pick in context.rules.traits else None
    given: dict[str, Any] = {"pick": pick}
    if procedure.pick and pick in context.rules.holdings:
        given["this"] = context.rules.as_this(pick)
    given |= answers(context, request, procedure, owner, given)
    context.needs(procedure.needs, owner, given)
    return procedure, owner, given


def perform(context: RuleContext, request: e.Perform) -> e.ProcedureDone:
    procedure, owner, given = open_to(context, request)
    price = paying(context, procedure.price, procedure.then, owner, given)
    context.afford(
        {pool: n for pool, n in price.items() if not (context.again and pool in context.rules.gauges)}
    )
    thrown, rolls = _rolled(context, request, procedure, owner, given)
    effects = Effects(context, owner, given, by_dice=thrown is not None)
    for pool, amount in price.items():
        effects.change(pool, amount)
    effects.of(procedure)
    effects.turn(procedure.becomes)
    if procedure.assigns:
        placed = {trait: rank for trait, (_, rank) in request.ranks.items()}
        effects.also.setdefault("ranks", {}).update(
            _assigned(context, request.procedure, procedure.assigns, placed)
        )
    return e.ProcedureDone(
        procedure=request.procedure,
        pick=request.pick,
        answers={name: given[name] for name in procedure.asks} or None,
        dice=thrown,
        rolls=rolls or None,
        **effects.fields("ranks"),
    )


def _rolled(
    context: RuleContext, request: e.Perform, procedure: Procedure, owner: str | None, given: dict[str, Any]
) -> tuple[e.Dice | None, dict[str, e.Thrown]]:
    """Each roll's result joins `given`, so that a later one may depend on it."""
    stored = request if context.again and isinstance(request, e.ProcedureDone) else None
    key, pick = (context.rules.first_name(name) for name in (request.procedure, request.pick or ""))
    purpose = f"procedure/{key}/{pick}/{context.character.done.get((request.procedure, request.pick), 0) + 1}"
    whole, rolls = stored.dice if stored else None, dict[str, e.Thrown]()
    for name, throw in procedure.rolls.items():
        hand, used = handful(context, throw, owner, given), sum(roll.count for roll in rolls.values())
        was = (stored.rolls or {}).get(name) if stored else None
        if hand.dice and context.dice_source and not stored:
            more = context.dice_source.throw(
                context.character.id, purpose, hand.dice, hand.sides, hand.again, used
            )
            whole = whole.model_copy(update={"faces": whole.faces + more.faces}) if whole else more
        elif (hand.dice, hand.dice and hand.sides) != ((was.count, was.sides) if was else (0, 0)):
            had = f"{was.count}d{was.sides}" if was else "no dice"
            raise context.no(
                "other-dice", f"it would take {hand.dice}d{hand.sides}, and was rolled with {had}."
            )
        given[name] = hand.sums(whole.faces[used : used + hand.dice] if whole else ())[0]
        if hand.dice:
            rolls[name] = e.Thrown(count=hand.dice, sides=hand.sides, result=given[name])
    return whole, rolls


def _within_limit(context: RuleContext, event: e.Perform, procedure: Procedure) -> None:
    key, pick, hint = event.procedure, event.pick, context.suggest("log")
    if procedure.limit == "once" and context.sheet.done(key):
        context.object(
            "already-done", "that is done once only, and it has been.", context.in_log("Amend that entry.")
        )
    if procedure.limit == "once-each" and (key, pick) in context.character.done:
        context.object("already-done", "that has been done already.", hint)
    if procedure.limit == "once-per-session":
        if not context.session:
            raise context.no("needs-session", "it counts once a session, and none has begun.", _NEW_SESSION)
        if (key, pick, context.session) in context.character.booked:
            why = f"it counts once a session, and has counted in s{context.session}."
            context.object(
                "already-done", why, hint_of(_NEW_SESSION, suggest("--for", "SESSION", label="Book it late"))
            )


def scores_at_hand(context: RuleContext, scores: Scores) -> tuple[str, list[int]]:
    if rolls := context.character.rolls.get(scores.roll or ""):
        return "the scores rolled are", sorted(rolls[-1], reverse=True)
    array = context.rules.pack.settings.get(scores.array or "")
    if not isinstance(array, tuple):
        raise context.no("not-yet", "the scores are not rolled yet.", context.suggest("roll", scores.roll))
    return "with nothing rolled, the scores are", sorted(map(int, array), reverse=True)


def _assigned(context: RuleContext, verb: str, scores: Scores, placed: dict[str, int]) -> e.Ranks:
    members = context.rules.members(scores.family)
    source, at_hand = scores_at_hand(context, scores)
    if scores.some:  # the rest stay as they are
        members = list(placed) if len(placed) == len(at_hand) else members[: len(at_hand)]
    example = [f"{key}={score}" for key, score in zip(members, at_hand, strict=False)]
    hint = context.suggest(verb, *example)
    if scores.some and len(placed) != len(at_hand):
        raise context.no("missing-scores", f"place {len(at_hand)} scores: {listed(at_hand)}.", hint)
    if set(placed) != set(members):
        raise context.no(
            "missing-scores", f"give one score each to {listed(map(context.rules.label, members))}.", hint
        )
    if sorted(placed.values(), reverse=True) != at_hand:
        given = listed(sorted(placed.values(), reverse=True))
        context.object("wrong-scores", f"{source} {listed(at_hand)}, not {given}.", hint)
        least = context.rules.pack.traits[scores.family].min
        if any(not least <= placed[key] <= cap(context.sheet, key, "play") for key in members):
            raise context.no("out-of-range", "a score is outside its range.", hint)
    return {key: (context.character.ranks[key], placed[key]) for key in members}
