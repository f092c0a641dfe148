"""Buying, granting and refunding ranks."""

from ledger.domain import events as e
from ledger.domain.character import Character
from ledger.domain.judge.context import RuleContext
from ledger.domain.judge.prices import settle
from ledger.domain.sheet import Sheet
from ledger.hints import Action
from ledger.rulebook.amounts import DOWNTIME, Amount, show_days
from ledger.rulebook.rules import MAX_NAMED
from ledger.rulebook.schema import Phase, Terms

MAX_RANK = 1000  # for a trait whose pack sets no cap
LONG_CLIMB = 10  # ranks, which are one entry in any pack


def present_rank(context: RuleContext, trait: str) -> int:
    if trait in context.rules.stems:
        label = context.rules.label(trait)
        raise context.no("needs-name", f"say which {label} it is.", context.suggest("raise", f"{trait}:NAME"))
    if trait not in context.rules.traits and context.rules.stem_of(trait):
        if len(context.character.ranks) - len(context.rules.whole.traits) >= MAX_NAMED:
            raise context.no("too-large", f"a character names at most {MAX_NAMED} traits.")
        context.become(context.character.knowing(trait))
    context.known("trait", trait, context.rules.traits)
    return context.character.ranks[trait]


def cap(sheet: Sheet, trait: str, phase: Phase) -> int:
    most = sheet.rules.terms(trait, phase).max
    found = None if most is None else sheet.number(most, trait)
    return MAX_RANK if found is None else found


def open_to(context: RuleContext, trait: str) -> Terms:
    """The terms of the next rank, if it can be had at all, leaving aside its price and its training."""
    rank = present_rank(context, trait) + 1
    character, rules = context.character, context.rules
    terms = rules.terms(trait, character.phase)
    context.in_party()
    if terms.price is None:
        raise context.no("not-for-sale", *_not_for_sale(context, trait))
    context.needs(terms.needs, trait, {"next": rank})
    context.unlocked(trait, terms)
    bonus, most = context.sheet.bonus(trait), cap(context.sheet, trait, character.phase)
    if rank + bonus > most:
        parent = rules.traits[trait].parent
        if parent and parent in rules.formula(terms.max or 0, trait).reads:
            why = f"it cannot outrank {rules.label(parent)}, which allows {most}."
            wants = [(parent, character.ranks[parent] + 1)]
            context.object("at-cap", why, context.suggest("raise", parent), wants)
        else:
            when = " at creation" if most != cap(context.sheet, trait, "play") else ""
            counting = f", counting its bonus of {bonus}" if bonus else ""
            context.object(
                "at-cap",
                f"the cap{when} is {rules.rank_name(trait, most)}{counting}.",
                context.suggest("options"),
            )
    return terms


def _not_for_sale(context: RuleContext, trait: str) -> tuple[str, Action]:
    rules, phase = context.rules, context.character.phase
    why = f"it is not bought with points {'at creation' if phase == 'creation' else 'in play'}."
    family = rules.traits[trait].family
    for key, procedure in rules.pack.procedures.items():
        sets_it = (
            trait in procedure.gives
            or trait in procedure.sets
            or (procedure.pick == family and ("pick" in procedure.gives or "pick" in procedure.sets))
        )
        if procedure.phase in (None, phase) and (
            sets_it or (procedure.assigns and procedure.assigns.family == family)
        ):
            return why, context.suggest(key)
    return why, context.suggest("grant", f"{trait}=RANK", "--note", "WHY", label="The GM can change it")


def priced(context: RuleContext, trait: str) -> e.TraitRaised:
    terms, was = open_to(context, trait), context.character.ranks[trait]
    amounts = settle(context, terms, trait, {"next": was + 1})
    return e.TraitRaised(trait=trait, was=was, rank=was + 1, amounts=amounts)


