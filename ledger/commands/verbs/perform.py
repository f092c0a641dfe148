from functools import partial
from typing import Annotated

from pydantic import Field

from ledger.commands import fields as f
from ledger.commands.command import Personal
from ledger.commands.decision import Decision, in_a_legal_order
from ledger.commands.verbs.drop import drop
from ledger.commands.verbs.set import set_fields
from ledger.commands.verbs.take import take
from ledger.domain import events as e
from ledger.domain.judge.procedures import open_to, picks_now
from ledger.domain.picks import Asked, needs_a_pick, read_words
from ledger.domain.refusals import Objection


class Perform(Personal):
    """One of the pack's own procedures, which can also be typed as a command."""

    verb, usage, arguments = "perform", "PROCEDURE WHO [PICK...]", ("procedure", "who", "picks")
    group, example = "Playing", "rest Mira"
    procedure: Annotated[f.Word, f.Is("procedure", "Procedure")]
    picks: Annotated[f.MaybeWords, f.Is("pick", "Which")] = Field(default_factory=list)

    def decide_for(self, who: int, decision: Decision) -> None:
        character = decision.character(who)
        key = decision.rules.find(self.procedure, decision.rules.pack.procedures, "procedure")
        context = decision.context(who, e.Perform(procedure=key))
        context.known("procedure", key, character.rules.pack.procedures)
        procedure, asked = character.rules.pack.procedures[key], read_words(key, self.picks, character)
        if asked.every:
            picks = picks_now(procedure, context.sheet)
            asked.picks = [pick for pick in picks if _possible(decision, who, key, pick, asked)]
            if not asked.picks and len(decision.party()) > 1:
                return
            if not asked.picks:
                raise context.no(
                    "no-change", f"there is no {procedure.pick or 'option'} that it applies to now."
                )
        if (procedure.pick or procedure.options) and not asked.picks:
            raise needs_a_pick(key, procedure, character.rules)
        if not procedure.only_refills:
            in_a_legal_order([[partial(_perform, decision, who, request)] for request in asked.requests(key)])
        if procedure.refills:
            decision.enter(who, e.GaugesRefilled(procedure=key))
        set_fields(asked.fields, who, decision)
        drop(asked.dropping, who, decision)
        take(asked.taking, who, decision)


def _possible(decision: Decision, who: int, key: str, pick: str, asked: Asked) -> bool:
    request = e.Perform(procedure=key, pick=pick, answers=asked.answers)
    try:
        open_to(decision.context(who, request), request)
    except Objection:
        return False
    return True


def _perform(decision: Decision, who: int, request: e.Perform) -> None:
    entry = decision.enter(who, request)
    done = entry.event
    if decision.state.preview and isinstance(done, e.ProcedureDone) and done.dice and done.dice.by == "ledger":
        first = next(iter((done.rolls or {}).values()))  # whether others follow would give this one away
        decision.ranges[entry.number] = f"{first.count}d{first.sides}"
