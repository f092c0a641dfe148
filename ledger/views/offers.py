"""What a character could buy, laid out for choosing."""

from collections.abc import Iterable

from ledger.domain import events as e
from ledger.domain.character import Character
from ledger.domain.entry import Entry
from ledger.domain.sheet import Sheet
from ledger.rulebook.amounts import DOWNTIME
from ledger.text import title
from ledger.views.context import ViewContext, Who
from ledger.views.entry import EntryView, View
from ledger.views.options import Option, options
from ledger.views.roster import Subject, subject_of
from ledger.views.sheet import shown

BOUGHT_AS = {"raise": "traits", "take": "holdings", "buy": "items"}  # each command's field; `picks` otherwise


class Offer(View):
    option: Option
    label: str
    about: str
    now: str  # a trait's present rank
    taken: list[EntryView] = []  # in creation, the entries that chose it

    @property
    def fields(self) -> dict[str, object]:
        """The command. It names the rank, so that two requests for the next one buy it once."""
        one = self.option
        return {"verb": one.verb, BOUGHT_AS.get(one.verb, "picks"): one.key, "rank": one.rank}


class Catalogue(View):
    character: Subject
    families: list[str]
    family: str
    groups: dict[str, list[Offer]]
    budgets: list[tuple[str, str]]


def every_option(context: ViewContext, character: Character, gear: bool = False) -> list[Option]:
    found = options(character, len(context.campaign.sessions), gear)
    return [*found.options, *found.waiting, *found.unavailable]


def chosen_by(entry: Entry) -> tuple[str, str] | None:
    match entry.event:
        case e.TraitRaised(trait=key):
            return "raise", key
        case e.HoldingTaken(holding=key):
            return "take", key
        case e.ItemBought(item=item):
            return "buy", item.key
        case e.ProcedureDone(procedure=verb, pick=pick):
            return verb, pick or ""
    return None


def offers(context: ViewContext, character: Character, made: Iterable[Entry] = ()) -> list[Offer]:
    """In the pack's order, whatever can be afforded, so that nothing moves under the pointer."""
    rules, sheet = character.rules, Sheet(character)
    order = {key: n for n, key in enumerate((*rules.traits, *rules.holdings, *rules.items))}
    found = {
        (one.verb, one.key): Offer(
            option=one,
            label=rules.short_label(one.key) if one.key else one.label,
            about=rules.about(one.key or one.verb),
            now=shown(sheet, one.key) if one.verb == "raise" else "",
        )
        for one in sorted(every_option(context, character, True), key=lambda x: order.get(x.key, len(order)))
    }
    for entry in made:
        if (choice := chosen_by(entry)) in found:
            found[choice].taken.append(context.presenter.present(entry))
    return list(found.values())


def grouped(some: list[Offer], character: Character) -> dict[str, list[Offer]]:
    """Under headings: traits by their first tag or the trait that they nest in, and the rest by family."""
    rules, found = character.rules, dict[str, list[Offer]]()
    for offer in some:
        trait, heading = rules.traits.get(offer.option.key), title(offer.option.family)
        if trait and trait.parent and rules.pack.traits[trait.family].nested:
            heading = f"{rules.label(trait.parent)} {shown(Sheet(character), trait.parent)}"
        elif trait and trait.tags:
            heading = title(trait.tags[0])
        found.setdefault(heading, []).append(offer)
    return found


def budgets(character: Character, keys: list[str]) -> list[tuple[str, str]]:
    sheet = Sheet(character)
    return [(character.rules.label(key), shown(sheet, key)) for key in dict.fromkeys(keys)]


def catalogue(context: ViewContext, who: Who, family: str = "") -> Catalogue:
    found = offers(context, character := context.character(who))
    families = list(dict.fromkeys(offer.option.family for offer in found))
    family = family if family in families else next(iter(families), "")
    chosen = [offer for offer in found if offer.option.family == family]
    pools = [pool for offer in chosen for pool in offer.option.price]
    pools += [DOWNTIME for offer in chosen if offer.option.shown_time]
    return Catalogue(
        character=subject_of(character),
        families=families,
        family=family,
        groups=grouped(chosen, character),
        budgets=budgets(character, pools),
    )
