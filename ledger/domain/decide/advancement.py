"""Ranks, holdings and the training that leads to them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ledger.domain import commands as c
from ledger.domain import events as e
from ledger.domain.character import Character
from ledger.domain.decide import words
from ledger.domain.decision import Decision
from ledger.domain.judge import holdings, training, traits
from ledger.domain.judge.context import RuleContext
from ledger.errors import Refusal
from ledger.rulebook.amounts import DOWNTIME, WEEK, parse_days, show_days, show_span
from ledger.rulebook.rules import Rules
from ledger.text import quoted

Teacher = tuple[int | None, int | None]  # a character, or a stated rank
ALONE: Teacher = None, None


def _teacher(command: c.Raise | c.Train, decision: Decision) -> Teacher:
    if command.teacher is not None and command.teacher_rank is not None:
        raise Refusal("bad-input", "A course has one teacher.", "Give --teacher or --teacher-rank, not both.")
    return None if command.teacher is None else words.person(command.teacher, decision), command.teacher_rank


def raise_traits(command: c.Raise, decision: Decision, who: int) -> None:
    character, teacher = decision.character(who), _teacher(command, decision)
    targets = targets_of(command.traits, character)
    for trait, target in targets.items():
        if target <= character.ranks[trait]:
            context = decision.context(who, e.TraitRaised(trait=trait, rank=target))
            hint = f"To go lower, undo the entry or: ledger refund {context.who} {trait}=RANK"
            raise context.no("already-there", f"it is at {character.ranks[trait]} already.", hint)
    order = sorted(targets, key=partial(_urgency, targets, character)) if len(targets) > 1 else targets
    step = partial(next_rank, decision, who, teacher)
    words.in_a_legal_order(
        [[partial(step, trait)] * (targets[trait] - character.ranks[trait]) for trait in order]
    )
    if teacher != ALONE and not any(
        traits.takes_training(decision.rules.terms(t, character.phase)) for t in targets
    ):
        raise Refusal(
            "no-training", "That takes no training now, so it needs no teacher.", "Leave out the teacher."
        )


def targets_of(asked: list[str], character: Character) -> dict[str, int]:
    """A trait named twice without a rank goes up twice."""
    targets: dict[str, int] = {}
    stated: set[str] = set()
    for word in asked:
        trait, rank = words.trait_and_rank(word, character.rules)
        if trait in stated or (rank is not None and trait in targets):
            raise words.given_twice(trait)
        if rank is None:
            targets[trait] = targets.get(trait, character.ranks[trait]) + 1
        else:
            targets[trait] = min(rank, traits.MAX_RANK + 1)
            stated.add(trait)
    return targets


def _urgency(targets: dict[str, int], character: Character, trait: str) -> tuple[int, str]:
    """First what others would lock, then what others' prices read. The rest keep the order typed."""
    rules = character.rules
    if rules.terms(trait, character.phase).locked_by:
        return 0, trait
    for other in targets.keys() - {trait}:
        prices = (rules.terms(other, character.phase).price or {}).values()
        if any(trait in rules.formula(price, other).reads for price in prices):
            return 1, trait
    return 2, ""


def next_rank(decision: Decision, who: int, teacher: Teacher, trait: str) -> None:
    character = decision.character(who)
    event = e.TraitRaised(trait=trait, rank=character.ranks[trait] + 1)
    if _trains(decision, character, trait):
        context = decision.context(who, event)
        traits.priced(context, trait)
        _put_in(
            decision,
            context,
            e.Trained(goal=trait, rank=event.rank, days=0, teacher=teacher[0], teacher_rank=teacher[1]),
        )
    decision.enter(who, event)


def next_holding(decision: Decision, who: int, key: str, choice: str | None) -> None:
    event = e.HoldingTaken(holding=key, choice=choice)
    if _trains(decision, decision.character(who), key):
        context = decision.context(who, event)
        holdings.priced(context, key, choice)
        _put_in(decision, context, e.Trained(goal=key, choice=choice, days=0))
    decision.enter(who, event)


def _trains(decision: Decision, character: Character, goal: str) -> bool:
    return (
        traits.takes_training(decision.rules.terms(goal, character.phase))
        and "training-time" not in decision.waive
    )


