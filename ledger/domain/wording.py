"""Events in the game's words: what someone tried, and what happened."""

from collections.abc import Callable
from typing import Any

from ledger.domain import events as e
from ledger.domain.adoption import renames
from ledger.domain.sheet import holding_label, item_label
from ledger.rulebook.amounts import show_days, size
from ledger.rulebook.rules import Rules
from ledger.text import listed, title

Names = Callable[[int], str]

_VERBS: dict[type, tuple[str, str]] = {
    e.HoldingTaken: ("take", "takes"),
    e.HoldingGranted: ("be granted", "is granted"),
    e.HoldingDropped: ("drop", "loses"),
    e.HoldingRefunded: ("be refunded", "is refunded"),
    e.ItemBought: ("buy", "buys"),
    e.ItemGiven: ("be given", "is given"),
    e.ItemSold: ("sell", "sells"),
    e.ItemDropped: ("drop", "loses"),
    e.ItemRefunded: ("be refunded", "is refunded"),
    e.Awarded: ("be awarded", "is awarded"),
    e.DowntimeGiven: ("be given", "is given"),
    e.Spent: ("spend", "spends"),
    e.Lost: ("lose", "loses"),
    e.RowImported: ("be booked", "is booked"),
    e.Sent: ("hand over", "hands"),
    e.Received: ("receive", "receives"),
    e.Finished: ("finish creation", "finishes creation"),
    e.Retired: ("retire", "retires"),
    e.Returned: ("return", "returns"),
    e.CharacterCreated: ("be created", "is created"),
    e.BalanceOpened: ("enter play", "enters play with an opening balance"),
}
_MOVES = {"equip": "equips", "unequip": "unequips", "stow": "stows", "carry": "carries"}


def roll_label(key: str, rules: Rules) -> str:
    """A roll may share its key with a pool or a choice."""
    return (key in rules.pack.rolls and rules.pack.rolls[key].label) or title(key)


def _thing(event: Any, rules: Rules) -> str:
    """What the verb acts on."""
    if isinstance(event, e.HoldingChanged):
        return holding_label(event.holding, event.choice, rules)
    if isinstance(event, e.PoolChanged | e.GaugeChanged):
        return rules.quantity(event.amount, event.pool)
    if isinstance(event, e.Trained):
        return (
            f"{rules.label(event.goal)} {event.rank}"
            if event.rank
            else holding_label(event.goal, event.choice, rules)
        )
    if getattr(event, "item", None):
        return item_label(event.item, rules)
    if isinstance(event, e.Transfer):
        return listed(rules.quantity(size(amount), pool) for pool, amount in event.amounts.items())
    return ""


def attempt(event: e.Event, rules: Rules) -> str:
    """Follows "Mira cannot"."""
    match event:
        case e.TraitRaised():
            return f"raise {rules.label(event.trait)} to {event.rank}"
        case e.TraitGranted():
            return f"be granted {rules.label(event.trait)} {event.rank}"
        case e.TraitRefunded():
            return f"be refunded {rules.label(event.trait)} {event.rank + 1}"
        case e.Trained():
            return f"train for {_thing(event, rules)}"
        case e.Taught():
            return f"teach {rules.label(event.trait)}"
        case e.ChoiceMade():
            return f"set {rules.label(event.choice)} to {event.value}"
        case e.Rolled():
            return f"roll {event.roll}"
        case e.ProcedureDone(pick=str(pick)):
            return f"{event.procedure} {rules.label(pick)}"
        case e.ProcedureDone() | e.GaugesRefilled():
            return f'use "{event.procedure}"'
        case e.ItemMoved(move=verb) | e.GaugeChanged(how=verb):
            return f"{verb} {_thing(event, rules)}"
    return f"{_VERBS.get(type(event), ('do that',))[0]} {_thing(event, rules)}".strip()


