"""Taking, granting, dropping and refunding holdings."""

from collections.abc import Iterator
from typing import Any

from ledger.domain import events as e
from ledger.domain.allowances import allowances_of
from ledger.domain.character import Held
from ledger.domain.judge.context import SEE_RULES, RuleContext
from ledger.domain.judge.effects import Effects, catalogue_items
from ledger.domain.judge.prices import settle
from ledger.domain.judge.traits import refundable, returned, trained_for
from ledger.domain.refusals import Want
from ledger.domain.sheet import Sheet
from ledger.rulebook.bearers import choices_for as choices_for
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Formula, Holding, HoldingChoice, Phase, Terms
from ledger.text import listed


def choices_now(choice: HoldingChoice, sheet: Sheet) -> list[str] | None:
    """What this character could choose; None where any text will do."""
    if choice.held and choice.of:
        return list(dict.fromkeys(held.key for held in sheet.holdings(choice.of)))
    return choices_for(choice, sheet.rules)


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
    if choice and rules.stems and spec.choice and spec.choice.of:
        context.become(context.character.knowing(choice))
    allowed = choices_now(spec.choice, context.sheet) if spec.choice else []
    if choice is None and spec.choice and not spec.choice.optional:
        example = allowed[0] if allowed else spec.choice.label.upper()
        raise context.no(
            "needs-choice", f"name the {spec.choice.label}.", context.suggest("take", f"{key}:{example}")
        )
    if choice is not None and allowed is not None and choice not in allowed:
        if spec.choice and spec.choice.held:
            raise context.no("bad-choice", f"they do not have {rules.label(choice)}.")
        why = f"the choices are {listed(allowed, 'or')}." if allowed else "it takes no choice."
        raise context.no("bad-choice", why, SEE_RULES)
    alike = context.sheet.count(key, choice if spec.repeat == "per-choice" else None)
    if alike and spec.repeat != "freely":
        context.object("already-held", "they have it already.")
    return spec


def for_sale(rules: Rules, key: str, phase: Phase) -> bool:
    """With no price it is free, unless it has a price in the other phase and no terms for this one."""
    if rules.terms(key, phase).price is not None:
        return True
    layers = rules.pack.holdings[rules.holdings[key].family], rules.holdings[key].spec
    other = rules.terms(key, "play" if phase == "creation" else "creation")
    return not other.price or any(getattr(layer, phase) for layer in layers)


def _allowed(context: RuleContext, held: Held) -> None:
    rules = context.rules
    if held.key not in rules.allowances_for or (allowances := allowances_of(context.sheet)).has_room(held):
        return
    why = "it is not among what they may choose now."
    if keys := allowances.accepting(held):
        counts = [
            f"{rules.label(key)} ({len(allowances.chosen(key))} of {allowances.counts[key]})" for key in keys
        ]
        why = f"there is no room for it in {listed(counts, 'or')}."
    context.object("no-room", why, context.suggest("options"))


def _comes_by_itself(when: Formula, rules: Rules) -> str:
    from ledger.rulebook.phrasing import condition_in_words  # few commands need it, and it is slow to import

    return f"it comes by itself, when {condition_in_words(when, rules)}." if when else "only the rules give it."


def open_to(context: RuleContext, key: str, choice: str | None) -> Terms:
    """The terms of a holding, if it can be had at all, leaving aside its price and its training."""
    spec, terms = _room_for(context, key, choice), context.rules.terms(key, context.character.phase)
    context.in_party()
    if spec.when is not None:
        hint = context.suggest("grant", key, "--note", "WHY", label="The GM can give it")
        raise context.no("not-for-sale", _comes_by_itself(spec.when, context.rules), hint)
    if not for_sale(context.rules, key, context.character.phase):
        hint = context.suggest("grant", key, "--note", "WHY", label="The GM can give it")
        when = "at creation" if context.character.phase == "creation" else "in play"
        raise context.no("not-for-sale", f"the rules give it no price {when}.", hint)
    _allowed(context, Held(key, context.rules.holdings[key].family, choice))
    context.needs(terms.needs, None, context.sheet.occasion(key, choice))
    context.unlocked(key, terms)
    if lacks := list(lacking(context.sheet, spec)):
        why, wants = f"it needs {listed([words for words, _ in lacks])}.", [want for _, want in lacks]
        context.object("prerequisite", why, context.suggest("plan", key), wants)
    return terms


def _effects(context: RuleContext, key: str, choice: str | None, amounts: e.Amounts) -> dict[str, Any]:
    """The holdings that it brings are not recorded, since they last only as long as it does."""
    terms = context.rules.terms(key, context.character.phase)
    if not (terms.sets or terms.brings or terms.removes):
        return {"amounts": amounts}
    effects = Effects(context, None, context.sheet.occasion(key, choice))
    effects.amounts = amounts
    effects.set(terms.sets)
    effects.remove(terms.removes)
    spec = context.rules.holdings[key].spec.choice
    item = choice if spec and spec.of not in context.rules.pack.holdings else None
    brings = (item or "" if word == "choice" else word for word in terms.brings or ())
    return effects.fields("ranks", "removes") | {"brings": catalogue_items(brings, context.rules)}


def priced(context: RuleContext, key: str, choice: str | None, text: str | None = None) -> e.HoldingTaken:
    amounts = settle(context, open_to(context, key, choice), None, context.sheet.occasion(key, choice))
    return e.HoldingTaken(holding=key, choice=choice, text=text, **_effects(context, key, choice, amounts))


def take(context: RuleContext, event: e.Take) -> e.HoldingTaken:
    decided = priced(context, event.holding, event.choice, event.text)
    trained_for(context, event.holding, event.choice, None)
    return decided


def grant(context: RuleContext, event: e.HoldingGranted) -> e.HoldingGranted:
    _room_for(context, event.holding, event.choice)
    effects = _effects(context, event.holding, event.choice, {})
    return e.HoldingGranted(holding=event.holding, choice=event.choice, text=event.text, **effects)


def _held(context: RuleContext, event: e.HoldingChanged) -> Held:
    alike = [held for held in context.character.holdings.get(event.holding, ()) if held.choice == event.choice]
    if not alike:
        comes = event.holding in context.rules.derived and context.sheet.count(event.holding, event.choice)
        raise context.no("not-held", "it comes by itself, and stays." if comes else "they do not have it.")
    return alike[-1]


def drop(context: RuleContext, event: e.HoldingDropped) -> e.HoldingDropped:
    _held(context, event)
    if context.character.phase == "creation":
        hint = context.in_log("Undo the entry that took it.")
        context.object("still-in-creation", "nothing is lost in the story before the story begins.", hint)
    return e.HoldingDropped(holding=event.holding, choice=event.choice)


def refund(context: RuleContext, event: e.HoldingRefunded) -> e.HoldingRefunded:
    amounts = returned(context, _held(context, event).paid)
    if event.holding in context.rules.holdings:
        refundable(context, event.holding)
    return e.HoldingRefunded(holding=event.holding, choice=event.choice, amounts=amounts)
