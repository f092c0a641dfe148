from typing import Annotated, NamedTuple

from pydantic import Field

from ledger.commands import fields as f
from ledger.commands.command import Personal, Resolved
from ledger.commands.decision import Outcome
from ledger.commands.state import State
from ledger.domain import events as e
from ledger.domain.adoption import renames
from ledger.domain.campaign import Campaign
from ledger.domain.character import Character
from ledger.errors import Refusal
from ledger.history.replay import Archive, standing
from ledger.rulebook.amounts import DOWNTIME, Amount, parse_whole, tidy
from ledger.rulebook.rules import Rules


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

    def decide(self, resolved: Resolved, state: State) -> Outcome:
        decision = resolved.begin(state)
        model, percent = decision.character(*decision.party("like")), parse_share(self.share or "100")
        decision.note = self.note or f"Catching up with {model.name}" + f", to {percent}%" * (percent < 100)
        for who in decision.party():
            decision.context(who, e.Event(kind="catch-up")).in_phase("play")
            gap = gap_between(
                decision.character(who), model, percent, state.archive, state.campaign, state.rules
            )
            for pool, amount in gap.amounts.items():
                decision.enter(
                    who, (e.DowntimeGiven if pool == DOWNTIME else e.Awarded)(pool=pool, amount=amount)
                )
            for key, goal in gap.goals.items():
                for _ in range(goal - _progress(decision.character(who), key, state.rules)):
                    if _progress(decision.character(who), key, state.rules) < goal:
                        decision.enter(who, e.Perform(procedure=key))
        return decision.outcome()


class Gap(NamedTuple):
    amounts: dict[str, Amount]  # by pool
    goals: dict[str, int]  # the progress to be reached, by procedure


def gap_between(
    character: Character, model: Character, percent: int, archive: Archive, campaign: Campaign, rules: Rules
) -> Gap:
    """What the character lacks of that share of all that the model has had."""

    def shared(amount: Amount) -> Amount:
        return amount if percent == 100 else int(amount * percent // 100)

    mine, theirs = (_earned(one.id, archive, campaign) for one in (character, model))
    pools = filter(None, (rules.pack.award.pool, DOWNTIME))
    amounts = {pool: tidy(shared(theirs.get(pool, 0)) - mine.get(pool, 0)) for pool in pools}
    procedures = (key for key, procedure in rules.pack.procedures.items() if procedure.catch_up)
    goals = {key: int(shared(_progress(model, key, rules))) for key in procedures}
    return Gap(
        {pool: amount for pool, amount in amounts.items() if amount > 0},
        {key: goal for key, goal in goals.items() if _progress(character, key, rules) < goal},
    )


def parse_share(words: str) -> int:
    percent = parse_whole(words.strip().removesuffix("%"), "The share")
    if not 0 < percent <= 100:
        raise Refusal("bad-number", f"A share is from 1 to 100 percent, not {percent}.", "Half is 50.")
    return percent


def _earned(who: int, archive: Archive, campaign: Campaign) -> dict[str, Amount]:
    """All that play has given them, whatever they have spent since."""
    earned = dict[str, Amount]()
    for entry in standing(archive.entries_of(who)):
        event, then = entry.event, campaign.rules_at(entry.order)
        procedure = then.pack.procedures.get(event.procedure) if isinstance(event, e.ProcedureDone) else None
        by_procedure = procedure and procedure.by == "gm" and not procedure.catch_up and not procedure.price
        if by_procedure or isinstance(event, e.Awarded | e.DowntimeGiven | e.RowImported | e.BalanceOpened):
            names = renames(then, campaign.rules)
            for pool, amount in getattr(event, "amounts", {}).items():
                earned[names.get(pool, pool)] = earned.get(names.get(pool, pool), 0) + max(amount, 0)
    return earned


def _progress(character: Character, procedure: str, rules: Rules) -> int:
    """How often it has been done; for one that raises a trait, the rank, which an import may have set."""
    trait = next((key for key in rules.pack.procedures[procedure].gives if key in character.ranks), None)
    return character.ranks[trait] if trait else character.done.get((procedure, None), 0)
