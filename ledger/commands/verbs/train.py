from typing import Annotated

from ledger.commands import fields as f
from ledger.commands import training
from ledger.commands.command import Personal
from ledger.commands.decision import Decision
from ledger.domain import events as e
from ledger.domain import keys
from ledger.rulebook.amounts import parse_days


class Train(Personal):
    """Put in part of the training for a rank or a holding."""

    verb, usage, arguments = "train", "WHO TRAIT|HOLDING TIME", ("who", "goal", "time")
    group, example = "Advancing", "Mira stealth 2w"
    goal: Annotated[f.Word, f.Is("goal", "Train for")]
    time: f.Time
    teacher: f.Teacher = None
    teacher_rank: f.TeacherRank = None

    def decide_for(self, who: int, decision: Decision) -> None:
        teacher, teacher_rank = training.teacher_of(decision, self.teacher_rank)
        request = e.Train(goal="", teacher=teacher, teacher_rank=teacher_rank)
        rules = keys.rules_of(decision.character(who), self.goal)
        if keys.is_trait(self.goal, rules):
            request.goal = keys.named_trait(self.goal, rules) or rules.find(self.goal, rules.traits, "trait")
            request.rank = decision.character(who).knowing(request.goal).ranks.get(request.goal, 0) + 1
        else:
            request.goal, request.choice = keys.holding_and_choice(self.goal, rules)
        training.put_in(decision, decision.context(who, request), request, parse_days(self.time))
