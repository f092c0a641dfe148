"""Beginning, choosing, rolling, finishing and retiring."""

from ledger.domain import events as e
from ledger.domain.judge.context import SEE_RULES, RuleContext
from ledger.domain.sheet import Sheet
from ledger.errors import Refusal, unknown
from ledger.rulebook import dice
from ledger.rulebook.formulas import Given
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Formula
from ledger.text import listed

MAX_CHOICE = 10**6


def catalogue_items(keys: tuple[str, ...] | None, rules: Rules) -> tuple[e.Item, ...]:
    return tuple(e.Item(key=key, kind=rules.items[key]) for key in keys or ())


def create(context: RuleContext, event: e.CharacterCreated) -> e.CharacterCreated:
    if event.sheet is not None and event.sheet not in context.rules.kinds:
        raise unknown("kind of sheet", event.sheet, context.rules.kinds)
    if event.imported:
        return event
    blank = context.character.copy()
    blank.rules = rules = context.rules.for_kind(event.sheet)
    blank.ranks = rules.starting_ranks
    starts = {
        key: Sheet(blank).amount(pool.start, key) for key, pool in rules.pack.pools.items() if pool.max is None
    }
    amounts: e.Amounts = {key: start for key, start in starts.items() if start}
    items = catalogue_items(rules.pack.gear.start, rules)
    return e.CharacterCreated(name=event.name, amounts=amounts, items=items, sheet=event.sheet)


def describe(context: RuleContext, event: e.Described) -> e.Described:
    context.known("field", event.field, context.rules.notes)
    return event


def choose(context: RuleContext, event: e.Choose) -> e.ChoiceMade:
    character, rules, key = context.character, context.rules, event.choice
    context.known("choice", key, rules.pack.choices)
    choice, terms, given = rules.pack.choices[key], rules.terms(key, character.phase), {"pick": event.value}
    context.in_phase(choice.phase)
    if choice.options is not None and str(event.value) not in choice.options:
        raise context.no("bad-choice", f"the choices are {listed(choice.options, 'or')}.", SEE_RULES)
    most = MAX_CHOICE if terms.max is None else context.number(terms.max)
    if choice.options is None and not (isinstance(event.value, int) and choice.min <= event.value <= most):
        raise context.no("bad-choice", f"it is a whole number from {choice.min} to {most}.", SEE_RULES)
    sets = _choices_set(context, terms.sets, given)
    # Filling in a detail of what was chosen already changes nothing that others rest on.
    if key in character.choices or not sets or not sets.items() <= character.choices.items():
        context.unlocked(key, terms)
    context.needs(terms.needs, None, given)
    amounts = _budget(context, {key: event.value, **sets})
    return e.ChoiceMade(choice=key, value=event.value, sets=sets, amounts=amounts)


def _choices_set(context: RuleContext, sets: dict[str, Formula] | None, given: Given) -> dict[str, int | str]:
    found = {key: context.sheet.work(source, None, given) for key, source in (sets or {}).items()}
    if missing := [key for key, value in found.items() if not isinstance(value, int | str)]:
        raise context.no(
            "bad-choice", f"the rules give no {context.rules.label(missing[0])} for that.", SEE_RULES
        )
    return found


def _budget(context: RuleContext, changes: dict[str, int | str]) -> e.Amounts:
    """A choice made again gives the difference from what it has given already."""
    chosen = context.character.copy()
    chosen.choices |= changes
    for key, value in changes.items():
        if gives := context.rules.terms(key, chosen.phase).gives:
            already, sheet = chosen.budgets.get(key, {}), Sheet(chosen)
            due = {
                pool: (sheet.amount(source, pool, None, {"pick": value}) or 0) for pool, source in gives.items()
            }
            changed = {pool: amount - already.get(pool, 0) for pool, amount in due.items()}
            return context.afford({pool: amount for pool, amount in changed.items() if amount})
    return {}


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
    count = context.number(spec.dice) * spec.times
    thrown = context.dice(event.dice, f"roll/{key}/{made + 1}", count, spec.sides, context.number(spec.again))
    results = dice.sums(thrown.faces, spec.times, max(0, context.number(spec.drop)), context.number(spec.plus))
    given = {"roll": sum(results)}
    amounts, sets = context.settle(None, spec.gives, None, given), _choices_set(context, spec.sets, given)
    return e.Rolled(roll=key, dice=thrown, results=results, amounts=amounts, sets=sets)


def missing(sheet: Sheet) -> list[Refusal]:
    """Everything that creation still needs."""
    finish = sheet.rules.pack.finish
    checks = finish.needs.items() if finish and sheet.character.phase == "creation" else ()
    return [Refusal(rule, sheet.say(c.say), sheet.hint(c.hint)) for rule, c in checks if not sheet.work(c.test)]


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
