"""The cheapest way to an outside sheet, played through the same judge as any purchase."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Any

from ledger.domain import events as e
from ledger.domain.character import Character
from ledger.domain.evolve import apply
from ledger.domain.judge.context import RuleContext
from ledger.domain.judgment import judge, on_credit, reason
from ledger.domain.limits import breaches
from ledger.domain.sheet import Sheet, holding_label
from ledger.domain.starts import with_starts
from ledger.errors import Refusal
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Phase, Procedure, Scores, Terms
from ledger.text import slug


class CheapestBuild:
    """As much as possible is bought at creation, and the rest in play with points lent for it."""

    def __init__(self, rules: Rules, name: str, goal: e.BalanceOpened) -> None:
        self.rules, self.goal, self.character = rules, goal, Character(0, rules, shared=goal.shared or {})
        self.ranks = {key: goal.ranks.get(key, start) for key, start in rules.starting_ranks.items()}
        self.holdings = [one for one in goal.holdings if one.key in rules.holdings]
        self.paid: dict[Phase, Counter[str]] = {"creation": Counter(), "play": Counter()}
        self.lent: e.Amounts = defaultdict(int)
        self.picks: dict[str, tuple[str, ...]] = {}  # those that the sheet does not state, and shows
        self.rolled: list[str] = []
        self.lucky: list[str] = []  # traits whose ranks a procedure's dice decide
        self.broken: dict[str, str] = {}  # the rule, by its message
        # A sheet does not show order or time. Prerequisites are checked once, on the finished sheet.
        self.waive = {"locked", "training-time", "prerequisite"}
        self.waive |= {rules.terms(key, "creation").rule or "locked" for key in rules.traits}
        self.waive |= {rule for one in self.holdings for rule in rules.holdings[one.key].spec.needs or ()}
        self._enter(e.CharacterCreated(name=name))
        for key in (key for key in goal.ranks if rules.stem_of(key)):
            self.character.learn_of(key)
            self.ranks[key] = goal.ranks[key]
        self.rules, self.character.notes = self.character.rules, goal.notes.copy()
        self._create()
        self._play()

    def _create(self) -> None:
        for key in sorted(self.goal.choices, key=lambda key: not self.rules.terms(key, "creation").sets):
            value = self.goal.choices[key]
            if self.character.choices.get(key) != value and not self.rules.pack.choices[key].closed:
                self._insist(e.Choose(choice=key, value=value), self.rules.label(key))
        if self.character.phase == "play":
            return
        for key, procedure in self.rules.pack.procedures.items():
            if procedure.assigns:
                self._assign(key, procedure)
            elif procedure.rolls and procedure.phase == "creation" and procedure.sets:
                self._take_as_rolled(key, procedure)
            elif key in self.goal.picks:
                for pick in self.goal.picks[key]:
                    self._insist(e.Perform(procedure=key, pick=pick), self.rules.label(pick))
            elif procedure.phase == "creation" and procedure.pick and "pick" in procedure.sets:
                self._infer_picks(key, procedure.pick)
        self._perform_at_creation()
        self._take_at_creation()
        self._raise_at_creation()
        self.broken |= self._unmet(since_raised=self._wanted())
        apply(self.character, e.Finished(), 0, 0)

    def _assign(self, key: str, procedure: Procedure) -> None:
        assert procedure.assigns
        scores = {trait: (0, self.ranks[trait]) for trait in self.rules.members(procedure.assigns.family)}
        event, roll = e.Perform(procedure=key, ranks=scores), procedure.assigns.roll
        if self._try(event):
            return
        if self._try(self._best_first(key, procedure.assigns)):
            return
        sheet = Sheet(self.character)
        if roll and all(sheet.work(check.test) for check in self.rules.pack.rolls[roll].needs.values()):
            self.rolled.append(roll)
            self.waive |= {"wrong-scores"}
            self.character.rolls[roll] = ((),)
        if not self._insist(event, self.rules.label(roll or key)):
            apply(self.character, e.ProcedureDone(procedure=key, ranks=scores), 0, 0)

    def _best_first(self, key: str, scores: Scores) -> e.Perform:
        """The array on the sheet's highest traits, where they may have been raised since."""
        array = self.rules.pack.settings.get(scores.array or "")
        traits = sorted(self.rules.members(scores.family), key=lambda trait: -self.ranks[trait])
        values = sorted(map(int, array), reverse=True) if isinstance(array, tuple) else []
        placed = dict(zip(traits, values, strict=False))
        rises = all(
            score == self.ranks[trait] or (score < self.ranks[trait] and self._can_rise(trait))
            for trait, score in placed.items()
        )
        return e.Perform(procedure=key, ranks={trait: (0, score) for trait, score in placed.items() if rises})

    def _can_rise(self, trait: str) -> bool:
        return self.rules.terms(trait, "play").price is not None or isinstance(self._step_to(trait), e.Perform)

    def _take_as_rolled(self, key: str, procedure: Procedure) -> None:
        picks = self.rules.members(procedure.pick or "") if "pick" in procedure.sets else []
        for trait in (*picks, *(procedure.sets.keys() & self.ranks.keys())):
            ranks = {trait: (self.character.ranks[trait], self.ranks[trait])}
            rolled = e.ProcedureDone(procedure=key, pick=trait if picks else None, ranks=ranks)
            self._enter(with_starts(RuleContext(self.character, rolled, 0), rolled))
            self.lucky.append(trait)

    def _infer_picks(self, key: str, family: str) -> None:
        """A pick shows where it moves a rank toward the sheet's. The furthest ones save the most."""
        start = self.character.ranks.copy()
        for trait in sorted(self.rules.members(family), key=lambda t: -abs(self.ranks[t] - start[t])):
            decided = self._judged(e.Perform(procedure=key, pick=trait))
            low, high = sorted((start[trait], self.ranks[trait]))
            if decided and start[trait] != decided.ranks[trait][1] in range(low, high + 1):
                self._enter(decided)
                self.picks[key] = (*self.picks.get(key, ()), trait)

    def _perform_at_creation(self) -> None:
        """Creation may need a first step that only a procedure gives, as a class's first level is."""
        first = self.goal.choices.values()  # a closed choice may say which it was
        for trait in sorted(self._wanted(), key=lambda trait: trait not in first):
            step, before, unmet = self._step_to(trait), self._stage(), self._unmet()
            if isinstance(step, e.Perform) and step.pick and self._try(step):
                if unmet.keys() - self._unmet().keys():
                    return
                _, self.character, _, self.paid["creation"] = before

    def _take_at_creation(self) -> None:
        """Burdens first, then as many of the others as leave the least undone."""
        families, stages = self.rules.pack.holdings, []
        for burden in (True, False):
            stages = [self._stage()]
            for one in [one for one in self.holdings if families[one.kind].burden == burden]:
                if self._try(e.Take(holding=one.key, choice=one.choice)):
                    self.holdings.remove(one)
                    stages.append(self._stage())
        _, self.character, self.holdings, self.paid["creation"] = min(stages[::-1], key=lambda stage: stage[0])

    def _stage(self) -> tuple[int, Character, list[e.OpeningHolding], Counter[str]]:
        return len(self._unmet()), self.character.copy(), self.holdings.copy(), self.paid["creation"].copy()

    def _raise_at_creation(self) -> None:
        while True:
            wanted = sorted(self._wanted(), key=self._bargain, reverse=True)
            if not any(map(self._raise_within_budget, wanted)):
                return

    def _raise_within_budget(self, trait: str) -> bool:
        """Creation's points that the sheet still has were not spent, so long as play can explain the rank."""
        if not (decided := self._judged(e.Raise(trait=trait))):
            return False
        for key, cost in decided.amounts.items():
            pool, left = self.rules.pack.pools[key], self.character.pools.get(key, 0) + cost
            if (
                pool.closed
                and pool.phase == "creation"
                and left < self.goal.amounts.get(key, 0)
                and self._can_rise(trait)
            ):
                return False
        self._enter(decided)
        return True

    def _wanted(self) -> list[str]:
        return [trait for trait, rank in self.ranks.items() if self.character.ranks[trait] < rank]

    def _bargain(self, trait: str) -> float:
        """How many times dearer the next rank is in play."""
        sheet, given = Sheet(self.character), {"next": self.character.ranks[trait] + 1}
        now, later = (self.rules.terms(trait, phase) for phase in self.paid)

        def price(terms: Terms) -> int:
            return sum(sheet.number(source, trait, given) or 0 for source in (terms.price or {}).values())

        barred = not all(sheet.work(check.test, trait, given) for check in (later.needs or {}).values())
        return float("inf") if barred or later.price is None or not price(now) else price(later) / price(now)

    def _unmet(self, since_raised: Collection[str] = ()) -> dict[str, str]:
        """What creation still needs, of the things that a sheet can show. It shows no trait's old rank."""
        rules, sheet, finish = self.rules, Sheet(self.character), self.rules.pack.finish
        unseen = {*since_raised, *(f"rolls.{roll}" for roll in rules.pack.rolls)} | (
            rules.pack.choices.keys() - self.character.choices
        )
        return {
            f"At creation: {sheet.say(check.say)}": rule
            for rule, check in (finish.needs.items() if finish else ())
            if unseen.isdisjoint(rules.inputs(check.test)) and not sheet.work(check.test)
        }

    def _play(self) -> None:
        rules = self.rules
        self.waive |= {"at-cap", *rules.pack.limits}
        self.waive |= {
            rule for one in rules.pack.procedures.values() if "pick" in one.gives for rule in one.needs
        }
        # What a procedure gives, such as a level, may bring the points and the room for the rest.
        self._climb([trait for trait in self._wanted() if isinstance(self._step_to(trait), e.Perform)])
        while taken := next(
            (one for one in self.holdings if self._try(e.Take(holding=one.key, choice=one.choice))), None
        ):
            self.holdings.remove(taken)
        for one in (one for one in self.holdings if not self._is_brought(one.key)):
            self._insist(e.Take(holding=one.key, choice=one.choice), holding_label(one.key, one.choice, rules))
        self._climb(self._wanted())
        for trait, rank in self.ranks.items():
            if rank < (least := self.character.ranks[trait]):
                self.broken[f"{rules.label(trait)} is {rank}, and the rules leave it at {least} or more."] = (
                    "too-low"
                )
                self.character.ranks[trait] = rank
        self.broken |= {breach.words: breach.rule for breach in breaches(Sheet(self.character))}

    def _is_brought(self, holding: str) -> bool:
        """By a procedure, as a spell that was copied or a trauma is."""
        family = self.rules.holdings[holding].family
        procedures = self.rules.pack.procedures.values()
        return any(holding in one.brings or ("pick" in one.brings and one.pick == family) for one in procedures)

    def _climb(self, traits: list[str]) -> None:
        for trait in traits:
            step = self._step_to(trait)
            if isinstance(step, e.Perform) and self._is_by_dice(
                self.rules.pack.procedures[step.procedure], trait
            ):
                self.character.ranks[trait] = self.ranks[trait]
                self.lucky.append(trait)
            while (rank := self.character.ranks[trait]) < self.ranks[trait]:
                if not self._insist(step, self.rules.label(trait)) or self.character.ranks[trait] <= rank:
                    self.character.ranks[trait] = self.ranks[trait]

    def _is_by_dice(self, procedure: Procedure, trait: str) -> bool:
        gain = str(procedure.gives.get(trait, procedure.gives.get("pick")))
        return not procedure.rolls.keys().isdisjoint(map(slug, re.findall(r"\w+", gain)))

    def _step_to(self, trait: str) -> e.Record:
        unpriced = self.rules.terms(trait, "play").price is None
        for key, procedure in self.rules.pack.procedures.items() if unpriced else ():
            if trait in procedure.gives:
                return e.Perform(procedure=key)
            if "pick" in procedure.gives and trait in self.rules.members(procedure.pick or ""):
                return e.Perform(procedure=key, pick=trait)
        return e.Raise(trait=trait)

    # One step

    def _judge(self, event: Any, waive: Collection[str]) -> Any:
        session = len(self.character.booked) + 1  # any number of sessions may have passed
        return judge(RuleContext(self.character, event, session, waive), event)

    def _judged(self, event: Any) -> Any:
        try:
            return self._judge(event, self.waive)
        except Refusal:
            return None

    def _try(self, event: Any) -> bool:
        if decided := self._judged(event):
            self._enter(decided)
        return decided is not None

    def _insist(self, event: Any, label: str) -> bool:
        """Whatever points it lacks are lent, and whatever rule it breaks is noted."""
        waive = set(self.waive)
        for _ in range(20):
            try:
                decided, lent = on_credit(self.character, event, len(self.character.booked) + 1, waive)
            except Refusal as refusal:
                if refusal.rule in waive:
                    break
                why = reason(refusal)
                self.broken[why if why.startswith(label) else f"{label}: {why}"] = refusal.rule
                waive.add(refusal.rule)
            else:
                for pool, short in lent.items():
                    self.lent[pool] += short
                    self.character.pools[pool] = self.character.pools.get(pool, 0) + short
                self._enter(decided)
                return True
        return False

    def _enter(self, event: Any) -> None:
        decided = self._judge(event, ()) if isinstance(event, e.CharacterCreated) else event
        if not isinstance(event, e.ChoiceMade):
            self.paid[self.character.phase].update({pool: -n for pool, n in decided.amounts.items() if n < 0})
        apply(self.character, decided, 0, len(self.character.booked) + 1)
