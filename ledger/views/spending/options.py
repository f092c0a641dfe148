"""Help in spending: what can be bought now, and the way to a goal. The same judge answers as for a purchase."""

from collections.abc import Container, Iterator
from typing import Any

from pydantic import Field

from ledger.domain import events as e
from ledger.domain.allowances import allowances_of
from ledger.domain.character import Character
from ledger.domain.dice_source import StandIn
from ledger.domain.evolve import apply
from ledger.domain.judge.context import RuleContext
from ledger.domain.judge.holdings import choices_for, choices_now
from ledger.domain.judge.procedures import picks_now
from ledger.domain.judge.traits import MAX_RANK, climbs
from ledger.domain.judgment import judge, on_credit, reason
from ledger.domain.keys import holding_and_choice, is_trait, trait_and_rank
from ledger.domain.refusals import Objection
from ledger.domain.sheet import Sheet, holding_label
from ledger.errors import Refusal
from ledger.rulebook.amounts import DOWNTIME, Amount, plain, show_days, show_span
from ledger.rulebook.schema import Procedure
from ledger.text import listed, quoted
from ledger.views.context import ViewContext, Who
from ledger.views.entry import Number, View
from ledger.views.spending.allowances import AllowanceView, allowance_views
from ledger.views.spending.option import EVERYTHING, named, priced
from ledger.views.spending.option import Option as Option

MAX_STEPS = 2 * MAX_RANK
_UNTIMED = ("training-time",)


class Options(View):
    character: str
    options: list[Option]
    waiting: list[Option] = Field(description="Affordable, but wanting more downtime or a teacher.")
    unavailable: list[Option]
    allowances: list[AllowanceView] = Field([], description="What is still to be chosen, and from what.")


class Plan(View):
    character: str
    steps: list[Option]
    price: dict[str, Number]
    short: dict[str, Number] = Field(description="What the character lacks today.")
    days: tuple[int, int]
    teacher_days: int
    summary: str
    commands: list[str]


def _on_sale(character: Character, gear: bool, sheet: Sheet | None = None) -> Iterator[tuple[str, str, str]]:
    """The verb, key and family of each thing that could be asked for."""
    rules, phase = character.rules, character.phase
    for key, trait in rules.traits.items():
        if rules.terms(key, phase).price is not None:
            yield "raise", key, trait.family
    sheet, governed = sheet or Sheet(character), rules.allowances_for
    for key, holding in rules.holdings.items():
        # Most of a long catalogue is for other characters: a fighter is not told of every spell.
        if holding.spec.when is None and (key not in governed or allowances_of(sheet).may_hold(key)):
            yield "take", key, holding.family
    for key, one in rules.pack.procedures.items():
        answered = all(ask.default is not None for ask in one.asks.values())
        if one.by == "player" and one.phase in (None, phase) and (one.pick or one.price) and answered:
            yield "perform", key, key
    yield from (("roll", key, "roll") for key, roll in rules.pack.rolls.items() if roll.phase == phase)
    yield from (("buy", key, kind) for key, kind in rules.items.items() if gear and "price" in rules.item(key))


def families_on_offer(character: Character) -> list[str]:
    return list(dict.fromkeys(family for verb, _, family in _on_sale(character, gear=True) if verb != "roll"))


def _on_offer(sheet: Sheet, gear: bool, only: Container[str] | None) -> Iterator[list[Any]]:
    """Each of those, in each of the ways that it could be asked for."""
    rules = sheet.rules
    for verb, key, family in _on_sale(sheet.character, gear, sheet):
        if only is not None and key not in only:
            continue
        if verb == "raise":
            yield [e.Raise(trait=f"{key}-name" if key in rules.stems else key)]
        elif verb == "take":
            choice = rules.holdings[key].spec.choice
            allowed = choices_now(choice, sheet) if choice and not choice.optional else [None]
            if allowed != []:
                yield [e.Take(holding=key, choice=one) for one in allowed or ["…"]]
        elif verb == "roll":
            yield [e.Roll(roll=key)]
        elif verb == "buy":
            yield [e.ItemBought(item=e.Item(key=key, kind=family))]
        else:
            procedure = rules.pack.procedures[key]
            for pick in _worth_judging(procedure, sheet) if procedure.pick or procedure.options else [""]:
                yield [e.Perform(procedure=key, pick=pick or None)]


