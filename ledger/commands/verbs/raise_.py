from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from ledger.commands import fields as f
from ledger.commands import training
from ledger.commands.command import Personal
from ledger.commands.decision import Decision, in_a_legal_order
from ledger.domain import events as e
from ledger.domain import keys
from ledger.domain.character import Character
from ledger.domain.judge import traits
from ledger.errors import Refusal
from ledger.hints import suggest


class Raise(Personal):
    """Buy the next rank, or each rank up to RANK, with any training still needed."""

    verb, usage, arguments = "raise", "WHO TRAIT[=RANK]...", ("who", "traits")
    group, example = "Advancing", "Mira lore stealth=2"
    traits: Annotated[f.Words, f.Is("trait", "Traits")]
    teacher: f.Teacher = None
    teacher_rank: f.TeacherRank = None

    def decide_for(self, who: int, decision: Decision) -> None:
        character, teacher = decision.character(who), training.teacher_of(decision, self.teacher_rank)
        asked = [keys.trait_and_rank(word, keys.rules_of(character, word)) for word in self.traits]
        for trait, _ in asked:
            context = decision.context(who, e.Raise(trait=trait))
            traits.present_rank(context, trait)
            character = character.knowing(trait)
        targets = _targets(asked, character)
        for trait, target in targets.items():
            if target <= character.ranks[trait]:
                context = decision.context(who, e.TraitRaised(trait=trait, rank=target))
                now = character.rules.rank_name(trait, character.ranks[trait])
                hint = suggest(
                    "refund", character.name, f"{trait}=RANK", label="To go lower, undo the entry or"
                )
                raise context.no("already-there", f"it is at {now} already.", hint)
        order = sorted(targets, key=partial(_urgency, targets, character)) if len(targets) > 1 else targets
        goals: list[list[Callable[[], Any]]] = []
        for trait in order:
            ranks = targets[trait] - character.ranks[trait]
            if traits.climbs(character, trait, ranks):
                goals.append([partial(decision.enter, who, e.Raise(trait=trait, steps=ranks))])
            else:
                goals.append([partial(training.next_rank, decision, who, teacher, trait)] * ranks)
        in_a_legal_order(goals)
        if teacher != training.ALONE and not any(
            traits.takes_training(character.rules.terms(t, character.phase)) for t in targets
        ):
            raise Refusal(
                "no-training", "That takes no training now, so it needs no teacher.", "Leave out the teacher."
            )


def _targets(asked: list[tuple[str, int | None]], character: Character) -> dict[str, int]:
    """A trait named twice without a rank goes up twice."""
    targets: dict[str, int] = {}
    stated: set[str] = set()
    for trait, rank in asked:
        if trait in stated or (rank is not None and trait in targets):
            raise keys.given_twice(trait)
        if rank is None:
            targets[trait] = targets.get(trait, character.ranks[trait]) + 1
        else:
            targets[trait] = min(rank, traits.MAX_RANK + 1)
            stated.add(trait)
    return targets


def _urgency(targets: dict[str, int], character: Character, trait: str) -> tuple[int, str]:
    """First what others would lock, then what others' prices read. The rest keep the order typed."""
    rules = character.rules
    if rules.terms(trait, character.phase).locked_by:
        return 0, trait
    for other in targets.keys() - {trait}:
        prices = (rules.terms(other, character.phase).price or {}).values()
        if any(trait in rules.formula(price, other).reads for price in prices):
            return 1, trait
    return 2, ""
