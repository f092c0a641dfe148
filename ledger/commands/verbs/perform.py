from functools import partial
from typing import Annotated

from pydantic import Field

from ledger.commands import fields as f
from ledger.commands.command import Personal
from ledger.commands.decision import Decision, in_a_legal_order
from ledger.domain import events as e
from ledger.domain import keys
from ledger.domain.judge.procedures import picks_of
from ledger.errors import Refusal
from ledger.rulebook.amounts import parse_whole
from ledger.text import listed, slug


class Perform(Personal):
    """One of the pack's own procedures, which can also be typed as a command."""

    verb, usage, arguments = "perform", "PROCEDURE WHO [PICK...]", ("procedure", "who", "picks")
    group, example = "Playing", "rest Mira"
    procedure: Annotated[f.Word, f.Is("procedure", "Procedure")]
    picks: Annotated[f.MaybeWords, f.Is("pick", "Which")] = Field(default_factory=list)

    def decide_for(self, who: int, decision: Decision) -> None:
        rules = decision.rules
        key = rules.find(self.procedure, rules.pack.procedures, "procedure")
        procedure = rules.pack.procedures[key]
        events = [e.Perform(procedure=key)]
        if procedure.assigns:
            members = rules.members(procedure.assigns.family)
            for word, score in keys.pairs(self.picks, "TRAIT=SCORE").items():
                trait = rules.find(word, members, procedure.assigns.family)
                events[0].ranks[trait] = 0, parse_whole(score, rules.label(trait))
        elif procedure.pick or procedure.options:
            picks, what = picks_of(procedure, rules), procedure.pick or "option"
            asked = [part for word in self.picks for part in word.split(",") if slug(part)]
            if not asked:
                raise Refusal(
                    "bad-input", f"Name at least one {what} to {key}.", f"Choose from {listed(picks, 'or')}."
                )
            events = [e.Perform(procedure=key, pick=rules.find(word, picks, what)) for word in asked]
        elif self.picks:
            message = f"{key} takes nothing after the name."
            raise Refusal("bad-input", message, "Join several names with commas and no spaces, or say all.")
        if not procedure.only_refills:
            in_a_legal_order([[partial(decision.enter, who, event)] for event in events])
        if procedure.refills:
            decision.enter(who, e.GaugesRefilled(procedure=key))
