from functools import partial
from typing import Annotated

from ledger.commands import fields as f
from ledger.commands import training
from ledger.commands.command import Personal
from ledger.commands.decision import Decision, in_a_legal_order
from ledger.domain import keys
from ledger.rulebook.rules import Rules


class Take(Personal):
    """Gain a holding, with any training still needed."""

    verb, usage, arguments = "take", "WHO HOLDING[:CHOICE]...", ("who", "holdings")
    group, example = "Advancing", "Mira tough"
    holdings: Annotated[f.Words, f.Is("holding", "Holdings")]

    def decide_for(self, who: int, decision: Decision) -> None:
        take(self.holdings, who, decision)


def take(words: list[str], who: int, decision: Decision) -> None:
    character = decision.character(who)
    wanted = [
        (*keys.holding_and_choice(word, keys.rules_of(character, word)), keys.own_words(word, character.rules))
        for word in words
    ]
    wanted.sort(key=lambda want: _may_spoil_others(want[0], decision.rules))
    in_a_legal_order([[partial(training.next_holding, decision, who, *want)] for want in wanted])


def _may_spoil_others(key: str, rules: Rules) -> str:
    """Holdings that change ranks or remove others go last, in an order of their own."""
    spec = rules.holdings[key].spec
    return key if spec.sets or spec.removes or (spec.adds or {}).keys() & rules.traits.keys() else ""
