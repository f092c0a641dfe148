"""A pack's own commands."""

from ledger.domain import events as e
from ledger.domain.court import Court
from ledger.domain.judging.traits import cap
from ledger.rulebook.keys import listed, unknown
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Procedure, Scores


def picks_of(procedure: Procedure, rules: Rules) -> list[str]:
    return rules.members(procedure.pick) if procedure.pick else list(procedure.options or ())


def _known(court: Court, key: str) -> Procedure:
    if key not in court.rules.pack.procedures:
        raise unknown("procedure", key, court.rules.pack.procedures)
    procedure = court.rules.pack.procedures[key]
    court.in_phase(procedure.phase)
    return procedure


def refill(court: Court, event: e.GaugesRefilled) -> e.GaugesRefilled:
    procedure = _known(court, event.procedure)
    court.needs(procedure.needs if procedure.only_refills else None)
    return event


def perform(court: Court, event: e.ProcedureDone) -> e.ProcedureDone:
    character, rules, pick = court.character, court.rules, event.pick
    procedure = _known(court, event.procedure)
    if procedure.price and procedure.by == "player":
        court.in_party()
    if pick not in (procedure.options or ()) and (pick or "") not in (picks_of(procedure, rules) or [""]):
        raise unknown(procedure.pick or "option", pick or "", picks_of(procedure, rules))
    _within_limit(court, event, procedure)
    owner, given = pick if procedure.pick else None, {"pick": pick}
    court.needs(procedure.needs, owner, given)
    amounts = court.settle(procedure.price, procedure.gives, owner, given)
    ranks = court.set_ranks(procedure.sets, owner, given) if procedure.sets else {}
    for trait, source in procedure.gives.items():
        if trait in rules.traits:
            ranks[trait] = character.ranks[trait], character.ranks[trait] + court.number(source, owner, given)
            if ranks[trait][1] > (most := cap(court.sheet, trait, character.phase)):
                court.object("at-cap", f"the cap on {rules.label(trait)} is {most}.")
    if procedure.assigns:
        ranks |= _assigned(court, procedure.assigns, {trait: rank for trait, (_, rank) in event.ranks.items()})
    return e.ProcedureDone(procedure=event.procedure, pick=pick, ranks=ranks, amounts=amounts)


def _within_limit(court: Court, event: e.ProcedureDone, procedure: Procedure) -> None:
    key, pick, hint = event.procedure, event.pick, f"ledger log {court.who}"
    if procedure.limit == "once" and court.sheet.done(key):
        court.object(
            "already-done", "that is done once only, and it has been.", f"{hint}, then amend that entry"
        )
    if procedure.limit == "once-each" and (key, pick) in court.character.done:
        court.object("already-done", "that has been done already.", hint)
    if procedure.limit == "once-per-session":
        if not court.session:
            raise court.no("needs-session", "it counts once a session, and none has begun.", "ledger session")
        if (key, pick, court.session) in court.character.booked:
            why = f"it counts once a session, and has counted in s{court.session}."
            court.object("already-done", why, "ledger session, or book it late with --for")


def scores_at_hand(court: Court, scores: Scores) -> tuple[str, list[int]]:
    if rolls := court.character.rolls.get(scores.roll or ""):
        return "the scores rolled are", sorted(rolls[-1], reverse=True)
    array = court.rules.pack.settings.get(scores.array or "")
    if not isinstance(array, tuple):
        raise court.no("not-yet", "the scores are not rolled yet.", f"ledger roll {court.who} {scores.roll}")
    return "with nothing rolled, the scores are", sorted(map(int, array), reverse=True)


def _assigned(court: Court, scores: Scores, placed: dict[str, int]) -> e.Ranks:
    members = court.rules.members(scores.family)
    source, at_hand = scores_at_hand(court, scores)
    example = " ".join(f"{key}={score}" for key, score in zip(members, at_hand, strict=False))
    hint = f"ledger {getattr(court.event, 'procedure', '')} {court.who} {example}"
    if set(placed) != set(members):
        raise court.no(
            "missing-scores", f"give one score each to {listed(map(court.rules.label, members))}.", hint
        )
    if sorted(placed.values(), reverse=True) != at_hand:
        given = listed(sorted(placed.values(), reverse=True))
        court.object("wrong-scores", f"{source} {listed(at_hand)}, not {given}.", hint)
        least = court.rules.pack.traits[scores.family].min
        if any(not least <= placed[key] <= cap(court.sheet, key, "play") for key in members):
            raise court.no("out-of-range", "a score is outside its range.", hint)
    return {key: (court.character.ranks[key], placed[key]) for key in members}
