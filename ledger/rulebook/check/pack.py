"""Every problem of a well-shaped pack, found in one pass."""

import re
from collections.abc import Collection, Iterable
from itertools import chain
from typing import Any

from ledger.errors import Refusal
from ledger.rulebook import schema
from ledger.rulebook.bearers import choices_for
from ledger.rulebook.check import bounds
from ledger.rulebook.check.acts import ActChecker
from ledger.rulebook.check.formulas import MAX_EFFORT, TooMuch
from ledger.rulebook.check.idle import idle_keys
from ledger.rulebook.check.outline import found_at
from ledger.rulebook.check.problems import KINDS, Problem, first_of, no_such
from ledger.rulebook.check.tables import table_faults
from ledger.rulebook.check.terms import NOBODY, Problems
from ledger.rulebook.index import ITEM_FIELDS, MAX_KEY_LENGTH
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Pack
from ledger.rulebook.sheet_kinds import BUILT_IN, CLAIMABLE
from ledger.rulebook.vocabulary import GIVEN, GROUPS, OWN
from ledger.text import counted, slug

_RESERVED = (*GIVEN, *OWN, *GROUPS, "who", "name", "true", "false", "and", "or", "not", "if", "else", "in")


def refusal_for(name: str, problems: list[Problem]) -> Refusal:
    lines = "".join(f"\n  {p.file or name}: {p.key[:200]}: {p.message}" for p in problems)
    message = f"{name} has {counted(len(problems), 'problem')}:{lines}"
    hint = f"Fix {'that' if len(problems) == 1 else 'these'}, then check it again."
    return Refusal("bad-pack", message, hint, problems=[p._asdict() for p in problems])


def problems_in(pack: Pack) -> list[Problem]:
    if (size := bounds.size_of(pack)) > bounds.MAX_KEYS:
        return [Problem("name", f"the pack has {size:,} keys, and the limit is {bounds.MAX_KEYS:,}")]
    for area, most in (("allowances", bounds.MAX_ALLOWANCES), ("kinds", bounds.MAX_KINDS)):
        if len(getattr(pack, area)) > most:
            return [Problem(area, f"a pack has at most {most}")]
    whole = pack.model_dump(exclude_none=True)
    found = first_of(bounds.oversized(whole)) or first_of(_Checker(Rules(pack), size).problems(whole))
    return found or first_of(_on_each_sheet(Rules(pack), size, whole))


def _on_each_sheet(rules: Rules, size: int, whole: dict[str, Any]) -> Problems:
    """Each kind of sheet is checked alone too, since its formulas can read only what it has."""
    pack = rules.pack
    claimable = dict.fromkeys(key for area in CLAIMABLE for key in getattr(pack, area))
    for name, kind in pack.kinds.items():
        if name in BUILT_IN:
            yield Problem(f"kinds.{name}", "every campaign has this kind already")
        pools = rules.for_kind(name).pack.pools
        yield from (
            Problem(f"kinds.{name}.start", no_such("pool", k, pools)) for k in kind.start if k not in pools
        )
        for field, keys in (("has", kind.has), ("shares", kind.shares)):
            strays = [key for key in keys if key not in claimable]
            yield from (
                Problem(f"kinds.{name}.{field}", no_such("key or family", k, claimable)) for k in strays
            )
    for kind_key in (None, *pack.kinds) if pack.kinds else ():
        for problem in _Checker(rules.for_kind(kind_key), size).problems(whole):
            own = kind_key and problem.key.partition(".")[0] in ("award", "finish", "steps", "sheet")
            key = f"kinds.{kind_key}.{problem.key}" if own else problem.key
            yield Problem(key, f"{problem.message} on the sheet of {rules.a_sheet(kind_key)}")


