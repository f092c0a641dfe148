"""A procedure such as a level-up, a question at a time: it asks only what the answers so far leave open."""

from ledger.domain.allowances import allowances_of
from ledger.domain.character import Character
from ledger.domain.sheet import Sheet
from ledger.text import slug, title
from ledger.views.context import ViewContext, Who
from ledger.views.entry import View
from ledger.views.forms.form import Field, is_guided
from ledger.views.roster import Subject, subject_of
from ledger.views.spending.allowances import AllowanceView, Candidate, allowance_views
from ledger.views.spending.options import options
from ledger.views.spending.procedure import ProcedureView, Question, choices_view, procedure_view

Given = dict[str, list[str]]
CHOOSING = "take"  # in place of a procedure: only what is still to be chosen


class Choosing(View):
    """One allowance, with what has been ticked for it."""

    name: str
    allowance: AllowanceView
    room: int
    left: int
    ticked: list[str]


class Guided(View):
    character: Subject
    view: ProcedureView
    picked: str  # what sort of thing the pick is
    questions: list[Field]
    choosing: list[Choosing]


def has_guided_form(context: ViewContext, verb: str) -> bool:
    return is_guided(verb, context.campaign.rules)


def has_choices(character: Character) -> bool:
    if not character.rules.pack.allowances:
        return False
    allowances = allowances_of(sheet := Sheet(character))
    if allowances.due():
        return True
    spare = {key for key in allowances.counts if allowances.left(key)}  # optional, and perhaps past taking
    fitting = {key for key, among in character.rules.allowances_for.items() if not spare.isdisjoint(among)}
    return bool(spare and allowance_views(sheet, options(character, 0, False, fitting).options))


def guided(context: ViewContext, who: Who, verb: str, given: Given) -> Guided:
    character, found = context.character(who), dict[str, Choosing]()
    field = "holdings" if verb == CHOOSING else "picks"
    words = given.get("picks", [])[:1] or _likeliest(verb, character)
    words += [f"{name[6:]}={said[0]}" for name, said in given.items() if name.startswith("picks.") and said]
    while True:  # one choice, such as a subclass, may open others
        view = (
            choices_view(context, who, words) if verb == CHOOSING else procedure_view(context, who, verb, words)
        )
        before = len(words)
        for one in view.allowances:
            if known := found.get(one.key):
                listed = {candidate.word for candidate in known.allowance.candidates}
                known.allowance.candidates += [x for x in one.candidates if x.word not in listed]
                continue
            name = f"{field}:{one.key}"
            found[one.key] = Choosing(
                name=name, allowance=one, room=one.left, left=0, ticked=given.get(name, [])
            )
            words += words_for(name, given)
        if len(words) == before:
            break
    left = {one.key: one.left for one in view.allowances}
    for key, choosing in found.items():  # an allowance that is full no longer lists what filled it
        candidates = choosing.allowance.candidates
        unlisted = set(choosing.ticked) - {candidate.word for candidate in candidates}
        candidates += [Candidate(word=word, label=title(slug(word))) for word in sorted(unlisted)]
        choosing.left = left.get(key, 0)
    questions = [_field(question, given) for question in view.questions]
    procedure = character.rules.pack.procedures.get(view.procedure)
    picked = character.rules.label(procedure.pick) if procedure and procedure.pick else "Which"
    return Guided(
        character=subject_of(character),
        view=view,
        picked=picked,
        questions=questions,
        choosing=list(found.values()),
    )


def _likeliest(verb: str, character: Character) -> list[str]:
    """Where a procedure raises its pick, and only one has been raised, as with a single class."""
    rules = character.rules
    if not ((procedure := rules.pack.procedures.get(verb)) and procedure.pick and "pick" in procedure.gives):
        return []
    raised = [x for x in rules.members(procedure.pick) if character.ranks.get(x) != rules.starting_ranks.get(x)]
    return raised if len(raised) == 1 else []


def words_for(name: str, given: Given) -> list[str]:
    """Those ticked, and those that are typed: `NAME:HOLDING` holds what follows that holding's colon."""
    typed = (
        (other.removeprefix(f"{name}:"), said) for other, said in given.items() if other.startswith(f"{name}:")
    )
    return [*given.get(name, []), *(f"{holding}:{text}" for holding, said in typed for text in said)]


def _field(question: Question, given: Given) -> Field:
    name, default = f"picks.{question.name}", "" if question.default is None else str(question.default)
    value, options = next(iter(given.get(name, ())), default), list((question.options or {}).items())
    span = f"From {question.least} to {question.most}." if question.most is not None and not options else ""
    hint = f"{question.about} {span}".strip()
    return Field(name, question.label, "select" if options else "number", options, hint, value, required=True)
