"""Events in the game's words: what someone tried, and what happened."""

from collections.abc import Callable
from itertools import islice
from typing import Any

from ledger.domain import events as e
from ledger.domain.character import Character
from ledger.domain.sheet import as_held, held_label, holding_label, item_label
from ledger.rulebook.amounts import show_days, size
from ledger.rulebook.rules import Rules
from ledger.rulebook.sentences import BRACES
from ledger.text import counted, listed, slug, title

Names = Callable[[int], str]
Wording = Callable[[Any, Rules, Names], str]

_ATTEMPTS: dict[str, type | tuple[type, ...]] = {
    "take": e.Take, "be granted": e.HoldingGranted, "drop": (e.HoldingDropped, e.ItemDropped),
    "be refunded": (e.HoldingRefunded, e.ItemRefunded), "buy": e.ItemBought, "sell": e.ItemSold,
    "be given": (e.ItemGiven, e.DowntimeGiven), "be awarded": e.Awarded, "spend": e.Spent, "lose": e.Lost,
    "be booked": e.RowImported, "hand over": e.Sent, "receive": e.Received, "finish creation": e.Finished,
    "retire": e.Retired, "return": e.Returned, "be created": e.CharacterCreated, "enter play": e.BalanceOpened,
    "train for": e.Train, "join": e.Joined, "be opened or closed": e.StashClosed,
}  # fmt: skip


def roll_label(key: str, rules: Rules) -> str:
    """A roll may share its key with a pool or a choice."""
    return (key in rules.pack.rolls and rules.pack.rolls[key].label) or title(key)


def _moved(trait: str, was: int, rank: int, rules: Rules) -> str:
    return f"{rules.label(trait)} {rules.rank_name(trait, was)} → {rules.rank_name(trait, rank)}"


def _thing(event: Any, rules: Rules) -> str:
    """What the verb acts on."""
    if isinstance(event, e.TraitChanged):
        return _moved(event.trait, event.was, event.rank, rules)
    if isinstance(event, e.Take | e.HoldingChanged):
        return holding_label(event.holding, event.choice, rules, getattr(event, "text", None))
    if isinstance(event, e.PoolChanged | e.GaugeChanged):
        return rules.quantity(event.amount, event.pool)
    if isinstance(event, e.Train) and event.rank:
        return f"{rules.label(event.goal)} {event.rank}"
    if isinstance(event, e.Train):
        return holding_label(event.goal, event.choice, rules)
    if getattr(event, "item", None):
        return item_label(event.item, rules)
    if isinstance(event, e.Transfer):
        return listed(rules.quantity(size(amount), pool) for pool, amount in event.amounts.items())
    return ""


def attempt(request: e.Record, character: Character) -> str:
    """Follows "Mira cannot"."""
    rules = character.rules
    match request:
        case e.TraitRaised(trait=trait, rank=rank):
            return f"raise {rules.label(trait)} to {rules.rank_name(trait, rank)}"
        case e.Raise(trait=trait, steps=steps):
            rank = character.ranks.get(trait, 0) + (steps or 1)
            return f"raise {rules.label(trait)} to {rules.rank_name(trait, rank)}"
        case e.TraitGranted(trait=trait, rank=rank):
            return f"be granted {rules.label(trait)} {rank}"
        case e.Refund(trait=trait):
            return f"be refunded {rules.label(trait)} {character.ranks.get(trait, 0)}"
        case e.Retired(died=True):
            return "die"
        case e.Taught():
            return f"teach {rules.label(request.trait)}"
        case e.Choose():
            return f"set {rules.label(request.choice)} to {request.value}"
        case e.Roll():
            return f"roll {request.roll}"
        case e.Perform(pick=str(pick)):
            return f"{request.procedure.replace('-', ' ')} {rules.label(pick)}"
        case e.Perform() | e.GaugesRefilled():
            return f'use "{request.procedure}"'
        case e.ItemMoved(move=word) | e.GaugeChanged(how=word):
            return f"{word} {_thing(request, rules)}"
    words = next((words for words, kinds in _ATTEMPTS.items() if isinstance(request, kinds)), "do that")
    return f"{words} {_thing(request, rules)}".strip()


def only(words: str) -> Wording:
    return lambda event, rules, names: words.format(event)


def amount(words: str) -> Wording:
    return lambda event, rules, names: f"{words} {_thing(event, rules)}"


def verb(words: str) -> Wording:
    """The verb, its object, the price, and whatever came with it."""

    def sentence(event: e.Priced, rules: Rules, names: Names) -> str:
        said = f"{words} {_thing(event, rules)}".strip() + _trade(event, rules)
        if isinstance(event, e.HoldingGained):
            said += f", with {listed(item_label(one, rules) for one in event.brings)}" if event.brings else ""
            said += "".join(f"; {_moved(trait, *ranks, rules)}" for trait, ranks in event.ranks.items())
        return said + _besides(event, rules)

    return sentence


