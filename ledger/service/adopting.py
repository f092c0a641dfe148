"""Changing the rules in mid-campaign."""

from ledger.domain import commands as c
from ledger.domain import events as e
from ledger.domain.adoption import adopt, lost_under
from ledger.errors import Refusal
from ledger.rulebook.keys import listed
from ledger.rulebook.schema import Pack
from ledger.service.outcome import Outcome
from ledger.service.writing import Desk, outcome_of


class Adopt(c.Command):
    """Play under another pack from here on."""

    verb, usage, arguments, example = "rules adopt", "FILE", ("pack",), "house.toml --dry-run"
    pack: Pack


def work_out(command: Adopt, desk: Desk) -> Outcome:
    table, event = desk.table(command), e.RulesAdopted(pack=command.pack)
    table.cup.check_empty()
    if command.pack.model_dump() == table.rules.pack.model_dump():
        return outcome_of(table)
    desk.book.gather(table.campaign.roster)
    party = {who: table.character(who) for who in table.campaign.roster}
    users = {one.name: lost for one in party.values() if (lost := list(lost_under(one, event.rules)))}
    if users:
        lines = "".join(f"\n  {name}: {listed(lost)}" for name, lost in users.items())
        hint = "Keep it, or [rename] it to carry it over, or first refund or drop it."
        raise Refusal("in-use", f"These rules remove what is in use:{lines}", hint, characters=users)
    table.record(None, event)
    for who, character in party.items():
        table.before[who], table.after[who] = character, character.copy()
        adopt(table.after[who], event.rules)
    return outcome_of(table)
