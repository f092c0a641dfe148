"""From a command to its entries: find what its words mean, then have each entry judged."""

from collections.abc import Callable
from typing import Any

from ledger.domain import commands as c
from ledger.domain.decide import advancement, gear, pools, story
from ledger.domain.decide.words import people
from ledger.domain.decision import Decision
from ledger.errors import Refusal
from ledger.text import counted

_WHOLE: dict[type, Callable[[Any, Decision], None]] = {
    c.BeginSession: story.begin_session,
    c.New: story.new,
    c.Note: story.note,
    c.Transfer: gear.transfer,
    c.Award: pools.award,
}
_FOR_EACH: dict[type, Callable[[Any, Decision, int], None]] = {
    c.Set: story.set_fields,
    c.Roll: story.roll,
    c.Finish: story.finish,
    c.Retire: story.retire,
    c.Return: story.retire,
    c.Perform: story.perform,
    c.Raise: advancement.raise_traits,
    c.Train: advancement.train,
    c.Take: advancement.take,
    c.Drop: advancement.drop,
    c.Grant: advancement.grant,
    c.Refund: advancement.refund,
    c.Buy: gear.buy,
    c.Sell: gear.sell,
    c.Give: gear.give,
    **dict.fromkeys((c.Equip, c.Unequip, c.Stow, c.Carry), gear.move),
    **dict.fromkeys((c.Spend, c.Lose, c.Regain), pools.change),
    c.Downtime: pools.downtime,
}
MAX_ENTRIES = 100_000


def decide(command: c.Command, decision: Decision) -> None:
    try:
        if type(command) in _WHOLE:
            _WHOLE[type(command)](command, decision)
        elif isinstance(command, c.Personal):
            for who in people(command.who, decision, retired=isinstance(command, c.Return)):
                _FOR_EACH[type(command)](command, decision, who)
                if len(decision.entries) > MAX_ENTRIES:
                    raise Refusal(
                        "too-large", f"One command makes at most {MAX_ENTRIES:,} entries.", "Split it up."
                    )
    except Refusal as refusal:
        if decision.entries and refusal.rule in ("cannot-afford", "training-time"):
            earlier = "others" if decision.preview else counted(len(decision.entries), "entry", "entries")
            refusal.message += f" That is after {earlier} of the same command; nothing was written."
        raise
    decision.dice_source.check_empty()
