"""A pack's own commands."""

from ledger.domain import events as e
from ledger.domain.judge.context import RuleContext
from ledger.domain.judge.traits import cap
from ledger.errors import unknown
from ledger.hints import hint_of, suggest
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Procedure, Scores
from ledger.text import listed

_NEW_SESSION = suggest("session", label="Begin a session")


def picks_of(procedure: Procedure, rules: Rules) -> list[str]:
    return rules.members(procedure.pick) if procedure.pick else list(procedure.options or ())


def _known(context: RuleContext, key: str) -> Procedure:
    context.known("procedure", key, context.rules.pack.procedures)
    procedure = context.rules.pack.procedures[key]
    context.in_phase(procedure.phase)
    return procedure


def refill(context: RuleContext, event: e.GaugesRefilled) -> e.GaugesRefilled:
    procedure = _known(context, event.procedure)
    context.needs(procedure.needs if procedure.only_refills else None)
    return event


def perform(context: RuleContext, event: e.Perform) -> e.ProcedureDone:
    character, rules, pick = context.character, context.rules, event.pick
    procedure = _known(context, event.procedure)
    if procedure.price and procedure.by == "player":
        context.in_party()
    if pick not in (procedure.options or ()) and (pick or "") not in (picks_of(procedure, rules) or [""]):
        raise unknown(procedure.pick or "option", pick or "", picks_of(procedure, rules))
    if procedure.attendance and context.absent:
        context.object("absent", f"they are recorded as absent from s{context.session}.", suggest("sessions"))
    _within_limit(context, event, procedure)
    owner, given = pick if procedure.pick else None, {"pick": pick}
    context.needs(procedure.needs, owner, given)
    amounts = context.settle(procedure.price, procedure.gives, owner, given)
    ranks = context.set_ranks(procedure.sets, owner, given) if procedure.sets else {}
    for trait, source in procedure.gives.items():
        if trait in rules.traits:
            ranks[trait] = character.ranks[trait], character.ranks[trait] + context.number(source, owner, given)
            if ranks[trait][1] > (most := cap(context.sheet, trait, character.phase)):
                context.object("at-cap", f"the cap on {rules.label(trait)} is {most}.")
    if procedure.assigns:
        placed = {trait: rank for trait, (_, rank) in event.ranks.items()}
        ranks |= _assigned(context, event.procedure, procedure.assigns, placed)
    return e.ProcedureDone(procedure=event.procedure, pick=pick, ranks=ranks, amounts=amounts)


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
    example = [f"{key}={score}" for key, score in zip(members, at_hand, strict=False)]
    hint = context.suggest(verb, *example)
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