def _worth_judging(procedure: Procedure, sheet: Sheet) -> list[str]:
    """Of a whole catalogue of holdings, only those for which its needs hold."""
    rules, picks = sheet.rules, picks_now(procedure, sheet)
    if procedure.pick not in rules.pack.holdings or procedure.asks or procedure.held:
        return picks
    tests = [check.test for check in procedure.needs.values()]
    return [p for p in picks if all(sheet.work(t, None, {"pick": p, "this": rules.as_this(p)}) for t in tests)]


def options_view(context: ViewContext, who: Who, gear: bool = False) -> Options:
    found = options(character := context.character(who), len(context.campaign.sessions), gear)
    found.allowances = (
        allowance_views(Sheet(character), found.options) if character.rules.pack.allowances else []
    )
    return found


def options(character: Character, session: int, gear: bool, only: Container[str] | None = None) -> Options:
    found = Options(character=character.name, options=[], waiting=[], unavailable=[])
    free, sheet, dice = character.pools.get(DOWNTIME, 0), Sheet(character), StandIn()
    for ways in _on_offer(sheet, gear, only):
        passed, refusal = [], None
        for event in ways:
            try:
                passed.append(judge(RuleContext(character, event, session, _UNTIMED, dice, sheet=sheet), event))
            except Refusal as refused:
                refusal = refusal if refusal and refusal.rule != "already-held" else refused
        if not passed and isinstance(ways[0], e.Roll):
            continue
        option = priced(sheet, passed[0]) if passed else _priced_anyway(sheet, ways[0], session)
        spec = character.rules.holdings[option.key].spec.choice if option.verb == "take" else None
        if spec:
            allowed = choices_now(spec, sheet)
            option.choice = spec.label
            option.choices = allowed and ([x.choice for x in passed if x.choice] or allowed)
        if refusal and not passed:
            option.rule, option.reason = refusal.rule, reason(refusal)
            found.unavailable.append(option)
        elif option.days[1] > free:
            option.rule = "training-time"
            option.reason = f"it takes {option.shown_time}; {show_days(free)} at hand."
            found.waiting.append(option)
        else:
            found.options.append(option)
    return found


def _priced_anyway(sheet: Sheet, request: e.Record, session: int) -> Option:
    rules, phase = sheet.rules, sheet.character.phase
    if isinstance(request, e.Take) and request.holding in rules.allowances_for:
        terms = rules.terms(request.holding, phase)
        if not (terms.price or terms.training):
            return priced(sheet, e.HoldingTaken(holding=request.holding, choice=request.choice))
    if isinstance(request, e.Perform) and request.pick in rules.holdings:  # its reason gives the price
        return named(request, sheet)
    try:
        return priced(sheet, on_credit(sheet.character, request, session, EVERYTHING, StandIn())[0])
    except Refusal:
        return named(request, sheet)


