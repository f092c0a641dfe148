"""What a character could buy, laid out for choosing."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from starlette.datastructures import FormData

from ledger.access import MemberAccess
from ledger.domain.character import Character
from ledger.domain.sheet import Sheet
from ledger.text import title
from ledger.views.entry import EntryView
from ledger.views.options import Option
from ledger.views.sheet import shown
from ledger.web.pages.dependencies import text_of

_FIELDS = {"raise": "traits", "take": "holdings", "buy": "items"}


@dataclass
class Offer:
    option: Option
    label: str
    about: str
    now: str  # a trait's present rank
    taken: list[EntryView] = field(default_factory=list)  # in creation, the entries that chose it

    @property
    def fields(self) -> dict[str, object]:
        """The command. It names the rank, so that two requests for the next one buy it once."""
        one = self.option
        return {"verb": one.verb, _FIELDS.get(one.verb, "picks"): one.key, "rank": one.rank}


def every_option(access: MemberAccess, character: Character, gear: bool = False) -> list[Option]:
    found = access.ledger.options(character.name, gear)
    return [*found.options, *found.waiting, *found.unavailable]


def option_for(access: MemberAccess, character: Character, form: FormData) -> Option | None:
    verb = text_of(form, "verb")
    key, rank = text_of(form, _FIELDS.get(verb, "")), text_of(form, "rank")
    options = every_option(access, character, verb == "buy") if key else ()
    return next((x for x in options if (x.verb, x.key) == (verb, key) and rank in ("", str(x.rank))), None)


def _chose(entry: EntryView) -> tuple[str, str]:
    said = entry.details
    match entry.kind:
        case "trait-raised":
            return "raise", said["trait"]
        case "holding-taken":
            return "take", said["holding"]
        case "item-bought":
            return "buy", said["item"]["key"]
    return said.get("procedure", ""), said.get("pick", "")


def offers(access: MemberAccess, character: Character, made: Iterable[EntryView] = ()) -> list[Offer]:
    """In the pack's order, whatever can be afforded, so that nothing moves under the pointer."""
    rules, sheet = character.rules, Sheet(character)
    order = {key: n for n, key in enumerate((*rules.traits, *rules.holdings, *rules.items))}
    found = {
        (one.verb, one.key): Offer(
            one,
            rules.short_label(one.key) if one.key else one.label,
            rules.about(one.key or one.verb),
            shown(sheet, one.key) if one.verb == "raise" else "",
        )
        for one in sorted(
            every_option(access, character, gear=True), key=lambda one: order.get(one.key, len(order))
        )
    }
    for entry in made:
        if offer := found.get(_chose(entry)):
            offer.taken.append(entry)
    return list(found.values())


def shelves(some: list[Offer], character: Character) -> dict[str, list[Offer]]:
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
