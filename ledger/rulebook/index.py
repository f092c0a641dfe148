"""A pack's keys: what each one is, its terms, its label, and the ways to spell it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any, Self

from msgspec import Struct

from ledger.errors import unknown
from ledger.hints import Action, hint_of, suggest
from ledger.rulebook.amounts import DOWNTIME, Amount, parse_amount, show_amount
from ledger.rulebook.formulas import Blank
from ledger.rulebook.schema import Formula, Holding, Pack, Phase, Phased, Plain, Pool, Terms, Trait, Value
from ledger.rulebook.sheet_kinds import BUILT_IN, pack_for
from ledger.text import slug, title

ITEM_FIELDS = ("label", "aliases", "price", "notes")  # what any item may state beside its family's properties
MAX_KEY_LENGTH = 60
MAX_WORDS = 4096  # labels and amounts that are kept ready, of each sort
_RANGE = re.compile(r"(-?\d{1,12})\s*(?:(\+)|[-–]\s*(-?\d{1,12}))?")
_SOLE_MEMBER = Trait.model_construct()
_TERMS = frozenset(Terms.model_fields)
_ANY_POOL = Pool.model_construct()


class TraitRule(Struct, frozen=True):
    key: str
    family: str
    spec: Trait
    parent: str | None
    tags: tuple[str, ...]
    start: int
    base: str | None  # the formula for its start, where that is not a plain number


class HoldingRule(Struct, frozen=True):
    key: str
    family: str
    spec: Holding


class ValueRule(Struct, frozen=True):
    spec: Value
    path: str  # where the pack defines it
    owner: str | None = None  # the trait, for a value that each of a family has


def span(cell: object) -> tuple[float, float] | None:
    """The numbers that a table row's first cell covers; None for a word."""
    found = _RANGE.fullmatch(str(cell).strip())
    if not found:
        return None
    return int(found[1]), float("inf") if found[2] else int(found[3] or found[1])


def _start(start: Formula) -> tuple[int, str | None]:
    return (0, start) if isinstance(start, str) else (int(start), None)


def _singular(name: str) -> str:
    """`abilities`, `boxes` and `points`, but not `stress` or `focus`."""
    if name.endswith("ies"):
        return f"{name[:-3]}y"
    if name.endswith(("xes", "sses", "ches", "shes")):
        return name[:-2]
    return name[:-1] if name.endswith("s") and name[-2:-1] not in "aiosu" else name


