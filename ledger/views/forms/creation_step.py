"""One of the pack's steps of creation, with all that can be chosen in it."""

import re
from collections.abc import Iterator
from itertools import groupby

from ledger.domain.character import Character
from ledger.domain.entry import Entry
from ledger.domain.judge.creation import missing
from ledger.domain.sheet import Sheet, item_label
from ledger.errors import Refusal
from ledger.hints import Hint
from ledger.history.replay import standing, written_about
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Step
from ledger.text import listed
from ledger.views.context import ViewContext, Who
from ledger.views.entry import EntryView, View
from ledger.views.forms.form import Field, Fields, dice_hint, is_guided, setting, title_of
from ledger.views.forms.form_choices import labelled
from ledger.views.forms.guided import has_choices
from ledger.views.forms.locks import Lock, fixed_by, lock_on
from ledger.views.forms.offers import Offer, budgets, chosen_by, grouped, keys_of, offers
from ledger.views.roster import Subject, subject_of
from ledger.views.spending.creation import Question, questions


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
    guided: bool = False
    choosing: bool = False
    entry: EntryView | None = None  # that did it, so that it can be done otherwise
    dice: str = ""  # how to type one's own
    fixes: list[str] = []  # what can no longer be changed freely once this is done
    lock: Lock | None = None


class CreationStep(View):
    character: Subject
    key: str
    titles: dict[str, str]
    begun: set[str]
    advice: str
    tasks: list[Task]
    gear: list[str]
    budgets: list[tuple[str, str]]
    missing: list[tuple[str, Hint]]
    choosing: bool  # some allowance has room


def _task(context: ViewContext, asked: Question, character: Character, made: list[Entry]) -> Task:
    rules, verb, what = character.rules, asked.verb, asked.what
    procedure, roll = rules.pack.procedures.get(verb), rules.pack.rolls.get(what) if verb == "roll" else None
    task = Task(verb=verb, what=what, heading=rules.label(what) if what else title_of(verb))
    if part := procedure or roll:
        task.advice = part.about
    task.closed = asked.closed(character)
    done = (entry for entry in made if procedure and (chosen_by(entry) or ("",))[0] == verb)
    task.entry = next(map(context.presenter.present, done), None)
    task.fixes, task.lock = fixed_by(asked, rules), lock_on(what, character, made)

    if verb == "roll":
        task.result = listed(score for scores in character.rolls.get(what, ()) for score in scores)
        task.dice = dice_hint(what, character)
    elif procedure and procedure.assigns:
        task.advice, task.fields = asked.prompt(character)[1], Fields(context, character).picks(verb)
    elif is_guided(verb, rules):
        task.guided = True
    elif procedure and procedure.limit == "once":
        picks = labelled((x.option.key for x in offers(context, character, [verb]) if x.option.key), rules)
        task.once, field = True, Field("picks", "Which", "select", list(picks), required=True)
        task.fields = [field] if field.options else []
    else:
        apart = {one.what for one in questions(rules) if one.verb == verb and one.what != what}
        found = offers(context, character, [verb] if procedure else _keys(asked, rules), made)
        found = [one for one in found if one.option.verb == verb and one.option.key not in apart]
        # What an allowance pays for is chosen together, on a page of its own.
        if any(one.option.key in rules.allowances_for for one in found):
            task.choosing = any(not one.option.rule for one in found)
            found = [one for one in found if one.taken]
        task.groups = grouped(found, character)
    return task


def _keys(asked: Question, rules: Rules) -> list[str]:
    if not asked.what:
        return [asked.verb, *rules.items]
    return [asked.what] if asked.what in rules.traits else keys_of(asked.what, rules)


def _settings(asked: list[Question], character: Character, made: list[Entry]) -> Iterator[Task]:
    """Plain ones go together. One that later steps have fixed goes by itself, with the way back."""
    locks = {one.what: lock_on(one.what, character, made) for one in asked}
    for lock, some in groupby(locks, locks.get):
        yield Task(verb="set", fields=[setting(key, character) for key in some], lock=lock)


def _advice(text: str, sheet: Sheet) -> str:
    """A sentence that rests on an earlier step is left out until that is done."""
    said = ((sentence, sheet.say(sentence)) for sentence in re.split(r"(?<=[.!])\s+(?![^{]*\})", text))
    return " ".join(words for sentence, words in said if words.count("?") <= sentence.count("?"))


def newest_choice(context: ViewContext, who: Who, verb: str, key: str) -> int:
    for entry in reversed(standing(written_about(context.archive, context.one(who)))):
        if chosen_by(entry) == (verb, key):
            return entry.number
    raise Refusal("no-change", "There is none of that left to take back.")


def creation_step(context: ViewContext, who: Who, key: str = "") -> CreationStep:
    character, tasks = context.character(who), list[Task]()
    pack, asked, sheet = character.rules.pack, questions(character.rules), Sheet(character)
    steps = pack.steps or {"": Step(title="Details")}
    key = key if key in steps else next(iter(steps))
    made = list(standing(written_about(context.archive, character.id)))
    settable = (one for one in asked if not (one.what in pack.choices and pack.choices[one.what].closed))
    for sets, some in groupby((one for one in settable if one.step == key), lambda one: one.verb == "set"):
        if sets:
            tasks += _settings(list(some), character, made)
        else:
            tasks += (_task(context, one, character, made) for one in some)
    purses = [
        name for name, pool in pack.pools.items() if pool.phase == "creation" or (pool.start and pool.closed)
    ]
    purses += [
        pool for task in tasks for some in task.groups.values() for one in some for pool in one.option.price
    ]
    return CreationStep(
        character=subject_of(character),
        key=key,
        titles={name: step.title for name, step in steps.items()},
        begun={one.step for one in asked if one.answered(character)},
        advice=_advice(steps[key].say, sheet),
        tasks=[one for one in tasks if one.groups or one.choosing or one.verb not in ("take", "raise")],
        gear=[item_label(owned.item, character.rules) for owned in sheet.items()],
        budgets=budgets(character, [*purses, *steps[key].show]),
        missing=[(lack.message, lack.help) for lack in missing(sheet)],
        choosing=has_choices(character),
    )
