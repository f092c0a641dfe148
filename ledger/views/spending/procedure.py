"""What a procedure would ask of a character, and what it would bring: all that a guided form needs."""

from collections.abc import Iterator

from pydantic import Field

from ledger.domain import events as e
from ledger.domain import keys
from ledger.domain.character import Character
from ledger.domain.dice_source import StandIn
from ledger.domain.evolve import apply
from ledger.domain.judge import answers
from ledger.domain.judge.context import RuleContext
from ledger.domain.judge.procedures import picks_now
from ledger.domain.judgment import judge, reason
from ledger.domain.picks import Asked, read_words
from ledger.domain.sheet import Sheet
from ledger.errors import Refusal
from ledger.rulebook.schema import Ask
from ledger.text import title
from ledger.views.context import ViewContext, Who
from ledger.views.entry import View
from ledger.views.sheet import HoldingView, held_view, shown, value_keys
from ledger.views.spending.allowances import AllowanceView, allowance_views
from ledger.views.spending.options import options


class Pick(View):
    key: str
    label: str
    about: str = ""
    now: str = Field("", description="A trait's present rank.")
    reason: str | None = Field(None, description="Why it cannot be picked.")


class Question(View):
    name: str = Field(description="Answered as NAME=ANSWER.")
    label: str
    about: str
    options: dict[str, str] | None = Field(
        None, description="Each with its label. Without any, it is a number."
    )
    least: int | None = None
    most: int | None = None
    default: int | str | None = None


class Effect(View):
    key: str
    label: str
    before: str
    after: str = Field(description="A range, where dice decide.")


class ProcedureView(View):
    character: str
    procedure: str
    label: str
    about: str
    picks: list[Pick]
    pick: str | None = None
    questions: list[Question] = []
    reason: str | None = Field(None, description="Why it cannot be done as it is asked for.")
    dice: str = Field("", description="What it rolls first, as 1d10.")
    effects: list[Effect] = []
    gains: list[HoldingView] = Field([], description="The holdings that come by themselves.")
    allowances: list[AllowanceView] = Field([], description="What could then be chosen, in the same command.")


def procedure_view(
    context: ViewContext, who: Who, procedure: str, words: list[str] | None = None
) -> ProcedureView:
    """`words` are those that the command would have after the name, as far as they are known."""
    character, session = context.character(who), len(context.campaign.sessions)
    rules, sheet = character.rules, Sheet(character)
    key = rules.find(procedure, rules.pack.procedures, "procedure")
    spec, asked = rules.pack.procedures[key], read_words(key, words or [], character)
    view = ProcedureView(
        character=character.name,
        procedure=key,
        label=title(key),
        about=spec.about,
        picks=[_pick(sheet, e.Perform(procedure=key, pick=pick), session) for pick in picks_now(spec, sheet)],
        pick=next(iter(asked.picks), None),
    )
    if (spec.pick or spec.options) and not view.pick:
        return view
    request = asked.requests(key)[0]
    judging = RuleContext(character.knowing(view.pick or ""), request, session)
    try:
        view.questions = [_question(judging, name, ask) for name, ask in spec.asks.items()]
        (low, event), (high, _) = (_after(character, request, session, high) for high in (False, True))
    except Refusal as refusal:
        view.reason = reason(refusal)
        return view
    view.dice = next((f"{roll.count}d{roll.sides}" for roll in (event.rolls or {}).values()), "")
    view.reason = _choose(low, asked, session) or _choose(high, asked, session)
    return _with_effects(view, sheet, low, high, session)


def possible(character: Character, procedure: str, session: int) -> bool:
    """Whether some pick of it could be made now. One that has questions is given the benefit of the doubt."""
    spec, sheet = character.rules.pack.procedures[procedure], Sheet(character)
    picks: list[str | None] = [*picks_now(spec, sheet)] if spec.pick or spec.options else [None]
    requests = (e.Perform(procedure=procedure, pick=pick) for pick in picks)
    return bool(spec.assigns) or any(_pick(sheet, request, session).reason is None for request in requests)


