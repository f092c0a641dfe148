"""Reading a character: every value, worked out from the state under the pack in force."""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from typing import Any

from ledger.domain.character import Character, Held, Owned
from ledger.domain.events import Item
from ledger.domain.matching import unmatched
from ledger.hints import Hint
from ledger.rulebook.amounts import Amount
from ledger.rulebook.bearers import CHOSEN
from ledger.rulebook.formulas import Blank, Given
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Formula
from ledger.rulebook.sentences import BRACES, read_hint
from ledger.rulebook.vocabulary import GROUPS
from ledger.text import listed, quoted, slug, title

NOTHING: Given = {}


def stated_properties(item: Item, rules: Rules) -> dict[str, Any]:
    family = rules.pack.items.get(item.kind)
    listed_as = family.properties | family.each.get(item.key, {}) if family else {}
    return listed_as | (item.properties or {})


def item_label(item: Item, rules: Rules) -> str:
    return item.label or (rules.short_label(item.key) if item.key in rules.items else title(item.key))


def as_held(word: str, rules: Rules) -> Held:
    """From `KEY` or `KEY:CHOICE`, where a free-text choice may be in the player's own words."""
    key, _, choice = word.partition(":")
    family = rules.holdings[key].family if key in rules.holdings else ""
    return Held(key, family, slug(choice) or None, text=None if choice == slug(choice) else choice)


def held_label(held: Held, rules: Rules) -> str:
    return held.label or holding_label(held.key, held.choice, rules, held.text)


def holding_label(key: str, choice: str | None, rules: Rules, text: str | None = None) -> str:
    if text or choice is None:
        return rules.label(key) + (f" ({text})" if text else "")
    if key in rules.pack.choices:
        return f"{rules.label(key)} ({rules.option_label(key, choice)})"
    named = rules.stems and rules.stem_of(choice)
    return f"{rules.label(key)} ({rules.label(choice) if named else rules.short_label(choice)})"


