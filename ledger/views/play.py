"""A sheet together with what can be done from it."""

from ledger.views.context import ViewContext, Who, label_of
from ledger.views.entry import View
from ledger.views.form import Fields, title_of
from ledger.views.offers import every_option
from ledger.views.options import Option
from ledger.views.sheet import SheetView, sheet_view

BOXES = 8  # the most in a family whose traits get a box each, as on a paper sheet
_MENU = {
    "Record": "spend lose regain train note set roll",
    "Gear": "buy sell transfer equip unequip stow carry drop",
    "The GM's": "award downtime give grant refund catch-up rewind",
}


class PlaySheet(View):
    sheet: SheetView
    listed: dict[str, int]  # the traits of large families, with the ranks that they start at
    next_ranks: dict[str, Option] = {}
    menu: dict[str, list[tuple[str, str]]] = {}
    for_sale: bool = False


def play_sheet(context: ViewContext, who: Who, at: str | None, corrected: bool, playing: bool) -> PlaySheet:
    character = context.character(who, moment := context.moment(at, corrected))
    rules = character.rules
    large = {family for family in rules.pack.traits if len(rules.members(family)) > BOXES}
    listed = {key: trait.start for key, trait in rules.traits.items() if trait.family in large}
    found = PlaySheet(sheet=sheet_view(character, label_of(moment)), listed=listed)
    if playing:
        options = [] if character.retired else every_option(context, character)
        found.next_ranks = {option.key: option for option in options if option.verb == "raise"}
        found.for_sale = bool(options or rules.items)
        groups = {heading: verbs.split() for heading, verbs in _MENU.items()}
        for key, procedure in rules.pack.procedures.items():
            groups["The GM's" if procedure.by == "gm" else "Record"].insert(0, key)
        groups["Record"].append("return" if character.retired else "retire")
        offered = Fields(context, character).offered
        found.menu = {name: [(v, title_of(v)) for v in verbs if offered(v)] for name, verbs in groups.items()}
    return found


def descriptions(context: ViewContext, party: list[int]) -> dict[int, str]:
    """The first thing that each has said of themselves."""
    return {who: next(filter(None, context.character(who).notes.values()), "") for who in party}
