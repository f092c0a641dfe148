"""Taking, granting, dropping and refunding holdings."""

from collections.abc import Iterator

from ledger.domain import events as e
from ledger.domain.character import Held
from ledger.domain.judge.context import SEE_RULES, RuleContext
from ledger.domain.judge.creation import catalogue_items
from ledger.domain.judge.traits import refundable, returned, trained_for
from ledger.domain.refusals import Want
from ledger.domain.sheet import Sheet
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Holding, HoldingChoice, Terms
from ledger.text import listed


def choices_for(choice: HoldingChoice, rules: Rules) -> list[str] | None:
    """None where any text will do."""
    if choice.of:
        members = rules.members(choice.of)
        return [key for key in members if not choice.parent or key in rules.children.get(choice.parent, ())]
    return None if choice.options is None else list(choice.options)


def lacking(sheet: Sheet, spec: Holding) -> Iterator[tuple[str, Want]]:
    """Each prerequisite that is not met: in words, and as something to get."""
    rules = sheet.rules

    def has(key: str) -> int:
        found = sheet.count(key) if key in rules.holdings else sheet.value(key)
        return int(found) if found is not None and not isinstance(found, str | tuple) else 0

    def words(key: str, least: int) -> str:
        if key in rules.holdings:
            return rules.label(key) + (f" {least} times" if least > 1 else "")
        return f"{rules.label(key)} {least} (now {has(key)})"

    for key, least in (spec.requires or {}).items():
        if has(key) < least:
            yield words(key, least), (key, least)
    if spec.requires_one and all(has(key) < least for key, least in spec.requires_one.items()):
        closest = min(spec.requires_one.items(), key=lambda want: want[1] - has(want[0]))
        yield listed([words(*want) for want in spec.requires_one.items()], "or"), closest


def _room_for(context: RuleContext, key: str, choice: str | None) -> Holding:
    rules = context.rules
    context.known("holding", key, rules.holdings)
    spec = rules.holdings[key].spec
    allowed = choices_for(spec.choice, rules) if spec.choice else []
    if choice is None and spec.choice and not spec.choice.optional:
        example = allowed[0] if allowed else spec.choice.label.upper()
        raise context.no(
            "needs-choice", f"name the {spec.choice.label}.", context.suggest("take", f"{key}:{example}")
        )
    if choice is not None and allowed is not None and choice not in allowed:
        why = f"the choices are {listed(allowed, 'or')}." if allowed else "it takes no choice."
        raise context.no("bad-choice", why, SEE_RULES)
    alike = context.sheet.count(key, choice if spec.repeat == "per-choice" else None)
    if alike and spec.repeat != "freely":
        context.object("already-held", "they have it already.")
    return spec


def open_to(context: RuleContext, key: str, choice: str | None) -> Terms:
    """The terms of a holding, if it can be had at all, leaving aside its price and its training."""
    spec, terms = _room_for(context, key, choice), context.rules.terms(key, context.character.phase)
    context.in_party()
    if spec.when is not None:
        hint = context.suggest("grant", key, "--note", "WHY", label="The GM can give it")
        raise context.no("not-for-sale", f'it comes by itself, when "{spec.when}".', hint)
    context.needs(terms.needs, None, {"choice": choice})
    context.unlocked(key, terms)
    if lacks := list(lacking(context.sheet, spec)):
        why, wants = f"it needs {listed([words for words, _ in lacks])}.", [want for _, want in lacks]
        context.object("prerequisite", why, context.suggest("plan", key), wants)
    return terms


def _with_effects(context: RuleContext, event: e.HoldingGained, terms: Terms) -> None:
    event.ranks = context.set_ranks(terms.sets, None, {"choice": event.choice})
    event.brings = catalogue_items(terms.brings, context.rules)
    event.removes = terms.removes or ()


def priced(context: RuleContext, key: str, choice: str | None) -> e.HoldingTaken:
    terms = open_to(context, key, choice)
    amounts = context.settle(terms.price, terms.gives, None, {"choice": choice})
    decided = e.HoldingTaken(holding=key, choice=choice, amounts=amounts)
    _with_effects(context, decided, terms)
    return decided


def take(context: RuleContext, event: e.Take) -> e.HoldingTaken:
    decided = priced(context, event.holding, event.choice)
    trained_for(context, event.holding, event.choice, None)
    return decided


def grant(context: RuleContext, event: e.HoldingGranted) -> e.HoldingGranted:
    _room_for(context, event.holding, event.choice)
    decided = e.HoldingGranted(holding=event.holding, choice=event.choice)
    _with_effects(context, decided, context.rules.terms(event.holding, context.character.phase))
    return decided


def _held(context: RuleContext, event: e.HoldingChanged) -> Held:
    alike = [held for held in context.character.holdings.get(event.holding, ()) if held.choice == event.choice]
    if not alike:
        comes = event.holding in context.rules.automatic and context.sheet.count(event.holding)
        raise context.no("not-held", "it comes by itself, and stays." if comes else "they do not have it.")
    return alike[-1]


def drop(context: RuleContext, event: e.HoldingDropped) -> e.HoldingDropped:
    _held(context, event)
    if context.character.phase == "creation":
        hint = context.in_log("Undo the entry that took it.")
        context.object("still-in-creation", "nothing is lost in the story before the story begins.", hint)
    return event


def refund(context: RuleContext, event: e.HoldingRefunded) -> e.HoldingRefunded:
    amounts = returned(context, _held(context, event).paid)
    if event.holding in context.rules.holdings:
        refundable(context, event.holding)
    return e.HoldingRefunded(holding=event.holding, choice=event.choice, amounts=amounts)
