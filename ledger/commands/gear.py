"""Gear: from the catalogue, or made up at the table."""

from ledger.commands import fields as f
from ledger.domain import events as e
from ledger.domain.names import tidy_name
from ledger.errors import Refusal, unknown
from ledger.rulebook.amounts import parse_whole
from ledger.rulebook.rules import Rules
from ledger.text import slug

_YES_OR_NO = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def described_item(name: str, stated: dict[str, str], rules: Rules) -> e.Item:
    """A catalogue item, perhaps altered, or one made up from its stated properties."""
    families, key = rules.pack.items, rules.spelt(name, rules.items)
    kind = rules.find(stated["kind"], families, "kind") if "kind" in stated else None
    if key and kind in (None, rules.items[key]):
        item = e.Item(key=key, kind=rules.items[key])
    elif kind := kind or rules.pack.gear.made_up:
        item = e.Item(key=slug(name), kind=kind, label=tidy_name(name)[: f.MAX_NAME])
    else:
        raise unknown("item", name, rules.items)
    defaults = families[item.kind].properties | {"price": "", "notes": ""}
    properties: dict[str, e.Property] = {}
    for field, text in stated.items():
        if field == "kind":
            continue
        if field not in defaults:
            other = next((kind for kind, family in families.items() if field in family.properties), None)
            if other:
                raise Refusal(
                    "unknown-property", f"Nothing of the kind {item.kind} has {field}.", f"Add kind={other}."
                )
            raise unknown("property", field, ["kind", *defaults])
        properties[field] = _property(field, text, defaults[field], rules)
    item.properties = properties or None
    return item


def _property(field: str, text: str, default: e.Property, rules: Rules) -> e.Property:
    if field == "price":
        rules.list_price(text)
    if isinstance(default, bool):
        return _YES_OR_NO[rules.find(text, _YES_OR_NO, f"answer for {field}")]
    return parse_whole(text, field) if isinstance(default, int) else text
