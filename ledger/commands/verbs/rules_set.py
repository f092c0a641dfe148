from typing import Annotated, Any

from pydantic import Field

from ledger.commands import fields as f
from ledger.commands.adopting import ChangeOfRules, adopted
from ledger.commands.command import Resolved
from ledger.commands.decision import Decision, Outcome
from ledger.commands.state import State
from ledger.domain import events as e
from ledger.rulebook.house import layers
from ledger.rulebook.loading import on_top_of


def _layered(layer: dict[str, Any], decision: Decision) -> Outcome:
    return adopted(e.RulesAdopted(pack=on_top_of(decision.rules.pack, layer), layer=layer), decision)


class SetRule(ChangeOfRules):
    """Change a setting, a price or any other rule, on top of the rules in force."""

    verb, usage, arguments, example = "rules set", "PATH=VALUE...", ("rules",), "settings.skill-cap=4"
    rules: Annotated[f.Texts, f.Is("text", "Rules")]

    def decide(self, resolved: Resolved, state: State) -> Outcome:
        return _layered(layers.setting(self.rules, state.rules), resolved.begin(state))


class AddToRules(ChangeOfRules):
    """Add a trait, holding, option or item to the rules in force."""

    verb, usage, arguments = "rules add", "FAMILY NAME [KEY=VALUE...]", ("family", "name", "details")
    example = 'benefit "Sure Foot" adds.movement=1'
    family: Annotated[f.Word, f.Is("text", "List")]
    name: Annotated[f.Name, f.Is("name", "Name")]
    details: Annotated[f.MaybeWords, f.Is("text", "Details")] = Field(default_factory=list)

    def decide(self, resolved: Resolved, state: State) -> Outcome:
        layer = layers.addition(self.family, self.name, self.details, state.rules)
        return _layered(layer, resolved.begin(state))
