"""Packs as users see them: the bundled ones, any one as a reference, and the campaign's adoptions."""

from collections.abc import Sized
from typing import Any

from ledger.rulebook.changes.differences import differences
from ledger.rulebook.loading import bundled, load_pack
from ledger.rulebook.reference import Topic, topics
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Pack
from ledger.text import counted, listed
from ledger.views.context import ViewContext
from ledger.views.entry import EntryView, View


class PackSummary(View):
    name: str
    title: str
    about: str


class Reference(PackSummary):
    topics: list[Topic]


class Checked(View):
    name: str
    holds: str
    problems: tuple[str, ...] = ()  # a pack that has any is refused
    changes: list[str]


def summary(pack: Pack) -> PackSummary:
    return PackSummary(name=pack.name, title=pack.title, about=pack.about)


def bundled_packs() -> list[PackSummary]:
    return [summary(load_pack(name)) for name in bundled()]


def reference(pack: Pack, with_house_rules: bool = True) -> Reference:
    found = topics(Rules(pack))
    if with_house_rules and (house := differences(pack)).in_words():
        found.insert(0, Topic(title=f"House rules, beside {house.book}", text=house.in_words()))
    return Reference(**dict(summary(pack)), topics=found)


def checked(pack: Pack) -> Checked:
    """A misspelt member of a list is a sound addition, so the GM is shown what the file comes to."""
    rules = Rules(pack)
    sizes: dict[str, Sized] = {
        "trait": rules.traits,
        "pool": pack.pools,
        "holding": rules.holdings,
        "item": rules.items,
    }
    holds = listed(counted(len(some), what) for what, some in sizes.items() if some) or "nothing yet"
    return Checked(name=pack.name, holds=holds, changes=differences(pack).in_words())


def adoptions(context: ViewContext) -> list[EntryView]:
    """Newest first."""
    eras = reversed(context.campaign.eras)
    return [context.presenter.present(context.archive.entry(era.order[-1])) for era in eras]


def changed_settings(context: ViewContext, pack: Pack) -> list[tuple[str, Any, Any]]:
    was = context.campaign.rules.pack.settings
    return [(key, was.get(key), now) for key, now in pack.settings.items() if was.get(key) != now]
