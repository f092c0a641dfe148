"""The rules in force as forms: each field is the path of a house rule, with what stands there now."""

from collections.abc import Iterator
from typing import Any

from ledger.rulebook.changes import terms_in_words as words
from ledger.rulebook.check.outline import Place, Raw, found_at, is_member, place_of, table_at
from ledger.rulebook.house.layers import lists_of
from ledger.rulebook.phrasing import in_words
from ledger.rulebook.rules import Rules
from ledger.text import slug, title
from ledger.views.context import ViewContext
from ledger.views.entry import View

Options = list[tuple[str, str]]  # each value, with its label
MOST_RENAMED = 10  # guessed names in the form itself; more are reached through their list
_TRAINING = {
    ("days",): "days of training",
    ("teacher", "days"): "days with a teacher",
    ("teacher", "lead"): "ranks that a teacher must be ahead",
}


class RuleField(View):
    name: str  # the path
    label: str
    value: str = ""
    kind: str = "text"  # or long, select
    options: Options = []
    hint: str = ""
    required: bool = False


class RuleList(View):
    key: str
    label: str
    size: int


class RuleGroup(View):
    about: str = ""
    fields: list[RuleField] = []
    lists: list[RuleList] = []


class RuleForms(View):
    assumed: list[RuleGroup]
    settings: list[RuleField]
    prices: list[RuleField]
    lists: list[RuleList]


def rule_forms(context: ViewContext) -> RuleForms:
    rules = context.campaign.rules
    raw = rules.pack.model_dump(mode="json", exclude_none=True)
    lists = {
        place: RuleList(key=key, label=rules.label(key), size=len(table_at(raw, *place)))
        for key, place in lists_of(rules).items()
    }
    assumed = []
    for why, paths in rules.assumptions.items():
        places = list(map(place_of, paths))
        listings = [place[:3] if is_member(place) else place for place in places]
        within = [one for at, one in lists.items() if any(at[: len(place)] == place for place in listings)]
        # Once a list has been added to, each of its first members is assumed by itself.
        few = places if len(places) <= MOST_RENAMED and len(within) < 2 else []
        fields = [field for place in few for field in _guessed(place, raw, rules)]
        assumed += [RuleGroup(about=why, fields=fields, lists=within)] if fields or within else []
    settings = [("settings", key) for key in rules.pack.settings if f"settings.{key}" not in rules.pack.assumed]
    return RuleForms(
        assumed=assumed,
        settings=[value_field(place, raw, rules) for place in settings],
        prices=list({field.name: field for field in _prices(raw, rules)}.values()),
        lists=list(lists.values()),
    )


def plain_field(path: str, label: str, value: Any) -> RuleField:
    if isinstance(value, bool):
        options = [("yes", "Yes"), ("no", "No")]
        return RuleField(
            name=path, label=label, value=words.plain(value), kind="select", options=options, required=True
        )
    return RuleField(name=path, label=label, value="" if value in (None, []) else words.plain(value))


def value_field(place: Place, raw: Raw, rules: Rules, label: str = "") -> RuleField:
    """A formula is explained beneath it. One that only names a setting is edited as that setting."""
    value, label = found_at(raw, *place), label or words.subject_of(place, rules)
    if place[0] == "settings" or not isinstance(value, str):
        return plain_field(".".join(place), label, value)
    if value.isidentifier() and slug(value) in rules.pack.settings:
        return value_field(("settings", slug(value)), raw, rules, label)
    field = plain_field(".".join(place), label, value)
    field.kind, field.hint = "long", f"Now: {in_words(value, rules, words.owner_of(place))}."
    return field


def name_field(key: str, rules: Rules, label: str = "") -> RuleField:
    name = rules.label(key) if slug(rules.label(key)) == key else title(key)
    return RuleField(name=f"rename.{key}", label=label or f"Your name for {name}", value=name, required=True)


def _guessed(place: Place, raw: Raw, rules: Rules) -> Iterator[RuleField]:
    part = found_at(raw, *place)
    if is_member(place) and slug(label := rules.label(place[-1])) != place[-1]:  # a renaming would replace it
        yield plain_field(".".join((*place, "label")), f"Your name for {label}", label)
    elif is_member(place) or (place[0] == "pools" and len(place) == 2):
        yield name_field(place[-1], rules)
    elif place[0] == "tables" and len(place) == 2:
        yield from _table(place[1], rules)
    elif place[0] == "values" and len(place) == 2:
        yield value_field((*place, "formula"), raw, rules)
    elif place[-1] == "training":
        yield from _training(place, raw, rules)
    elif place[-1] == "price":
        yield from _price(place, raw, rules)
    elif place[0] == "settings" or isinstance(part, int | str):
        yield value_field(place, raw, rules)


def _table(key: str, rules: Rules) -> Iterator[RuleField]:
    """A table with a list or a comma in a cell is left to the text editor."""
    table = rules.pack.tables[key]
    if not any(isinstance(cell, tuple) or set(",;\n") & set(str(cell)) for row in table.rows for cell in row):
        rows = "\n".join(words.plain(list(row)) for row in table.rows)
        hint = f"A line for each row: {', '.join(table.columns)}. A row may cover a range, as 3-6."
        yield RuleField(
            name=f"tables.{key}.rows", label=f"{title(key)} table", value=rows, kind="long", hint=hint
        )


def _training(place: Place, raw: Raw, rules: Rules) -> Iterator[RuleField]:
    for field, label in _TRAINING.items():
        if found_at(raw, *place, *field) is not None:
            yield value_field((*place, *field), raw, rules, f"{words.subject_of(place[:2], rules)}, {label}")


def _price(place: Place, raw: Raw, rules: Rules) -> Iterator[RuleField]:
    for pool in table_at(raw, *place):
        yield value_field((*place, pool), raw, rules, f"{words.subject_of(place, rules)} ({rules.label(pool)})")


def _prices(raw: Raw, rules: Rules) -> Iterator[RuleField]:
    for area in ("traits", "holdings", "procedures"):
        for key, part in table_at(raw, area).items():
            for owner in ((area, key), *((area, key, "each", member) for member in table_at(part, "each"))):
                for terms in (owner, (*owner, "creation"), (*owner, "play")):
                    yield from _price((*terms, "price"), raw, rules)
                    yield from _training((*terms, "training"), raw, rules)
    if rules.pack.gear.pool:
        yield from (value_field(("gear", deal), raw, rules) for deal in ("buy", "sell"))
