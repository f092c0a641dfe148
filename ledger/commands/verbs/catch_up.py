from typing import Annotated

from pydantic import Field

from ledger.commands import fields as f
from ledger.commands.command import Personal, Resolved
from ledger.commands.decision import Decision, Outcome
from ledger.commands.state import State
from ledger.domain import events as e
from ledger.domain.adoption import renames
from ledger.errors import Refusal
from ledger.history.replay import standing
from ledger.rulebook.amounts import DOWNTIME, Amount, parse_whole, tidy


class CatchUp(Personal):
    """The GM gives a late joiner another's levels, experience and downtime."""

    verb, usage, arguments, example = "catch-up", "WHO --like WHO", ("who",), "Tam --like Mira"
    group, amends = "Advancing", False
    like: Annotated[f.Word, f.Is("who", "Level with", reads=True)] = Field(
        description="Whom to draw level with."
    )
    share: Annotated[f.Word | None, f.Is("number", "Share, in percent")] = Field(
        None, description="Only this percentage of what the other has had, rounded down."
    )

    def percent(self) -> int:
        percent = parse_whole((self.share or "100").strip().removesuffix("%"), "The share")
        if not 0 < percent <= 100:
            raise Refusal("bad-number", f"A share is from 1 to 100 percent, not {percent}.", "Half is 50.")
        return percent

    def decide(self, resolved: Resolved, state: State) -> Outcome:
        decision = resolved.begin(state)
        pack, [model] = state.rules.pack, decision.party("like")
        percent, name = self.percent(), decision.character(model).name
        decision.note = self.note or f"Catching up with {name}" + f", to {percent}%" * (percent < 100)

        def shared(amount: Amount) -> Amount:
            return amount if percent == 100 else int(amount * percent // 100)

        theirs = {pool: shared(amount) for pool, amount in _earned(model, state).items()}
        for who in decision.party():
            decision.context(who, e.Event(kind="catch-up")).in_phase("play")
            mine = _earned(who, state)
            for pool in dict.fromkeys(key for key in (pack.award.pool, DOWNTIME) if key):
                if (gap := tidy(theirs.get(pool, 0) - mine.get(pool, 0))) > 0:
                    decision.enter(
                        who, (e.DowntimeGiven if pool == DOWNTIME else e.Awarded)(pool=pool, amount=gap)
                    )
            for key in (key for key, procedure in pack.procedures.items() if procedure.catch_up):
                goal = int(shared(_progress(decision, model, key)))
                for _ in range(goal - _progress(decision, who, key)):
                    if _progress(decision, who, key) < goal:
                        decision.enter(who, e.Perform(procedure=key))
        return decision.outcome()


def _earned(who: int, state: State) -> dict[str, Amount]:
    """All that play has given them, whatever they have spent since."""
    campaign, earned = state.campaign, dict[str, Amount]()
    for entry in standing(state.archive.entries_of(who)):
        event, then = entry.event, campaign.rules_at(entry.order)
        procedure = then.pack.procedures.get(event.procedure) if isinstance(event, e.ProcedureDone) else None
        by_procedure = procedure and procedure.by == "gm" and not procedure.catch_up and not procedure.price
        if by_procedure or isinstance(event, e.Awarded | e.DowntimeGiven | e.RowImported | e.BalanceOpened):
            names = renames(then, campaign.rules)
            for pool, amount in getattr(event, "amounts", {}).items():
                earned[names.get(pool, pool)] = earned.get(names.get(pool, pool), 0) + max(amount, 0)
    return earned


def _progress(decision: Decision, who: int, procedure: str) -> int:
    """How often it has been done; for one that raises a trait, the rank, which an import may have set."""
    character = decision.character(who)
    trait = next(
        (key for key in decision.rules.pack.procedures[procedure].gives if key in character.ranks), None
    )
    return character.ranks[trait] if trait else character.done.get((procedure, None), 0)
