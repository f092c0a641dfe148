"""The rules in force, as a player reads them."""

from ledger.rulebook.reference import Topic, topics
from ledger.views.context import ViewContext
from ledger.views.entry import View
from ledger.views.packs.rules import house_rules


class ReferenceView(View):
    title: str
    about: str
    topics: list[Topic]


def reference(context: ViewContext) -> ReferenceView:
    rules, said = context.campaign.rules, house_rules(context)
    pack, own = rules.pack, [Topic(title="House rules", text=said)] if said else []
    return ReferenceView(
        title=pack.title or pack.name, about=pack.about, topics=own + topics(rules, keys=False)
    )
