"""Ranks, holdings and the training that leads to them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ledger.domain import commands as c
from ledger.domain import events as e
from ledger.domain.character import Character
from ledger.domain.court import Court
from ledger.domain.deciding import words
from ledger.domain.judging import holdings, training, traits
from ledger.domain.table import Table
from ledger.errors import Refusal
from ledger.rulebook.amounts import DOWNTIME, WEEK, parse_days, show_days, show_span
from ledger.rulebook.keys import quoted
from ledger.rulebook.rules import Rules

Teacher = tuple[int | None, int | None]  # a character, or a stated rank
ALONE: Teacher = None, None


def _teacher(command: c.Raise | c.Train, table: Table) -> Teacher:
    if command.teacher is not None and command.teacher_rank is not None:
        raise Refusal("bad-input", "A course has one teacher.", "Give --teacher or --teacher-rank, not both.")
    return None if command.teacher is None else words.person(command.teacher, table), command.teacher_rank


def raise_traits(command: c.Raise, table: Table, who: int) -> None:
    character, teacher = table.character(who), _teacher(command, table)
    targets = targets_of(command.traits, character)
    for trait, target in targets.items():
        if target <= character.ranks[trait]:
            court = table.court(who, e.TraitRaised(trait=trait, rank=target))
            hint = f"To go lower, undo the entry or: ledger refund {court.who} {trait}=RANK"
            raise court.no("already-there", f"it is at {character.ranks[trait]} already.", hint)
    order = sorted(targets, key=partial(_urgency, targets, character)) if len(targets) > 1 else targets
    step = partial(next_rank, table, who, teacher)
    words.in_a_legal_order(
        [[partial(step, trait)] * (targets[trait] - character.ranks[trait]) for trait in order]
    )
    if teacher != ALONE and not any(
        traits.takes_training(table.rules.terms(t, character.phase)) for t in targets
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


def next_rank(table: Table, who: int, teacher: Teacher, trait: str) -> None:
    character = table.character(who)
    event = e.TraitRaised(trait=trait, rank=character.ranks[trait] + 1)
    if _trains(table, character, trait):
        court = table.court(who, event)
        traits.priced(court, trait)
        _put_in(
            table,
            court,
            e.Trained(goal=trait, rank=event.rank, days=0, teacher=teacher[0], teacher_rank=teacher[1]),
        )
    table.enter(who, event)


def next_holding(table: Table, who: int, key: str, choice: str | None) -> None:
    event = e.HoldingTaken(holding=key, choice=choice)
    if _trains(table, table.character(who), key):
        court = table.court(who, event)
        holdings.priced(court, key, choice)
        _put_in(table, court, e.Trained(goal=key, choice=choice, days=0))
    table.enter(who, event)


def _trains(table: Table, character: Character, goal: str) -> bool:
    return (
        traits.takes_training(table.rules.terms(goal, character.phase)) and "training-time" not in table.waive
    )


def _put_in(table: Table, court: Court, request: e.Trained, most: int | None = None) -> None:
    """An entry for each week that the course still needs, or for as many days as `most`."""
    who, course = court.character.id, training.outline(court, request)
    left = training.days_left(court, course)
    days = left if most is None else min(left, most) or most
    unseen = table.preview and course.dice is not None and course.dice.by == "ledger"
    if unseen:
        table.ranges[table.next_number] = show_span(*training.span(court, request))
    if unseen and days > (free := court.character.pools.get(DOWNTIME, 0)):
        why = f"it takes {table.ranges[table.next_number]}, and {show_days(free)} of {DOWNTIME} will not do."
        raise court.no("training-time", why, f"ledger downtime {court.who} TIME")
    lesson = course.teacher and e.Taught(trait=course.goal, rank=course.teacher_rank or 0, pupil=who)
    if course.teacher and lesson:  # a bad teacher is the first thing to say, before a lack of time
        training.teach(table.court(course.teacher, lesson), lesson)
    if left:
        training.have_time(court, days)
    for done in range(0, days, WEEK):
        week = request.model_copy(update={"days": min(WEEK, days - done)})
        if course.teacher and lesson and not done:
            table.enter_both(course.teacher, lesson, who, lambda taught, week=week: week)  # type: ignore[misc]
        else:
            table.enter(who, week)


def train(command: c.Train, table: Table, who: int) -> None:
    teacher, teacher_rank = _teacher(command, table)
    request = e.Trained(goal="", days=0, teacher=teacher, teacher_rank=teacher_rank)
    if words.is_trait(command.goal, table.rules):
        request.goal = table.rules.find(command.goal, table.rules.traits, "trait")
        request.rank = table.character(who).ranks[request.goal] + 1
    else:
        request.goal, request.choice = words.holding_and_choice(command.goal, table.rules)
    _put_in(table, table.court(who, request), request, parse_days(command.time))


def take(command: c.Take, table: Table, who: int) -> None:
    wanted = [words.holding_and_choice(word, table.rules) for word in command.holdings]
    wanted.sort(key=lambda want: _may_spoil_others(want[0], table.rules))
    words.in_a_legal_order([[partial(next_holding, table, who, *want)] for want in wanted])


def _may_spoil_others(key: str, rules: Rules) -> str:
    """Holdings that change ranks or remove others go last, in an order of their own."""
    spec = rules.holdings[key].spec
    return key if spec.sets or spec.removes or (spec.adds or {}).keys() & rules.traits.keys() else ""


def drop(command: c.Drop, table: Table, who: int) -> None:
    goals: list[list[Callable[[], Any]]] = []
    for word in command.holdings:
        what = words.kept(word, table.character(who))
        event = (
            e.ItemDropped(item=what)
            if isinstance(what, e.Item)
            else e.HoldingDropped(holding=what[0], choice=what[1])
        )
        goals.append([partial(table.enter, who, event)])
    words.in_a_legal_order(goals)


def grant(command: c.Grant, table: Table, who: int) -> None:
    if not command.note.strip():
        raise Refusal(
            "needs-note", "A grant is an exception, so it is recorded with its reason.", 'Add --note "WHY".'
        )
    events: list[e.Event] = []
    ranks: dict[str, int] = {}
    for word in command.grants:
        if words.is_trait(word, table.rules):
            trait, rank = words.trait_and_rank(word, table.rules)
            if rank is None:
                hint = f"ledger grant {quoted(table.character(who).name)} {trait}=RANK --note WHY"
                raise Refusal("bad-input", f"Say which rank of {table.rules.label(trait)} is granted.", hint)
            if ranks.setdefault(trait, rank) != rank:
                raise words.given_twice(trait)
        else:
            key, choice = words.holding_and_choice(word, table.rules)
            events.append(e.HoldingGranted(holding=key, choice=choice))
    events += [e.TraitGranted(trait=trait, rank=rank) for trait, rank in ranks.items()]
    words.in_a_legal_order([[partial(table.enter, who, event)] for event in events])


def refund(command: c.Refund, table: Table, who: int) -> None:
    character, rules = table.character(who), table.rules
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
    words.in_a_legal_order([[partial(table.enter, who, event) for event in events] for events in goals])
