"""One list of the rules, such as the skills, as forms: for adding to it, and for changing a member."""

from collections.abc import Iterator

from ledger.rulebook.check.outline import Place, Raw, table_at
from ledger.rulebook.house.layers import list_named
from ledger.rulebook.rules import Rules
from ledger.text import title
from ledger.views.context import ViewContext
from ledger.views.entry import View
from ledger.views.packs.rule_forms import Options, RuleField, name_field, plain_field, value_field


class Pair(View):
    """One more key of a table, such as an effect: which key, and how much."""

    path: str
    label: str
    amount: str
    options: Options


class ListForm(View):
    key: str
    label: str
    members: Options
    member: str | None = None  # the one being changed, or None for a new one
    name: str = ""
    path: str = ""
    fields: list[RuleField]
    pairs: list[Pair]


def list_form(context: ViewContext, family: str, member: str | None = None) -> ListForm:
    rules = context.campaign.rules
    place, _ = list_named(family, rules)
    raw, key = rules.pack.model_dump(mode="json", exclude_none=True), place[1] if place[1:] else "pool"
    members = sorted(((one, rules.label(one)) for one in table_at(raw, *place)), key=lambda pair: pair[1])
    form = ListForm(key=key, label=rules.label(key), members=members, fields=[], pairs=[])
    if member is None:
        form.fields, form.pairs = list(_for_a_new_one(place, raw, rules)), list(_pairs(place, "", rules))
        return form
    form.member = member = rules.find(member, dict(members), key)
    form.name, form.path = rules.label(member), ".".join((*place, member))
    form.fields = list(_for_a_member((*place, member), raw, rules))
    form.pairs = list(_pairs(place, f"{form.path}.", rules))
    return form


def _labelled(keys: list[str], rules: Rules) -> Options:
    return [(key, rules.label(key)) for key in keys]


def _pairs(place: Place, prefix: str, rules: Rules) -> Iterator[Pair]:
    if place[0] != "holdings":
        return
    numbers = [key for key, value in rules.values.items() if not value.spec.hidden and not value.owner]
    effects = _labelled([*numbers, *rules.traits], rules)
    yield Pair(path=f"{prefix}adds", label="It changes", amount="By", options=effects)
    wanted = _labelled([*rules.traits, *rules.holdings], rules)
    yield Pair(path=f"{prefix}requires", label="It requires", amount="At least", options=wanted)


def _for_a_new_one(place: Place, raw: Raw, rules: Rules) -> Iterator[RuleField]:
    yield RuleField(name="about", label="What it is, or does", kind="long")
    if place[0] == "items":
        yield from _item(place[1], "", {}, rules)
    elif place[0] == "traits":
        others = [rules.traits[key] for key in table_at(raw, *place)]
        if others and others[0].parent:
            parents = _labelled(rules.members(rules.traits[others[0].parent].family), rules)
            yield RuleField(name="parent", label="It goes with", kind="select", options=parents, required=True)
        if tags := list(dict.fromkeys(tag for one in others for tag in one.tags)):
            yield RuleField(name="tags", label="Group", kind="select", options=_labelled(tags, rules))
    elif place[0] == "holdings":
        family, held = rules.pack.holdings[place[1]], table_at(raw, *place).values()
        if tags := sorted({tag for one in held for tag in one["tags"]}):
            yield RuleField(name="tags", label="Group", kind="select", options=_labelled(tags, rules))
        if held and all("when" in one for one in held) and not family.price:
            for key, choice in rules.pack.choices.items():
                options = _labelled(list(choice.options or ()), rules)
                label = f"It comes with the {rules.label(key).lower()}"
                if options:
                    yield RuleField(name=key, label=label, kind="select", options=options)


def _item(family: str, prefix: str, stated: Raw, rules: Rules) -> Iterator[RuleField]:
    if rules.pack.gear.pool:
        yield plain_field(f"{prefix}price", "Price", stated.get("price"))
    for key, default in rules.pack.items[family].properties.items():
        yield plain_field(f"{prefix}{key}", title(key), stated.get(key, default))


def _for_a_member(place: Place, raw: Raw, rules: Rules) -> Iterator[RuleField]:
    path, stated = ".".join(place), table_at(raw, *place)
    if place[-1][:1].isalpha():  # a row of a table of events has only its number
        yield name_field(place[-1], rules, "Name")
    if place[-2] == "options":
        about = table_at(raw, *place[:-1])[place[-1]]
        yield RuleField(name=path, label="What it is", kind="long", value=about, required=True)
        return
    field = "notes" if place[0] == "items" else "about"
    yield RuleField(
        name=f"{path}.{field}", label="What it is, or does", kind="long", value=stated.get(field, "")
    )
    if place[0] == "items":
        yield from _item(place[1], f"{path}.", stated, rules)
    elif place[0] == "pools":
        limits = {"max": "Maximum", "min": "Lowest balance, for debt"}
        yield from (value_field((*place, key), raw, rules, label) for key, label in limits.items())
    for key in table_at(stated, "adds"):
        yield value_field((*place, "adds", key), raw, rules, f"It changes {rules.label(key)} by")
    for key in table_at(stated, "requires"):
        yield value_field((*place, "requires", key), raw, rules, f"It requires {rules.label(key)} of at least")