def grant(event: e.TraitGranted, rules: Rules, names: Names) -> str:
    """Where a procedure gives this rank with points, a grant leaves those out, which is easily missed."""
    ways = [(key, one) for key, one in rules.pack.procedures.items() if event.trait in one.gives]
    left_out = [
        f", without the {listed(pools)} that {key} gives"
        for key, one in ways
        if (pools := [rules.label(pool).lower() for pool in one.gives if pool in rules.pack.pools])
    ]
    note = left_out[0] if left_out and event.rank > event.was else ""
    return f"is granted {_thing(event, rules)}{note}{_trade(event, rules)}{_besides(event, rules)}"


def start(event: e.CampaignStarted, rules: Rules, names: Names) -> str:
    return f"{event.name} begins, under the {event.pack.name} rules"


def adoption(event: e.RulesAdopted, rules: Rules, names: Names) -> str:
    from ledger.rulebook.changes.announcement import summary

    return summary(rules.whole, event.rules, layered=event.layer is not None)


def session(event: e.SessionBegun, rules: Rules, names: Names) -> str:
    present = f", with {listed(map(names, event.present))}" if event.present else ""
    return f"Session {event.session} begins{f': {event.title}' if event.title else ''} ({event.date}){present}"


def correction(event: e.Corrected, rules: Rules, names: Names) -> str:
    parts = {"takes back": event.removes, "restores": event.restores, "keeps": event.keeps}
    return (
        " and ".join(f"{did} {numbers(some)}" for did, some in parts.items() if some) or "replaces nothing here"
    )


def redaction(event: e.Redacted, rules: Rules, names: Names) -> str:
    return f"The GM withholds the text of {numbers(event.entries)}"


def merge(event: e.ForkMerged, rules: Rules, names: Names) -> str:
    skipped = f", leaving out {counted(len(event.skipped), 'command')}" if event.skipped else ""
    return f"Merged {counted(event.entries, 'entry', 'entries')} from {event.source}{skipped}"


def creation(event: e.CharacterCreated, rules: Rules, names: Names) -> str:
    kind = f" as {rules.a_sheet(event.sheet)}" if event.sheet else ""
    succeeding = f" to succeed {names(event.succeeds)}" if event.succeeds else ""
    share = f", on {event.share}% of the experience" if event.share else ""
    return f"is created{kind}{succeeding}{share}{_trade(event, rules)}"


def retirement(event: e.Retired, rules: Rules, names: Names) -> str:
    return "dies" if event.died else "retires"


def joining(event: e.Joined, rules: Rules, names: Names) -> str:
    return f"joins {names(event.to)}" if event.to else "goes their own way"


def portrait(event: e.PortraitSet, rules: Rules, names: Names) -> str:
    return "has their portrait removed" if event.image is None else "has a new portrait"


def closing(event: e.StashClosed, rules: Rules, names: Names) -> str:
    return "is closed to players" if event.closed else "is open to players"


def description(event: e.Described, rules: Rules, names: Names) -> str:
    label = rules.label(event.field)
    return f"sets {label}: {event.text}" if event.text else f"clears {label}"


def choice(event: e.ChoiceMade, rules: Rules, names: Names) -> str:
    option = rules.option_label(event.choice, event.value)
    also = "".join(f" ({title(str(value))})" for value in event.sets.values())
    return f"sets {rules.label(event.choice)} to {option}{also}{_trade(event, rules)}{_besides(event, rules)}"


def roll(event: e.Rolled, rules: Rules, names: Names) -> str:
    what = f"{listed(event.results)} for {roll_label(event.roll, rules)}"
    return f"rolls {what}{_faces(event.dice)}{_trade(event, rules)}{_besides(event, rules)}"


def lesson(event: e.Taught, rules: Rules, names: Names) -> str:
    return f"teaches {names(event.pupil)} {rules.label(event.trait)} (needs rank {event.rank})"


def move(event: e.ItemMoved, rules: Rules, names: Names) -> str:
    return f"{'carries' if event.move == 'carry' else event.move + 's'} {_thing(event, rules)}"


def transfer(event: e.Transfer, rules: Rules, names: Names) -> str:
    did, way = ("hands", "to") if isinstance(event, e.Sent) else ("receives", "from")
    return f"{did} {_thing(event, rules)} {way} {names(event.other)}"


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


def _main(event: e.Priced, rules: Rules) -> e.Amounts:
    """Without hidden pools, and the tallies that only mirror another amount."""
    pools = rules.pack.pools
    amounts = {key: n for key, n in event.amounts.items() if key not in pools or not pools[key].hidden}
    if isinstance(event, e.ChoiceMade | e.Rolled | e.CharacterCreated):
        return amounts
    tallies = {key for key in amounts if key in pools and pools[key].closed and not pools[key].phase}
    sizes = {size(n) for key, n in amounts.items() if key not in tallies}
    return {key: n for key, n in amounts.items() if key not in tallies or size(n) not in sizes}


