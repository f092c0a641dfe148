"""Buying, granting and refunding ranks."""

from ledger.domain import events as e
from ledger.domain.court import Court
from ledger.domain.sheet import Sheet
from ledger.rulebook.amounts import DOWNTIME, show_days
from ledger.rulebook.keys import unknown
from ledger.rulebook.schema import Phase, Terms

MAX_RANK = 1000  # for a trait whose pack sets no cap


def present_rank(court: Court, trait: str) -> int:
    if trait not in court.rules.traits:
        raise unknown("trait", trait, court.rules.traits)
    return court.character.ranks[trait]


def cap(sheet: Sheet, trait: str, phase: Phase) -> int:
    most = sheet.rules.terms(trait, phase).max
    found = None if most is None else sheet.number(most, trait)
    return MAX_RANK if found is None else found


def open_to(court: Court, trait: str) -> Terms:
    """The terms of the next rank, if it can be had at all, leaving aside its price and its training."""
    character, rules = court.character, court.rules
    rank = present_rank(court, trait) + 1
    terms = rules.terms(trait, character.phase)
    court.in_party()
    if terms.price is None:
        raise court.no("not-for-sale", *_not_for_sale(court, trait))
    court.needs(terms.needs, trait, {"next": rank})
    court.unlocked(trait, terms)
    if rank > (most := cap(court.sheet, trait, character.phase)):
        parent = rules.traits[trait].parent
        if parent and parent in rules.formula(terms.max or 0, trait).reads:
            why = f"it cannot outrank {rules.label(parent)}, which allows {most}."
            wants = [(parent, character.ranks[parent] + 1)]
            court.object("at-cap", why, f"ledger raise {court.who} {parent}", wants=wants)
        else:
            when = " at creation" if most != cap(court.sheet, trait, "play") else ""
            court.object("at-cap", f"the cap{when} is {most}.", f"ledger options {court.who}")
    return terms


def _not_for_sale(court: Court, trait: str) -> tuple[str, str]:
    rules, phase = court.rules, court.character.phase
    why = f"it is not bought with points {'at creation' if phase == 'creation' else 'in play'}."
    family = rules.traits[trait].family
    for key, procedure in rules.pack.procedures.items():
        sets_it = trait in procedure.gives or trait in procedure.sets or procedure.pick == family
        if procedure.phase in (None, phase) and (
            sets_it or (procedure.assigns and procedure.assigns.family == family)
        ):
            return why, f"ledger {key} {court.who}"
    return why, f"The GM can change it: ledger grant {court.who} {trait}=RANK --note WHY"


def priced(court: Court, trait: str) -> e.TraitRaised:
    terms, was = open_to(court, trait), court.character.ranks[trait]
    amounts = court.settle(terms.price, terms.gives, trait, {"next": was + 1})
    return e.TraitRaised(trait=trait, was=was, rank=was + 1, amounts=amounts)


def raise_rank(court: Court, event: e.TraitRaised) -> e.TraitRaised:
    decided = priced(court, event.trait)
    trained_for(court, event.trait, None, decided.rank)
    return decided


def takes_training(terms: Terms) -> bool:
    return terms.training is not None and terms.training.days != 0


def trained_for(court: Court, goal: str, choice: str | None, rank: int | None) -> None:
    if takes_training(court.rules.terms(goal, court.character.phase)):
        course = court.character.courses.get((goal, choice, rank))
        if course is None or course.done < course.length:
            left = f"{show_days(course.length - course.done)} more" if course else "its course"
            court.object("training-time", f"it needs {left} of training, out of {DOWNTIME}.")


def grant(court: Court, event: e.TraitGranted) -> e.TraitGranted:
    trait, was = event.trait, present_rank(court, event.trait)
    least, most = court.rules.pack.traits[court.rules.traits[trait].family].min, cap(court.sheet, trait, "play")
    if not least <= event.rank <= MAX_RANK:
        raise court.no("out-of-range", f"its range is {least} to {most}.")
    if event.rank > max(most, was):
        court.object("at-cap", f"its range is {least} to {most}.")
    return e.TraitGranted(trait=trait, was=was, rank=event.rank)


def returned(court: Court, paid: e.Amounts | None) -> e.Amounts:
    """A price reversed. What was paid from a creation pool goes where that pool's remainder went."""
    finish = court.rules.pack.finish
    moves = finish.moves if finish and court.character.phase == "play" else {}
    amounts: e.Amounts = {}
    for pool, amount in (paid or {}).items():
        amounts[moves.get(pool, pool)] = amounts.get(moves.get(pool, pool), 0) - amount
    return court.afford(amounts)


def refund(court: Court, event: e.TraitRefunded) -> e.TraitRefunded:
    trait, was = event.trait, present_rank(court, event.trait)
    if (trait, was) not in court.character.paid:
        hint = f"The GM can lower it: ledger grant {court.who} {trait}=RANK --note WHY"
        raise court.no("not-bought", f"rank {was} was not bought, so there is no price to return.", hint)
    return e.TraitRefunded(
        trait=trait, was=was, rank=was - 1, amounts=returned(court, court.character.paid[trait, was])
    )
