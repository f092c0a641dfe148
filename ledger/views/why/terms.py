"""The terms of a sum, each with its number and its reason, and how they are written side by side."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from ledger.rulebook.phrasing.phraser import PRODUCT, SUM, WORD, Phrase, figure
from ledger.views.why.watched import Read

FEW = 3  # in a sum no longer than this, an input that stands at 0 is still worth naming


@dataclass(frozen=True)
class Term:
    value: Any
    text: str  # among others, without its sign: `2 (Athletics 4)`
    alone: Phrase | None = None  # as the whole of a sum: `half of Athletics 4, rounded down`
    step: str = ""  # what `text` leaves out and `alone` says
    notes: tuple[str, ...] = ()  # the steps of its parts, and why its branch applies
    inputs: tuple[Read, ...] = ()
    paths: tuple[str, ...] = ()  # the parts of the pack that it stands in for
    minus: bool = False
    holds: int = WORD

    @property
    def steps(self) -> tuple[str, ...]:
        return (self.step, *self.notes) if self.step else self.notes

    def negated(self) -> "Term":
        return replace(
            self, value=-self.value if is_number(self.value) else None, minus=not self.minus, alone=None
        )


def is_number(value: Any) -> bool:
    return value is not None and not isinstance(value, str | tuple)


def term(value: Any, reason: str = "", **more: Any) -> Term:
    size = figure(abs(value) if is_number(value) else value)
    return Term(value, f"{size} ({reason})" if reason else size, minus=is_number(value) and value < 0, **more)


def telling(terms: list[Term]) -> list[Term]:
    """Without the terms that add nothing, unless a reader would wonder where they went."""
    named = [one for one in terms if one.value != 0 or one.inputs]
    busy = [one for one in named if one.value != 0 or all(read.amount for read in one.inputs)]
    plain = len(named) <= FEW and not any(one.step for one in named if one not in busy)
    return named if plain or (not busy and len(named) <= FEW) else busy


def joined(terms: list[Term]) -> Term:
    """The terms as one."""
    if len(kept := telling(terms)) == 1:
        return kept[0]
    signed = " ".join(f"{'−' if one.minus else '+'} {one.text}" for one in kept)
    text = signed.removeprefix("+ ") if signed[:1] == "+" else signed.replace("− ", "−", 1) or "0"
    total = sum(one.value for one in kept) if all(is_number(one.value) for one in kept) else None
    return gathered(Term(total, text, holds=SUM if kept else WORD), kept)


def product(value: Any, left: Term, right: Term) -> Term:
    factors = [one for one in (left, right) if one.text != "1"] or [left]
    text = " × ".join(Phrase(one.text, one.holds).within(PRODUCT) for one in factors)
    return gathered(Term(value, text, minus=left.minus != right.minus, holds=PRODUCT), factors)


def gathered(whole: Term, parts: Iterable[Term]) -> Term:
    notes, inputs, paths = list(whole.notes), list(whole.inputs), list(whole.paths)
    for part in parts:
        notes += part.steps
        inputs += part.inputs
        paths += part.paths
    return replace(whole, notes=_once(notes), inputs=_once(inputs), paths=_once(paths))


def by_itself(one: Term) -> tuple[Phrase, Term]:
    """Its words with no other term beside it, and what is then left to say."""
    if one.alone:
        return one.alone, replace(one, step="")
    holds = min(one.holds, PRODUCT) if "(" in one.text else one.holds
    return Phrase(f"−{one.text}" if one.minus else one.text, holds), one


def _once(some: list[Any]) -> tuple[Any, ...]:
    return tuple(dict.fromkeys(some))