class _Planner:
    def __init__(self, character: Character, session: int) -> None:
        self.character, self.session = character.copy(), session
        self.steps: list[Option] = []
        self.balances: dict[str, Amount] = character.pools.copy()
        self.short: e.Amounts = {}
        self.price: e.Amounts = {}

    def reach(self, key: str, level: int, choice: str | None, trail: tuple[str, ...] = ()) -> None:
        character, rules = self.character, self.character.rules
        while (character.ranks[key] if key in rules.traits else len(character.holdings.get(key, ()))) < level:
            if key in rules.traits:
                ranks = min(level, MAX_RANK + 1) - character.ranks[key]
                event: e.Record = e.Raise(trait=key, steps=ranks if climbs(character, key, ranks) else None)
            else:
                event = e.Take(holding=key, choice=self._choice(key, choice))
            try:
                self._take(on_credit(character, event, self.session, _UNTIMED)[0])
            except Objection as refusal:
                wants = [want for want in refusal.wants if want[0] in rules.traits | rules.holdings]
                taken = len(self.steps)
                for want, least in wants if key not in trail and taken < MAX_STEPS else ():
                    # A modifier may hold a rank down, and then the bought rank must go past the one asked for.
                    least = max(least, character.ranks[want] + 1) if want in rules.traits else least
                    self.reach(want, least, choice, (*trail, key))
                if len(self.steps) == taken:
                    raise

    def _choice(self, key: str, wanted: str | None) -> str | None:
        """The one asked for where it fits; otherwise any that is still free, as a stand-in."""
        spec, held = self.character.rules.holdings[key].spec.choice, self.character.holdings.get(key, ())
        if spec is None or (spec.optional and wanted is None):
            return None
        allowed = choices_for(spec, self.character.rules)
        if wanted and (allowed is None or wanted in allowed):
            return wanted
        free = (
            one for one in allowed or [f"{spec.label}-{len(held) + 1}"] if all(one != h.choice for h in held)
        )
        return next(free, None)

    def _take(self, event: Any) -> None:
        step = priced(Sheet(self.character), event)
        if choice := getattr(event, "choice", None):
            step.key, step.label = f"{step.key}:{choice}", holding_label(step.key, choice, self.character.rules)
        if isinstance(event, e.TraitRaised):
            step.rank, step.shown_rank = event.rank, self.character.rules.rank_name(event.trait, event.rank)
        self.steps.append(step)
        apply(self.character, event, 0, self.session)
        for pool, amount in event.amounts.items():
            self.balances[pool] = self.balances.get(pool, 0) + amount
            self.price |= {pool: self.price.get(pool, 0) - amount} if amount < 0 else {}
            self.short[pool] = max(self.short.get(pool, 0), -self.balances[pool])
            self.character.pools[pool] = max(self.character.pools[pool], 0)


def plan_view(context: ViewContext, who: Who, goals: list[str]) -> Plan:
    return plan(context.character(who), len(context.campaign.sessions), goals)


def plan(character: Character, session: int, goals: list[str]) -> Plan:
    planner, rules = _Planner(character, session), character.rules
    wanted: list[tuple[str, int, str | None]] = []
    for word in goals:
        if is_trait(word, rules):
            trait, rank = trait_and_rank(word, rules)
            character = character.knowing(trait)
            planner.character.learn_of(trait)
            wanted.append((trait, character.ranks[trait] + 1 if rank is None else rank, None))
        else:
            key, choice = holding_and_choice(word, rules)
            held = character.holdings.get(key, ())
            wanted.append((key, len(held) + (not any(choice in (None, one.choice) for one in held)), choice))
    for goal in sorted(wanted, key=lambda goal: not character.rules.terms(goal[0], character.phase).locked_by):
        planner.reach(*goal)
    steps, price = planner.steps, planner.price
    days = sum(step.days[0] for step in steps), sum(step.days[1] for step in steps)
    taught = sum(step.days[1] if step.teacher_days is None else step.teacher_days for step in steps)
    short = {pool: lack for pool, lack in planner.short.items() if lack > 0}
    return Plan(
        character=character.name,
        steps=steps,
        price={pool: plain(cost) for pool, cost in price.items()},
        short={pool: plain(lack) for pool, lack in short.items()},
        days=days,
        teacher_days=taught,
        summary=_summary(character, price, short, days, taught)
        if steps
        else f"{character.name} is there already.",
        commands=[f"{step.verb} {quoted(character.name)} {_typed(step, character)}" for step in steps],
    )


def _typed(step: Option, character: Character) -> str:
    return step.key if step.rank is None else f"{character.rules.typed(step.key)}={step.rank}"


def _summary(
    character: Character, price: e.Amounts, short: e.Amounts, days: tuple[int, int], taught: int
) -> str:
    rules = character.rules
    words = f"In all: {listed(rules.quantity(cost, pool) for pool, cost in price.items()) or 'no points'}"
    if days[1]:
        words += f"; {show_span(*days)} of training" + (
            f", or {show_days(taught)} with teachers" if taught != days[1] else ""
        )
        words += f" ({show_days(character.pools.get(DOWNTIME, 0))} at hand)"
    lacks = listed(rules.quantity(lack, pool) for pool, lack in short.items())
    in_time = days[1] <= character.pools.get(DOWNTIME, 0)
    if short:
        return f"{words}. {character.name} is {lacks} short."
    return f"{words}. {character.name} {'can afford it' if in_time else 'has the points'}."
