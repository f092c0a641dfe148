"""Folding a long run of entries that say the same thing, such as a skill raised a point at a time."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby

from ledger.rulebook.amounts import Amount
from ledger.rulebook.rules import Rules
from ledger.text import listed
from ledger.views.why.model import Line, Run

SHORTEST = 4


def runs(lines: list[Line], pool: str, rules: Rules) -> Iterator[Run]:
    start = 0
    for _, group in groupby(lines, _likeness):
        alike = list(group)
        if len(alike) >= SHORTEST:
            run = Run(start=start, count=len(alike), summary=_summary(alike, rules))
            if alike[0].change is not None:
                change = _amount(sum(Decimal(str(line.change)) for line in alike))
                run.shown_change = ("+" if change >= 0 else "") + rules.figure(change, pool)
            yield run
        start += len(alike)


def _likeness(line: Line) -> object:
    """Whatever an auditor would stop at keeps a line of its own."""
    if line.note or line.secret or line.waived or line.marks:
        return object()
    return line.author, line.kind, line.details["trait"] if line.kind == "trait-raised" else line.summary


def _summary(alike: list[Line], rules: Rules) -> str:
    first, last = alike[0], alike[-1]
    if first.kind != "trait-raised":
        return f"{first.summary}, {len(alike):,} times"
    spent: Counter[str] = Counter()
    for line in alike:
        spent.subtract({pool: Decimal(str(amount)) for pool, amount in line.amounts.items()})
    price = listed(rules.quantity(_amount(amount), pool) for pool, amount in spent.items() if amount > 0)
    climb = f"{rules.label(first.details['trait'])} {first.details['was']} → {last.details['rank']}"
    return f"{first.character} raises {climb} in {len(alike):,} steps" + (f" for {price}" if price else "")


def _amount(exact: Decimal | int) -> Amount:
    return int(exact) if exact == int(exact) else exact
