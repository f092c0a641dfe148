"""From an entry back to the command that would make it, which is where an amend starts from."""

from collections.abc import Callable
from typing import Any

from ledger.domain import events as e
from ledger.domain.entry import Entry
from ledger.domain.sheet import item_label
from ledger.rulebook.amounts import Amount, size
from ledger.rulebook.rules import Rules

Fields = dict[str, Any]
Names = Callable[[int], str]

_HOLDING_VERBS = {e.HoldingTaken: "take", e.HoldingGranted: "grant", e.HoldingDropped: "drop"}
_LISTS = {"raise": "traits", "take": "holdings", "drop": "holdings", "grant": "grants", "refund": "refunds"}
_POOL_VERBS: dict[type, str] = {e.Spent: "spend", e.Lost: "lose"}


def command_for(entry: Entry, group: list[Entry], rules: Rules, names: Names) -> tuple[str, Fields] | None:
    """Its verb and fields, without the note. `group` is what an amend takes out with it."""
    if isinstance(entry.event, e.Received | e.Taught):
        entry = next(other for other in group if other.number == entry.partner)
    if not (found := _made_by(entry.event, rules, names)):
        return None
    verb, fields = found
    if entry.character and verb != "new":
        fields["giver" if verb == "transfer" else "who"] = names(entry.character)
    if waived := [rule for other in group for rule in other.waived or ()]:
        fields["waive"] = list(dict.fromkeys(waived))
    for event in (other.event for other in group):
        if isinstance(event, e.Trained) and event.teacher:
            fields["teacher"] = names(event.teacher)
        elif isinstance(event, e.Trained) and event.teacher_rank is not None:
            fields["teacher_rank"] = event.teacher_rank
        if (dice := getattr(event, "dice", None)) and dice.by == "table":
            fields["dice"] = ",".join(map(str, dice.faces))
    return verb, {name: value for name, value in fields.items() if value is not None}


def _made_by(event: e.Event, rules: Rules, names: Names) -> tuple[str, Fields] | None:
    match event:
        case e.SessionBegun():
            present = ",".join(map(names, event.present or ())) or None
            return "session", event.model_dump(include={"title", "date", "game_date"}) | {"present": present}
        case e.Noted():
            return "note", {}
        case e.CharacterCreated():
            return "new", {"name": event.name}
        case e.CharacterRenamed():
            return "set", {"fields": [f"name={event.name}"]}
        case e.Described():
            return "set", {"fields": [f"{event.field}={event.text}"]}
        case e.ChoiceMade():
            return "set", {"fields": [f"{event.choice}={event.value}"]}
        case e.Rolled():
            return "roll", {"roll": event.roll}
        case e.Finished():
            return "finish", {}
        case e.Retired():
            return "retire", {"died": event.died}
        case e.Returned():
            return "return", {}
        case e.TraitChanged():
            verb = {e.TraitRaised: "raise", e.TraitGranted: "grant"}.get(type(event), "refund")
            return verb, {_LISTS[verb]: [f"{rules.typed(event.trait)}={event.rank}"]}
        case e.HoldingChanged():
            verb = _HOLDING_VERBS.get(type(event), "refund")
            return verb, {_LISTS[verb]: [_chosen(event.holding, getattr(event, "text", None) or event.choice)]}
        case e.Trained():
            return "train", {"goal": _chosen(event.goal, event.choice), "time": f"{event.days}d"}
        case e.ProcedureDone() | e.GaugesRefilled():
            return "perform", {"procedure": event.procedure, "picks": _picks(event, rules)}
        case e.ItemChanged():
            return _gear(event, rules)
        case e.Sent(item=e.Item() as item):
            return "transfer", {"taker": names(event.other), "what": item_label(item, rules)}
        case e.Sent():
            [(pool, amount)] = event.amounts.items()
            figure, unit = _in_coin(size(amount), pool, rules)
            return "transfer", {"taker": names(event.other), "amount": figure, "what": unit}
        case e.DowntimeGiven():
            return "downtime", {"time": f"{event.amount}d"}
        case e.PoolChanged() | e.GaugeChanged():
            by_sign = "spend" if event.amount < 0 else "award"
            verb = getattr(event, "how", None) or _POOL_VERBS.get(type(event), by_sign)
            figure, unit = _in_coin(size(event.amount), event.pool, rules)
            return verb, {"amount": figure, "pool": unit}
    return None


def _chosen(key: str, choice: str | None) -> str:
    return f"{key}:{choice}" if choice else key


def _picks(event: e.ProcedureDone | e.GaugesRefilled, rules: Rules) -> list[str]:
    if isinstance(event, e.GaugesRefilled):
        return []
    procedure = rules.pack.procedures.get(event.procedure)
    if procedure and procedure.assigns:
        return [f"{trait}={rank}" for trait, (_, rank) in event.ranks.items()]
    answers = [f"{name}={answer}" for name, answer in (event.answers or {}).items()]
    return [rules.typed(event.pick), *answers] if event.pick else answers


def _gear(event: e.ItemChanged, rules: Rules) -> tuple[str, Fields]:
    item = event.item
    label = item.label or item.key
    if isinstance(event, e.ItemGiven):
        stated = ({"kind": item.kind} if item.label else {}) | (item.properties or {})
        return "give", {"item": label, "properties": [f"{key}={value}" for key, value in stated.items()]}
    if isinstance(event, e.ItemBought | e.ItemSold):
        price = (
            None if event.price is None else " ".join(_in_coin(event.price, rules.pack.gear.pool or "", rules))
        )
        return "buy" if isinstance(event, e.ItemBought) else "sell", {"items": [label], "price": price}
    if isinstance(event, e.ItemMoved):
        return event.move, {"items": [label]}
    verb = "drop" if isinstance(event, e.ItemDropped) else "refund"
    return verb, {_LISTS[verb]: [label]}


def _in_coin(amount: Amount, pool: str, rules: Rules) -> tuple[str, str]:
    """In the largest coin that counts it exactly."""
    coins = rules.pack.pools[pool].coins.items() if pool in rules.pack.pools else ()
    exact = [
        (coin.worth, key) for key, coin in coins if isinstance(coin.worth, int) and not amount % coin.worth
    ]
    worth, unit = max(exact, default=(1, pool))
    return str(amount // worth if exact else amount), unit
