"""Bringing a late joiner level with someone in the party."""

from ledger.domain import commands as c
from ledger.domain import events as e
from ledger.domain.adoption import renames
from ledger.domain.deciding.words import people, person
from ledger.domain.table import Table
from ledger.history.timeline import standing
from ledger.rulebook.amounts import DOWNTIME, Amount, tidy
from ledger.service.book import Book
from ledger.service.outcome import Outcome
from ledger.service.writing import Desk, outcome_of


def _earned(who: int, book: Book) -> dict[str, Amount]:
    """All that play has given them, whatever they have spent since."""
    campaign, earned = book.campaign, dict[str, Amount]()
    for entry in standing(book.journal.entries_of(who)):
        event, then = entry.event, campaign.rules_at(entry.order)
        procedure = then.pack.procedures.get(event.procedure) if isinstance(event, e.ProcedureDone) else None
        by_procedure = procedure and procedure.by == "gm" and not procedure.catch_up and not procedure.price
        if by_procedure or isinstance(event, e.Awarded | e.DowntimeGiven | e.RowImported | e.BalanceOpened):
            names = renames(then, campaign.rules)
            for pool, amount in getattr(event, "amounts", {}).items():
                earned[names.get(pool, pool)] = earned.get(names.get(pool, pool), 0) + max(amount, 0)
    return earned


def _progress(table: Table, who: int, procedure: str) -> int:
    """How often it has been done; for one that raises a trait, the rank, which an import may have set."""
    character = table.character(who)
    trait = next((key for key in table.rules.pack.procedures[procedure].gives if key in character.ranks), None)
    return character.ranks[trait] if trait else character.done.get((procedure, None), 0)


def catch_up(command: c.CatchUp, desk: Desk) -> Outcome:
    table = desk.table(command)
    pack, model = table.rules.pack, person(command.like, table)
    table.stamp["note"] = command.note or f"Catching up with {table.character(model).name}"
    theirs = _earned(model, desk.book)
    for who in people(command.who, table):
        table.court(who, e.Event(kind="catch-up")).in_phase("play")
        mine = _earned(who, desk.book)
        for pool in dict.fromkeys(key for key in (pack.award.pool, DOWNTIME) if key):
            if (gap := tidy(theirs.get(pool, 0) - mine.get(pool, 0))) > 0:
                table.enter(who, (e.DowntimeGiven if pool == DOWNTIME else e.Awarded)(pool=pool, amount=gap))
        for key in (key for key, procedure in pack.procedures.items() if procedure.catch_up):
            for _ in range(_progress(table, model, key) - _progress(table, who, key)):
                if _progress(table, who, key) < _progress(table, model, key):
                    table.enter(who, e.ProcedureDone(procedure=key))
    table.cup.check_empty()
    return outcome_of(table)
