"""Courses: the days that lead to one rank or one holding."""

from functools import partial

from ledger.domain import events as e
from ledger.domain.judge import holdings, traits
from ledger.domain.judge.context import RuleContext
from ledger.hints import hint_of, suggest
from ledger.rulebook import dice
from ledger.rulebook.amounts import DOWNTIME, MAX_DAYS, show_days
from ledger.rulebook.formulas import Given
from ledger.rulebook.schema import Training

_ANOTHER_TEACHER = "Find a better teacher, or leave out the teacher and train alone."


def _terms(context: RuleContext, event: e.Trained) -> tuple[Training, int | None]:
    rank = None
    if event.rank is None:
        terms = holdings.open_to(context, event.goal, event.choice)
    else:
        terms, rank = traits.open_to(context, event.goal), context.character.ranks[event.goal] + 1
    if terms.training is None or not traits.takes_training(terms):
        verb = "take" if rank is None else "raise"
        raise context.no("no-training", "it takes no training now.", context.suggest(verb, event.goal))
    return terms.training, rank


def _occasion(event: e.Trained, rank: int | None) -> tuple[str | None, Given]:
    return (None if rank is None else event.goal), {"next": rank, "choice": event.choice}


def outline(context: RuleContext, event: e.Trained) -> e.Trained:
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
    if event.length and not event.begins:
        raise context.no("no-course", "the course that it belongs to has not begun.")
    owner, given = _occasion(event, rank)
    teacher_rank = thrown = None
    if taught:
        teacher_rank, days = _with_teacher(context, event)
    elif training.dice:
        count, sides = dice.notation(training.dice)
        # The purpose uses the first name for a renamed trait, so that a rename rolls nothing anew.
        name = next((old for old, new in context.rules.pack.rename.items() if new == event.goal), event.goal)
        thrown = context.dice(event.dice, f"training/{name}/{rank or event.choice or ''}", count, sides)
        days = context.number(training.days, owner, {**given, "roll": sum(thrown.faces)})
    else:
        days = context.number(training.days, owner, given)
    length = min(max(days, 1), MAX_DAYS)
    return decided(begins=True, length=length, teacher=event.teacher, teacher_rank=teacher_rank, dice=thrown)


def span(context: RuleContext, event: e.Trained) -> tuple[int, int]:
    """The fewest and the most days that a course alone can take: all that a preview may know."""
    training, rank = _terms(context, event)
    owner, given = _occasion(event, rank)
    count, sides = dice.notation(training.dice) if training.dice else (0, 0)
    ends = [
        max(1, context.number(training.days, owner, {**given, "roll": roll})) for roll in (count, count * sides)
    ]
    return min(ends), max(ends)


def tuition(context: RuleContext, event: e.Trained) -> tuple[int, int] | None:
    """The rank that a teacher needs, and the days that the course takes with one."""
    training, rank = _terms(context, event)
    if training.teacher is None or rank is None:
        return None
    owner, given = _occasion(event, rank)
    return rank - 1 + context.number(training.teacher.lead, owner, given), context.number(
        training.teacher.days, owner, given
    )


def _with_teacher(context: RuleContext, event: e.Trained) -> tuple[int, int]:
    if (terms := tuition(context, event)) is None:
        raise context.no("no-teacher", "a teacher makes no difference to it.", "Leave out the teacher.")
    if event.teacher == context.character.id:
        raise context.no("no-teacher", "nobody is their own teacher.", "Name someone else, or train alone.")
    required, days = terms
    if event.teacher is not None:  # their own entry judges them against this
        return required, days
    stated, most = event.teacher_rank or 0, traits.cap(context.sheet, event.goal, "play")
    if stated < required:
        why = f"a teacher needs rank {required} or more, and this one has {stated}."
        context.object("teacher-unqualified", why, _ANOTHER_TEACHER)
    # A cap that rests on the pupil's own ranks says nothing about anyone else's.
    reads = context.rules.formula(context.rules.terms(event.goal, "play").max or 0, event.goal).reads
    if stated > most and reads.isdisjoint(context.rules.readable):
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


def train(context: RuleContext, event: e.Trained) -> e.Trained:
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
