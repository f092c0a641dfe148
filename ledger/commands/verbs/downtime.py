from ledger.commands import fields as f
from ledger.commands.command import Personal
from ledger.commands.decision import Decision
from ledger.domain import events as e
from ledger.errors import Refusal
from ledger.hints import suggest
from ledger.rulebook.amounts import DOWNTIME, parse_days


class Downtime(Personal):
    """The GM gives time to train in."""

    verb, usage, arguments, example, group = "downtime", "WHO TIME", ("who", "time"), "all 2w", "Advancing"
    time: f.Time

    def decide_for(self, who: int, decision: Decision) -> None:
        if DOWNTIME not in decision.rules.pack.pools:
            message = "Nothing takes time under these rules, so they keep no downtime."
            raise Refusal("no-downtime", message, suggest("rules", "show"))
        decision.enter(who, e.DowntimeGiven(pool=DOWNTIME, amount=parse_days(self.time)))