def _changes(also: e.Also | None, rules: Rules, pick: str | None = None) -> list[str]:
    if also is None:
        return []

    choices = rules.pack.choices
    chosen = {
        key: value for key, value in (also.sets or {}).items() if key in choices and not choices[key].closed
    }
    numbers = (also.gains or {}) | {k: n for k, n in (also.starts or {}).items() if k not in rules.pack.pools}
    return [
        *(_moved(trait, *ranks, rules) for trait, ranks in (also.ranks or {}).items()),
        *(f"{rules.label(key)} {n:+}" for key, n in (numbers | (also.gauges or {})).items()),
        *(f"{rules.label(key)} to {rules.option_label(key, value)}" for key, value in chosen.items()),
        *(f"{rules.label(key)} to {n}" for key, n in (also.resets or {}).items()),
        *(
            f"gains {held_label(as_held(word, rules), rules)}"
            for word in also.holds or ()
            if word.rpartition(":")[2] != pick
        ),
        *(f"gains {item_label(item, rules)}" for item in also.brings or ()),
    ]


def _besides(event: e.Priced, rules: Rules) -> str:
    return "".join(f"; {change}" for change in _changes(getattr(event, "also", None), rules))


def _trade(event: e.Priced, rules: Rules) -> str:
    amounts = _main(event, rules)
    paid = [rules.quantity(-n, key) for key, n in amounts.items() if n < 0]
    gained = [rules.quantity(n, key) for key, n in amounts.items() if n > 0]
    if isinstance(event, e.ItemSold):
        paid, gained = gained, []
    return (f" for {listed(paid)}" if paid else "") + (f", gaining {listed(gained)}" if gained else "")


def gauge(event: e.GaugeChanged, rules: Rules, names: Names) -> str:
    """One that starts empty, such as stress, is marked or gained, and not regained."""
    pool = rules.pack.pools.get(event.pool)
    if pool and pool.marked:
        return f"{'marks' if event.how == 'regain' else 'clears'} {_thing(event, rules)}"
    did = "gains" if event.how == "regain" and pool and pool.start == 0 else f"{event.how}s"
    return f"{did} {_thing(event, rules)}"


def row(event: e.RowImported, rules: Rules, names: Names) -> str:
    return f"{'spends' if event.amount < 0 else 'earns'} {rules.quantity(size(event.amount), event.pool)}"


def loss(event: e.Lost, rules: Rules, names: Names) -> str:
    lost = -event.amounts.get(event.pool, 0)
    words = f"loses {rules.quantity(lost, event.pool)}"
    return words if lost == event.amount else f"{words}, which was all they had"


def _faces(dice: e.Dice | None) -> str:
    if dice is None:
        return ""
    how = ", at the table" if dice.by == "table" else ""
    return f" (dice {' '.join(map(str, dice.faces))}{how}{', rolled again' if dice.reroll else ''})"


def _restored(gauges: tuple[str, ...], rules: Rules) -> str:
    return f"has {listed(map(rules.label, gauges)) if len(gauges) <= 4 else 'their gauges'} restored"


def _thrown(dice: e.Dice, rolls: dict[str, e.Thrown]) -> str:
    faces = iter(dice.faces)
    each = (
        f"{' '.join(map(str, islice(faces, one.count)))} on {one.count}d{one.sides}" for one in rolls.values()
    )
    return f"rolled {listed(each)}" + (" at the table" if dice.by == "table" else "")


def training(event: e.Trained, rules: Rules, names: Names) -> str:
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


def procedure(event: e.ProcedureDone | e.GaugesRefilled, rules: Rules, names: Names) -> str:
    procedure = rules.pack.procedures.get(event.procedure)
    words = procedure.told if procedure and procedure.told else f'uses "{event.procedure}"' + " {pick}"
    if isinstance(event, e.GaugesRefilled):
        return (
            words.removesuffix(" {pick}")
            if not procedure or procedure.only_refills
            else _restored(procedure.refills, rules)
        )
    ranks = [rank for _, rank in event.ranks.values()]
    known = event.pick in rules.traits or event.pick in rules.holdings or bool(procedure and procedure.pick)
    blanks = {"pick": ""}
    if event.pick:
        blanks["pick"] = rules.label(event.pick) if known else f'"{event.pick}"'
    blanks["rank"] = rules.rank_name(next(iter(event.ranks)), ranks[0]) if ranks else ""
    blanks |= {name: str(roll.result) for name, roll in (event.rolls or {}).items()}
    blanks |= {
        name: rules.label(n) if isinstance(n, str) else str(n) for name, n in (event.answers or {}).items()
    }
    named = {slug(name) for name in BRACES.findall(words)}
    words = BRACES.sub(lambda blank: blanks.get(slug(blank[1]), blank[0]), words).strip()
    changes = [_thrown(event.dice, event.rolls)] if event.dice and event.rolls else []
    marks = procedure and procedure.label and event.pick in event.ranks and not event.rolls  # its label says it
    if procedure and procedure.assigns:
        words += " " + ", ".join(
            f"{rules.label(t)} {rules.rank_name(t, n)}" for t, (_, n) in event.ranks.items()
        )
    elif len(ranks) > 1 or not ("rank" in named or marks):
        changes += [_moved(trait, *moved, rules) for trait, moved in event.ranks.items()]
    changes += [("+" if n > 0 else "") + rules.quantity(n, key) for key, n in _main(event, rules).items()]
    changes += _changes(event.also, rules, event.pick)
    return words + (f" ({', '.join(changes)})" if changes else "")
