"""Making a character by question and answer: where they have got to, and what to ask next."""

from ledger.errors import Unknown
from ledger.text import slug
from ledger.views.context import ViewContext, Who
from ledger.views.entry import View
from ledger.views.spending import creation

_FEW_OPTIONS, _FEW_OFFERS = 50, 20  # that are listed without being asked for


class Interview(View):
    name: str
    in_play: bool
    finishes: bool  # the game has a step that ends creation
    procedures: list[str]
    steps: dict[str, str]  # their titles
    questions: list[str]  # the step of each
    resume_at: int


class Introduction(View):
    title: str
    say: str
    left: list[tuple[str, str]]


class Asked(View):
    prompt: str
    advice: str
    closed: bool
    repeats: bool
    offers: list[tuple[str, str]]
    offers_first: bool
    introduction: Introduction | None


def drafts_called(context: ViewContext, name: str) -> list[str]:
    """Part of a name takes up a draft, but never someone who is in play."""
    roster, wanted = context.campaign.roster, slug(name)
    if whole := [one for one in roster.values() if slug(one) == wanted]:
        return whole
    known = context.seen(who for who, one in roster.items() if f"-{wanted}-" in f"-{slug(one)}-")
    return [roster[who] for who in known if context.character(who).phase == "creation"]


def interview(context: ViewContext, who: Who) -> Interview:
    character = context.character(who)
    pack = character.rules.pack
    return Interview(
        name=character.name,
        in_play=character.phase == "play",
        finishes=bool(pack.finish),
        procedures=list(pack.procedures),
        steps={key: step.title for key, step in pack.steps.items()},
        questions=[one.step for one in creation.questions(character.rules)],
        resume_at=creation.resume_at(character),
    )


def _numbered(context: ViewContext, who: Who, number: int) -> creation.Question:
    asked = creation.questions(context.character(who).rules)
    if number >= len(asked):
        raise Unknown("unknown-question", "The rules have no such question now.", "Begin again.")
    return asked[number]


def question(context: ViewContext, who: Who, number: int) -> Asked:
    character, one = context.character(who), _numbered(context, who, number)
    rules, closed, step = character.rules, one.closed(character), creation.introduction(character, one.step)
    (prompt, advice), offers = (("", ""), []) if closed else (one.prompt(character), one.offers(character))
    few = len(offers) <= (_FEW_OPTIONS if one.verb in rules.pack.procedures else _FEW_OFFERS)
    return Asked(
        prompt=prompt,
        advice=advice,
        closed=closed,
        repeats=one.repeats(rules),
        offers=offers,
        offers_first=few and one.what not in rules.traits and not one.answered(character),
        introduction=Introduction(title=step.title, say=step.say, left=step.left) if step else None,
    )


def answer_words(context: ViewContext, who: Who, number: int, answer: str) -> list[str]:
    """The command that the answer means."""
    one = _numbered(context, who, number)
    return one.command(context.character(who), answer if one.verb == "set" else " ".join(answer.split()))
