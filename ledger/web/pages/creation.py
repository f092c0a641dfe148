"""Making a character, a step of the pack's at a time."""

from dataclasses import dataclass, field
from itertools import groupby

from fastapi import Request, Response

from ledger.access import MemberAccess
from ledger.domain.character import Character
from ledger.domain.judge.creation import missing
from ledger.domain.sheet import Sheet
from ledger.rulebook.schema import Step
from ledger.text import listed
from ledger.views.creation import Question, questions
from ledger.views.entry import EntryView
from ledger.web.pages.dependencies import Viewing, character_at, go_to, routes
from ledger.web.pages.forms import Blank, Forms, setting, title_of
from ledger.web.pages.offers import Offer, budgets, offers, shelves
from ledger.web.render import render

router = routes()


@dataclass
class Task:
    """One or more of a step's questions, as they are put on the page."""

    verb: str
    what: str
    heading: str
    advice: str = ""
    blanks: list[Blank] = field(default_factory=list)
    shelves: dict[str, list[Offer]] = field(default_factory=dict)
    result: str = ""
    closed: bool = False
    once: bool = False
    entry: EntryView | None = None  # that did it, so that it can be done otherwise


def _task(question: Question, character: Character, on_offer: list[Offer], made: list[EntryView]) -> Task:
    rules, verb, what = character.rules, question.verb, question.what
    procedure, roll = rules.pack.procedures.get(verb), rules.pack.rolls.get(what) if verb == "roll" else None
    task = Task(verb, what, rules.label(what) if what else title_of(verb), closed=question.closed(character))
    task.advice = part.about if (part := procedure or roll) else ""
    task.entry = next((entry for entry in made if entry.details.get("procedure") == verb), None)
    if verb == "roll":
        task.result = listed(score for scores in character.rolls.get(what, ()) for score in scores)
    elif procedure and procedure.assigns:
        task.advice, task.blanks = question.prompt(character)[1], Forms(rules, character, ()).blanks(verb)
    elif procedure and procedure.limit == "once":
        picks = [(x.option.key, x.option.label) for x in on_offer if x.option.verb == verb and x.option.key]
        task.once, task.blanks = True, [Blank("picks", "Which", "select", picks)] if picks else []
    else:
        wanted = [what] if what in rules.traits else rules.members(what) if what else None
        fitting = [x for x in on_offer if x.option.verb == verb and (wanted is None or x.option.key in wanted)]
        apart = {one.what for one in questions(rules) if one.verb == verb and one.what != what}
        task.shelves = shelves([offer for offer in fitting if offer.option.key not in apart], character)
    return task


def _tasks(asked: list[Question], character: Character, access: MemberAccess) -> list[Task]:
    found, made = list[Task](), list(access.ledger.log(character.name))
    on_offer = offers(access, character, made)
    for sets, some in groupby(asked, lambda question: question.verb == "set"):
        if sets:
            found.append(Task("set", "", "", blanks=[setting(question.what, character) for question in some]))
        else:
            found += (_task(question, character, on_offer, made) for question in some)
    return found


@router.get("/characters/{who}/create")
def create(request: Request, access: Viewing, who: str, step: str = "") -> Response:
    with access.ledger.repository.reading():
        character = character_at(access, who)
        if character.phase == "play" or not access.plays(character.id):
            return go_to(request, f"/c/{access.shared.id}/characters/{character.id}")
        pack, asked = character.rules.pack, questions(character.rules)
        steps = pack.steps or {"": Step(title="Details")}
        step = step if step in steps else next(iter(steps))
        purses = [key for key, pool in pack.pools.items() if pool.phase == "creation" or pool.start]
        return render(
            request,
            "create",
            character=character,
            sheet=access.ledger.sheet(character.name),
            missing=[lack.message for lack in missing(Sheet(character))],
            steps=steps,
            step=step,
            begun={question.step for question in asked if question.answered(character)},
            advice=Sheet(character).say(steps[step].say),
            tasks=_tasks([one for one in asked if one.step == step], character, access),
            budgets=budgets(character, [*purses, *steps[step].show]),
            proposals=[] if access.gm else list(access.proposals("waiting")),
        )
