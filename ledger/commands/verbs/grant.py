from functools import partial

from ledger.commands import fields as f
from ledger.commands.command import Personal
from ledger.commands.decision import Decision, in_a_legal_order
from ledger.domain import events as e
from ledger.domain import keys
from ledger.errors import Refusal
from ledger.hints import suggest


class Grant(Personal):
    """The GM's exception: a rank or a holding with no price, time or prerequisite."""

    verb, usage, arguments = "grant", "WHO TRAIT=RANK|HOLDING...", ("who", "grants")
    group, example = "Advancing", 'Mira lore=3 --note "Read the black book"'
    grants: f.Goals

    def decide_for(self, who: int, decision: Decision) -> None:
        if not self.note.strip():
            message = "A grant is an exception, so it is recorded with its reason."
            raise Refusal("needs-note", message, suggest("--note", "WHY"))
        events: list[e.Event] = []
        ranks: dict[str, int] = {}
        for word in self.grants:
            rules = keys.rules_of(decision.character(who), word)
            if keys.is_trait(word, rules):
                trait, rank = keys.trait_and_rank(word, rules)
                if rank is None:
                    hint = suggest("grant", decision.character(who).name, f"{trait}=RANK", "--note", "WHY")
                    raise Refusal(
                        "bad-input", f"Say which rank of {decision.rules.label(trait)} is granted.", hint
                    )
                if ranks.setdefault(trait, rank) != rank:
                    raise keys.given_twice(trait)
            else:
                key, choice = keys.holding_and_choice(word, rules)
                events.append(e.HoldingGranted(holding=key, choice=choice, text=keys.own_words(word, rules)))
        events += [e.TraitGranted(trait=trait, rank=rank) for trait, rank in ranks.items()]
        in_a_legal_order([[partial(decision.enter, who, event)] for event in events])
