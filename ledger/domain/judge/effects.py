"""What `gives`, `sets`, `brings` and `removes` come to, on a holding, a choice, a roll or a procedure alike."""

from collections.abc import Iterable, Mapping
from typing import Any

from ledger.domain import events as e
from ledger.domain.judge.context import SEE_RULES, RuleContext
from ledger.domain.judge.prices import never_negative
from ledger.domain.judge.traits import cap
from ledger.domain.sheet import Sheet
from ledger.rulebook.amounts import Amount
from ledger.rulebook.formulas import Given
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Formula, Procedure, Roll, Terms


def catalogue_items(keys: Iterable[str] | None, rules: Rules) -> tuple[e.Item, ...]:
    return tuple(e.Item(key=key, kind=rules.items[key]) for key in keys or () if key in rules.items)


class Effects:
    """Every formula reads the sheet as it was before, so their order does not matter."""

    def __init__(self, context: RuleContext, owner: str | None, given: Given, by_dice: bool = False) -> None:
        self.context, self.owner, self.given = context, owner, given
        self.by_dice = by_dice  # a refusal would give the dice away, so a gain stops at the cap instead
        self.amounts: e.Amounts = {}
        self.also: dict[str, Any] = {}

    def _meant(self, word: str) -> str:
        """`pick`, `choice` and the names of a procedure's answers stand for what was given."""
        return self.given[word] if isinstance(self.given.get(word), str) else word

    def _put(self, field: str, key: str, value: object) -> None:
        self.also.setdefault(field, {})[key] = value

    def of(self, act: Roll | Procedure) -> None:
        self.give(act.gives)
        self.set(act.sets)
        self.bring(act.brings)
        self.remove(act.removes)
        if self.context.again:  # gauges are story, which is never judged again
            stored = self.context.event.also or e.Also()
            self.also |= {"gauges": stored.gauges, "resets": stored.resets}

    def change(self, pool: str, amount: Amount) -> None:
        context = self.context
        if pool not in context.rules.gauges:
            if self.by_dice:
                amount = max(amount, min(0, -context.spare(pool) - self.amounts.get(pool, 0)))
            self.amounts[pool] = self.amounts.get(pool, 0) + amount
            context.afford({pool: self.amounts[pool]})
        elif context.character.phase == "play":
            self._put("gauges", pool, self.also.get("gauges", {}).get(pool, 0) + amount)

    def give(self, gives: Mapping[str, Formula] | None) -> None:
        context = self.context
        for word, source in (gives or {}).items():
            key = self._meant(word)
            if not (gain := context.amount(source, key, self.owner, self.given)):
                continue
            if key in context.rules.pack.pools:
                self.change(key, gain)
            elif key in context.rules.traits:
                self.rank(key, context.character.ranks[key] + int(gain))
            else:
                self._put("gains", key, gain)

    def set(self, sets: Mapping[str, Formula] | None) -> None:
        context, rules = self.context, self.context.rules
        for word, source in (sets or {}).items():
            key = self._meant(word)
            if key in rules.traits:
                self.rank(key, context.number(source, self.owner, self.given, bare=True))
            elif key in rules.gauges:
                self._put("resets", key, context.amount(source, key, self.owner, self.given))
            elif key in rules.pack.pools:
                wanted = context.amount(source, key, self.owner, self.given) - self.amounts.get(key, 0)
                if change := wanted - context.character.pools.get(key, 0):
                    self.change(key, change)
            elif isinstance(value := context.sheet.work(source, self.owner, self.given), int | str):
                self._put("sets", key, value)
            elif key not in rules.formula(source, self.owner).reads:  # set to itself, it may stay unset
                raise context.no("bad-choice", f"the rules give no {rules.label(key)} for that.", SEE_RULES)

    def rank(self, trait: str, rank: int) -> None:
        context, rules = self.context, self.context.rules
        was, least = context.character.ranks[trait], rules.pack.traits[rules.traits[trait].family].min
        most = cap(context.sheet, trait, context.character.phase)
        room = max(was, most - context.sheet.bonus(trait))
        if self.by_dice:
            rank = max(min(rank, room), min(least, was))
        if rank > room:
            context.object("at-cap", f"the cap on {rules.label(trait)} is {most}.")
        if rank < min(least, was):
            raise context.no("out-of-range", f"{rules.label(trait)} is never below {least}.")
        self._put("ranks", trait, (was, rank))

    def _holding(self, word: str) -> str:
        return ":".join(map(self._meant, word.split(":")))

    def bring(self, brings: Iterable[str] | None) -> None:
        rules, sheet = self.context.rules, self.context.sheet
        words = [word if word in rules.items else self._holding(word) for word in brings or ()]
        self.also["brings"] = catalogue_items(words, rules)
        self.also["holds"] = tuple(
            word
            for word in words
            for key, _, choice in [word.partition(":")]
            if word not in rules.items
            and (rules.holdings[key].spec.repeat == "freely" or not sheet.count(key, choice or None))
        )

    def remove(self, removes: Iterable[str] | None) -> None:
        self.also["removes"] = tuple(map(self._holding, removes or ()))

    def turn(self, becomes: Mapping[str, str]) -> None:
        """Each copy keeps its choice."""
        turning = [held for key in becomes for held in self.context.character.holdings.get(key, ())]
        self.also["removes"] += tuple(dict.fromkeys(held.key for held in turning))
        self.also["holds"] += tuple(
            ":".join(filter(None, [becomes[held.key], held.text or held.choice])) for held in turning
        )

    def budget(self, chosen: Mapping[str, int | str]) -> dict[str, e.Amounts]:
        """What choices cost and give. One that is made again comes to the difference."""
        context, rules = self.context, self.context.rules
        after = context.character.copy()
        after.choices |= chosen
        sheet, bare, found = Sheet(after), Sheet(after, bonuses=False), dict[str, e.Amounts]()
        for key, value in chosen.items():
            terms = rules.terms(key, after.phase, value)
            former = rules.terms(key, after.phase, context.character.choices.get(key))
            due = {
                pool: -n
                for pool, n in after.budgets.get(key, {}).items()
                if pool in _pools(former) | _pools(terms)
            }
            for pool, source in (terms.gives or {}).items():
                due[pool] = due.get(pool, 0) + (sheet.amount(source, pool, None, {"pick": value}) or 0)
            for pool, source in (terms.price or {}).items():
                cost = bare.amount(source, pool, None, {"pick": value}) or 0
                due[pool] = due.get(pool, 0) - never_negative(context, cost, pool)
            if due := {pool: n for pool, n in due.items() if n}:
                found[key] = due
        for pool, amount in (pair for due in found.values() for pair in due.items()):
            self.amounts[pool] = self.amounts.get(pool, 0) + amount
        context.afford(self.amounts)
        return found

    def fields(self, *own: str) -> dict[str, Any]:
        """For an event: its amounts, the fields that it has of its `own`, and the rest as `also`."""
        if "budgets" not in self.also and self.also.get("sets"):
            self.also["budgets"] = self.budget(self.also["sets"])
        stated = {field: value for field, value in self.also.items() if value}
        found = {field: stated.pop(field) for field in own if field in stated}
        return found | {"amounts": self.amounts, "also": e.Also(**stated) if stated else None}


def _pools(terms: Terms) -> set[str]:
    return {*(terms.price or ()), *(terms.gives or ())}