def _put_in(decision: Decision, context: RuleContext, request: e.Trained, most: int | None = None) -> None:
    """An entry for each week that the course still needs, or for as many days as `most`."""
    who, course = context.character.id, training.outline(context, request)
    left = training.days_left(context, course)
    days = left if most is None else min(left, most) or most
    unseen = decision.preview and course.dice is not None and course.dice.by == "ledger"
    if unseen:
        decision.ranges[decision.next_number] = show_span(*training.span(context, request))
    if unseen and days > (free := context.character.pools.get(DOWNTIME, 0)):
        span = decision.ranges[decision.next_number]
        why = f"it takes {span}, and {show_days(free)} of {DOWNTIME} will not do."
        raise context.no("training-time", why, f"ledger downtime {context.who} TIME")
    lesson = course.teacher and e.Taught(trait=course.goal, rank=course.teacher_rank or 0, pupil=who)
    if course.teacher and lesson:  # a bad teacher is the first thing to say, before a lack of time
        training.teach(decision.context(course.teacher, lesson), lesson)
    if left:
        training.have_time(context, days)
    for done in range(0, days, WEEK):
        week = request.model_copy(update={"days": min(WEEK, days - done)})
        if course.teacher and lesson and not done:
            decision.enter_both(course.teacher, lesson, who, lambda _, week=week: week)  # type: ignore[misc]
        else:
            decision.enter(who, week)


def train(command: c.Train, decision: Decision, who: int) -> None:
    teacher, teacher_rank = _teacher(command, decision)
    request = e.Trained(goal="", days=0, teacher=teacher, teacher_rank=teacher_rank)
    if words.is_trait(command.goal, decision.rules):
        request.goal = decision.rules.find(command.goal, decision.rules.traits, "trait")
        request.rank = decision.character(who).ranks[request.goal] + 1
    else:
        request.goal, request.choice = words.holding_and_choice(command.goal, decision.rules)
    _put_in(decision, decision.context(who, request), request, parse_days(command.time))


def take(command: c.Take, decision: Decision, who: int) -> None:
    wanted = [words.holding_and_choice(word, decision.rules) for word in command.holdings]
    wanted.sort(key=lambda want: _may_spoil_others(want[0], decision.rules))
    words.in_a_legal_order([[partial(next_holding, decision, who, *want)] for want in wanted])


def _may_spoil_others(key: str, rules: Rules) -> str:
    """Holdings that change ranks or remove others go last, in an order of their own."""
    spec = rules.holdings[key].spec
    return key if spec.sets or spec.removes or (spec.adds or {}).keys() & rules.traits.keys() else ""


def drop(command: c.Drop, decision: Decision, who: int) -> None:
    goals: list[list[Callable[[], Any]]] = []
    for word in command.holdings:
        what = words.kept(word, decision.character(who))
        event = (
            e.ItemDropped(item=what)
            if isinstance(what, e.Item)
            else e.HoldingDropped(holding=what[0], choice=what[1])
        )
        goals.append([partial(decision.enter, who, event)])
    words.in_a_legal_order(goals)


def grant(command: c.Grant, decision: Decision, who: int) -> None:
    if not command.note.strip():
        raise Refusal(
            "needs-note", "A grant is an exception, so it is recorded with its reason.", 'Add --note "WHY".'
        )
    events: list[e.Event] = []
    ranks: dict[str, int] = {}
    for word in command.grants:
        if words.is_trait(word, decision.rules):
            trait, rank = words.trait_and_rank(word, decision.rules)
            if rank is None:
                hint = f"ledger grant {quoted(decision.character(who).name)} {trait}=RANK --note WHY"
                raise Refusal("bad-input", f"Say which rank of {decision.rules.label(trait)} is granted.", hint)
            if ranks.setdefault(trait, rank) != rank:
                raise words.given_twice(trait)
        else:
            key, choice = words.holding_and_choice(word, decision.rules)
            events.append(e.HoldingGranted(holding=key, choice=choice))
    events += [e.TraitGranted(trait=trait, rank=rank) for trait, rank in ranks.items()]
    words.in_a_legal_order([[partial(decision.enter, who, event)] for event in events])


def refund(command: c.Refund, decision: Decision, who: int) -> None:
    character, rules = decision.character(who), decision.rules
    goals: list[list[e.Event]] = []
    seen: set[str] = set()
    for word in command.refunds:
        if "=" in word or rules.spelt(word, rules.traits):
            trait, rank = words.trait_and_rank(word, rules)
            now = character.ranks[trait]
            rank = now - 1 if rank is None else max(rank, now - traits.MAX_RANK)
            if trait in seen:
                raise words.given_twice(trait)
            if rank >= now:
                message = f"{character.name} has {rules.label(trait)} {now}, so {rank} is no step down."
                raise Refusal("no-change", message, "Name the rank to go down to.")
            seen.add(trait)
            goals.append([e.TraitRefunded(trait=trait, rank=to) for to in range(now - 1, rank - 1, -1)])
        elif isinstance(what := words.kept(word, character), e.Item):
            goals.append([e.ItemRefunded(item=what)])
        else:
            goals.append([e.HoldingRefunded(holding=what[0], choice=what[1])])
    words.in_a_legal_order([[partial(decision.enter, who, event) for event in events] for events in goals])
