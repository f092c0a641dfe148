"""Changing the rules in mid-campaign."""

from ledger.domain import commands as c
from ledger.domain import events as e
from ledger.domain.adoption import adopt, lost_under
from ledger.errors import Refusal
from ledger.rulebook.schema import Pack
from ledger.service.handlers import CommandHandler, outcome_of
from ledger.text import listed
from ledger.views.receipt import Outcome


class Adopt(c.Command):
    """Play under another pack from here on."""

    verb, usage, arguments, example = "rules adopt", "FILE", ("pack",), "house.toml --dry-run"
    pack: Pack


def decide(command: Adopt, handler: CommandHandler) -> Outcome:
    decision, event = handler.decision(command), e.RulesAdopted(pack=command.pack)
    decision.dice_source.check_empty()
    if command.pack.model_dump() == decision.rules.pack.model_dump():
        return outcome_of(decision)
    handler.repository.preload(decision.campaign.roster)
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
    return outcome_of(decision)
