"""What an import has to say about a file, and what it asks."""

from collections import Counter
from typing import Self

from pydantic import Field

from ledger.errors import LedgerError, Refusal
from ledger.hints import Action, Hint, HintLike, hint_of, suggest
from ledger.views.entry import View

MOST_ALIKE = 10


class Suggestion(View):
    words: tuple[str, ...]
    label: str = ""


class Remark(View):
    rule: str
    message: str
    where: str = ""
    advice: str = ""
    actions: list[Suggestion] = Field(default_factory=list, description="Options that would change it.")

    @classmethod
    def of(cls, rule: str, message: str, where: str = "", hint: HintLike = "") -> Self:
        advice, actions = hint_of(hint)
        offers = [Suggestion(words=action.words, label=action.label) for action in actions]
        return cls(rule=rule, message=message, where=where, advice=advice, actions=offers)

    @classmethod
    def asking(cls, refusal: LedgerError) -> Self:
        return cls.of(refusal.rule, refusal.message, hint=refusal.help)

    @property
    def help(self) -> Hint:
        return Hint(self.advice, tuple(Action(one.words, one.label) for one in self.actions))


class Remarks:
    """What was odd or not understood. A long file may repeat one oddity, so the rest are only counted."""

    def __init__(self, most: int = MOST_ALIKE) -> None:
        self.most = most
        self._kept: list[Remark] = []
        self._counts = Counter[str]()
        self._last = ("", "", "")

    def add(self, rule: str, message: str, where: str = "", hint: HintLike = "") -> None:
        if (said := (rule, message, where)) == self._last:  # as a row with several amounts would have it
            return
        self._last = said
        self._counts[rule] += 1
        if self._counts[rule] <= self.most:
            self._kept.append(Remark.of(rule, message, where, hint))

    def all(self) -> list[Remark]:
        found = []
        for rule, count in self._counts.items():
            found += [remark for remark in self._kept if remark.rule == rule]
            if count > self.most:
                found.append(Remark(rule=rule, message=f"And {count - self.most:,} more like that."))
        return found


def one_of(*options: str) -> Hint:
    return hint_of(*(suggest(*option.split()) for option in options))


def unsettled(rule: str, message: str, hint: HintLike, option: str) -> Refusal:
    """A refusal that an option would settle, so that a form can point at its field."""
    return Refusal(rule, message, hint, option=option)
