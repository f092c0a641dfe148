"""Beginning, choosing, rolling, finishing and retiring."""

from ledger.domain import events as e
from ledger.domain.court import Court
from ledger.domain.sheet import Sheet
from ledger.errors import Refusal
from ledger.rulebook import dice
from ledger.rulebook.formulas import Given
from ledger.rulebook.keys import listed, unknown
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Formula

MAX_CHOICE = 10**6


def catalogue_items(keys: tuple[str, ...] | None, rules: Rules) -> tuple[e.Item, ...]:
    return tuple(e.Item(key=key, kind=rules.items[key]) for key in keys or ())


def create(court: Court, event: e.CharacterCreated) -> e.CharacterCreated:
    if event.imported:
        return event
    rules = court.rules
    blank = court.character.copy()
    blank.ranks = rules.starting_ranks
    starts = {
        key: Sheet(blank).amount(pool.start, key) for key, pool in rules.pack.pools.items() if pool.max is None
    }
    amounts: e.Amounts = {key: start for key, start in starts.items() if start}
    return e.CharacterCreated(
        name=event.name, amounts=amounts, items=catalogue_items(rules.pack.gear.start, rules)
    )


def describe(court: Court, event: e.Described) -> e.Described:
    if event.field not in court.rules.notes:
        raise unknown("field", event.field, court.rules.notes)
    return event


def choose(court: Court, event: e.ChoiceMade) -> e.ChoiceMade:
    character, rules, key = court.character, court.rules, event.choice
    if key not in rules.pack.choices:
        raise unknown("choice", key, rules.pack.choices)
    choice, terms, given = rules.pack.choices[key], rules.terms(key, character.phase), {"pick": event.value}
    court.in_phase(choice.phase)
    if choice.options is not None and str(event.value) not in choice.options:
        raise court.no("bad-choice", f"the choices are {listed(choice.options, 'or')}.", "ledger rules show")
    most = MAX_CHOICE if terms.max is None else court.number(terms.max)
    if choice.options is None and not (isinstance(event.value, int) and choice.min <= event.value <= most):
        raise court.no("bad-choice", f"it is a whole number from {choice.min} to {most}.", "ledger rules show")
    sets = _choices_set(court, terms.sets, given)
    # Filling in a detail of what was chosen already changes nothing that others rest on.
    if key in character.choices or not sets or not sets.items() <= character.choices.items():
        court.unlocked(key, terms)
    court.needs(terms.needs, None, given)
    amounts = _budget(court, {key: event.value, **sets})
    return e.ChoiceMade(choice=key, value=event.value, sets=sets, amounts=amounts)


def _choices_set(court: Court, sets: dict[str, Formula] | None, given: Given) -> dict[str, int | str]:
    found = {key: court.sheet.work(source, None, given) for key, source in (sets or {}).items()}
    if missing := [key for key, value in found.items() if not isinstance(value, int | str)]:
        raise court.no(
            "bad-choice", f"the rules give no {court.rules.label(missing[0])} for that.", "ledger rules show"
        )
    return found


def _budget(court: Court, changes: dict[str, int | str]) -> e.Amounts:
    """A choice made again gives the difference from what it has given already."""
    chosen = court.character.copy()
    chosen.choices |= changes
    for key, value in changes.items():
        if gives := court.rules.terms(key, chosen.phase).gives:
            already, sheet = chosen.budgets.get(key, {}), Sheet(chosen)
            due = {
                pool: (sheet.amount(source, pool, None, {"pick": value}) or 0) for pool, source in gives.items()
            }
            changed = {pool: amount - already.get(pool, 0) for pool, amount in due.items()}
            return court.afford({pool: amount for pool, amount in changed.items() if amount})
    return {}


def roll(court: Court, event: e.Rolled) -> e.Rolled:
    key = event.roll
    if key not in court.rules.pack.rolls:
        raise unknown("roll", key, court.rules.pack.rolls)
    spec, made = court.rules.pack.rolls[key], len(court.character.rolls.get(key, ()))
    court.in_phase(spec.phase)
    court.in_party()
    if made >= court.number(spec.limit):
        hint = f"The GM may allow another: ledger roll {court.who} {key} --reroll"
        court.object("already-rolled", "that roll has been made.", hint)
    court.needs(spec.needs)
    count = court.number(spec.dice) * spec.times
    thrown = court.dice(event.dice, f"roll/{key}/{made + 1}", count, spec.sides, court.number(spec.again))
    results = dice.sums(thrown.faces, spec.times, max(0, court.number(spec.drop)), court.number(spec.plus))
    given = {"roll": sum(results)}
    amounts, sets = court.settle(None, spec.gives, None, given), _choices_set(court, spec.sets, given)
    return e.Rolled(roll=key, dice=thrown, results=results, amounts=amounts, sets=sets)


def missing(sheet: Sheet) -> list[Refusal]:
    """Everything that creation still needs."""
    finish = sheet.rules.pack.finish
    checks = finish.needs.items() if finish and sheet.character.phase == "creation" else ()
    return [Refusal(rule, sheet.say(c.say), sheet.say(c.hint)) for rule, c in checks if not sheet.work(c.test)]


def finish(court: Court, event: e.Finished) -> e.Finished:
    if court.character.phase == "play":
        raise court.no("already-finished", "it is finished already.")
    lacking = missing(court.sheet)
    court.waived += tuple(lack.rule for lack in lacking if lack.rule in court.waive)
    if lacking := [lack for lack in lacking if lack.rule not in court.waive]:
        lines = [f"{lack.message} [{lack.rule}]" for lack in lacking]
        why = (
            lacking[0].message
            if len(lacking) == 1
            else f"{len(lines)} things are missing.\n  " + "\n  ".join(lines)
        )
        raise court.no(
            lacking[0].rule, why, lacking[0].hint, missing=[lack.as_json()["error"] for lack in lacking]
        )
    return event


def retire(court: Court, event: e.Retired | e.Returned) -> e.Retired | e.Returned:
    if court.character.retired == isinstance(event, e.Retired):
        raise court.no(
            "no-change", f"they are {'already' if court.character.retired else 'not'} retired.", "ledger party"
        )
    return event
