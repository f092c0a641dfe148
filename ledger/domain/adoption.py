"""What a change of rules does to a character: renames carry over, and nothing in use may vanish."""

from collections.abc import Iterator
from typing import Any, TypeVar

from ledger.domain.character import Character
from ledger.domain.events import Item, Record
from ledger.domain.evolve import clamp
from ledger.domain.sheet import item_label
from ledger.rulebook.keys import slug
from ledger.rulebook.rules import Rules

R = TypeVar("R", bound=Record)
_KEY_FIELDS = {
    "trait",
    "goal",
    "holding",
    "pool",
    "procedure",
    "pick",
    "roll",
    "field",
    "choice",
    "key",
    "removes",
}
_KEYED_FIELDS = {"amounts", "ranks", "sets", "choices", "notes", "gauges", "picks"}


def renames(old: Rules, new: Rules) -> dict[str, str]:
    """Packs rename from the same book, so this also serves for going back, or from one house to another."""
    was, now = old.pack.rename, new.pack.rename
    pairs = ((was.get(key, key), now.get(key, key)) for key in was | now)
    return {before: after for before, after in pairs if before != after}


def adopt(character: Character, rules: Rules) -> None:
    old, c = character.rules, character
    names = renames(old, rules)

    def to(key: Any) -> Any:
        return names.get(key, key)

    def rekeyed(table: dict[str, Any] | None) -> Any:
        return table and {to(key): value for key, value in table.items()}

    c.rules = rules
    if not c.name:
        return
    # An untouched trait that the new pack lacks is simply gone; one kept by name from an import stays.
    kept = {
        to(k): rank for k, rank in c.ranks.items() if to(k) in rules.traits or rank != old.starting_ranks.get(k)
    }
    c.ranks = rules.starting_ranks | kept
    c.pools, c.notes, c.rolls = rekeyed(c.pools), rekeyed(c.notes), rekeyed(c.rolls)
    c.choices = {to(key): value for key, value in c.choices.items()}
    c.choices |= {key: slug(c.notes.pop(key)) for key in list(c.notes) if key in rules.pack.choices}
    c.notes |= {key: str(c.choices.pop(key)) for key in list(c.choices) if key in rules.notes}
    c.holdings = {
        to(key): tuple(
            h._replace(key=to(key), kind=to(h.kind), choice=to(h.choice), paid=rekeyed(h.paid)) for h in held
        )
        for key, held in c.holdings.items()
    }
    c.items = {
        to(key): tuple(one._replace(item=translated(one.item, names), paid=rekeyed(one.paid)) for one in owned)
        for key, owned in c.items.items()
    }
    c.courses = {(to(goal), to(choice), rank): course for (goal, choice, rank), course in c.courses.items()}
    c.done = {(to(procedure), to(pick)): times for (procedure, pick), times in c.done.items()}
    c.booked = {(to(procedure), to(pick), session) for procedure, pick, session in c.booked}
    c.paid = {(to(trait), rank): rekeyed(paid) for (trait, rank), paid in c.paid.items()}
    c.budgets = {to(choice): rekeyed(given) for choice, given in c.budgets.items()}
    c.gauges = {to(gauge): now for gauge, now in c.gauges.items() if to(gauge) in rules.gauges}
    if c.phase == "play":
        clamp(c, rules.gauges)


def translated(record: R, names: dict[str, str]) -> R:
    """An event, or an item, in another pack's words."""
    if not names:
        return record

    def reword(field: str, value: Any) -> Any:
        if isinstance(value, Record):
            return translated(value, names)
        if isinstance(value, tuple):
            return tuple(reword(field, part) for part in value)
        if field in _KEYED_FIELDS:
            return {names.get(key, key): inner for key, inner in value.items()}
        named = field in _KEY_FIELDS or (field == "kind" and isinstance(record, Item))
        return names.get(value, value) if named else value

    return record.model_copy(update={field: reword(field, value) for field, value in record})


def lost_under(character: Character, rules: Rules) -> Iterator[str]:
    """What the character uses that `rules` has no place for."""
    old, pack = character.rules, rules.pack
    names = renames(old, rules)

    def to(key: str) -> str:
        return names.get(key, key)

    ranked = [key for key, start in old.starting_ranks.items() if character.ranks.get(key, start) != start]
    chosen = [
        held.choice for copies in character.holdings.values() for held in copies if held.choice in old.traits
    ]
    for key in dict.fromkeys(
        [*ranked, *character.holdings, *(goal for goal, _, _ in character.courses), *chosen]
    ):
        if key and (key in old.traits or key in old.holdings) and to(key) not in rules.traits | rules.holdings:
            yield old.label(key)
    for key, balance in character.pools.items():
        if balance and (to(key) not in pack.pools or to(key) in rules.gauges):
            yield old.label(key)
    for key, value in (character.choices | character.notes).items():
        choice = pack.choices.get(to(key))
        unlisted = choice and choice.options is not None and slug(str(value)) not in choice.options
        if key in old.readable and (unlisted or (not choice and to(key) not in rules.notes)):
            yield f"{old.label(key)} {value}"
    for first, *_ in character.items.values():
        item = first.item
        if (item.key in old.items and to(item.key) not in rules.items) or (
            item.kind in old.pack.items and to(item.kind) not in pack.items
        ):
            yield item_label(item, old)