def _climb(context: RuleContext, trait: str, steps: int) -> e.TraitRaised:
    """Each rank is judged and priced as it would be alone."""
    was, total, prices = present_rank(context, trait), dict[str, Amount](), list[tuple[int, e.Amounts]]()
    start, climber = context.character, context.character.copy()
    for _ in range(steps):
        terms, rank = open_to(context, trait), climber.ranks[trait] + 1
        amounts = settle(context, terms, trait, {"next": rank}, checked=False)
        trained_for(context, trait, None, rank)
        ranks = prices.pop()[0] if prices and prices[-1][1] == amounts else 0
        prices.append((ranks + 1, amounts))
        climber = climber.copy()
        climber.ranks[trait] = rank
        for pool, amount in amounts.items():
            total[pool], climber.pools[pool] = total.get(pool, 0) + amount, climber.pools.get(pool, 0) + amount
        context.become(climber)
    context.become(start)
    return e.TraitRaised(
        trait=trait, was=was, rank=was + steps, amounts=context.afford(total), steps=steps, prices=tuple(prices)
    )


def raise_rank(context: RuleContext, event: e.Raise) -> e.TraitRaised:
    if event.steps:
        return _climb(context, event.trait, event.steps)
    decided = priced(context, event.trait)
    trained_for(context, event.trait, None, decided.rank)
    return decided


def takes_training(terms: Terms) -> bool:
    return terms.training is not None and terms.training.days != 0


def climbs(character: Character, trait: str, ranks: int) -> bool:
    """Whether so many ranks make one entry."""
    rules = character.rules
    at_once = ranks >= LONG_CLIMB or (ranks > 1 and rules.pack.traits[rules.traits[trait].family].climbs)
    return at_once and not takes_training(rules.terms(trait, character.phase))


def trained_for(context: RuleContext, goal: str, choice: str | None, rank: int | None) -> None:
    if takes_training(context.rules.terms(goal, context.character.phase)):
        course = context.character.courses.get((goal, choice, rank))
        if course is None or course.done < course.length:
            left = f"{show_days(course.length - course.done)} more" if course else "its course"
            context.object("training-time", f"it needs {left} of training, out of {DOWNTIME}.")


def grant(context: RuleContext, event: e.TraitGranted) -> e.TraitGranted:
    trait, was = event.trait, present_rank(context, event.trait)
    least = context.rules.pack.traits[context.rules.traits[trait].family].min
    most = cap(context.sheet, trait, "play")
    if not least <= event.rank <= MAX_RANK:
        raise context.no("out-of-range", f"its range is {least} to {most}.")
    if event.rank > max(most, was):
        context.object("at-cap", f"its range is {least} to {most}.")
    return e.TraitGranted(trait=trait, was=was, rank=event.rank)


def refundable(context: RuleContext, key: str) -> None:
    if context.rules.terms(key, context.character.phase).refundable is False:
        context.object("not-refundable", "what is spent on it stays spent.", context.in_log("Undo a mistake."))


def returned(context: RuleContext, paid: e.Amounts | None) -> e.Amounts:
    """A price reversed. What was paid from a creation pool goes where that pool's remainder went."""
    finish = context.rules.pack.finish
    moves = finish.moves if finish and context.character.phase == "play" else {}
    amounts: e.Amounts = {}
    for pool, amount in (paid or {}).items():
        amounts[moves.get(pool, pool)] = amounts.get(moves.get(pool, pool), 0) - amount
    return context.afford(amounts)


def refund(context: RuleContext, event: e.Refund) -> e.TraitRefunded:
    trait, was = event.trait, present_rank(context, event.trait)
    paid: e.Amounts = {}
    for rank in range(was, was - (event.steps or 1), -1):
        if (trait, rank) not in context.character.paid:
            hint = context.suggest("grant", f"{trait}=RANK", "--note", "WHY", label="The GM can lower it")
            raise context.no("not-bought", f"rank {rank} was not bought, so there is no price to return.", hint)
        paid |= {pool: paid.get(pool, 0) + n for pool, n in context.character.paid[trait, rank].items()}
    refundable(context, trait)
    return e.TraitRefunded(
        trait=trait, was=was, rank=rank - 1, steps=event.steps, amounts=returned(context, paid)
    )
