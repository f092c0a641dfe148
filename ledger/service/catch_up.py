"""Bringing a late joiner level with someone in the party."""

from ledger.domain import commands as c
from ledger.domain import events as e
from ledger.domain.adoption import renames
from ledger.domain.decide.words import people, person
from ledger.domain.decision import Decision
from ledger.history.replay import standing
from ledger.rulebook.amounts import DOWNTIME, Amount, tidy
from ledger.service.handlers import CommandHandler, outcome_of
from ledger.service.repository import Repository
from ledger.views.receipt import Outcome


def _earned(who: int, repository: Repository) -> dict[str, Amount]:
    """All that play has given them, whatever they have spent since."""
    campaign, earned = repository.campaign, dict[str, Amount]()
    for entry in standing(repository.journal.entries_of(who)):
        event, then = entry.event, campaign.rules_at(entry.order)
        procedure = then.pack.procedures.get(event.procedure) if isinstance(event, e.ProcedureDone) else None
        by_procedure = procedure and procedure.by == "gm" and not procedure.catch_up and not procedure.price
        if by_procedure or isinstance(event, e.Awarded | e.DowntimeGiven | e.RowImported | e.BalanceOpened):
            names = renames(then, campaign.rules)
            for pool, amount in getattr(event, "amounts", {}).items():
                earned[names.get(pool, pool)] = earned.get(names.get(pool, pool), 0) + max(amount, 0)
    return earned


def _progress(decision: Decision, who: int, procedure: str) -> int:
    """How often it has been done; for one that raises a trait, the rank, which an import may have set."""
    character = decision.character(who)
    trait = next(
        (key for key in decision.rules.pack.procedures[procedure].gives if key in character.ranks), None
    )
    return character.ranks[trait] if trait else character.done.get((procedure, None), 0)


def catch_up(command: c.CatchUp, handler: CommandHandler) -> Outcome:
    decision = handler.decision(command)
    pack, model = decision.rules.pack, person(command.like, decision)
    decision.stamp["note"] = command.note or f"Catching up with {decision.character(model).name}"
    theirs = _earned(model, handler.repository)
    for who in people(command.who, decision):
        decision.context(who, e.Event(kind="catch-up")).in_phase("play")
        mine = _earned(who, handler.repository)
        for pool in dict.fromkeys(key for key in (pack.award.pool, DOWNTIME) if key):
            if (gap := tidy(theirs.get(pool, 0) - mine.get(pool, 0))) > 0:
                decision.enter(who, (e.DowntimeGiven if pool == DOWNTIME else e.Awarded)(pool=pool, amount=gap))
        for key in (key for key, procedure in pack.procedures.items() if procedure.catch_up):
            for _ in range(_progress(decision, model, key) - _progress(decision, who, key)):
                if _progress(decision, who, key) < _progress(decision, model, key):
                    decision.enter(who, e.ProcedureDone(procedure=key))
    decision.dice_source.check_empty()
    return outcome_of(decision)
