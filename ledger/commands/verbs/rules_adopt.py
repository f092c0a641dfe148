from typing import Annotated

from ledger.commands import fields as f
from ledger.commands.adopting import ChangeOfRules, adopted
from ledger.commands.command import Resolved
from ledger.commands.decision import Outcome
from ledger.commands.state import State
from ledger.domain import events as e
from ledger.rulebook.schema import Pack


class Adopt(ChangeOfRules):
    """Play under another pack from here on, in place of the rules in force."""

    verb, usage, arguments, example = "rules adopt", "PACK|FILE", ("pack",), "house.toml --dry-run"
    pack: Annotated[Pack, f.Is("pack", "Rules")]

    def decide(self, resolved: Resolved, state: State) -> Outcome:
        return adopted(e.RulesAdopted(pack=self.pack), resolved.begin(state))
