"""Standing limits. Someone past one keeps what they have; only making it worse is refused."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from ledger.domain import events as e
from ledger.domain.allowances import allowances_of, one_too_many, to_choose
from ledger.domain.evolve import apply, touches
from ledger.domain.judge.context import RuleContext
from ledger.domain.judge.creation import missing
from ledger.domain.judge.holdings import lacking
from ledger.domain.judge.traits import cap
from ledger.domain.sheet import Sheet, holding_label
from ledger.hints import HintLike
from ledger.rulebook.rules import Rules
from ledger.text import listed

# The GM's exceptions, and what is taken on trust, answer to no limit of the pack's.
_EXEMPT = (e.HoldingGranted, e.TraitGranted, e.BalanceOpened, e.RowImported, e.CharacterCreated, e.Story)


class Breach(NamedTuple):
    rule: str
    key: str
    size: int
    words: str
    hint: HintLike = ""


def past_limits(sheet: Sheet, keys: Iterable[str]) -> Iterator[Breach]:
    for key in keys:
        limit = sheet.rules.pack.limits[key]
        if limit.phase in (None, sheet.character.phase):
            count, most = sheet.number(limit.count), sheet.number(limit.at_most)
            if count is not None and most is not None and count > most:
                yield Breach(key, key, count - most, sheet.say(limit.say), sheet.hint(limit.hint))


def _above(trait: str, rank: int, most: int, rules: Rules) -> str:
    now, highest = rules.rank_name(trait, rank), rules.rank_name(trait, most)
    return f"{rules.label(trait)} {now} is above its cap of {highest}."


def past_caps(sheet: Sheet) -> Iterator[Breach]:
    character, rules = sheet.character, sheet.rules
    for key, start in rules.starting_ranks.items():
        if (rank := character.ranks[key]) > start and rank > (most := cap(sheet, key, character.phase)):
            yield Breach("at-cap", key, rank - most, _above(key, rank, most, rules))


def lifted_past_caps(sheet: Sheet, traits: Iterable[str]) -> Iterator[Breach]:
    for key in traits:
        if sheet.bonus(key) and (total := sheet.value(key)) > (most := cap(sheet, key, sheet.character.phase)):
            yield Breach("at-cap", key, total - most, _above(key, total, most, sheet.rules))


def past_allowances(sheet: Sheet) -> Iterator[Breach]:
    """In creation, `missing` says it."""
    if sheet.rules.pack.allowances and sheet.character.phase == "play":
        for held in allowances_of(sheet).excess():
            yield Breach("no-room", held.key, 1, one_too_many(held, sheet.rules))


def past_prerequisites(sheet: Sheet) -> Iterator[Breach]:
    rules = sheet.rules
    for held in sheet.holdings():
        if held.paid is None or held.key not in rules.holdings:
            continue
        spec, label = rules.holdings[held.key].spec, holding_label(held.key, held.choice, rules)
        if (spec.requires or spec.requires_one) and (lacks := [words for words, _ in lacking(sheet, spec)]):
            yield Breach("prerequisite", label, len(lacks), f"{label} needs {listed(lacks)}.")
        if spec.choice and spec.choice.held and held.choice and not sheet.count(held.choice):
            yield Breach("prerequisite", label, 1, f"{label} needs {rules.label(held.choice)}.")
        if spec.needs:  # written for the moment before it is taken
            without = sheet.character.copy()
            apply(without, e.HoldingDropped(holding=held.key, choice=held.choice), 0, 0)
            for rule, check in spec.needs.items():
                if not Sheet(without).work(check.test, None, given := sheet.occasion(held.key, held.choice)):
                    yield Breach(rule, label, 1, f"{label}: {Sheet(without).say(check.say, None, given)}")


def breaches(sheet: Sheet) -> list[Breach]:
    return [
        *past_limits(sheet, sheet.rules.pack.limits),
        *past_caps(sheet),
        *past_prerequisites(sheet),
        *past_allowances(sheet),
    ]


def to_do(sheet: Sheet, touched: Collection[str] | None = None) -> list[str]:
    """What creation still needs, and what waits to be done: all of it, or what rests on the keys `touched`."""
    lacks, rules = [lack.message for lack in missing(sheet)], sheet.rules
    reminders = [
        check
        for check in rules.pack.reminders.values()
        if touched is None or not rules.inputs(check.test).isdisjoint(touched)
    ]
    waiting = [sheet.say(check.say) for check in reminders if sheet.work(check.test) in (False, 0)]
    if sheet.character.phase == "creation":
        waiting = waiting if not lacks else []
        lacks = lacks or ["Finish creation."]
    elif rules.pack.allowances and (touched is None or not rules.allowance_inputs.isdisjoint(touched)):
        waiting += [to_choose(key, left, rules) for key, left in allowances_of(sheet).due().items()]
    overdrawn = [
        f"{sheet.rules.label(pool)} is below zero, at {sheet.rules.figure(balance, pool)}."
        for pool, balance in sheet.character.pools.items()
        if balance < 0
    ]
    return [*lacks, *waiting, *overdrawn]


def _lowers(event: e.Event) -> bool:
    if type(event) is e.ProcedureDone:
        return any(rank < was for was, rank in event.ranks.values())
    if type(event) is e.TraitGranted:
        return event.rank < event.was
    return type(event) in (e.TraitRefunded, e.HoldingRefunded)


def keep_within_limits(context: RuleContext, event: Any) -> None:
    """Looks at the sheet as it would be, but only when the event touches something that a limit reads."""
    character, rules = context.character, context.rules
    watched, fixing = rules.limits_resting_on, rules.rolls_fixing if character.phase == "creation" else {}
    limits: list[str] = []
    rolls: list[str] = []
    lifted: list[str] = []
    for key in touches(event, rules) if watched or fixing or rules.has_bonuses else ():
        lifted += rules.bonuses_resting_on.get(key, ())
        limits += watched.get(key, ())
        rolls += [roll for roll in fixing.get(key, ()) if roll in character.rolls]
    lowers = _lowers(event)
    if not (limits or rolls or lowers or lifted):
        return
    changed = character.copy()
    apply(changed, event, 0, context.session)
    before, after = context.sheet, Sheet(changed)
    for roll in rolls:
        for key in rules.pack.rolls[roll].fixes:
            if before.value(key) != after.value(key):
                why = f"{rules.label(key)} is fixed for creation once {roll} is rolled."
                context.object("fixed-by-roll", why, context.in_log("Undo the roll."))

    def found(sheet: Sheet) -> Iterator[Breach]:
        if not isinstance(event, _EXEMPT):
            yield from past_limits(sheet, dict.fromkeys(limits))
            yield from lifted_past_caps(sheet, dict.fromkeys(lifted))
        if lowers:
            yield from past_caps(sheet)
        if lowers and not isinstance(event, _EXEMPT):
            yield from past_prerequisites(sheet)

    if now := list(found(after)):
        already = {(breach.rule, breach.key): breach.size for breach in found(before)}
        for breach in now:
            if breach.size > already.get((breach.rule, breach.key), 0):
                own = breach.rule in rules.pack.limits
                context.object(breach.rule, breach.words if own else f"afterwards, {breach.words}", breach.hint)