class Index:
    def __init__(self, pack: Pack, whole: Self | None = None) -> None:
        self.pack = pack
        self.whole = whole or self  # the campaign's rules, where these are those of one kind of sheet
        self.kinds = BUILT_IN | {key: kind.label or title(key) for key, kind in pack.kinds.items()}
        self.label = lru_cache(MAX_WORDS)(self._label)
        self.as_this = lru_cache(MAX_WORDS)(self._as_this)
        self.figure = lru_cache(MAX_WORDS)(self._figure)
        self.quantity = lru_cache(MAX_WORDS)(self._quantity)
        self.traits = {
            key: TraitRule(
                key,
                name,
                spec,
                spec.parent,
                spec.tags,
                *_start(family.start if spec.start is None else spec.start),
            )
            for name, family in pack.traits.items()
            for key, spec in ({name: _SOLE_MEMBER} if family.each is None else family.each).items()
        }
        self.stems = [key for key, trait in self.traits.items() if trait.spec.named]
        self.holdings = {
            key: HoldingRule(key, name, spec)
            for name, family in pack.holdings.items()
            for key, spec in family.each.items()
        }
        self.items = {key: name for name, family in pack.items.items() for key in family.each}
        self.gauges = [key for key, pool in pack.pools.items() if pool.max is not None]
        self.notes = {key: prompt for key, prompt in pack.notes.items() if key not in pack.choices}
        self.values = dict(self._values())
        self.readable = dict.fromkeys([*pack.choices, *self.traits, *pack.pools, *self.values, *self.notes])
        self.starting_ranks = {key: trait.start for key, trait in self.traits.items()}
        self.automatic = {h.key: h.spec.when for h in self.holdings.values() if h.spec.when is not None}
        self._terms: dict[tuple[str, Phase, object], Terms] = {}
        self._rows: dict[tuple[str, Any], tuple[Any, ...]] = {}
        self._prices: dict[object, Amount] = {}

    def _values(self) -> Iterator[tuple[str, ValueRule]]:
        for trait in self.traits.values():
            for name, value in self.pack.traits[trait.family].values.items():
                path = f"traits.{trait.family}"
                if name in (own := trait.spec.values or {}):
                    value, path = value.model_copy(update={"formula": own[name]}), f"{path}.each.{trait.key}"
                yield f"{trait.key}-{name}", ValueRule(value, f"{path}.values.{name}", trait.key)
        for key in self.gauges:
            value = Value.model_construct(
                formula=self.pack.pools[key].max or 0, min=0, label=f"Maximum {self.label(key)}"
            )
            yield f"{key}-max", ValueRule(value, f"pools.{key}.max")
        for key, value in self.pack.values.items():
            yield key, ValueRule(value, f"values.{key}")

    def row(self, table: str, wanted: Any) -> tuple[Any, ...]:
        if (table, wanted) not in self._rows:
            for row in self.pack.tables[table].rows:
                covers = span(row[0])
                if covers[0] <= wanted <= covers[1] if covers else row[0] == wanted:
                    self._rows[table, wanted] = row
                    break
            else:
                raise Blank(f'the table "{table}" has no row for {wanted}')
        return self._rows[table, wanted]

    def terms(self, key: str, phase: Phase, option: object = None) -> Terms:
        """The terms of a trait, a holding, or a choice's option in one phase, with every layer folded in."""
        if option is not None and str(option) not in (self.pack.choices[key].each or ()):
            option = None
        if (terms := self._terms.get((key, phase, option))) is None:
            folded: dict[str, Any] = {"needs": {}}
            for part in self._layers(key, str(option)):
                for layer in (part, part.creation if phase == "creation" else part.play):
                    for name, value in layer.__dict__.items() if layer else ():
                        if value is not None and name in _TERMS:
                            folded[name] = folded[name] | value if name == "needs" else value
            terms = self._terms[key, phase, option] = Terms.model_construct(**folded)
        return terms

    def _layers(self, key: str, option: str) -> list[Phased]:
        if trait := self.trait(key):
            return [self.pack.traits[trait.family], trait.spec]
        if holding := self.holdings.get(key):
            return [self.pack.holdings[holding.family], holding.spec]
        each = self.pack.choices[key].each or {}
        return [self.pack.choices[key], *([each[option]] if option in each else [])]

    def members(self, family: str) -> list[str]:
        """The traits, holdings or items of a family, or the traits with a tag."""
        return list(self._members.get(family, ()))

    @cached_property
    def _members(self) -> dict[str, list[str]]:
        found = {name: list(family.each) for name, family in (self.pack.items | self.pack.holdings).items()}
        traits: dict[str, list[str]] = {}
        for trait in self.traits.values():
            for name in () if trait.spec.named else {trait.family, *trait.tags}:
                traits.setdefault(name, []).append(trait.key)
        return found | traits

    def first_name(self, key: str) -> str:
        """What it was called before any rename. Dice go by this, so that a rename rolls nothing anew."""
        return next((old for old, new in self.pack.rename.items() if new == key), key)

    def stem_of(self, key: str) -> str | None:
        """`science`, for `science-botany`: a trait that a player has named, or could."""
        stems = [stem for stem in self.stems if key.startswith(f"{stem}-") and len(key) <= MAX_KEY_LENGTH]
        return max(stems, key=len) if stems and key not in self.whole.names else None

    def trait(self, key: str) -> TraitRule | None:
        """Its stem stands for a trait that a player has named, which only that character's rules list."""
        return self.traits.get(key) or self.traits.get(self.stem_of(key) or "")

    def typed(self, key: str) -> str:
        """A trait that the player names is first typed with a colon."""
        stem = self.stem_of(key)
        return key.replace(f"{stem}-", f"{stem}:", 1) if stem else key

    def properties(self, holding: str) -> dict[str, Plain]:
        rule = self.holdings[holding]
        return self.pack.holdings[rule.family].properties | (rule.spec.properties or {})

    def _as_this(self, holding: str) -> dict[str, Plain]:
        """A holding as formulas see it."""
        stated = self.properties(holding).items()
        return {name: slug(value) if isinstance(value, str) else value for name, value in stated} | {
            "key": holding
        }

    @cached_property
    def given_names(self) -> set[str]:
        """What procedures call their own answers and dice."""
        return {name for one in self.pack.procedures.values() for name in (*one.asks, *one.rolls)}

    @cached_property
    def holding_tags(self) -> set[str]:
        return {tag for holding in self.holdings.values() for tag in holding.spec.tags}

    @cached_property
    def assumptions(self) -> dict[str, list[str]]:
        """Each reason, with the paths of what is assumed for it."""
        found: dict[str, list[str]] = {}
        for path, why in self.pack.assumed.items():
            found.setdefault(why, []).append(path)
        return found

    def keys_of(self, kind: str) -> list[str]:
        """The values and holdings that a member may read of a sheet of this kind."""
        theirs = Index(pack_for(kind, self.pack, lambda source: False))
        return [*theirs.readable, *theirs.holdings]

    @cached_property
    def names(self) -> set[str]:
        """Everything that an entry may name."""
        pack = self.pack
        listings: list[Any] = [*pack.choices.values(), *pack.procedures.values()]
        listings += [ask for procedure in pack.procedures.values() for ask in procedure.asks.values()]
        options = (listing.options or () for listing in listings)
        return set(self.readable).union(
            self.holdings, self.items, pack.holdings, pack.items, pack.procedures, pack.rolls, *options
        )

    @cached_property
    def tags(self) -> set[str]:
        return {tag for trait in self.traits.values() for tag in trait.tags}

    @cached_property
    def children(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for trait in self.traits.values():
            found.setdefault(trait.parent or "", []).append(trait.key)
        return found

    # Words.

    def _named(self, key: str) -> Any:
        pack = self.pack
        if trait := self.traits.get(key):
            return pack.traits[key] if trait.spec is _SOLE_MEMBER else trait.spec
        if holding := self.holdings.get(key):
            return holding.spec
        areas = (pack.pools, pack.values, pack.choices, pack.procedures, pack.rolls, pack.holdings, pack.traits)
        return next((area[key] for area in (*areas, pack.items, pack.allowances) if key in area), None)

    def short_label(self, key: str) -> str:
        if key in self.items:
            return str(self.item(key).get("label") or title(key))
        if (named := self._named(key)) and named.label:
            return str(named.label)
        parent = self.traits[key].parent if key in self.traits else None
        return title(key.removeprefix(f"{parent}-") if parent else key)

    def _label(self, key: str) -> str:
        trait = self.traits.get(key)
        if self.stems and key not in self.pack.pools and (stem := self.stem_of(key)) and key not in self.values:
            return f"{self.label(stem)} ({title(key.removeprefix(f'{stem}-'))})"
        if trait and trait.parent and key.startswith(f"{trait.parent}-"):
            return f"{self.short_label(trait.parent)} ({self.short_label(key)})"
        if key not in self.pack.pools and key not in self.pack.values and (value := self.values.get(key)):
            own = value.spec.label or title(key.removeprefix(f"{value.owner}-"))
            return f"{self.label(value.owner)} {own}" if value.owner else own
        return self.short_label(key)

    def option_label(self, choice: str, option: object) -> str:
        terms = (self.pack.choices[choice].each or {}).get(str(option)) if choice in self.pack.choices else None
        return (terms and terms.label) or title(str(option))

    def rank_name(self, trait: str, rank: int) -> str:
        """`d8` or `Good`, or else the number."""
        rule = self.trait(trait)
        family = self.pack.traits[rule.family] if rule else None
        named = family and 0 <= rank - family.min < len(family.rank_names)
        return family.rank_names[rank - family.min] if family and named else str(rank)

    def a_sheet(self, kind: str | None) -> str:
        """`a stash`, `an NPC`."""
        label = self.kinds.get(kind, title(kind)) if kind else "Player character"
        article = "an" if label[0] in ("AEFHILMNORSX" if label.isupper() else "AEIOUaeiou") else "a"
        return f"{article} {label if label.isupper() else label.lower()}"

    def about(self, key: str) -> str:
        named = self._named(key)
        return str(named.about) if named else ""

    def _figure(self, amount: Amount, pool: str) -> str:
        return show_amount(amount, pool, self.pack.pools.get(pool, _ANY_POOL))

    def _quantity(self, amount: Amount, pool: str) -> str:
        """An amount with its pool, as in a sentence: `30 experience`, `500 stags`."""
        figure = self.figure(amount, pool)
        if self.pack.pools.get(pool, _ANY_POOL).coins:
            return figure
        name = " ".join(word if word.isupper() else word.lower() for word in self.label(pool).split())
        name = _singular(name) if abs(amount) == 1 else name
        return f"{figure} of {name}" if pool == DOWNTIME else f"{figure} {name}"

    def find(self, word: str, among: Mapping[str, Any] | list[str], what: str, otherwise: str = "") -> str:
        """The key that a user's word spells, or a refusal with the nearest ones."""
        key = self.spelt(word, among)
        if key is None:
            refusal = unknown(what, word, among, otherwise)
            refusal.help = hint_of(refusal.help, *self._adding(word, among, what))
            raise refusal
        return key

    def _adding(self, word: str, among: Iterable[str], what: str) -> list[Action]:
        """The owner of a rulebook may well know something that the pack leaves out."""
        homes = {rule.family for key in among if (rule := self.traits.get(key) or self.holdings.get(key))}
        homes |= {self.items[key] for key in among if key in self.items}
        homes -= {
            key for key, kind in self.pack.holdings.items() if all(one.when for one in kind.each.values())
        }
        choices = [key for key, choice in self.pack.choices.items() if choice.options is among]
        listing = choices or (what in ("trait", "holding", "item", "trait or holding") or slug(what) in homes)
        if not listing or not slug(word)[:1].isalpha() or len(word) > MAX_KEY_LENGTH:
            return []
        home = choices[0] if choices else "FAMILY"
        if not choices and len(homes) == 1:
            [home] = homes
        return [suggest("rules", "add", home, word, label=f"Add {word} to the rules")]

    def spelt(self, word: str, among: Mapping[str, Any] | list[str]) -> str | None:
        key = slug(word)
        if key in among:
            return key
        fitting = [k for k in self._spellings.get(key.replace("-", ""), ()) if k in among]
        return fitting[0] if len(fitting) == 1 else None

    @cached_property
    def _spellings(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        pack = self.pack
        families = (*pack.traits, *pack.holdings, *pack.items)
        for key in (*self.readable, *self.holdings, *self.items, *pack.rolls, *pack.procedures, *families):
            aliases: Iterable[str] = getattr(self._named(key), "aliases", ())
            if key in self.items:
                aliases = self.item(key).get("aliases", ())
            for word in (key, self.label(key), *aliases):
                found.setdefault(slug(word).replace("-", ""), set()).add(key)
        return found

    def item(self, key: str) -> dict[str, Any]:
        return self.pack.items[self.items[key]].each[key]

    def list_price(self, stated: object) -> Amount:
        pool = self.pack.gear.pool or ""
        if stated not in self._prices:
            self._prices[stated] = parse_amount(
                str(stated), pool, self.pack.pools.get(pool, _ANY_POOL), price=True
            )
        return self._prices[stated]