class Sheet:
    """Good until the character changes: it remembers what it has worked out."""

    __slots__ = ("_known", "bonuses", "character", "rules")

    def __init__(self, character: Character, bonuses: bool = True) -> None:
        """Without `bonuses`, every trait is at its own rank, whatever adds to it."""
        self.character, self.rules, self.bonuses = character, character.rules, bonuses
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

    def remembered(self, name: str, work: Callable[[], Any]) -> Any:
        if (key := f"remembered.{name}") not in self._known:
            self._known[key] = work()
        return self._known[key]

    def say(self, text: str, owner: str | None = None, given: Given = NOTHING, who: str = "") -> str:
        """A pack's sentence, with its {formulas} filled in."""

        def fill(braces: re.Match[str]) -> str:
            if braces[1] == "who":
                return who or quoted(self.character.name)
            result = self.work(braces[1], owner, given)
            if result is None:
                return "?"
            return listed(result) if isinstance(result, tuple) else str(result)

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
            if key in self.character.gains and isinstance(value, int):
                value += self.gained(key)
        elif (value := self.character.ranks.get(key)) is None:
            value = self._stated(key)
        if key in rules.modifiers and isinstance(value, int) and (self.bonuses or rule):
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
            return character.gauges[key] if key in character.gauges else self.starting(key)
        if key in rules.pack.pools:
            return character.pools.get(key, 0)
        if key in character.notes:
            return slug(character.notes[key])
        return rules.pack.settings.get(key, character.choices.get(key))

    def modifier(self, held: Held, source: Formula) -> int:
        return self.number(source, None, self.occasion(held.key, held.choice)) or 0

    def gained(self, key: str) -> int:
        return self.character.gains.get(key, 0)

    def bonus(self, trait: str) -> int:
        """What lifts a trait above its own rank. A penalty makes no room under a cap."""
        return max(0, self.value(trait) - self.character.ranks[trait]) if trait in self.rules.modifiers else 0

    def starting(self, gauge: str) -> Amount:
        pool, most = self.rules.pack.pools[gauge], self.maximum(gauge)
        if pool.start is None:
            return 0 if pool.marked else most
        return max(0, min(self.amount(pool.start, gauge) or 0, most))

    def occasion(self, holding: str, choice: str | None) -> Given:
        """What a holding's formulas are given."""
        if holding not in self.rules.holdings:
            return {"choice": choice}
        return {"choice": choice, "this": self.rules.as_this(holding)}

    def cause(self, source: Formula, owner: str | None = None, given: Given = NOTHING) -> str:
        """Why a formula has no value, in words."""
        formula = self.rules.formula(source, owner)
        try:
            formula.run(self, given)
        except Blank as blank:
            if blank.args and (rule := self.rules.values.get(blank.args[0])):
                return self.cause(rule.spec.formula, rule.owner)
            if blank.args:
                return str(blank.args[0])
        except ZeroDivisionError:
            return "the rules divide by zero here"
        except TypeError:
            pass
        unset = [key for key in sorted(formula.reads) if key in self.rules.readable and self.value(key) is None]
        return (
            f"{self.rules.label(unset[0])} is not filled in yet" if unset else "the rules give no number for it"
        )

    def maximum(self, gauge: str) -> int:
        most = self.value(f"{gauge}-max")
        return int(most) if isinstance(most, int) else 0

    def held(self, key: str) -> Sequence[Held]:
        """Its copies: those with entries, and those that come by themselves. `key` may be any bearer."""
        if key in self.rules.derived:
            if (name := f"held.{key}") not in self._known:
                self._known[name] = self._derived(key)
            found: Sequence[Held] = self._known[name]
            return found
        if "=" in key:
            choice, _, option = key.partition("=")
            return (Held(choice, "", option),) if str(self.character.choices.get(choice)) == option else ()
        return self.character.holdings.get(key, ())

    def _derived(self, key: str) -> Sequence[Held]:
        rules, copies = self.rules, [*self.character.holdings.get(key, ())]
        rule = rules.holdings[key]
        if not copies and rule.spec.when is not None and self.work(rule.spec.when):
            copies.append(Held(key, rule.family))
        for bearer, wanted in rules.bringers.get(key, ()):
            for source in self.held(bearer):
                if wanted == CHOSEN and source.choice != key:
                    continue
                choice = source.choice if wanted == "choice" else None if wanted == CHOSEN else wanted
                own = [held for held in copies if held.choice == choice]
                if not own or (rule.spec.repeat == "freely" and not any(held.imported for held in own)):
                    copies.append(Held(key, rule.family, choice, by=bearer))
        return copies

    def holdings(self, family: str | None = None) -> Iterator[Held]:
        if (name := f"holdings.{family}") not in self._known:
            derived = self.rules.derived
            keys = [
                *self.rules.derived_in.get(family, ()),
                *(k for k in self.character.holdings if k not in derived),
            ]
            self._known[name] = [held for key in keys for held in self.held(key) if family in (None, held.kind)]
        found: list[Held] = self._known[name]
        return iter(found)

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
            raise Blank(key)
        return value

    def count(self, what: str, which: object = None) -> int:
        rules = self.rules
        if what in rules.holdings:
            return sum(which is None or held.choice == which for held in self.held(what))
        if what in rules.pack.holdings:
            held = sum(which is None or which in self.tags(held) for held in self.holdings(what))
            return held + (self._owned(what, which) if what in rules.pack.items else 0)
        if what in rules.pack.traits or (what in rules.tags and what not in rules.items | rules.pack.items):
            return len(self._tagged(what, which))
        return self._owned(what, which)

    def _tagged(self, group: str, tag: object) -> list[str]:
        members = self.rules.members(group)
        return members if tag is None else [key for key in members if tag in self.rules.traits[key].tags]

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

    def rolled(self, roll: str, every: bool = False) -> int:
        if roll not in self.character.rolls:
            raise Blank(f"{title(roll)} is not rolled yet")
        made = self.character.rolls[roll]
        return sum(map(sum, made if every else made[-1:]))

    def part(self, key: str | None, name: str) -> Any:
        """A trait's value, or the property of a holding or an item."""
        if key in self.rules.holdings and name in self.rules.as_this(key):
            return self.rules.as_this(key)[name]
        if key in self.rules.items:
            return self.this(Item(key=key, kind=self.rules.items[key]))["this"].get(name)
        return self.read(f"{key}-{name}") if key in self.rules.traits else None

    def shared(self, name: str) -> Any:
        """`crew.tier`. It is 0 for someone who belongs to no such sheet."""
        return self.character.shared.get(name, 0)

    def rank_of(self, trait: str) -> int:
        if trait not in self.character.ranks:
            raise Blank
        return self.character.ranks[trait]

    def across(self, group: str, key: str, tag: object = None) -> list[Any]:
        pack = self.rules.pack
        if group in pack.holdings and group not in pack.items:
            some = (held.key for held in self.holdings(group) if tag is None or tag in self.tags(held))
            return [self.rules.as_this(one)[key] for one in some if one in self.rules.holdings]
        if group not in GROUPS and group not in pack.items:
            return [self.read(m if key == "rank" else f"{m}-{key}") for m in self._tagged(group, tag)]
        if tag is not None:
            fitting = (owned for owned in self.items(group) if owned in self.items(str(tag)))
            return [value for owned in fitting if (value := self.property(owned, key)) is not None]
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
