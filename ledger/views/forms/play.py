"""A sheet as it is used at the table: what changes in play comes first, with what can be done about it."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.domain import events as e
from ledger.domain.character import Character
from ledger.domain.judge.context import RuleContext
from ledger.domain.judgment import judge
from ledger.domain.sheet import Sheet
from ledger.errors import Refusal
from ledger.rulebook.amounts import DOWNTIME
from ledger.rulebook.rules import Rules
from ledger.text import listed
from ledger.views.context import ViewContext, Who
from ledger.views.entry import View
from ledger.views.forms.form import offered, title_of
from ledger.views.forms.form_choices import owned
from ledger.views.forms.guided import has_choices
from ledger.views.forms.succession import Succession, succession
from ledger.views.sheet import Row
from ledger.views.sheets.marked_sheet import MarkedSheet, marked_sheet
from ledger.views.spending.options import families_on_offer
from ledger.views.spending.procedure import possible

BOXES = 8  # the most in a family whose traits get a box each, as on a paper sheet
_MENU = {
    "Record": "spend lose regain train note set roll",
    "Gear": "buy give sell transfer drop",
    "The GM's": "award downtime grant refund catch-up rewind",
}


class NextRank(NamedTuple):
    trait: str
    rank: int
    words: str
    payable: bool  # how long it takes is left for its preview, since that costs as much again to work out


class Deed(NamedTuple):
    verb: str
    label: str
    about: str
    asks: bool


class PlaySheet(View):
    sheet: MarkedSheet
    kind: str = ""  # its label
    gauges: list[Row] = []
    balances: list[Row] = []
    spendable: list[str] = []  # those of the balances that are spent by hand
    listed: dict[str, bool] = {}  # the rows of large families of traits, and whether each is raised
    closed: bool = False
    maker: str = ""
    shows: list[int] = []  # the only characters whose entries can change it, if it is a player character
    next_ranks: dict[str, NextRank] = {}
    menu: dict[str, list[tuple[str, str]]] = {}
    usual: list[Deed] = []  # the game's own procedures
    free: dict[str, str] = {}  # families of holdings that befall a character, such as wounds
    choosing: bool = False
    for_sale: bool = False
    succession: Succession | None = None


def play_sheet(context: ViewContext, who: Who, at: str | None, corrected: bool, playing: bool) -> PlaySheet:
    character = context.character(who, context.moment(at, corrected))
    rules, found = character.rules, PlaySheet(sheet=marked_sheet(context, character.id, at, corrected))
    found.kind, found.closed = rules.kinds.get(character.kind or "", ""), bool(character.closed)
    found.maker = context.archive.roster[character.id][0].author
    found.shows = [] if character.kind or at else [character.id, *filter(None, [character.belongs_to])]
    traits = _traits_shown(found.sheet, rules)
    large = {family for family in rules.pack.traits if len(rules.members(family)) > BOXES}
    found.listed = {
        row: character.ranks[key] != rules.starting_ranks.get(key)
        for row, key in traits.items()
        if rules.traits[key].family in large
    }
    _bring_forward(found, character)
    if playing and not character.retired:
        found.next_ranks = {} if character.kind == "npc" else dict(_next_ranks(context, character, traits))
        families, session = families_on_offer(character), len(context.campaign.sessions)
        found.for_sale, found.succession = bool(families), succession(context, character)
        found.choosing, found.free = has_choices(character), dict(_free(families, character))
        found.usual = [
            Deed(key, title_of(key), one.about, asks=bool(one.pick or one.options or one.assigns))
            for key, one in rules.pack.procedures.items()
            if one.by == "player" and offered(key, character) and possible(character, key, session)
        ]
    if playing:
        found.menu = _menu(context, character, {one.verb for one in found.usual if character.phase == "play"})
    return found


def _next_ranks(
    context: ViewContext, character: Character, traits: dict[str, str]
) -> Iterator[tuple[str, NextRank]]:
    rules, sheet, session = character.rules, Sheet(character), len(context.campaign.sessions)
    for row, key in traits.items():
        if rules.terms(key, character.phase).price is None:
            continue
        request, payable = e.Raise(trait=key), True
        try:
            judge(RuleContext(character, request, session, ("training-time",), sheet=sheet), request)
        except Refusal:
            payable = False
        words = f"Raise {rules.label(key)} to {rules.rank_name(key, sheet.value(key) + 1)}"
        yield row, NextRank(key, character.ranks[key] + 1, words, payable)


def _free(families: list[str], character: Character) -> Iterator[tuple[str, str]]:
    rules = character.rules
    for family in (family for family in families if family in rules.pack.holdings):
        if not any(
            rules.terms(key, character.phase).price or key in rules.allowances_for
            for key in rules.members(family)
        ):
            yield family, rules.label(family)


def _traits_shown(sheet: MarkedSheet, rules: Rules) -> dict[str, str]:
    """By row. A row may show one of its trait's values in place of the rank."""
    rows = (one.key for section in sheet.sections for row in section.rows for one in (row, *row.under))
    owners = {
        row: row if row in rules.traits else row in rules.values and rules.values[row].owner for row in rows
    }
    return {row: trait for row, trait in owners.items() if trait}


