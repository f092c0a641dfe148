"""Is this sheet legal? What it would have cost under the campaign's rules, and each rule that it breaks."""

from collections.abc import Iterator

from ledger.domain import events as e
from ledger.domain.judge.holdings import choices_for
from ledger.exchange.characters.cheapest_build import CheapestBuild
from ledger.exchange.remarks import Remark
from ledger.exchange.report import Appraisal, Cost, Outside
from ledger.rulebook.amounts import Amount, plain
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Holding, Trait
from ledger.text import counted, listed, title


class Appraiser:
    def __init__(self, outside: Outside, rules: Rules) -> None:
        self.outside, self.stated, self.rules = outside, outside.opening, rules
        self.assumptions: list[str] = []
        widened = self._widened()
        tried = [
            (CheapestBuild(widened, outside.name, self.stated.model_copy(update={"choices": choices})), choices)
            for choices in self._ways(CheapestBuild(widened, outside.name, self.stated))
        ]
        self.rebuilt, choices = min(tried, key=lambda way: (len(way[0].broken), sum(way[0].lent.values())))
        self.guessed = choices.keys() - self.stated.choices.keys()

    def _widened(self) -> Rules:
        """The rules, with room for what the sheet has and the pack lacks, on its family's terms."""
        rules, pack, added = self.rules, self.rules.whole.pack, []
        traits = {name: dict(family.each or {}) for name, family in pack.traits.items()}
        holdings = {name: dict(family.each) for name, family in pack.holdings.items()}
        for key, (family, parent) in self.outside.unlisted.items():
            traits[family][key] = Trait.model_construct(parent=parent)
            added.append(title(key.removeprefix(f"{parent}-")))
        for one in self.stated.holdings:
            if one.key not in rules.holdings and one.kind in holdings:
                holdings[one.kind][one.key] = Holding.model_construct(label=one.label or "", repeat="freely")
                added.append(one.label or one.key)
            elif one.key in rules.holdings and (spec := rules.holdings[one.key].spec).choice:
                allowed = choices_for(spec.choice, rules)
                if one.choice is None or (allowed is not None and one.choice not in allowed):
                    free = spec.choice.model_copy(update={"of": None, "options": None, "optional": True})
                    change = {"choice": free, "needs": None, "repeat": "freely"}
                    holdings[one.kind][one.key] = spec.model_copy(update=change)
        if added:
            self.assumptions.append(f"Priced like others of their kind: {listed(dict.fromkeys(added))}.")
        wider = {
            "traits": {k: f.model_copy(update={"each": traits[k] or f.each}) for k, f in pack.traits.items()},
            "holdings": {k: f.model_copy(update={"each": holdings[k]}) for k, f in pack.holdings.items()},
        }
        return Rules(pack.model_copy(update=wider)).for_kind(None)

    def _ways(self, plain_way: CheapestBuild) -> list[dict[str, int | str]]:
        """Where the sheet leaves out the choice that sets its budget, each option is tried."""
        for key, choice in self.rules.pack.choices.items():
            if (
                key not in plain_way.character.choices
                and choice.options
                and self.rules.terms(key, "creation").gives
            ):
                return [self.stated.choices | {key: option} for option in list(choice.options)[:20]]
        return [self.stated.choices]

    def _left(self, pool: str) -> Amount:
        """What the rules alone would leave in a pool."""
        return self.rebuilt.character.pools.get(pool, 0) - self.rebuilt.lent[pool]

    def completed(self) -> e.BalanceOpened:
        """The sheet, with what follows from it. Only the rules can fill a closed pool, so they do it now."""
        stated, rebuilt = self.stated, self.rebuilt
        closed = (key for key, pool in self.rules.pack.pools.items() if pool.closed)
        amounts = {key: self._left(key) for key in closed if self._left(key) > 0} | stated.amounts
        follow = {key: value for key, value in rebuilt.character.choices.items() if key not in self.guessed}
        # A sheet that is silent on its hit points has what its levels give.
        told = {*self.outside.printed, *(f"{gauge}-max" for gauge in stated.gauges)}
        unstated = {key: gain for key, gain in rebuilt.character.gains.items() if key not in told}
        return stated.model_copy(
            update={
                "amounts": amounts,
                "choices": follow | stated.choices,
                "picks": rebuilt.picks | stated.picks,
                "gains": unstated | (stated.gains or {}) or None,
            }
        )

    def appraisal(self) -> Appraisal:
        rules, paid, award = self.rules, self.rebuilt.paid, self.rules.pack.award.pool
        breaches = [Remark(rule=rule, message=message) for message, rule in self.rebuilt.broken.items()]
        costs, needs = [], []
        for key, pool in rules.pack.pools.items():
            creation, play, earned = paid["creation"][key], paid["play"][key], self._earned(key)
            if not (creation or play or key == award):
                continue
            if earned and pool.closed:
                message = f"The sheet has {rules.quantity(earned, key)} more than the rules give."
                breaches.append(Remark(rule="cannot-afford", message=message))
            elif earned:
                needs.append(rules.quantity(earned, key))
            figures = {"creation": creation, "play": play, "earned": 0 if pool.closed else earned}
            costs.append(Cost(key=key, label=rules.label(key), **{k: plain(n) for k, n in figures.items()}))
        summary = f"It breaks {counted(len(breaches), 'rule') if breaches else 'no rule'}."
        if award or needs:
            summary += f" It implies {listed(needs) or 'nothing'} earned in play."
        return Appraisal(
            legal=not breaches,
            summary=summary,
            costs=costs,
            play_xp=plain(self._earned(award)) if award else 0,
            breaches=breaches,
            assumptions=[*self.assumptions, *self._assumed(), *self._unspent(costs)],
        )

    def _earned(self, pool: str) -> Amount:
        return max(0, self.stated.amounts.get(pool, 0) - self._left(pool))

    def _assumed(self) -> Iterator[str]:
        rules, rebuilt = self.rules, self.rebuilt
        for key in self.guessed:
            option = title(str(rebuilt.character.choices.get(key)))
            yield f"The sheet gives no {rules.label(key)}. It is judged as {option}, which suits it best."
        for key, picks in rebuilt.picks.items():
            mark = rules.pack.procedures[key].label or title(key)
            yield f"Taken as {mark}, going by the ranks: {listed(map(rules.label, picks))}."
        for roll in dict.fromkeys(rebuilt.rolled):
            yield f"The scores for {rules.label(roll)} are taken as rolled."
        if rebuilt.lucky:
            yield f"Taken as the dice gave them: {listed(map(rules.label, dict.fromkeys(rebuilt.lucky)))}."
        unpriced = [title(key) for key in self.stated.ranks if key not in rebuilt.ranks]
        unpriced += [str(one.label) for one in self.stated.holdings if one.kind not in rules.pack.holdings]
        if unpriced:
            yield f"Not priced, since the rules have no terms for them: {listed(unpriced)}."
        for key, claimed in self.outside.earned.items():
            if claimed and claimed != self._earned(key):
                yield f"The sheet's own count is {rules.quantity(claimed, key)} earned."

    def _unspent(self, costs: list[Cost]) -> Iterator[str]:
        for key in (cost.key for cost in costs if cost.key not in self.stated.amounts and not self.guessed):
            if (left := self._left(key)) > 0:
                closed = self.rules.pack.pools[key].closed
                outcome = "the sheet opens with that" if closed else "the sheet states none, so it opens at 0"
                yield f"The rules leave {self.rules.quantity(left, key)} unspent; {outcome}."
