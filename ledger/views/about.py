"""A campaign in brief, and who is in it."""

from ledger.rulebook.schema import Pack
from ledger.text import slug, title
from ledger.views.context import ViewContext
from ledger.views.entry import View


class About(View):
    id: str
    name: str
    rules: str
    game: str = ""  # its title, which house rules keep
    entries: int
    sessions: int
    characters: list[str]


def about(context: ViewContext) -> About:
    campaign = context.campaign
    return About(
        id=campaign.id,
        name=campaign.name,
        rules=campaign.rules.pack.name,
        game=campaign.rules.pack.title or title(campaign.rules.pack.name),
        entries=context.archive.head,
        sessions=len(campaign.sessions),
        characters=list(campaign.roster.values()),
    )


def pack_in_force(context: ViewContext, at: str | None = None) -> Pack:
    return context.moment(at).campaign.rules.pack


def ever_made(context: ViewContext) -> list[int]:
    """Those whose creation was undone too, since the past still has them."""
    return context.seen(context.archive.roster)


def named(context: ViewContext, find: str = "") -> list[int]:
    """`find` is a whole name, or part of some. Player characters come first."""
    by_name, wanted = context.campaign.by_name, slug(find)
    found = [by_name[wanted]] if wanted in by_name else [who for name, who in by_name.items() if wanted in name]
    return context.seen(sorted(found, key=lambda who: (bool(context.campaign.kinds.get(who)), who)))