def _bring_forward(found: PlaySheet, character: Character) -> None:
    """Gauges, points and money leave their sections for the top of the sheet."""
    pack = character.rules.pack
    wanted = {
        key
        for key, pool in pack.pools.items()
        if not pool.closed or key in pack.party or pool.phase or pool.boxes
    }
    for section in found.sheet.sections:
        for row in (row for row in section.rows if row.key in wanted and row.style != "item"):
            (found.balances if row.maximum is None else found.gauges).append(row)
        section.rows = [row for row in section.rows if row.key not in wanted or row.style == "item"]
    found.gauges = sorted((x for x in found.gauges if x.maximum or x.current), key=lambda x: x.style == "track")
    found.spendable = [key for key, pool in pack.pools.items() if key != DOWNTIME and not pool.closed]
    found.sheet.sections = [section for section in found.sheet.sections if section.rows]


def _menu(context: ViewContext, character: Character, buttons: set[str]) -> dict[str, list[tuple[str, str]]]:
    rules, titles = character.rules, dict[str, str]()
    if character.retired:
        groups = {"Record": ["note", "set", "return"], "Gear": ["transfer"]}
    elif character.kind == "stash":
        groups = {
            "Record": ["spend", "note", "set", "retire"],
            "Gear": _MENU["Gear"].split(),
            "The GM's": ["award"],
        }
        groups["The GM's"] += ["reopen" if character.closed else "close"] * context.reader.gm
    else:
        groups = {heading: verbs.split() for heading, verbs in _MENU.items()}
        for key, procedure in reversed(rules.pack.procedures.items()):
            if key not in buttons:  # here, its refusal says why not, and offers a waiver
                groups["The GM's" if procedure.by == "gm" else "Record"].insert(0, key)
        joinable = [
            rules.kinds[kind].lower()
            for kind in rules.whole.pack.kinds
            if kind in context.campaign.kinds.values()
        ]
        if joinable and character.kind in (None, "npc"):
            groups["Record"].append("leave" if character.belongs_to else "join")
            titles = {
                "join": f"Join a {listed(joinable, 'or')}",
                "leave": f"Leave the {listed(joinable, 'or')}",
            }
        groups["Record"].append("retire")
    return {
        name: [(x, titles.get(x) or title_of(x)) for x in verbs if offered(x, character)]
        for name, verbs in groups.items()
    }


def descriptions(context: ViewContext, party: list[int]) -> dict[int, str]:
    """The first thing that each has said of themselves; for a stash, what is in it."""
    return {who: _description(context.character(who)) for who in party}


def _description(character: Character) -> str:
    if character.kind == "stash":
        return ", ".join(option[1] for option in owned(character))
    return next(filter(None, character.notes.values()), "")
