from typing import Annotated

from ledger.commands import fields as f
from ledger.commands.command import Personal, Resolved
from ledger.commands.correction import conclude
from ledger.commands.decision import Decision, Outcome
from ledger.commands.replacement import decide_again
from ledger.commands.state import State
from ledger.domain import events as e
from ledger.domain.entry import Entry
from ledger.domain.judge.throws import handful
from ledger.history.corrections.revision import Revision


class Roll(Personal):
    """Make one of the pack's rolls."""

    verb, usage, arguments = "roll", "WHO ROLL", ("who", "roll")
    group, example = "Starting", "Mira coin --dice 2,3,4"
    roll: Annotated[f.Word, f.Is("roll", "Roll")]

    def decide(self, resolved: Resolved, state: State) -> Outcome:
        """A reroll takes the place of each character's last such roll."""
        if self.reroll and not state.place:
            key = state.rules.find(self.roll, state.rules.pack.rolls, "roll")
            revision = Revision(state.archive, state.campaign, "amend")
            rolls: list[Entry] = []
            for who in resolved.characters["who"]:
                rolls += [x for x in revision.present(who) if getattr(x.event, "roll", None) == key][-1:]
            if rolls:
                ranges = decide_again(resolved, rolls, revision, state)
                return conclude(resolved, revision, state, ranges)
        return super().decide(resolved, state)

    def decide_for(self, who: int, decision: Decision) -> None:
        key = decision.rules.find(self.roll, decision.rules.pack.rolls, "roll")
        spec, context = decision.rules.pack.rolls[key], decision.context(who, e.Roll(roll=key))
        entry = decision.enter(who, context.event)
        thrown = entry.event.dice if isinstance(entry.event, e.Rolled) else None
        if decision.state.preview and thrown and thrown.by == "ledger":
            low, high = handful(context, spec, None, {}).span
            times = f", {spec.times} times" if spec.times > 1 else ""
            decision.ranges[entry.number] = f"{low} to {high}{times}"
