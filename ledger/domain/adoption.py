"""What a change of rules does to a character: renames carry over, and nothing in use may vanish."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, TypeVar

from ledger.domain.character import Character, Held, Owned
from ledger.domain.events import Item, OpeningHolding, Record
from ledger.domain.sheet import holding_label, item_label
from ledger.domain.steps import clamp
from ledger.rulebook.renames import carried_over, ousted
from ledger.rulebook.rules import Rules
from ledger.text import slug

R = TypeVar("R", bound=Record)
_KEY_FIELDS = {"trait", "goal", "holding", "pool", "procedure", "pick", "roll", "field", "choice", "removes"}
_KEY_FIELDS |= {"value", "sets", "choices", "picks", "properties", "holds", "answers", "shared"}
_KEYED_FIELDS = {"amounts", "ranks", "sets", "choices", "notes", "gauges", "picks", "gains", "shared"}
_KEYED_FIELDS |= {"resets", "starts", "prices", "budgets"}


class _Renames(dict[str, str]):
    """`get` also knows the keys that are built on another: `health-max`, `science-botany` and `crew.tier`."""

    def __init__(self, old: Rules, names: dict[str, str]) -> None:
        super().__init__(names)
        self.old = old

    def get(self, key: Any, default: Any = None) -> Any:
        if key in self or not isinstance(key, str):
            return super().get(key, default)
        kind, dot, theirs = key.partition(".")
        if dot and kind in self.old.pack.kinds:
            return f"{kind}.{self.get(theirs, theirs)}"
        gauge = key.removesuffix("-max")
        stem = gauge if gauge in self.old.gauges else self.old.stem_of(key)
        return self[stem] + key.removeprefix(stem) if stem and stem in self else default


def renames(old: Rules, new: Rules) -> dict[str, str]:
    """Packs rename from the same base, so this also serves for going back, or from one house to another."""
    old, new = old.whole, new.whole
    was, now = old.pack.rename, new.pack.rename
    if was == now:
        return {}
    kept = carried_over(was, now, old.names, new.names)
    changed = {before: after for before, after in kept.items() if before != after}
    return _Renames(old, changed | ousted(kept, old.names))


@lru_cache(maxsize=16)
def _renamer(old: Rules, new: Rules) -> Callable[[Any], Any]:
    """Every character asks after the same few keys, hundreds of times each."""
    names = renames(old, new)
    return lru_cache(maxsize=4096, typed=True)(lambda key: names.get(key, key))


def adopt(character: Character, rules: Rules) -> None:
    old, c = character.rules, character
    c.rules = rules = rules.for_kind(c.kind) if c.name else rules
    if not c.name:
        return
    names = renames(old, rules)
    to = _renamer(old.whole, rules.whole)

    def rekeyed(table: dict[str, Any] | None) -> Any:
        if not table or not names:
            return table
        return {to(key): value for key, value in table.items()}

    def chosen(key: str, choice: str | None) -> str | None:
        spec = old.holdings[key].spec.choice if key in old.holdings else None
        return to(choice) if spec and (spec.of or spec.options) else choice

    def held(one: Held) -> Held:
        key = to(one.key) if one.key in old.holdings else one.key
        kind = rules.holdings[key].family if key in rules.holdings else to(one.kind)
        return one._replace(key=key, kind=kind, choice=chosen(one.key, one.choice), paid=rekeyed(one.paid))

    def owned(one: Owned) -> Owned:
        item = translated(one.item, names)
        if item.label is None and rules.items.get(item.key, item.kind) != item.kind:
            item = item.model_copy(update={"kind": rules.items[item.key]})
        return one._replace(item=item, paid=rekeyed(one.paid))

    # An untouched trait that the new pack lacks is simply gone; one kept by name from an import stays.
    kept = {
        to(k): rank for k, rank in c.ranks.items() if to(k) in rules.traits or rank != old.starting_ranks.get(k)
    }
    c.ranks = rules.starting_ranks | kept
    for key in kept if rules.stems else ():
        c.learn_of(key)
    c.gains, c.maxima = dict(rekeyed(c.gains)), dict(rekeyed(c.maxima))
    c.shared = {to(key): to(value) for key, value in c.shared.items()}
    c.pools, c.notes, c.rolls = (dict(rekeyed(table)) for table in (c.pools, c.notes, c.rolls))
    c.choices = {to(key): to(value) for key, value in c.choices.items()}
    c.choices |= {key: _as_choice(c.notes.pop(key)) for key in list(c.notes) if key in rules.pack.choices}
    c.notes |= {key: str(c.choices.pop(key)) for key in list(c.choices) if key in rules.notes}
    holdings, items, c.holdings, c.items = c.holdings, c.items, {}, {}
    for holding in (held(one) for copies in holdings.values() for one in copies):
        c.holdings[holding.key] = (*c.holdings.get(holding.key, ()), holding)
    for thing in (owned(one) for copies in items.values() for one in copies):
        c.items[thing.item.key] = (*c.items.get(thing.item.key, ()), thing)
    c.courses = {(to(goal), chosen(goal, choice), n): course for (goal, choice, n), course in c.courses.items()}
    c.done = {(to(procedure), to(pick)): times for (procedure, pick), times in c.done.items()}
    c.booked = {(to(procedure), to(pick), session) for procedure, pick, session in c.booked}
    c.paid = {(to(trait), rank): rekeyed(paid) for (trait, rank), paid in c.paid.items()}
    c.budgets = {to(choice): rekeyed(given) for choice, given in c.budgets.items()}
    c.gauges = {to(gauge): now for gauge, now in c.gauges.items() if to(gauge) in rules.gauges}
    if c.phase == "play":
        clamp(c, rules.gauges)


def _as_choice(text: str) -> int | str:
    word = slug(text)
    return int(word) if word.isascii() and word.isdigit() and len(word) < 10 else word


def translated(record: R, names: dict[str, str]) -> R:
    """An event, or an item, in another pack's words."""
    if not names:
        return record
    fields = _KEY_FIELDS
    if isinstance(record, Item | OpeningHolding):  # one with a label was made up, so its key is not the pack's
        fields = fields | {"kind"} | ({"key"} if record.label is None else set())

    def reword(field: str, value: Any) -> Any:
        if isinstance(value, Record):
            return translated(value, names)
        if isinstance(value, tuple):
            return tuple(reword(field, part) for part in value)
        if isinstance(value, dict):
            keys = names if field in _KEYED_FIELDS else {}
            return {keys.get(key, key): reword(field, inner) for key, inner in value.items()}
        if field in ("holds", "removes"):
            return ":".join(names.get(part, part) for part in value.split(":"))
        return names.get(value, value) if field in fields else value

    stated = record.__dict__.items()
    changes = {field: new for field, value in stated if value and (new := reword(field, value)) != value}
    return record.model_copy(update=changes) if changes else record


