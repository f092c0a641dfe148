from typing import Annotated

from ledger.commands import fields as f
from ledger.commands.command import Command, Resolved
from ledger.commands.decision import Outcome
from ledger.commands.state import State
from ledger.domain import events as e
from ledger.domain.adoption import adopt, lost_under
from ledger.errors import Refusal
from ledger.rulebook.schema import Pack
from ledger.text import listed


class Adopt(Command):
    """Play under another pack from here on."""

    verb, usage, arguments, example = "rules adopt", "PACK|FILE", ("pack",), "house.toml --dry-run"
    group, amends, gm_only = "Rules, files and the service", False, True
    without = "for_session", "waive", "dice", "reroll"
    goes_late = False

    pack: Annotated[Pack, f.Is("pack", "Rules")]

    def decide(self, resolved: Resolved, state: State) -> Outcome:
        decision, event = resolved.begin(state), e.RulesAdopted(pack=self.pack)
        if self.pack.model_dump() == decision.rules.pack.model_dump():
            return decision.outcome()
        state.preload(decision.campaign.roster)
        party = {who: decision.character(who) for who in decision.campaign.roster}
        users = {one.name: lost for one in party.values() if (lost := list(lost_under(one, event.rules)))}
        if users:
            lines = "".join(f"\n  {name}: {listed(lost)}" for name, lost in users.items())
            hint = "Keep it, or [rename] it to carry it over, or first refund or drop it."
            raise Refusal("in-use", f"These rules remove what is in use:{lines}", hint, characters=users)
        decision.record(None, event)
        for who, character in party.items():
            decision.before[who], decision.after[who] = character, character.copy()
            adopt(decision.after[who], event.rules)
        return decision.outcome()
