"""Reading a character: every value, worked out from the state under the pack in force."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from ledger.domain.character import Character, Held, Owned
from ledger.domain.events import Item
from ledger.domain.matching import unmatched
from ledger.hints import Hint
from ledger.rulebook.amounts import Amount
from ledger.rulebook.formulas import Blank, Given
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Formula
from ledger.rulebook.sentences import BRACES, read_hint
from ledger.text import listed, quoted, slug, title

NOTHING: Given = {}


def stated_properties(item: Item, rules: Rules) -> dict[str, Any]:
    family = rules.pack.items.get(item.kind)
    listed_as = family.properties | family.each.get(item.key, {}) if family else {}
    return listed_as | (item.properties or {})


def item_label(item: Item, rules: Rules) -> str:
    return item.label or (rules.short_label(item.key) if item.key in rules.items else title(item.key))


def holding_label(key: str, choice: str | None, rules: Rules) -> str:
    if choice is None:
        return rules.label(key)
    return f"{rules.label(key)} ({rules.short_label(choice)})"


class Sheet:
    """Good until the character changes: it remembers what it has worked out."""

    __slots__ = ("_known", "character", "rules")

    def __init__(self, character: Character) -> None:
        self.character, self.rules = character, character.rules
        self._known: dict[str, Any] = {}

    def work(self, source: Formula, owner: str | None = None, given: Given = NOTHING) -> Any:
        return source if type(source) is int else self.rules.formula(source, owner)(self, given)

    def number(self, source: Formula, owner: str | None = None, given: Given = NOTHING) -> int | None:
        result = self.work(source, owner, given)
        return int(result) if result is not None and not isinstance(result, str | tuple) else None

    def amount(
        self, source: Formula, pool: str, owner: str | None = None, given: Given = NOTHING
    ) -> Amount | None:
        """A number of a pool, as finely as that pool is counted."""
        counted = self.rules.pack.pools.get(pool)
        if not counted or not counted.decimals:
            return self.number(source, owner, given)
        result = self.rules.formula(source, owner)(self, given, counted.decimals)
        return result if isinstance(result, int | Decimal) else None

    def say(self, text: str, owner: str | None = None, given: Given = NOTHING, who: str = "") -> str:
        """A pack's sentence, with its {formulas} filled in."""

        def fill(braces: re.Match[str]) -> str:
            if braces[1] == "who":
                return who or quoted(self.character.name)
            result = self.work(braces[1], owner, given)
            return "?" if result is None else listed(result) if isinstance(result, tuple) else str(result)

        return BRACES.sub(fill, text)

    def hint(self, text: str, owner: str | None = None, given: Given = NOTHING) -> Hint:
        return read_hint(text, lambda part: self.say(part, owner, given, self.character.name))

    def value(self, key: str) -> Any:
        """None where it is not filled in yet."""
        known, rules = self._known, self.rules
        if key in known:
            return known[key]
        least = None
        if rule := rules.values.get(key):
            value, least = self.work(rule.spec.formula, rule.owner), rule.spec.min
        elif (value := self.character.ranks.get(key)) is None:
            value = self._stated(key)
        if key in rules.modifiers and isinstance(value, int):
            for holding, source in rules.modifiers[key]:
                for held in self.held(holding):
                    value += self.modifier(held, source)
                    if trait := rules.traits.get(key):
                        least = rules.pack.traits[trait.family].min
        if least is not None and isinstance(value, int) and value < least:
            value = least
        known[key] = value
        return value

    def _stated(self, key: str) -> Any:
        character, rules = self.character, self.rules
        if key in rules.gauges:
            return character.gauges[key] if key in character.gauges else self.maximum(key)
        if key in rules.pack.pools:
            return character.pools.get(key, 0)
        if key in character.notes:
            return slug(character.notes[key])
        return rules.pack.settings.get(key, character.choices.get(key))

    def modifier(self, held: Held, source: Formula) -> int:
        return self.number(source, None, {"choice": held.choice}) or 0

    def maximum(self, gauge: str) -> int:
        most = self.value(f"{gauge}-max")
        return most if isinstance(most, int) else 0

    def held(self, key: str) -> Sequence[Held]:
        """A holding with a `when` is held for as long as that is true."""
        copies = self.character.holdings.get(key, ())
        if copies or key not in self.rules.automatic:
            return copies
        if f"held.{key}" not in self._known:
            self._known[f"held.{key}"] = self.work(self.rules.automatic[key])
        return (Held(key, self.rules.holdings[key].family),) if self._known[f"held.{key}"] else ()

    def holdings(self, family: str | None = None) -> Iterator[Held]:
        holdings, automatic = self.character.holdings, self.rules.automatic
        for key in {**automatic, **holdings} if automatic else holdings:
            if family is None or key not in automatic or self.rules.holdings[key].family == family:
                yield from (held for held in self.held(key) if family in (None, held.kind))

    def items(self, group: str = "owned") -> Iterator[Owned]:
        for copies in self.character.items.values():
            for owned in copies:
                if group in ("owned", owned.where, owned.item.kind) or (group, owned.where) == (
                    "carried",
                    "equipped",
                ):
                    yield owned

    def this(self, item: Item) -> Given:
        """An item as its family's formulas see it."""
        stated = stated_properties(item, self.rules).items()
        return {"this": {"key": item.key} | {k: slug(v) if isinstance(v, str) else v for k, v in stated}}

    def property(self, owned: Owned, key: str) -> Any:
        item = owned.item
        if key == "paid":
            return -(owned.paid or {}).get(self.rules.pack.gear.pool or "", 0)
        family = self.rules.pack.items.get(item.kind)
        if family and key in family.values:
            return self.work(family.values[key].formula, item.kind, self.this(item))
        return stated_properties(item, self.rules).get(key) if family and key in family.properties else None

    def tags(self, held: Held) -> set[str]:
        rule = self.rules.holdings.get(held.key)
        tags = {held.key, *(rule.spec.tags if rule else ())}
        if rule and rule.spec.choice and held.choice:
            tags |= {f"{held.key}:{held.choice}", *(rule.spec.choice.options or {}).get(held.choice, ())}
            tags |= {held.choice} if rule.spec.choice.of else set()
        return tags

    # What formulas ask.

    def read(self, key: str) -> Any:
        value = self.value(key)
        if value is None and key not in self.rules.pack.choices and key not in self.rules.notes:
            raise Blank
        return value

    def count(self, what: str, which: object = None) -> int:
        rules = self.rules
        if what in rules.holdings:
            return sum(which is None or held.choice == which for held in self.held(what))
        if what in rules.pack.holdings:
            held = sum(which is None or which in self.tags(held) for held in self.holdings(what))
            return held + (self._owned(what, which) if what in rules.pack.items else 0)
        if what in rules.pack.traits:
            return len(rules.members(what))
        return self._owned(what, which)

    def _owned(self, what: str, which: object) -> int:
        group = "owned" if which is None else str(which)
        return sum(what in (owned.item.key, owned.item.kind) for owned in self.items(group))

    def done(self, procedure: str, which: object = None) -> int:
        done, traits = self.character.done, self.rules.traits
        if isinstance(which, str) and which not in self.rules.tags:
            return done.get((procedure, which), 0)
        return sum(
            times
            for (name, pick), times in done.items()
            if name == procedure and (which is None or (pick in traits and which in traits[pick].tags))
        )

    def bought(self, family: str) -> int:
        kept = self.holdings(family) if family in self.rules.pack.holdings else self.items(family)
        return sum(one.paid is not None for one in kept)

    def rolled(self, roll: str) -> int:
        if roll not in self.character.rolls:
            raise Blank
        return sum(map(sum, self.character.rolls[roll]))

    def shared(self, name: str) -> Any:
        """`crew.tier`. It is 0 for someone who belongs to no such sheet."""
        return self.character.shared.get(name, 0)

    def rank_of(self, trait: str) -> int:
        if trait not in self.character.ranks:
            raise Blank
        return self.character.ranks[trait]

    def across(self, group: str, key: str) -> list[Any]:
        if group in self.rules.pack.traits:
            return [self.read(m if key == "rank" else f"{m}-{key}") for m in self.rules.members(group)]
        if (name := f"{group}.{key}") not in self._known:
            found = (self.property(owned, key) for owned in self.items(group))
            self._known[name] = [value for value in found if value is not None]
        return list(self._known[name])

    def unfilled(self, family: str, demands: tuple[str, ...]) -> int:
        slots = [set(self.rules.pack.slots.get(demand, (demand,))) for demand in demands[:50]]
        offers: list[set[str]] = []
        for held in self.holdings(family):
            rule = self.rules.holdings.get(held.key)
            offers += [self.tags(held)] * min(len(slots), self.number(rule.spec.fills) or 0 if rule else 1)
        return unmatched(slots, offers)