class _Checker(ActChecker):
    def problems(self, whole: dict[str, Any]) -> Problems:
        parts = (
            self.names,
            self.pools,
            self.traits,
            self.holdings,
            self.items,
            self.occasions,
            self.allowances,
            self.layout,
        )
        try:
            for name, table in self.pack.tables.items():
                yield from (Problem(f"tables.{name}.rows", fault) for fault in table_faults(table))
            yield from chain.from_iterable(part() for part in parts)
            yield from idle_keys(self.rules)
        except TooMuch:
            yield Problem("name", f"the pack's formulas come to more than {MAX_EFFORT:,} characters in all")
            return
        for path in self.pack.assumed:
            if found_at(whole, *path.split(".")) is None:
                yield Problem("assumed", f'there is nothing at "{path[:200]}"')
        yield from bounds.tangles(self.rules, self.reader.read)

    def names(self) -> Problems:
        pack, rules = self.pack, self.rules
        shared: dict[str, Iterable[str]] = {
            "settings": pack.settings,
            "choices": pack.choices,
            "pools": pack.pools,
        }
        shared |= {"traits": pack.traits, "holdings": pack.holdings}
        shared |= {"items": [key for key in pack.items if key not in pack.holdings]}  # they may share a heading
        shared |= {f"traits.{key}.each": family.each or () for key, family in pack.traits.items()}
        shared |= {"values": pack.values, "notes": rules.notes}
        shared |= {f"holdings.{key}.each": family.each for key, family in pack.holdings.items()}
        items = {f"items.{key}.each": family.each for key, family in pack.items.items()}
        built = {f"{gauge}-max": f"built by pools.{gauge}.max" for gauge in rules.gauges}
        for trait in rules.traits.values():
            values = pack.traits[trait.family].values
            built |= {f"{trait.key}-{name}": f"built by traits.{trait.family}.values.{name}" for name in values}
        yield from _clashes(shared, dict.fromkeys(_RESERVED, "a word of the pack language") | built)
        yield from _clashes(items, {}, in_formulas=False)
        for area in ("tables", "rolls", "procedures", "allowances", "kinds"):
            yield from _clashes({area: getattr(pack, area)}, {})

    def pools(self) -> Problems:
        for key, pool in self.pack.pools.items():
            path = f"pools.{key}"
            for field in ("min", "boxes", "shown"):
                yield from self.formula(f"{path}.{field}", getattr(pool, field))
            yield from self.formula(f"{path}.start", pool.start)
            for field, tally in (("awarded-to", pool.awarded_to), ("spent-to", pool.spent_to)):
                yield from self.other_pool(f"{path}.{field}", key, tally)
            for name, coin in pool.coins.items():
                if not re.fullmatch(r"[1-9][0-9]{0,8}|1/[1-9][0-9]{0,5}", str(coin.worth)):
                    yield Problem(f"{path}.coins.{name}", 'a worth is a whole number, or a part such as "1/8"')
        for rule in self.rules.values.values():
            yield from self.formula(rule.path, rule.spec.formula, [rule.owner])
            yield from self.formula(f"{rule.path}.shown", rule.spec.shown, [rule.owner])
        yield from self.among("award.pool", "pool", [self.pack.award.pool], self.balances)
        yield from self.sentences("award", self.pack.award)

    def other_pool(self, path: str, source: str, target: str | None) -> Problems:
        yield from self.among(path, "pool", [target], self.balances)
        if source == target:
            yield Problem(path, "must name another pool")

    def traits(self) -> Problems:
        traits = self.rules.traits
        for name, family in self.pack.traits.items():
            members = [name] if family.each is None else list(family.each)
            yield from self.terms(f"traits.{name}", family, members, "next")
            for field in ("start", "shown"):
                yield from self.formula(f"traits.{name}.{field}", getattr(family, field), members)
            yield from self.among(f"traits.{name}.shows", "value", [family.shows], family.values)
            for key, trait in (family.each or {}).items():
                yield from self.among(f"traits.{name}.each.{key}.parent", "trait", [trait.parent], traits)
                yield from self.terms(f"traits.{name}.each.{key}", trait, [key], "next")
                yield from self.formula(f"traits.{name}.each.{key}.start", trait.start, [key])
                yield from self.among(f"traits.{name}.each.{key}.values", "value", trait.values, family.values)
        starts = {key: self.reads(trait.base, key) for key, trait in traits.items() if trait.base}
        for circle in bounds.circles_in(starts):
            path = f"traits.{traits[circle[0]].family}.each.{circle[0]}.start"
            yield Problem(path, f"starts go round in a circle: {' → '.join(circle[:12])}")
        for circle in bounds.circles_in({key: [trait.parent] for key, trait in traits.items() if trait.parent}):
            path = f"traits.{traits[circle[0]].family}.each.{circle[0]}.parent"
            yield Problem(path, f"parents go round in a circle: {' → '.join(circle[:12])}")

    def holdings(self) -> Problems:
        rules = self.rules
        required = {**rules.readable, **rules.holdings}
        for name, family in self.pack.holdings.items():
            yield from self.terms(f"holdings.{name}", family, NOBODY, "choice", "this")
            for field in family.properties.keys() & schema.HOLDING_KEYS:
                yield Problem(f"holdings.{name}.properties.{field}", "this is already a key of a holding")
            for key, holding in family.each.items():
                path = f"holdings.{name}.each.{key}"
                yield from self.terms(path, holding, NOBODY, "choice", "this")
                yield from self.among(f"{path}.requires", "key", holding.requires, required)
                yield from self.among(f"{path}.requires-one", "key", holding.requires_one, required)
                chosen = choices_for(holding.choice, rules) if holding.choice else None
                yield from self.adds(path, holding.adds, chosen, "choice", "this")
                yield from self.among(path, "property", holding.properties, family.properties)
                for field, value in (holding.properties or {}).items():
                    if type(value) is not (kind := type(family.properties.get(field, value))):
                        yield Problem(f"{path}.{field}", f"must be {KINDS[kind]}")
                yield from self.formula(f"{path}.when", holding.when)
                yield from self.formula(f"{path}.fills", holding.fills)
                if holding.choice:
                    yield from self.among(
                        f"{path}.choice.of",
                        "family",
                        [holding.choice.of],
                        {**self.families, **dict.fromkeys(rules.tags)},
                    )
                    yield from self.among(
                        f"{path}.choice.parent", "trait", [holding.choice.parent], rules.traits
                    )
        for circle in bounds.circles_in(
            {key: held.spec.requires or () for key, held in rules.holdings.items()}
        ):
            path = f"holdings.{rules.holdings[circle[0]].family}.each.{circle[0]}.requires"
            yield Problem(path, f"prerequisites go round in a circle: {' → '.join(circle[:12])}")

    def items(self) -> Problems:
        gear = self.pack.gear
        yield from self.among("gear.pool", "pool", [gear.pool], self.balances)
        yield from self.among("gear.made-up", "family", [gear.made_up], self.pack.items)
        yield from self.among("gear.start", "item", gear.start, self.rules.items)
        for field, source in (("buy", gear.buy), ("sell", gear.sell)):
            yield from self.formula(f"gear.{field}", source, NOBODY, "list-price")
        for name, family in self.pack.items.items():
            self.reader.spend(len(family.each) * len(family.properties) // 10)
            yield from self.checks(f"items.{name}.needs", family.needs, [name])
            for key, value in family.values.items():
                yield from self.formula(f"items.{name}.values.{key}", value.formula, [name])
            fields = dict.fromkeys(ITEM_FIELDS, "") | family.properties | {"aliases": ()}
            for key, stated in family.each.items():
                yield from self.item(f"items.{name}.each.{key}", stated, fields)

    def item(self, path: str, stated: dict[str, Any], fields: dict[str, Any]) -> Problems:
        yield from self.among(path, "property", stated, fields)
        for field, value in stated.items():
            if field in fields and field != "price" and type(value) is not type(fields[field]):
                yield Problem(f"{path}.{field}", f"must be {KINDS[type(fields[field])]}")
        try:
            self.rules.list_price(stated.get("price", 1))
        except (Refusal, ValueError, ZeroDivisionError) as problem:
            yield Problem(f"{path}.price", f"{problem} {getattr(problem, 'hint', '')}".strip())

    def occasions(self) -> Problems:
        pack = self.pack
        for key, choice in pack.choices.items():
            yield from self.choice(f"choices.{key}", choice)
        for key, roll in pack.rolls.items():
            yield from self.roll(f"rolls.{key}", roll)
        for key, procedure in pack.procedures.items():
            yield from self.procedure(f"procedures.{key}", procedure)
        for key, limit in pack.limits.items():
            for field, source in (("count", limit.count), ("at-most", limit.at_most)):
                yield from self.formula(f"limits.{key}.{field}", source)
            yield from self.sentences(f"limits.{key}", limit)
        yield from self.checks("reminders", pack.reminders)
        if finish := pack.finish:
            yield from self.checks("finish.needs", finish.needs)
            yield from self.among("finish.moves", "pool", finish.moves, self.balances)
            for source, target in finish.moves.items():
                yield from self.other_pool(f"finish.moves.{source}", source, target)

    def allowances(self) -> Problems:
        rules, pack = self.rules, self.pack
        for key, allowance in pack.allowances.items():
            path = f"allowances.{key}"
            yield from self.among(
                f"{path}.of", "holding or family", allowance.of, rules.holdings | pack.holdings
            )
            words = [word.rpartition(":")[2] for word in allowance.among]
            yield from self.among(f"{path}.among", "key or tag", words, self.reader.words)
            yield from self.formula(f"{path}.count", allowance.count)
            yield from self.formula(f"{path}.where", allowance.where, NOBODY, "choice", "this")

    def layout(self) -> Problems:
        pack, rules = self.pack, self.rules
        yield from self.among("party", "key", pack.party, rules.readable)
        shown = {**rules.readable, **self.families, **dict.fromkeys(rules.tags | rules.holding_tags)}
        for key, section in pack.sheet.items():
            yield from self.among(f"sheet.{key}.show", "key or family", section.show, shown)
            yield from self.formula(f"sheet.{key}.shown", section.shown)
        verbs = dict.fromkeys([*schema.STEP_VERBS, *pack.procedures])
        objects: dict[str, tuple[str, Collection[str]]] = {
            "set": ("choice or note", {**pack.choices, **pack.notes}),
            "roll": ("roll", pack.rolls),
            "raise": (
                "trait",
                {*rules.traits, *rules.tags, *(trait.family for trait in rules.traits.values())},
            ),
            "take": ("family of holdings", pack.holdings),
        }
        for key, step in pack.steps.items():
            yield from self.sentences(f"steps.{key}", step)
            yield from self.among(f"steps.{key}.show", "key", step.show, rules.readable)
            for verb, _, what in (words.partition(" ") for words in step.do):
                yield from self.among(f"steps.{key}.do", "command", [verb], verbs)
                if verb in objects:
                    yield from self.among(f"steps.{key}.do", objects[verb][0], [what], objects[verb][1])


def _clashes(areas: dict[str, Any], seen: dict[str, str], in_formulas: bool = True) -> Problems:
    for area, keys in areas.items():
        for key in keys:
            if key in seen:
                yield Problem(f"{area}.{key}", f"this key is already {seen[key]}")
            elif not 0 < len(key) <= MAX_KEY_LENGTH or key != slug(key):
                yield Problem(f"{area}.{key}", f"a key has from 1 to {MAX_KEY_LENGTH} letters and digits")
            elif in_formulas and not key.replace("-", "_").isidentifier():
                yield Problem(f"{area}.{key}", "a key starts with a letter, and holds letters and digits")
            seen[key] = f"in {area}"