def told(event: e.Event, rules: Rules, names: Names) -> str:
    """Follows "Mira", or stands alone for an event of the campaign's own."""
    match event:
        case e.TraitChanged():
            verb = {e.TraitRaised: "raises", e.TraitGranted: "is granted", e.TraitRefunded: "is refunded"}[
                type(event)
            ]
            return f"{verb} {rules.label(event.trait)} {event.was} → {event.rank}{_trade(event, rules)}"
        case e.PoolChanged():
            return _pool_change(event, rules)
        case e.Trained():
            return _training(event, rules, names)
        case e.Taught():
            return f"teaches {names(event.pupil)} {rules.label(event.trait)} (needs rank {event.rank})"
        case e.ProcedureDone() | e.GaugesRefilled():
            return _procedure(event, rules)
        case e.Described():
            return (
                f"sets {rules.label(event.field)}: {event.text}"
                if event.text
                else f"clears {rules.label(event.field)}"
            )
        case e.ChoiceMade():
            also = "".join(f" ({title(str(value))})" for value in event.sets.values())
            return f"sets {rules.label(event.choice)} to {title(str(event.value))}{also}{_trade(event, rules)}"
        case e.Rolled():
            what = f"{listed(event.results)} for {roll_label(event.roll, rules)}"
            return f"rolls {what}{_faces(event.dice)}{_trade(event, rules)}"
        case e.CharacterRenamed():
            return f"is now called {event.name}"
        case e.ItemMoved():
            return f"{_MOVES[event.move]} {_thing(event, rules)}"
        case e.GaugeChanged():
            return f"{event.how}s {_thing(event, rules)}"
        case e.Transfer():
            way = "to" if isinstance(event, e.Sent) else "from"
            return f"{_VERBS[type(event)][1]} {_thing(event, rules)} {way} {names(event.other)}"
        case e.CampaignStarted():
            return f"{event.name} begins, under the {event.pack.name} rules"
        case e.RulesAdopted():
            renamed = [
                f"{rules.label(old)} becomes {title(new)}" for old, new in renames(rules, event.rules).items()
            ]
            return f"The table adopts the {event.pack.name} rules" + (f": {listed(renamed)}" if renamed else "")
        case e.SessionBegun():
            present = f", with {listed(map(names, event.present))}" if event.present else ""
            called = f": {event.title}" if event.title else ""
            return f"Session {event.session} begins{called} ({event.date}){present}"
        case e.Corrected():
            parts = [
                f"{verb} {numbers(some)}"
                for verb, some in (("takes back", event.removes), ("restores", event.restores))
                if some
            ]
            return " and ".join(parts) or "replaces nothing here"
        case e.Noted():
            return "Note"
    brought = getattr(event, "brings", ())
    extras = f", with {listed(item_label(item, rules) for item in brought)}" if brought else ""
    extras += "".join(f"; {rules.label(t)} {was} → {now}" for t, (was, now) in _ranks(event).items())
    trade = "" if isinstance(event, e.BalanceOpened) else _trade(event, rules)
    return f"{_VERBS[type(event)][1]} {_thing(event, rules)}".strip() + trade + extras


def numbers(some: tuple[int, ...] | list[int]) -> str:
    """`#3, #5-9 and #12`."""
    runs: list[list[int]] = []
    for number in sorted(some):
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    shown = [f"#{low}" if low == high else f"#{low}-{high}" for low, high in runs]
    return listed(shown if len(shown) <= 12 else [*shown[:11], "more"])


def _ranks(event: e.Event) -> e.Ranks:
    return event.ranks if isinstance(event, e.HoldingGained) else {}


def _main(amounts: e.Amounts, rules: Rules) -> e.Amounts:
    """Without the tallies, which only mirror the rest."""
    pools = rules.pack.pools
    return {
        key: n for key, n in amounts.items() if key not in pools or not pools[key].closed or pools[key].phase
    } or amounts


def _trade(event: e.Event, rules: Rules) -> str:
    amounts = _main(getattr(event, "amounts", {}), rules)
    paid = [rules.quantity(-n, key) for key, n in amounts.items() if n < 0]
    gained = [rules.quantity(n, key) for key, n in amounts.items() if n > 0]
    if isinstance(event, e.ItemSold):
        paid, gained = gained, []
    return (f" for {listed(paid)}" if paid else "") + (f", gaining {listed(gained)}" if gained else "")


def _pool_change(event: e.PoolChanged, rules: Rules) -> str:
    if isinstance(event, e.RowImported):
        return f"{'spends' if event.amount < 0 else 'earns'} {rules.quantity(size(event.amount), event.pool)}"
    lost = -event.amounts.get(event.pool, 0)
    if isinstance(event, e.Lost) and lost != event.amount:
        return f"loses {rules.quantity(lost, event.pool)}, which was all they had"
    return f"{_VERBS[type(event)][1]} {_thing(event, rules)}"


def _faces(dice: e.Dice | None) -> str:
    if dice is None:
        return ""
    how = ", at the table" if dice.by == "table" else ""
    return f" (dice {' '.join(map(str, dice.faces))}{how}{', rolled again' if dice.reroll else ''})"


def _training(event: e.Trained, rules: Rules, names: Names) -> str:
    words = f"trains {show_days(event.days)} for {_thing(event, rules)}"
    if not event.begins:
        return words
    if event.teacher is not None:
        words += f" with {names(event.teacher)}"
    elif event.teacher_rank is not None:
        words += f" with a rank {event.teacher_rank} teacher"
    return (
        words + (f", of {show_days(event.length)}" if event.length != event.days else "") + _faces(event.dice)
    )


def _procedure(event: e.ProcedureDone | e.GaugesRefilled, rules: Rules) -> str:
    procedure = rules.pack.procedures.get(event.procedure)
    words = procedure.told if procedure and procedure.told else f'uses "{event.procedure}"' + " {pick}"
    if isinstance(event, e.GaugesRefilled):
        return words.removesuffix(" {pick}") if not procedure or procedure.only_refills else "is refreshed"
    ranks = [rank for _, rank in event.ranks.values()]
    pick = rules.label(event.pick) if event.pick in rules.traits else f'"{event.pick}"' if event.pick else ""
    words = words.replace("{pick}", pick).replace("{rank}", str(ranks[0]) if ranks else "").strip()
    if procedure and procedure.assigns:
        words += " " + ", ".join(f"{rules.label(trait)} {rank}" for trait, (_, rank) in event.ranks.items())
    changes = [
        ("+" if n > 0 else "") + rules.quantity(n, key) for key, n in _main(event.amounts, rules).items()
    ]
    return words + (f" ({', '.join(changes)})" if changes else "")
