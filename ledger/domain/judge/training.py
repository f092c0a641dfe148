"""Courses: the days that lead to one rank or one holding."""

from functools import partial

from ledger.domain import events as e
from ledger.domain.judge import holdings, traits
from ledger.domain.judge.context import RuleContext
from ledger.hints import hint_of, suggest
from ledger.rulebook import dice
from ledger.rulebook.amounts import DOWNTIME, MAX_AMOUNT, MAX_DAYS, show_days
from ledger.rulebook.formulas import Given
from ledger.rulebook.schema import Training

_ANOTHER_TEACHER = "Find a better teacher, or leave out the teacher and train alone."


def _terms(context: RuleContext, event: e.Train) -> tuple[Training, int | None]:
    rank = None
    if event.rank is None:
        terms = holdings.open_to(context, event.goal, event.choice)
    else:
        terms, rank = traits.open_to(context, event.goal), context.character.ranks[event.goal] + 1
    if terms.training is None or not traits.takes_training(terms):
        verb = "take" if rank is None else "raise"
        raise context.no("no-training", "it takes no training now.", context.suggest(verb, event.goal))
    return terms.training, rank


def _occasion(context: RuleContext, event: e.Train, rank: int | None) -> tuple[str | None, Given]:
    return (None if rank is None else event.goal), {
        "next": rank,
        **context.sheet.occasion(event.goal, event.choice),
    }


def outline(context: RuleContext, event: e.Train) -> e.Trained:
    """The course as it is, or as it would be if it began now, before any days are put in."""
    training, rank = _terms(context, event)
    course = context.character.courses.get((event.goal, event.choice, rank))
    decided = partial(e.Trained, goal=event.goal, choice=event.choice, rank=rank, days=event.days)
    taught = event.teacher is not None or event.teacher_rank is not None
    if course:
        same = event.teacher == course.teacher and (event.teacher or event.teacher_rank == course.teacher_rank)
        if taught and not same:
            why = "the course has begun, and its first week fixed its teacher and its length."
            raise context.no(
                "course-fixed",
                why,
                hint_of(
                    "Go on without naming a teacher.",
                    suggest("undo", course.entries[0], label="Or begin again"),
                ),
            )
        return decided(length=course.length)
    stored = event if isinstance(event, e.Trained) else None
    if stored and not stored.begins:
        raise context.no("no-course", "the course that it belongs to has not begun.")
    owner, given = _occasion(context, event, rank)
    teacher_rank = thrown = None
    if taught:
        teacher_rank, days = _with_teacher(context, event)
    elif training.dice:
        count, sides = dice.notation(training.dice)
        name = context.rules.first_name(event.goal)
        thrown = context.dice(
            stored.dice if stored else None, f"training/{name}/{rank or event.choice or ''}", count, sides
        )
        days = context.number(training.days, owner, {**given, "roll": sum(thrown.faces)}, bare=True)
    else:
        days = context.number(training.days, owner, given, bare=True)
    length = min(max(days, 1), MAX_DAYS)
    return decided(begins=True, length=length, teacher=event.teacher, teacher_rank=teacher_rank, dice=thrown)


def span(context: RuleContext, event: e.Train) -> tuple[int, int]:
    """The fewest and the most days that a course alone can take: all that a preview may know."""
    training, rank = _terms(context, event)
    owner, given = _occasion(context, event, rank)
    count, sides = dice.notation(training.dice) if training.dice else (0, 0)
    ends = [
        max(1, context.number(training.days, owner, {**given, "roll": roll}, bare=True))
        for roll in (count, count * sides)
    ]
    return min(ends), max(ends)


def tuition(context: RuleContext, event: e.Train) -> tuple[int, int] | None:
    """The rank that a teacher needs, and the days that the course takes with one."""
    training, rank = _terms(context, event)
    if training.teacher is None or rank is None:
        return None
    owner, given = _occasion(context, event, rank)
    lead, days = (context.number(source, owner, given, bare=True) for _, source in training.teacher)
    return rank - 1 + lead, days


def anyones_cap(context: RuleContext, trait: str) -> int:
    """The highest rank that a teacher could have. A cap that rests on the pupil's sheet is no guide."""
    reads = context.rules.formula(context.rules.terms(trait, "play").max or 0, trait).reads
    return traits.cap(context.sheet, trait, "play") if reads.isdisjoint(context.rules.readable) else MAX_AMOUNT


def _with_teacher(context: RuleContext, event: e.Train) -> tuple[int, int]:
    if (terms := tuition(context, event)) is None:
        raise context.no("no-teacher", "a teacher makes no difference to it.", "Leave out the teacher.")
    if event.teacher == context.character.id:
        raise context.no("no-teacher", "nobody is their own teacher.", "Name someone else, or train alone.")
    required, days = terms
    if event.teacher is not None:  # their own entry judges them against this
        return required, days
    stated, most = event.teacher_rank or 0, anyones_cap(context, event.goal)
    if stated < required:
        why = f"a teacher needs rank {required} or more, and this one has {stated}."
        context.object("teacher-unqualified", why, _ANOTHER_TEACHER)
    if stated > most:
        why = f"nobody has rank {stated}, since the cap is {most}."
        context.object("teacher-unqualified", why, "Check the teacher's rank.")
    return stated, days


def days_left(context: RuleContext, course: e.Trained) -> int:
    begun = context.character.courses.get((course.goal, course.choice, course.rank))
    return course.length - (begun.done if begun else 0)


def have_time(context: RuleContext, days: int) -> None:
    if days > (free := context.character.pools.get(DOWNTIME, 0)):
        why = f"it takes {show_days(days)} of {DOWNTIME} and {context.character.name} has {show_days(free)}."
        more = context.suggest("downtime", f"{days - free}d", label="The GM gives more")
        part = "Part of the time can be put in now, with train." if free > 0 else ""
        raise context.no("training-time", why, hint_of(part, more))


def train(context: RuleContext, event: e.Train) -> e.Trained:
    decided = outline(context, event)
    if event.days > (left := days_left(context, decided)):
        why = f"the course needs only {show_days(left)} more." if left else "the course is complete."
        raise context.no("course-complete", why, context.suggest("raise" if event.rank else "take", event.goal))
    have_time(context, event.days)
    decided.amounts = {DOWNTIME: -event.days}
    return decided


def teach(context: RuleContext, event: e.Taught) -> e.Taught:
    traits.present_rank(context, event.trait)
    context.in_phase("play")
    context.in_party()
    if (rank := context.sheet.value(event.trait)) < event.rank:
        why = f"this teacher needs rank {event.rank} or more, and {context.character.name} has {rank}."
        context.object("teacher-unqualified", why, _ANOTHER_TEACHER)
    return event
