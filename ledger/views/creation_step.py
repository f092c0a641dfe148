"""One of the pack's steps of creation, with all that can be chosen in it."""

from itertools import groupby

from ledger.domain.character import Character
from ledger.domain.entry import Entry
from ledger.domain.judge.creation import missing
from ledger.domain.sheet import Sheet, item_label
from ledger.history.replay import standing, written_about
from ledger.rulebook.schema import Step
from ledger.text import listed
from ledger.views.context import ViewContext, Who
from ledger.views.creation import Question, questions
from ledger.views.entry import EntryView, View
from ledger.views.form import Field, Fields, setting, title_of
from ledger.views.offers import Offer, budgets, chosen_by, grouped, offers
from ledger.views.roster import Subject, subject_of


class Task(View):
    """One or more of a step's questions."""

    verb: str
    what: str = ""
    heading: str = ""
    advice: str = ""
    fields: list[Field] = []
    groups: dict[str, list[Offer]] = {}
    result: str = ""
    closed: bool = False
    once: bool = False
    entry: EntryView | None = None  # that did it, so that it can be done otherwise


class CreationStep(View):
    character: Subject
    key: str
    titles: dict[str, str]
    begun: set[str]
    advice: str
    tasks: list[Task]
    gear: list[str]
    budgets: list[tuple[str, str]]
    missing: list[str]


def _task(context: ViewContext, asked: Question, character: Character, made: list[Entry]) -> Task:
    rules, verb, what = character.rules, asked.verb, asked.what
    procedure, roll = rules.pack.procedures.get(verb), rules.pack.rolls.get(what) if verb == "roll" else None
    task = Task(verb=verb, what=what, heading=rules.label(what) if what else title_of(verb))
    task.advice, task.closed = part.about if (part := procedure or roll) else "", asked.closed(character)
    done = (entry for entry in made if procedure and (chosen_by(entry) or "?")[0] == verb)
    task.entry = next(map(context.presenter.present, done), None)
    on_offer = [offer for offer in offers(context, character, made) if offer.option.verb == verb]
    if verb == "roll":
        task.result = listed(score for scores in character.rolls.get(what, ()) for score in scores)
    elif procedure and procedure.assigns:
        task.advice, task.fields = asked.prompt(character)[1], Fields(context, character).picks(verb)
    elif procedure and procedure.limit == "once":
        picks = [(offer.option.key, offer.option.label) for offer in on_offer if offer.option.key]
        task.once, task.fields = True, [Field("picks", "Which", "select", picks)] if picks else []
    else:
        wanted = [what] if what in rules.traits else rules.members(what) if what else None
        apart = {one.what for one in questions(rules) if one.verb == verb and one.what != what}
        fitting = [
            x for x in on_offer if (wanted is None or x.option.key in wanted) and x.option.key not in apart
        ]
        task.groups = grouped(fitting, character)
    return task


def creation_step(context: ViewContext, who: Who, key: str = "") -> CreationStep:
    character, tasks = context.character(who), list[Task]()
    pack, asked, sheet = character.rules.pack, questions(character.rules), Sheet(character)
    steps = pack.steps or {"": Step(title="Details")}
    key = key if key in steps else next(iter(steps))
    made = list(standing(written_about(context.archive, character.id)))
    for sets, some in groupby((one for one in asked if one.step == key), lambda one: one.verb == "set"):
        if sets:
            tasks.append(Task(verb="set", fields=[setting(one.what, character) for one in some]))
        else:
            tasks += (_task(context, one, character, made) for one in some)
    purses = [name for name, pool in pack.pools.items() if pool.phase == "creation" or pool.start]
    return CreationStep(
        character=subject_of(character),
        key=key,
        titles={name: step.title for name, step in steps.items()},
        begun={one.step for one in asked if one.answered(character)},
        advice=sheet.say(steps[key].say),
        tasks=tasks,
        gear=[item_label(owned.item, character.rules) for owned in sheet.items()],
        budgets=budgets(character, [*purses, *steps[key].show]),
        missing=[lack.message for lack in missing(sheet)],
    )
