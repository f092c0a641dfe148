"""What a procedure asks beside its pick."""

from ledger.domain import events as e
from ledger.domain.judge.context import RuleContext
from ledger.rulebook.amounts import MAX_AMOUNT
from ledger.rulebook.formulas import Given
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Ask, Procedure
from ledger.rulebook.vocabulary import DICE_GIVEN
from ledger.text import listed


def words_for(ask: Ask, rules: Rules) -> list[str] | None:
    """None where it asks for a number."""
    if ask.of:
        return rules.members(ask.of)
    return None if ask.options is None else list(ask.options)


def range_of(context: RuleContext, ask: Ask, owner: str | None, given: Given) -> tuple[int, int]:
    least = 1 if ask.min is None else context.number(ask.min, owner, given)
    return least, MAX_AMOUNT if ask.max is None else context.number(ask.max, owner, given)


def default_of(context: RuleContext, ask: Ask, owner: str | None, given: Given) -> int | str | None:
    """An option may be named as it is; anything else is a formula."""
    if ask.default is None or ask.default in (ask.options or ()):
        return ask.default
    own_dice = context.dice_source is not None and context.dice_source.faces is not None
    found = context.sheet.work(ask.default, owner, {**given, DICE_GIVEN: own_dice})
    return found if isinstance(found, int | str) else None


def answers(
    context: RuleContext, request: e.Perform, procedure: Procedure, owner: str | None, given: Given
) -> dict[str, int | str]:
    found: dict[str, int | str] = {}
    for name, ask in procedure.asks.items():
        label, words = ask.label.lower() or f'answer for "{name}"', words_for(ask, context.rules)
        answer = (request.answers or {}).get(name, default_of(context, ask, owner, given))
        hint = context.suggest(request.procedure, *filter(None, [request.pick]), f"{name}={name.upper()}")
        if answer is None:
            raise context.no("needs-answer", f"give the {label}.", hint)
        if words is not None and answer not in words:
            raise context.no("bad-choice", f"the {label} is one of {listed(words[:20], 'or')}.", hint)
        if words is not None and ask.of and answer in (request.pick, *found.values()):
            raise context.no("bad-choice", f"{context.rules.label(str(answer))} is named twice.", hint)
        if words is None:
            least, most = range_of(context, ask, owner, given)
            # A limit may rest on a gauge, which later story can change.
            if not isinstance(answer, int) or not (least <= answer <= most or _on_gauges(context, ask, owner)):
                upto = "" if ask.max is None else f" to {most}"
                raise context.no("bad-choice", f"the {label} is a whole number from {least}{upto}.", hint)
        found[name] = answer
    return found


def _on_gauges(context: RuleContext, ask: Ask, owner: str | None) -> bool:
    return context.again and not context.rules.inputs(ask.max or 0, owner).isdisjoint(context.rules.gauges)
