"""Who is in the campaign, for naming and linking to them."""

from ledger.domain.character import Character
from ledger.views.context import ViewContext, Who
from ledger.views.entry import View


class Subject(View):
    """The character that a page or a form is about."""

    id: int
    name: str
    phase: str


def subject_of(character: Character) -> Subject:
    return Subject(id=character.id, name=character.name, phase=character.phase)


def subject(context: ViewContext, who: Who) -> Subject:
    return subject_of(context.character(who))


def roster(context: ViewContext) -> dict[int, str]:
    """Names are never private, since they are in everyone's log."""
    return context.campaign.roster.copy()


def names_of(context: ViewContext, typed: list[str]) -> list[str]:
    return [context.presenter.name(who) for words in typed for who in context.several(words) or ()]
