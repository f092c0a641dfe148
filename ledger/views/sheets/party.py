"""Everyone, side by side."""

from pydantic import Field

from ledger.domain.character import Character
from ledger.domain.sheet import Sheet
from ledger.history.points import Point
from ledger.rulebook.rules import Rules
from ledger.views.clocks import other_clock
from ledger.views.context import Progress, ViewContext, label_of
from ledger.views.entry import View
from ledger.views.sheet import Shown, shown, value_keys, value_of


class Column(View):
    key: str
    label: str


class Member(View):
    id: int
    name: str
    phase: str
    retired: bool
    values: dict[str, Shown]
    shown: dict[str, str]
    kind: str | None = Field(None, description="For one that is no player character: stash, npc, house…")
    died: bool = False
    portrait: int | None = Field(None, description="The entry that holds their portrait.")


class Group(View):
    kind: str
    label: str
    columns: list[Column]
    characters: list[Member]


class Party(View):
    campaign: str
    at: str
    columns: list[Column]
    characters: list[Member]
    others: list[Group] = Field(default_factory=list, description="The sheets that are no player characters.")
    other_clock: str | None = Field(None, description="Where the other clock gives other numbers, a sentence.")


def party(
    context: ViewContext,
    at: str | None = None,
    corrected: bool = False,
    retired: bool = False,
    progress: Progress | None = None,
) -> Party:
    moment = context.moment(at, corrected)
    if now := moment.point == Point():
        context.aggregates.preload(everyone := context.seen(context.campaign.roster), progress)
    else:
        everyone = context.seen(context.archive.roster)
    by_kind: dict[str | None, list[Character]] = {None: []}
    differs = None
    for who in everyone:
        if (one := context.state(who, moment)).name and (retired or not one.retired):
            by_kind.setdefault(one.kind, []).append(one)
        differs = differs or other_clock(context, [who], moment)
        if progress and not now:
            progress(len(context.archive.entries_of(who)))
    players, *others = (_group(kind, some, moment.campaign.rules) for kind, some in by_kind.items())
    return Party(
        campaign=context.campaign.name,
        at=label_of(moment),
        columns=players.columns,
        characters=players.characters,
        others=others,
        other_clock=differs,
    )


def _group(kind: str | None, some: list[Character], otherwise: Rules) -> Group:
    rules = some[-1].rules if some else otherwise
    keys = list(rules.pack.party) or list(rules.pack.pools)
    columns = [Column(key=key, label=rules.label(key)) for key in keys]
    members = [_member(Sheet(one), keys) for one in some]
    label = rules.kinds.get(kind, kind) if kind else ""
    return Group(kind=kind or "", label=label, columns=columns, characters=members)


def _member(sheet: Sheet, keys: list[str]) -> Member:
    one = sheet.character
    values = {key: value_of(sheet, key) for key in value_keys(one)}
    words = {key: shown(sheet, key) for key in keys}
    return Member(
        id=one.id,
        name=one.name,
        phase=one.phase,
        retired=one.retired,
        values=values,
        shown=words,
        kind=one.kind,
        died=bool(one.died),
        portrait=one.portrait,
    )
