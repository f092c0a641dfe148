"""Who is in the campaign, for naming and linking to them."""

from ledger.domain.character import Character
from ledger.text import slug
from ledger.views.context import ViewContext, Who
from ledger.views.entry import View


class Subject(View):
    """The character that a page or a form is about."""

    id: int
    name: str
    phase: str
    portrait: int | None


def subject_of(character: Character) -> Subject:
    return Subject(id=character.id, name=character.name, phase=character.phase, portrait=character.portrait)


def subject(context: ViewContext, who: Who) -> Subject:
    return subject_of(context.character(who))


def roster(context: ViewContext) -> dict[int, str]:
    """Names are never private, since they are in everyone's log."""
    return context.campaign.roster.copy()


def id_of(context: ViewContext, name: str) -> int:
    return context.campaign.by_name[slug(name)]


def names_of(context: ViewContext, typed: list[str]) -> list[str]:
    return [context.presenter.name(who) for words in typed for who in context.several(words) or ()]


def kinds_of_sheet(context: ViewContext) -> dict[str, str]:
    return dict(context.campaign.rules.kinds)


def members_of(context: ViewContext, sheet: int) -> list[Subject]:
    """Those who belong to a house or a crew."""
    if context.campaign.kinds.get(sheet) not in context.campaign.rules.pack.kinds:
        return []
    everyone = (context.state(who) for who in context.seen(context.campaign.roster))
    return [subject_of(one) for one in everyone if one.belongs_to == sheet and not one.retired]


def characters_in(context: ViewContext, first: int, last: int) -> frozenset[int] | None:
    """Whom these entries are about. None if any is the campaign's own, such as a session or a new name."""
    if context.archive.own[-1].number >= first:
        return None
    return frozenset(entry.character or 0 for entry in context.archive.scan(first, last))
