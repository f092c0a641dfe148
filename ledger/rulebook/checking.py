"""Every problem of a pack, found in one pass."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError

from ledger.errors import Refusal
from ledger.rulebook import schema
from ledger.rulebook.amounts import DOWNTIME
from ledger.rulebook.formulas import FormulaError
from ledger.rulebook.keys import counted, listed, nearest
from ledger.rulebook.rules import ITEM_FIELDS, Rules, span
from ledger.rulebook.schema import Check, Pack, Phased, Table, Terms
from ledger.rulebook.vocabulary import GIVEN, GROUPS, OWN

MAX_KEYS, MAX_FORMULAS, MAX_CHAIN, MAX_ROWS, MAX_PROBLEMS = 3000, 20_000, 16, 1000, 200
BRACES = re.compile(r"\{([^{}]*)\}")
STEP_VERBS = ("set", "roll", "raise", "take", "buy", "give")


class Problem(NamedTuple):
    key: str
    message: str
    file: str = ""


def no_such(what: str, key: str, known: Iterable[str]) -> str:
    close = nearest(key, known)
    return f'there is no {what} "{key[:60]}"' + (f" (did you mean {listed(close, 'or')}?)" if close else "")


def refusal_for(name: str, problems: list[Problem]) -> Refusal:
    lines = "".join(f"\n  {p.file}: {p.key}: {p.message}" for p in problems)
    message = f"{name} has {counted(len(problems), 'problem')}:{lines}"
    return Refusal(
        "bad-pack", message, "Fix these, then check it again.", problems=[p._asdict() for p in problems]
    )


def check_shape(raw: dict[str, Any]) -> tuple[Pack | None, list[Problem]]:
    """The pack without its misshapen parts, so that the rest can still be checked."""
    problems: dict[str, Problem] = {}
    for _ in range(4):
        try:
            return Pack.model_validate(raw), list(problems.values())
        except ValidationError as invalid:
            first_round, cuts = not problems, []
            for error in invalid.errors()[:MAX_PROBLEMS]:
                parent, path = _find(raw, error["loc"])
                key = ".".join([*path, str(error["loc"][-1])] if error["type"] == "missing" else path)
                if first_round:
                    problems.setdefault(
                        key, Problem(key, _misshapen(error["type"], error["msg"], error["loc"]))
                    )
                cuts.append((parent, path[-1] if path else ""))
            for parent, key in cuts:
                parent.pop(key, None)
    return None, list(problems.values())


def _find(raw: dict[str, Any], location: tuple[int | str, ...]) -> tuple[dict[str, Any], list[str]]:
    parent, path = raw, list[str]()
    here: Any = raw
    for part in location:
        if not isinstance(here, dict) or part not in here:
            break
        parent, here = here, here[part]
        path.append(str(part))
    return parent, path


def _misshapen(kind: str, message: str, location: tuple[int | str, ...]) -> str:
    if kind == "extra_forbidden":
        return no_such("key", str(location[-1]), _keys_at(location[:-1]))
    if kind == "missing":
        return "is missing"
    if kind == "bool_type" and location[-1] == "bool":
        return "must be a whole number (of at most 12 digits), true, false or text in quotes"
    return message.replace("Input should", "must").replace("tuple", "list").replace("dictionary", "table")


def _keys_at(location: tuple[int | str, ...]) -> list[str]:
    definitions = (whole := schema.file_schema())["$defs"]

    def opened(node: dict[str, Any]) -> dict[str, Any]:
        options = [
            definitions[o["$ref"].split("/")[-1]] if "$ref" in o else o for o in node.get("anyOf", [node])
        ]
        return next((option for option in options if option.get("type") == "object"), {})

    node = whole
    for part in location:
        node = opened(node.get("properties", {}).get(part) or node.get("additionalProperties") or {})
    return list(node.get("properties", ()))


def problems_in(pack: Pack) -> list[Problem]:
    families: list[Any] = [*pack.holdings.values(), *pack.items.values()]
    size = sum(len(f.each or [0]) * (1 + len(f.values)) for f in pack.traits.values())
    size += sum(len(f.each) for f in families) + len(pack.values) + len(pack.pools) + len(pack.choices)
    if size > MAX_KEYS:
        return [Problem("name", f"the pack has {size:,} keys, and the limit is {MAX_KEYS:,}")]
    found: dict[Problem, None] = {}
    for problem in _Checker(Rules(pack)).problems():
        found[problem] = None
        if len(found) >= MAX_PROBLEMS:
            break
    return list(found)


class _Checker:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.pack = rules, rules.pack
        self.balances = [key for key in self.pack.pools if key not in rules.gauges]
        self.families = [*self.pack.traits, *self.pack.holdings, *self.pack.items]
        self.formulas = 0

    def problems(self) -> Iterator[Problem]:
        for part in (self.names, self.tables, self.pools, self.traits, self.holdings, self.items):
            yield from part()
        yield from self.occasions()
        yield from self.layout()
        yield from self.circles()

    def among(
        self, path: str, what: str, keys: Iterable[str | None], known: Iterable[str]
    ) -> Iterator[Problem]:
        if wanted := [key for key in keys if key is not None]:
            known = known if isinstance(known, dict) else dict.fromkeys(known)
            yield from (Problem(path, no_such(what, key, known)) for key in wanted if key not in known)

    def formula(
        self, path: str, source: Any, owners: Iterable[str | None] = (None,), *given: str
    ) -> Iterator[Problem]:
        for owner in owners if isinstance(source, str) else ():
            self.formulas += 1
            if self.formulas > MAX_FORMULAS:
                yield Problem("name", f"the pack has more than {MAX_FORMULAS:,} formulas")
                return
            try:
                reads = self.rules.formula(source, owner).reads
            except FormulaError as error:
                yield Problem(path, str(error))
                return
            for word in sorted(reads.intersection(GIVEN).difference(given)):
                yield Problem(path, f'"{word}" means nothing here')

    def sentence(
        self, path: str, text: str, owners: Iterable[str | None] = (None,), *given: str
    ) -> Iterator[Problem]:
        for source in BRACES.findall(text):
            yield from self.formula(path, None if source == "who" else source, owners, *given)

    def checks(
        self, path: str, needs: dict[str, Check] | None, owners: Any = (None,), *given: str
    ) -> Iterator[Problem]:
        for key, check in (needs or {}).items():
            yield from self.formula(f"{path}.{key}.test", check.test, owners, *given)
            yield from self.sentence(f"{path}.{key}.say", check.say + check.hint, owners, *given)

    def effects(self, path: str, part: BaseModel, owners: Any, *given: str) -> Iterator[Problem]:
        """The needs, price, gives and sets of anything that has them."""
        yield from self.checks(f"{path}.needs", getattr(part, "needs", None), owners, *given)
        ranks = list(self.rules.traits) if isinstance(part, schema.Procedure) else []
        holding = path.startswith("holdings.")
        settable = [*ranks, "pick"] if ranks else self.rules.traits if holding else self.pack.choices
        for field, known in (("price", self.balances), ("gives", self.balances + ranks), ("sets", settable)):
            for key, source in (getattr(part, field, None) or {}).items():
                yield from self.among(
                    f"{path}.{field}.{key}", "key" if field == "sets" else "pool", [key], known
                )
                yield from self.formula(f"{path}.{field}.{key}", source, owners, *given)

    def terms(self, path: str, part: Phased, owners: Any, *given: str) -> Iterator[Problem]:
        layers: dict[str, Terms | None] = {
            path: part,
            f"{path}.creation": part.creation,
            f"{path}.play": part.play,
        }
        for at, terms in layers.items():
            if terms is None:
                continue
            yield from self.effects(at, terms, owners, *given)
            yield from self.formula(f"{at}.max", terms.max, owners)
            yield from self.among(
                f"{at}.locked-by", "family", terms.locked_by or (), [*self.families, *self.pack.procedures]
            )
            yield from self.among(f"{at}.brings", "item", terms.brings or (), self.rules.items)
            yield from self.among(f"{at}.removes", "holding", terms.removes or (), self.rules.holdings)
            if training := terms.training:
                yield from self.among(f"{at}.training", "pool", [DOWNTIME], self.balances)
                yield from self.formula(f"{at}.training.days", training.days, owners, *given, "roll")
                for source in (training.teacher.lead, training.teacher.days) if training.teacher else ():
                    yield from self.formula(f"{at}.training.teacher", source, owners, *given)

    def names(self) -> Iterator[Problem]:
        pack, seen = (
            self.pack,
            dict.fromkeys((*GIVEN, *OWN, *GROUPS, "who", "name"), "a word of the pack language"),
        )
        areas: dict[str, Iterable[str]] = {
            "settings": pack.settings,
            "choices": pack.choices,
            "pools": pack.pools,
        }
        areas |= {f"traits.{k}.each": f.each for k, f in pack.traits.items() if f.each is not None}
        areas["traits"] = [key for key, family in pack.traits.items() if family.each is None]
        areas |= {"values": pack.values, "notes": self.rules.notes}
        areas |= {f"holdings.{key}.each": family.each for key, family in pack.holdings.items()}
        seen |= {
            key: f"built by {rule.path}" for key, rule in self.rules.values.items() if key not in pack.values
        }
        for area, keys in areas.items():
            for key in keys:
                if key in seen:
                    yield Problem(f"{area}.{key}", f"this key is already {seen[key]}")
                elif not key.replace("-", "_").isidentifier() or len(key) > 60:
                    yield Problem(
                        f"{area}.{key}", "a key starts with a letter, and has at most 60 letters and digits"
                    )
                seen[key] = f"in {area}"

    def tables(self) -> Iterator[Problem]:
        for name, table in self.pack.tables.items():
            yield from (Problem(f"tables.{name}.rows", message) for message in _table_faults(table))

    def pools(self) -> Iterator[Problem]:
        for key, pool in self.pack.pools.items():
            yield from self.formula(f"pools.{key}.start", pool.start)
            yield from self.among(f"pools.{key}", "pool", [pool.awarded_to, pool.spent_to], self.balances)
            for name, coin in pool.coins.items():
                if not re.fullmatch(r"[1-9]\d*|1/[1-9]\d{0,5}", str(coin.worth)) or not Fraction(coin.worth):
                    yield Problem(
                        f"pools.{key}.coins.{name}", 'a worth is a whole number, or a part such as "1/8"'
                    )
        for rule in self.rules.values.values():
            yield from self.formula(rule.path, rule.spec.formula, [rule.owner])
        yield from self.among("award.pool", "pool", [self.pack.award.pool], self.balances)

    def traits(self) -> Iterator[Problem]:
        for name, family in self.pack.traits.items():
            yield from self.terms(f"traits.{name}", family, self.rules.members(name), "next")
            for key, trait in (family.each or {}).items():
                yield from self.among(
                    f"traits.{name}.each.{key}.parent", "trait", [trait.parent], self.rules.traits
                )
                yield from self.terms(f"traits.{name}.each.{key}", trait, [key], "next")

    def holdings(self) -> Iterator[Problem]:
        rules = self.rules
        required, numbers = rules.readable | rules.holdings, rules.traits | rules.values
        for name, family in self.pack.holdings.items():
            yield from self.terms(f"holdings.{name}", family, [None], "choice")
            for key, holding in family.each.items():
                path = f"holdings.{name}.each.{key}"
                yield from self.terms(path, holding, [None], "choice")
                yield from self.among(f"{path}.requires", "key", holding.requires or (), required)
                yield from self.among(f"{path}.requires-one", "key", holding.requires_one or (), required)
                yield from self.among(f"{path}.adds", "trait or value", holding.adds or (), numbers)
                for field, source in (("when", holding.when), ("fills", holding.fills)):
                    yield from self.formula(f"{path}.{field}", source)
                for source in (holding.adds or {}).values():
                    yield from self.formula(f"{path}.adds", source, [None], "choice")
                if holding.choice:
                    yield from self.among(f"{path}.choice.of", "family", [holding.choice.of], self.families)
                    yield from self.among(
                        f"{path}.choice.parent", "trait", [holding.choice.parent], rules.traits
                    )

    def items(self) -> Iterator[Problem]:
        gear = self.pack.gear
        yield from self.among("gear.pool", "pool", [gear.pool], self.balances)
        yield from self.among("gear.made-up", "family", [gear.made_up], self.pack.items)
        yield from self.among("gear.start", "item", gear.start, self.rules.items)
        for field, source in (("buy", gear.buy), ("sell", gear.sell)):
            yield from self.formula(f"gear.{field}", source, [None], "list-price")
        for name, family in self.pack.items.items():
            yield from self.checks(f"items.{name}.needs", family.needs, [name])
            for key, value in family.values.items():
                yield from self.formula(f"items.{name}.values.{key}", value.formula, [name])
            for key, stated in family.each.items():
                path = f"items.{name}.each.{key}"
                yield from self.among(path, "property", stated, [*family.properties, *ITEM_FIELDS])
                for field, default in (family.properties | {"aliases": ()}).items():
                    if type(stated.get(field, default)) is not type(default):
                        yield Problem(f"{path}.{field}", f"must be of the same kind as {default!r}")
                try:
                    self.rules.list_price(stated.get("price", 0))
                except (Refusal, ValueError, ZeroDivisionError) as problem:
                    yield Problem(f"{path}.price", str(problem))

    def occasions(self) -> Iterator[Problem]:
        pack, rules = self.pack, self.rules
        for key, choice in pack.choices.items():
            yield from self.terms(f"choices.{key}", choice, [None], "pick")
        for key, roll in pack.rolls.items():
            yield from self.effects(f"rolls.{key}", roll, [None], "roll")
            yield from self.among(f"rolls.{key}.fixes", "trait", roll.fixes, rules.traits)
            for field in ("dice", "drop", "again", "plus", "limit"):
                yield from self.formula(f"rolls.{key}.{field}", getattr(roll, field))
        for key, procedure in pack.procedures.items():
            path = f"procedures.{key}"
            yield from self.among(f"{path}.pick", "family", [procedure.pick], [*pack.traits, *rules.tags])
            yield from self.effects(
                path, procedure, rules.members(procedure.pick) if procedure.pick else [None], "pick"
            )
            yield from self.among(f"{path}.refills", "gauge", procedure.refills, rules.gauges)
            if "pick" in procedure.sets and not procedure.pick:
                yield Problem(f"{path}.sets", 'it sets "pick", but picks no family of traits')
            if scores := procedure.assigns:
                arrays = {k: v for k, v in pack.settings.items() if isinstance(v, tuple)}
                yield from self.among(f"{path}.assigns.family", "family", [scores.family], pack.traits)
                yield from self.among(f"{path}.assigns.array", "list in settings", [scores.array], arrays)
                yield from self.among(f"{path}.assigns.roll", "roll", [scores.roll], pack.rolls)
                array, wanted = arrays.get(scores.array or ""), len(rules.members(scores.family))
                if array is not None and [type(score) for score in array] != [int] * wanted:
                    yield Problem(f"settings.{scores.array}", f"must be a list of {wanted} whole numbers")
        for key, limit in pack.limits.items():
            for field, source in (("count", limit.count), ("at-most", limit.at_most)):
                yield from self.formula(f"limits.{key}.{field}", source)
            yield from self.sentence(f"limits.{key}.say", limit.say + limit.hint)
        yield from self.checks("reminders", pack.reminders)
        if finish := pack.finish:
            yield from self.checks("finish.needs", finish.needs)
            yield from self.among(
                "finish.moves", "pool", [*finish.moves, *finish.moves.values()], self.balances
            )

    def layout(self) -> Iterator[Problem]:
        pack, rules = self.pack, self.rules
        yield from self.among("party", "key", pack.party, rules.readable)
        shown = dict.fromkeys([*rules.readable, *self.families, *rules.tags])
        for key, section in pack.sheet.items():
            yield from self.among(f"sheet.{key}.show", "key or family", section.show, shown)
        for key, step in pack.steps.items():
            yield from self.sentence(f"steps.{key}.say", step.say)
            yield from self.among(f"steps.{key}.show", "key", step.show, rules.readable)
            for verb, _, what in (words.partition(" ") for words in step.do):
                yield from self.among(f"steps.{key}.do", "command", [verb], [*STEP_VERBS, *pack.procedures])
                known = {
                    "set": [*pack.choices, *pack.notes],
                    "roll": pack.rolls,
                    "raise": shown,
                    "take": pack.holdings,
                }
                yield from self.among(
                    f"steps.{key}.do", "key", [what] if verb in known else [], known.get(verb, ())
                )

    def circles(self) -> Iterator[Problem]:
        depths: dict[str, int] = {}
        found: list[Problem] = []

        def depth(node: str, trail: list[str]) -> int:
            at = self.rules.values[trail[0]].path if trail and trail[0] in self.rules.values else "holdings"
            if node in trail:
                circle = [*trail[trail.index(node) :], node]
                found.append(Problem(at, f"formulas go round in a circle: {' → '.join(circle)}"))
                return 0
            if len(trail) + depths.get(node, 0) > MAX_CHAIN:
                found.append(Problem(at, f"formulas rest on each other more than {MAX_CHAIN} deep"))
                return 0
            if node not in depths:
                try:
                    reads = sorted(self.rules.reads(node))
                except FormulaError:  # reported where it is written
                    reads = []
                depths[node] = 1 + max((depth(read, [*trail, node]) for read in reads), default=0)
            return depths[node]

        items = (f"items.{kind}.{key}" for kind, family in self.pack.items.items() for key in family.values)
        for node in (*self.rules.readable, *(f"held.{key}" for key in self.rules.automatic), *items):
            depth(node, [])
            yield from found
            found.clear()


def _table_faults(table: Table) -> Iterator[str]:
    if len(table.rows) > MAX_ROWS or not table.rows or len(table.columns) < 2:
        yield f"a table has at least two columns, and from 1 to {MAX_ROWS:,} rows"
        return
    for number, row in enumerate(table.rows, 1):
        if len(row) != len(table.columns):
            yield f"row {number} has {counted(len(row), 'cell')} for {len(table.columns)} columns"
    firsts = [row[0] for row in table.rows if row]
    spans = sorted(covers for cell in firsts if (covers := span(cell)))
    if spans and len(spans) < len(firsts):
        yield "the first cells must be all words, or all numbers and ranges"
    if not spans and len(set(firsts)) < len(firsts):
        yield "two rows begin with the same word"
    yield from (f"the range {low}-{high} runs backwards" for low, high in spans if high < low)
    for (_, high), (low, _) in zip(spans, spans[1:], strict=False):  # noqa: RUF007
        if low > high + 1:
            yield f"there is a gap: no row covers {high + 1}" + (f" to {low - 1}" if low - 1 > high + 1 else "")
        elif low <= high:
            yield f"two rows cover {low}"
