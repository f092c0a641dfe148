"""How a number came to be. The sheet's own evaluation is watched, so this cannot disagree with it."""

from ledger.domain.belonging import with_shared
from ledger.history.points import Point
from ledger.history.replay import Replay
from ledger.text import slug
from ledger.views.clocks import other_clock
from ledger.views.context import ViewContext, Who
from ledger.views.why.model import Line, Why
from ledger.views.why.sources import Sources
from ledger.views.why.tree import Tree

__all__ = ["Line", "Why", "explain"]


def explain(context: ViewContext, who: Who, word: str, at: str | None = None, corrected: bool = False) -> Why:
    moment = context.moment(at, corrected)
    found = context.one(who, moment)
    entries, campaign = moment.history(found)
    if not entries:
        context.character(found, moment)
    sources = Sources(Replay(found, entries, campaign), context.presenter_at(moment))
    sources.character = with_shared(sources.character, lambda other: context.state(other, moment))
    root, character = _root(word, sources), sources.character
    root.character, root.about = character.name, character.rules.about(root.key)
    root.other_clock = other_clock(context, [found], moment) if moment.point != Point() else None
    return root


def _root(word: str, sources: Sources) -> Why:
    character, rules, tree = sources.character, sources.character.rules, Tree(sources)
    keys = rules.readable | character.ranks
    kept = {**rules.holdings, **character.holdings, **character.items, **rules.items, **rules.pack.holdings}
    key = rules.spelt(word, keys) or rules.spelt(word.partition(":")[0], kept)
    if key is None and f"held.{slug(word)}" in sources.behind:
        key = slug(word)
    key = key or rules.find(word, keys | kept, "key")
    if key in keys:
        return tree.of_value(key)
    return tree.of_item(character.items[key]) if character.items.get(key) else tree.of_holding(key)
