"""Beginning, choosing, rolling, finishing and retiring."""

from ledger.domain import events as e
from ledger.domain.allowances import allowances_of, one_too_many, to_choose
from ledger.domain.judge.context import SEE_RULES, RuleContext
from ledger.domain.judge.effects import Effects, catalogue_items
from ledger.domain.judge.throws import handful
from ledger.domain.sheet import Sheet
from ledger.errors import Refusal, unknown
from ledger.hints import suggest
from ledger.rulebook.amounts import Amount
from ledger.text import listed

MAX_CHOICE = 10**6


def create(context: RuleContext, event: e.CharacterCreated) -> e.CharacterCreated:
    if event.sheet is not None and event.sheet not in context.rules.kinds:
        raise unknown("kind of sheet", event.sheet, context.rules.kinds)
    if event.imported:
        return event
    blank = context.character.copy()
    blank.rules = rules = context.rules.for_kind(event.sheet)
    blank.ranks, amounts, ranks = rules.starting_ranks.copy(), dict[str, Amount](), dict[str, Amount]()
    for key, (source, owner) in rules.starts.items():
        if (start := Sheet(blank).amount(source, key, owner)) and owner:
            blank.ranks[key] = ranks[key] = int(start)
        elif start:
            amounts[key] = start
    items, also = catalogue_items(rules.pack.gear.start, rules), e.Also(starts=ranks) if ranks else None
    return event.model_copy(update={"amounts": amounts, "items": items, "also": also})


def describe(context: RuleContext, event: e.Described) -> e.Described:
    context.known("field", event.field, context.rules.notes)
    return event


def choose(context: RuleContext, event: e.Choose) -> e.ChoiceMade:
    character, rules, key = context.character, context.rules, event.choice
    context.known("choice", key, rules.pack.choices)
    choice, terms, given = (
        rules.pack.choices[key],
        rules.terms(key, character.phase, event.value),
        {"pick": event.value},
    )
    if choice.closed:
        raise context.no(
            "closed-choice", f"only the rules set {rules.label(key)}.", context.suggest("why", key)
        )
    context.in_phase(choice.phase)
    if choice.options is not None and str(event.value) not in choice.options:
        raise context.no("bad-choice", f"the choices are {listed(choice.options, 'or')}.", SEE_RULES)
    most = MAX_CHOICE if terms.max is None else context.number(terms.max)
    if choice.options is None and not (isinstance(event.value, int) and choice.min <= event.value <= most):
        raise context.no("bad-choice", f"it is a whole number from {choice.min} to {most}.", SEE_RULES)
    effects = Effects(context, None, given)
    effects.set(terms.sets)
    sets = effects.also.get("sets", {})
    # Filling in a detail of what was chosen already changes nothing that others rest on.
    if key in character.choices or not sets or not sets.items() <= character.choices.items():
        context.unlocked(key, terms)
    context.needs(terms.needs, None, given)
    budgets = effects.budget({key: event.value, **sets})
    effects.also["budgets"] = (
        budgets if len(budgets) > 1 or effects.amounts not in ({}, *budgets.values()) else None
    )
    return e.ChoiceMade(choice=key, value=event.value, **effects.fields("sets"))


def roll(context: RuleContext, event: e.Roll) -> e.Rolled:
    key = event.roll
    context.known("roll", key, context.rules.pack.rolls)
    spec, made = context.rules.pack.rolls[key], len(context.character.rolls.get(key, ()))
    context.in_phase(spec.phase)
    context.in_party()
    if made >= context.number(spec.limit):
        hint = context.suggest("roll", key, "--reroll", label="The GM may allow another")
        context.object("already-rolled", "that roll has been made.", hint)
    context.needs(spec.needs)
    hand = handful(context, spec, None, {})
    thrown = context.dice(event.dice, f"roll/{key}/{made + 1}", hand.dice * spec.times, hand.sides, hand.again)
    results = hand.sums(thrown.faces, spec.times)
    effects = Effects(context, None, {"roll": sum(results)}, by_dice=True)
    effects.of(spec)
    return e.Rolled(roll=key, dice=thrown, results=results, **effects.fields("sets"))


def missing(sheet: Sheet) -> list[Refusal]:
    """Everything that creation still needs."""
    rules, finish = sheet.rules, sheet.rules.pack.finish
    if not finish or sheet.character.phase != "creation":
        return []
    checks = finish.needs.items()
    found = [
        Refusal(rule, sheet.say(c.say), sheet.hint(c.hint)) for rule, c in checks if not sheet.work(c.test)
    ]
    if rules.pack.allowances:
        hint, allowances = suggest("options", sheet.character.name), allowances_of(sheet)
        found += [Refusal(key, to_choose(key, left, rules), hint) for key, left in allowances.due().items()]
        found += [Refusal("no-room", one_too_many(held, rules), hint) for held in allowances.excess()]
    return found


def finish(context: RuleContext, event: e.Finished) -> e.Finished:
    if context.character.phase == "play":
        raise context.no("already-finished", "it is finished already.")
    lacking = missing(context.sheet)
    context.waived += tuple(lack.rule for lack in lacking if lack.rule in context.waive)
    if lacking := [lack for lack in lacking if lack.rule not in context.waive]:
        lines = [f"{lack.message} [{lack.rule}]" for lack in lacking]
        why = (
            lacking[0].message
            if len(lacking) == 1
            else f"{len(lines)} things are missing.\n  " + "\n  ".join(lines)
        )
        raise context.no(
            lacking[0].rule, why, lacking[0].help, missing=[lack.as_json()["error"] for lack in lacking]
        )
    return event
