from functools import partial

from ledger.commands import fields as f
from ledger.commands.command import Personal
from ledger.commands.decision import Decision, in_a_legal_order
from ledger.domain import events as e
from ledger.domain import keys
from ledger.domain.judge import traits
from ledger.errors import Refusal


class Refund(Personal):
    """The GM allows a respec: the price paid returns today, the days do not."""

    verb, usage, arguments = "refund", "WHO TRAIT=RANK|HOLDING...", ("who", "refunds")
    group, example = "Advancing", "Mira lore=1"
    refunds: f.Goals

    def decide_for(self, who: int, decision: Decision) -> None:
        character, rules = decision.character(who), decision.character(who).rules
        goals: list[list[e.Record]] = []
        seen: set[str] = set()
        for word in self.refunds:
            if "=" in word or rules.spelt(word, rules.traits):
                trait, rank = keys.trait_and_rank(word, rules)
                character = character.knowing(trait)
                now = character.ranks[trait]
                rank = now - 1 if rank is None else max(rank, now - traits.MAX_RANK)
                if trait in seen:
                    raise keys.given_twice(trait)
                if rank >= now:
                    message = f"{character.name} has {rules.label(trait)} {now}, so {rank} is no step down."
                    raise Refusal("no-change", message, "Name the rank to go down to.")
                seen.add(trait)
                at_once = traits.climbs(character, trait, now - rank)
                goals.append(
                    [e.Refund(trait=trait, steps=now - rank)]
                    if at_once
                    else [e.Refund(trait=trait)] * (now - rank)
                )
            elif isinstance(what := keys.kept(word, character), e.Item):
                goals.append([e.ItemRefunded(item=what)])
            else:
                goals.append([e.HoldingRefunded(holding=what[0], choice=what[1])])
        in_a_legal_order([[partial(decision.enter, who, event) for event in events] for events in goals])