def choices_view(context: ViewContext, who: Who, words: list[str] | None = None) -> ProcedureView:
    """The same for what is left to choose without any procedure. `words` are those that `take` would have."""
    character, session = context.character(who), len(context.campaign.sessions)
    view = ProcedureView(character=character.name, procedure="", label="Choices", about="", picks=[])
    view.reason = _choose(after := character.copy(), Asked(taking=words or []), session)
    return _with_effects(view, Sheet(character), after, after, session)


def _with_effects(
    view: ProcedureView, before: Sheet, low: Character, high: Character, session: int
) -> ProcedureView:
    """`low` and `high` are the character afterwards, with the worst dice and the best."""
    rules, after = low.rules, Sheet(low)
    fresh = (one for one in after.holdings() if one.paid is None and not before.count(one.key, one.choice))
    view.gains = [held_view(one, rules) for one in fresh]
    view.effects = list(_effects(before, after, Sheet(high)))
    if rules.pack.allowances:
        view.allowances = allowance_views(after, options(low, session, False, rules.allowances_for).options)
    return view


def _after(
    character: Character, request: e.Perform, session: int, high: bool
) -> tuple[Character, e.ProcedureDone]:
    event = judge(RuleContext(character, request, session, (), StandIn(high)), request)
    apply(after := character.copy(), event, 0, session)
    return after, event


def _pick(sheet: Sheet, request: e.Perform, session: int) -> Pick:
    rules, key = sheet.rules, request.pick or ""
    described = (rules.pack.procedures[request.procedure].options or {}).get(key)
    pick = Pick(
        key=key,
        label=described or (key and rules.label(key)),
        about=rules.about(key) if key and not described else "",
        now=shown(sheet, key) if key in rules.traits else "",
    )
    try:
        judge(RuleContext(sheet.character, request, session, (), StandIn(), sheet=sheet), request)
    except Refusal as refusal:
        pick.reason = None if refusal.rule == "needs-answer" else reason(refusal)
    return pick


def _question(context: RuleContext, name: str, ask: Ask) -> Question:
    rules, pick = context.rules, context.event.pick
    owner, given = pick if pick in rules.traits else None, {"pick": pick}
    question = Question(name=name, label=ask.label or title(name), about=ask.about)
    question.default = answers.default_of(context, ask, owner, given)
    if (words := answers.words_for(ask, rules)) is None:
        question.least, most = answers.range_of(context, ask, owner, given)
        question.most = None if ask.max is None else most
    else:
        question.options = {
            word: (ask.options or {}).get(word) or rules.label(word) for word in words if word != pick
        }
    return question


def _choose(character: Character, asked: Asked, session: int) -> str | None:
    """Takes what is chosen so far, since that may open more choices. Says why, if any cannot be taken."""
    waiting: list[e.Record] = []
    for what in (keys.kept(word, character) for word in asked.dropping):
        waiting += [] if isinstance(what, e.Item) else [e.HoldingDropped(holding=what[0], choice=what[1])]
    for key, choice in (keys.holding_and_choice(word, character.rules) for word in asked.taking):
        waiting.append(e.Take(holding=key, choice=choice))
    while waiting:
        refusals: list[tuple[e.Record, Refusal]] = []
        for request in waiting:
            try:
                apply(character, judge(RuleContext(character, request, session), request), 0, session)
            except Refusal as refusal:
                refusals.append((request, refusal))
        if len(refusals) == len(waiting):
            return refusals[0][1].message
        waiting = [request for request, _ in refusals]
    return None


def _effects(before: Sheet, low: Sheet, high: Sheet) -> Iterator[Effect]:
    rules = low.rules
    for key in value_keys(low.character):
        was, least, most = (shown(sheet, key) for sheet in (before, low, high))
        if {least, most} != {was} and key.removesuffix("-max") not in {*rules.gauges} - {key}:
            yield Effect(
                key=key,
                label=rules.label(key),
                before=was,
                after=least if least == most else f"{least} to {most}",
            )
