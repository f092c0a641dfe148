"""What a character could buy, laid out for choosing."""

from collections.abc import Container, Iterable

from ledger.domain import events as e
from ledger.domain.character import Character, Owned
from ledger.domain.entry import Entry
from ledger.domain.sheet import Sheet
from ledger.rulebook.amounts import DOWNTIME
from ledger.rulebook.rules import Rules
from ledger.text import title
from ledger.views.context import ViewContext, Who
from ledger.views.entry import View
from ledger.views.forms.form import is_guided
from ledger.views.roster import Subject, subject_of
from ledger.views.sheet import detail_of, owned_view, shown
from ledger.views.spending.options import Option, families_on_offer, options

BOUGHT_AS = {"raise": "traits", "take": "holdings", "buy": "items", "roll": "roll"}  # `picks` otherwise


class Offer(View):
    option: Option
    label: str
    about: str
    now: str  # a trait's present rank
    climbs: bool = False  # several ranks can be bought as one
    guided: bool = False
    taken: list[str] = []  # in creation, what was chosen for it each time

    @property
    def field(self) -> str:
        return BOUGHT_AS.get(self.option.verb, "picks")


class Catalogue(View):
    character: Subject
    families: dict[str, str]
    family: str
    groups: dict[str, list[Offer]]
    budgets: list[tuple[str, str]]
    gear: bool  # whether the game has any, listed or not


def keys_of(family: str, rules: Rules) -> list[str]:
    """One name may be a family of holdings and of items. A trait that the player names comes last."""
    items = (key for key, kind in rules.items.items() if kind == family)
    named = (key for key in rules.stems if family in (rules.traits[key].family, *rules.traits[key].tags))
    return list(dict.fromkeys([*rules.members(family), *items, *named]))


def every_option(context: ViewContext, character: Character, only: Container[str]) -> list[Option]:
    found = options(character, len(context.campaign.sessions), True, only)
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


def offers(
    context: ViewContext, character: Character, only: Iterable[str], made: Iterable[Entry] = ()
) -> list[Offer]:
    """In the order given, whatever can be afforded, so that nothing moves under the pointer."""
    rules, sheet, order = character.rules, Sheet(character), {key: n for n, key in enumerate(only)}
    found = {
        (one.verb, one.key): Offer(
            option=one,
            label=rules.short_label(one.key) if one.key else one.label,
            about=_numbers(one.key, sheet) if one.verb == "buy" else rules.about(one.key or one.verb),
            now=shown(sheet, one.key) if one.rank is not None else "",
            climbs=one.rank is not None and rules.pack.traits[one.family].climbs,
            guided=is_guided(one.verb, rules),
        )
        for one in sorted(every_option(context, character, order), key=lambda one: order.get(one.key, 0))
    }
    for entry in made:
        if (choice := chosen_by(entry)) in found:
            chosen = getattr(entry.event, "choice", None)
            found[choice].taken.append(rules.label(chosen) if chosen else "")
    return list(found.values())


def _numbers(item: str, sheet: Sheet) -> str:
    """As they would be in this character's hands."""
    words = detail_of(owned_view(Owned(e.Item(key=item, kind=sheet.rules.items[item])), sheet))
    return words[:1].upper() + words[1:]


def grouped(some: list[Offer], character: Character) -> dict[str, list[Offer]]:
    """Under headings: by the trait that they nest in, or else by their first tag or their family."""
    rules, sheet, found = character.rules, Sheet(character), dict[str, list[Offer]]()
    for offer in some:
        held = rules.holdings.get(offer.option.key)
        trait, heading = rules.traits.get(offer.option.key), title(offer.option.family)
        if trait and trait.parent and rules.pack.traits[trait.family].nested:
            heading = f"{rules.label(trait.parent)} {shown(sheet, trait.parent)}"
        elif trait and trait.tags:
            heading = title(trait.tags[0])
        elif held and held.spec.tags and held.spec.tags[0] not in rules.traits:
            heading = title(held.spec.tags[0])
        found.setdefault(heading, []).append(offer)
    return found


def budgets(character: Character, keys: list[str]) -> list[tuple[str, str]]:
    sheet = Sheet(character)
    return [(character.rules.label(key), shown(sheet, key)) for key in dict.fromkeys(keys)]


def catalogue(context: ViewContext, who: Who, family: str = "") -> Catalogue:
    character = context.character(who)
    rules, families = character.rules, families_on_offer(character)
    family = family if family in families else next(iter(families), "")
    keys = [*keys_of(family, rules), family]
    chosen = [offer for offer in offers(context, character, keys) if offer.option.family == family]
    pools = [pool for offer in chosen for pool in offer.option.price]
    pools += [DOWNTIME for offer in chosen if offer.option.shown_time]
    return Catalogue(
        character=subject_of(character),
        families={key: rules.label(key) for key in families},
        family=family,
        groups=grouped(chosen, character),
        budgets=budgets(character, pools),
        gear=bool(rules.pack.items),
    )
