"""Ranks and holdings, with the training that leads to them."""

from ledger.commands.decision import Decision
from ledger.domain import events as e
from ledger.domain.character import Character
from ledger.domain.judge import holdings, training, traits
from ledger.domain.judge.context import RuleContext
from ledger.errors import Refusal
from ledger.rulebook.amounts import DOWNTIME, WEEK, show_days, show_span

Teacher = tuple[int | None, int | None]  # a character, or a stated rank
ALONE: Teacher = None, None


def teacher_of(decision: Decision, rank: int | None) -> Teacher:
    teacher = next(iter(decision.party("teacher")), None)
    if teacher is not None and rank is not None:
        raise Refusal("bad-input", "A course has one teacher.", "Give a teacher or a teacher's rank, not both.")
    return teacher, rank


def next_rank(decision: Decision, who: int, teacher: Teacher, trait: str) -> None:
    character = decision.character(who).knowing(trait)
    event = e.Raise(trait=trait)
    if _trains(decision, character, trait):
        context = decision.context(who, event)
        traits.priced(context, trait)
        put_in(
            decision,
            context,
            e.Train(goal=trait, rank=character.ranks[trait] + 1, teacher=teacher[0], teacher_rank=teacher[1]),
        )
    decision.enter(who, event)


def next_holding(decision: Decision, who: int, key: str, choice: str | None, text: str | None = None) -> None:
    event = e.Take(holding=key, choice=choice, text=text)
    if _trains(decision, decision.character(who), key):
        context = decision.context(who, event)
        holdings.priced(context, key, choice)
        put_in(decision, context, e.Train(goal=key, choice=choice))
    decision.enter(who, event)


def _trains(decision: Decision, character: Character, goal: str) -> bool:
    rules = character.rules
    known = goal in rules.traits or goal in rules.holdings
    return (
        known
        and traits.takes_training(rules.terms(goal, character.phase))
        and "training-time" not in decision.waive
    )


def put_in(decision: Decision, context: RuleContext, request: e.Train, most: int | None = None) -> None:
    """An entry for each week that the course still needs, or for as many days as `most`."""
    who, course = context.character.id, training.outline(context, request)
    left = training.days_left(context, course)
    days = left if most is None else min(left, most) or most
    unseen = decision.state.preview and course.dice is not None and course.dice.by == "ledger"
    if unseen:
        decision.ranges[decision.next_number] = show_span(*training.span(context, request))
    if unseen and days > (free := context.character.pools.get(DOWNTIME, 0)):
        span = decision.ranges[decision.next_number]
        why = f"it takes {span}, and {context.character.name} has {show_days(free)} of {DOWNTIME}."
        raise context.no("training-time", why, context.suggest("downtime", "TIME"))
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
