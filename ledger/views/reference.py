"""The rules in force, as a player reads them."""

from ledger.rulebook.reference import Topic, topics
from ledger.views.context import ViewContext
from ledger.views.entry import View


class ReferenceView(View):
    title: str
    about: str
    topics: list[Topic]


def reference(context: ViewContext) -> ReferenceView:
    pack = (rules := context.campaign.rules).pack
    return ReferenceView(title=pack.title or pack.name, about=pack.about, topics=topics(rules, keys=False))
