"""Packs as users see them: the bundled ones, any one as a reference, and the campaign's adoptions."""

from collections.abc import Sized
from functools import cache

from ledger.rulebook.changes import announcement
from ledger.rulebook.changes.differences import differences
from ledger.rulebook.changes.editions import book_of
from ledger.rulebook.changes.template import starting_file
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
    remarks: list[str] = []


class HouseFile(View):
    text: str
    outdated: bool  # it rests on an earlier edition of a bundled pack


def summary(pack: Pack) -> PackSummary:
    book = None if pack.about else book_of(pack)  # 0.1.0 stored house rules without the game's description
    return PackSummary(name=pack.name, title=pack.title, about=book.rules.pack.about if book else pack.about)


@cache  # it loads and checks every game
def bundled_packs() -> list[PackSummary]:
    return [summary(load_pack(name)) for name in bundled()]


def reference(pack: Pack) -> Reference:
    rules = Rules(pack)
    found = topics(rules)
    if changes := announcement.house_rules(rules):
        found.insert(0, Topic(title="House rules", text=list(changes)))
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


def house_rules(context: ViewContext) -> list[str]:
    """How the rules in force differ from the book."""
    return list(announcement.house_rules(context.campaign.rules))


def house_file(context: ViewContext, newest: bool = False) -> HouseFile:
    """The rules in force as a file. With `newest`, the same house rules on today's edition of the book."""
    pack = context.campaign.rules.pack
    book = book_of(pack)
    return HouseFile(text=starting_file(pack, newest=newest), outdated=bool(book and not book.is_current))
