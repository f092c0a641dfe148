"""Everyone, side by side."""

from ledger.domain.sheet import Sheet
from ledger.history.points import Point
from ledger.views.context import ViewContext, label_of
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


class Party(View):
    campaign: str
    at: str
    columns: list[Column]
    characters: list[Member]


def party(context: ViewContext, at: str | None = None, corrected: bool = False, retired: bool = False) -> Party:
    moment = context.moment(at, corrected)
    if moment.point == Point():
        context.aggregates.preload(everyone := context.seen(context.campaign.roster))
    else:
        everyone = context.seen(context.archive.roster)
    present = (context.state(who, moment) for who in everyone)
    sheets = [Sheet(one) for one in present if one.name and (retired or not one.retired)]
    rules = sheets[-1].rules if sheets else moment.campaign.rules
    keys = list(rules.pack.party) or list(rules.pack.pools)
    columns = [Column(key=key, label=rules.label(key)) for key in keys]
    members = [_member(sheet, keys) for sheet in sheets]
    return Party(campaign=context.campaign.name, at=label_of(moment), columns=columns, characters=members)


def _member(sheet: Sheet, keys: list[str]) -> Member:
    one = sheet.character
    values = {key: value_of(sheet, key) for key in value_keys(one)}
    words = {key: shown(sheet, key) for key in keys}
    return Member(id=one.id, name=one.name, phase=one.phase, retired=one.retired, values=values, shown=words)
