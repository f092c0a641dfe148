"""What every change of rules has in common."""

from ledger.commands.command import Command
from ledger.commands.decision import Decision, Outcome
from ledger.domain import events as e
from ledger.domain.adoption import adopt, lost_under
from ledger.errors import Refusal
from ledger.text import listed


class ChangeOfRules(Command):
    group, amends, gm_only = "Rules, files and the service", False, True
    goes_late = False
    without = "for_session", "waive", "dice", "reroll"


def adopted(event: e.RulesAdopted, decision: Decision) -> Outcome:
    # The name is a file's, and 0.1.0 stored house rules without the game's description. Neither is a rule.
    present = decision.rules.pack
    ignored = {"name", "based_on"} | (set() if present.about else {"about"})
    if event.pack.model_dump(exclude=ignored) == present.model_dump(exclude=ignored):
        return decision.outcome()
    decision.state.preload(decision.campaign.roster)
    party = {who: decision.character(who) for who in decision.campaign.roster}
    users = {one.name: lost for one in party.values() if (lost := list(lost_under(one, event.rules)))}
    if users:
        lines = "".join(f"\n  {name}: {listed(lost)}" for name, lost in users.items())
        hint = "Keep it, or rename it to carry it over, or first refund or drop it."
        raise Refusal("in-use", f"These rules remove what is in use:{lines}", hint, characters=users)
    decision.record(None, event)
    for who, character in party.items():
        decision.before[who], decision.after[who] = character, character.copy()
        adopt(decision.after[who], event.rules)
    return decision.outcome()
