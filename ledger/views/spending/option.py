"""One thing that a character could ask for, with its price and the time that it takes."""

from typing import Any

from pydantic import Field

from ledger.domain import events as e
from ledger.domain.judge import training
from ledger.domain.judge.context import RuleContext
from ledger.domain.judge.traits import takes_training
from ledger.domain.sheet import Sheet
from ledger.domain.wording import roll_label
from ledger.rulebook.amounts import plain, show_days, show_span
from ledger.text import listed
from ledger.views.entry import Number, View


class Option(View):
    key: str
    label: str
    family: str
    verb: str
    rank: int | None = None
    shown_rank: str = Field("", description="The rank as the sheet would show it, with any bonus.")
    choice: str | None = Field(None, description="What it asks to be told, as in take flaw:ABILITY.")
    choices: list[str] | None = None
    price: dict[str, Number] = Field(default_factory=dict)
    shown_price: str = ""
    days: tuple[int, int] = Field((0, 0), description="The fewest and the most that it still takes, alone.")
    teacher_rank: int | None = None
    teacher_days: int | None = None
    shown_time: str = ""
    rule: str | None = None
    reason: str | None = None


def named(request: Any, sheet: Sheet) -> Option:
    character, rules = sheet.character, sheet.rules
    match request:
        case e.Raise(trait=key) if stem := key not in rules.traits and rules.stem_of(key):
            family = rules.traits[stem].family
            return Option(key=stem, label=rules.label(stem), family=family, verb="raise", choice="name")
        case e.Raise(trait=key):
            family, rank = rules.traits[key].family, character.ranks[key] + 1
            becomes = rules.rank_name(key, sheet.value(key) + 1)
            return Option(
                key=key, label=rules.label(key), family=family, verb="raise", rank=rank, shown_rank=becomes
            )
        case e.Roll(roll=key):
            return Option(key=key, label=roll_label(key, rules), family="roll", verb="roll")
        case e.Take(holding=key):
            return Option(key=key, label=rules.label(key), family=rules.holdings[key].family, verb="take")
        case e.ItemBought(item=item):
            return Option(key=item.key, label=rules.label(item.key), family=item.kind, verb="buy")
    verb = request.procedure
    return Option(key=request.pick or "", label=rules.label(request.pick or verb), family=verb, verb=verb)


def priced(sheet: Sheet, event: Any) -> Option:
    """A decided purchase, with the time that it still takes."""
    character, rules = sheet.character, sheet.rules
    choice, option = getattr(event, "choice", None), named(event, sheet)
    price = {pool: -amount for pool, amount in event.amounts.items() if amount < 0}
    if also := getattr(event, "also", None):
        price |= {gauge: -amount for gauge, amount in (also.gauges or {}).items() if amount < 0}
    option.price = {pool: plain(cost) for pool, cost in price.items()}
    option.shown_price = listed(rules.quantity(cost, pool) for pool, cost in price.items()) or "free"
    if (option.rank or option.verb == "take") and takes_training(rules.terms(option.key, character.phase)):
        request = e.Train(goal=option.key, choice=choice, rank=option.rank)
        context = RuleContext(character, request, 0, EVERYTHING)
        if course := character.courses.get((option.key, choice, option.rank)):
            option.days = (course.length - course.done,) * 2
            option.shown_time = f"{show_span(*option.days)} more" if option.days[0] else "trained"
            return option
        option.days = training.span(context, request)
        option.shown_time = show_span(*option.days)
        tuition = training.tuition(context, request)
        if tuition and tuition[0] <= training.anyones_cap(context, option.key):
            option.teacher_rank, option.teacher_days = tuition
            option.shown_time += f", or {show_days(tuition[1])} with a rank {tuition[0]} teacher"
    return option


class _Everything(tuple[str, ...]):
    def __contains__(self, rule: object) -> bool:
        return True


EVERYTHING = _Everything()
