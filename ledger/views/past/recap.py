"""One session's chapter of the story."""

from ledger.history.points import session_number
from ledger.views.context import ViewContext
from ledger.views.past.story import Chapter, story
from ledger.views.sessions import session_view


def recap(context: ViewContext, session: str | None = None) -> Chapter:
    """The newest session, unless another is named."""
    number = session_number(session, context.campaign) if session else len(context.campaign.sessions)
    chapters = story(context, None, f"s{number - 1}" if number else None, f"s{number}", entries=False)
    told = [one for one in chapters if one.number == number]
    return told[0] if told else Chapter(**dict(session_view(context, number)))