def lost_under(character: Character, rules: Rules) -> Iterator[str]:
    """What the character uses that `rules` has no place for."""
    if character.kind and character.kind not in rules.kinds:
        yield f"the sheet of {character.rules.a_sheet(character.kind)}"
        return
    old, rules = character.rules, rules.for_kind(character.kind)
    pack = rules.pack
    names = renames(old, rules)

    def to(key: str) -> str:
        return names.get(key, key)

    def gone(key: str | None) -> bool:
        kinds = ((old.traits, rules.traits), (old.holdings, rules.holdings), (old.items, rules.items))
        key = (key and old.stem_of(key)) or key
        return key is not None and any(key in had and to(key) not in has for had, has in kinds)

    ranked = [key for key, start in old.starting_ranks.items() if character.ranks.get(key, start) != start]
    for key in dict.fromkeys([*ranked, *character.holdings, *(goal for goal, _, _ in character.courses)]):
        if gone(key):
            yield old.label(key)
    for held in (held for key, copies in character.holdings.items() if key in old.holdings for held in copies):
        spec = old.holdings[held.key].spec.choice
        if spec and spec.of and gone(held.choice):
            yield holding_label(held.key, held.choice, old)
    for key, balance in character.pools.items():
        if balance and (to(key) not in pack.pools or to(key) in rules.gauges):
            yield old.label(key)
    for key, value in (character.choices | character.notes).items():
        choice, word = pack.choices.get(to(key)), _as_choice(str(value)) if key in character.notes else value
        if choice is None:
            fits = to(key) in rules.notes
        else:
            fits = isinstance(word, int) if choice.options is None else to(str(word)) in choice.options
        if key in old.readable and not fits:
            yield f"{old.label(key)} {str(value)[:40]}"
    for first, *_ in character.items.values():
        item = first.item
        listed = item.label is None and item.key in old.items
        if gone(item.key) if listed else item.kind in old.pack.items and to(item.kind) not in pack.items:
            yield item_label(item, old)
