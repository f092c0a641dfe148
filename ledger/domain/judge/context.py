"""What every judgment needs: the sheet, the waivers, the dice, and the words for saying no."""

from collections.abc import Collection, Sequence
from typing import Any, Protocol

from ledger.domain.character import Character
from ledger.domain.events import Amounts, Dice, Raise, Take
from ledger.domain.refusals import Objection, Shortfall, Want
from ledger.domain.sheet import NOTHING, Sheet
from ledger.domain.wording import attempt
from ledger.errors import Refusal, unknown
from ledger.hints import Action, Hint, HintLike, hint_of, suggest
from ledger.rulebook.amounts import Amount
from ledger.rulebook.formulas import Given
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Check, Formula, Phase, Terms
from ledger.text import counted

# The engine's own rules that a GM may set aside. A price is always paid, so `cannot-afford` is not here.
WAIVABLE = (
    "at-cap", "locked", "prerequisite", "already-held", "training-time", "teacher-unqualified", "retired",
    "still-in-creation", "creation-only", "already-done", "already-rolled", "fixed-by-roll", "wrong-scores",
    "equip-limit", "absent", "not-refundable", "no-room",
)  # fmt: skip
SEE_RULES = suggest("rules", "show")


def waivable(rules: Rules) -> list[str]:
    """Those, and every rule that the pack names."""
    found = [*WAIVABLE, *rules.pack.limits, *rules.pack.allowances]

    def gather(part: Any) -> None:
        if isinstance(part, dict):
            found.extend(part["needs"] if isinstance(part.get("needs"), dict) else ())
            found.extend([part["rule"]] if isinstance(part.get("rule"), str) else ())
            for inner in part.values():
                gather(inner)

    gather(rules.pack.model_dump(exclude_defaults=True))
    return list(dict.fromkeys(found))


class Thrower(Protocol):
    faces: list[int] | None  # those rolled at the table

    def throw(
        self, character: int, purpose: str, count: int, sides: int, again: int, skip: int = 0
    ) -> Dice: ...


class RuleContext:
    """One request, for one character, as they stand."""

    __slots__ = (
        "_bare",
        "absent",
        "again",
        "character",
        "dice_source",
        "event",
        "rules",
        "session",
        "sheet",
        "waive",
        "waived",
    )

    def __init__(
        self,
        character: Character,
        event: Any,
        session: int,
        waive: Collection[str] = (),
        dice_source: Thrower | None = None,
        absent: bool = False,
        again: bool = False,
        sheet: Sheet | None = None,
    ) -> None:
        self.character, self.rules, self.sheet = character, character.rules, sheet or Sheet(character)
        self.event, self.session, self.waive, self.dice_source = event, session, waive, dice_source
        self.absent = absent  # the session lists who came, and they are not among them
        self.again = again  # the request is a stored event
        self._bare: Sheet | None = None
        self.waived: tuple[str, ...] = ()

    @property
    def bare(self) -> Sheet:
        """The sheet without bonuses to traits: what a price reads, and what a rank is set from."""
        if self._bare is None:
            lifted = self.rules.has_bonuses
            self._bare = Sheet(self.character, bonuses=False) if lifted else self.sheet
        return self._bare

    def become(self, character: Character) -> None:
        if character is not self.character:
            self.character, self.rules, self.sheet, self._bare = (
                character,
                character.rules,
                Sheet(character),
                None,
            )

    def suggest(self, verb: str, *words: Any, label: str = "") -> Action:
        """A command for this character."""
        return suggest(verb, self.character.name, *words, label=label)

    def in_log(self, advice: str) -> Hint:
        return hint_of(advice, self.suggest("log", label="Find it"))

    def _message(self, why: str) -> str:
        name = self.character.name
        joint = "." if why[:1].isupper() and not why.startswith(name or "?") else ":"  # a pack's own sentence
        return f"{name or 'That character'} cannot {attempt(self.event, self.character)}{joint} {why}"

    def no(
        self, rule: str, why: str, hint: HintLike = "", wants: Sequence[Want] = (), **details: Any
    ) -> Objection:
        hint = hint if any(hint_of(hint)) else self.suggest("sheet")
        return self._own(Objection(rule, self._message(why), hint, why, wants, **details))

    def _own(self, objection: Objection) -> Objection:
        objection.character = self.character.id
        return objection

    def object(self, rule: str, why: str, hint: HintLike = "", wants: Sequence[Want] = ()) -> None:
        """Refuse, unless the GM has set this rule aside."""
        if rule not in self.waive:
            raise self.no(rule, why, hint, wants)
        if rule not in self.waived:
            self.waived += (rule,)

    def known(self, what: str, key: str, among: Collection[str]) -> None:
        if key in among:
            return
        whole = self.rules.whole
        if whole is not self.rules and key in whole.names:
            why = f"{whole.label(key)} is not on the sheet of {whole.a_sheet(self.character.kind)}."
            raise self.no("other-sheet", why)
        raise unknown(what, key, among)

    def in_phase(self, phase: Phase | None) -> None:
        if phase is None or phase == self.character.phase:
            return
        if phase == "play":
            self.object(
                "still-in-creation", "creation is not finished.", self.suggest("finish", label="Finish it")
            )
        else:
            hint = self.in_log("Amend the entry that you want otherwise.")
            self.object("creation-only", "that belongs to creation, which is over.", hint)

    def in_party(self) -> None:
        if self.character.retired:
            why = f"{self.character.name} is {'dead' if self.character.died else 'retired'}."
            self.object("retired", why, self.suggest("return", label="Bring them back"))

    def needs(self, checks: dict[str, Check] | None, owner: str | None = None, given: Given = NOTHING) -> None:
        for rule, check in checks.items() if checks else ():
            if not self.sheet.work(check.test, owner, given):
                read = sorted(key.removeprefix("held.") for key in self.rules.formula(check.test, owner).reads)
                wants = [(key, self.sheet.count(key) + 1) for key in read if key in self.rules.holdings]
                hint = self.sheet.hint(check.hint, owner, given)
                self.object(rule, self.sheet.say(check.say, owner, given), hint, wants)

    def unlocked(self, key: str, terms: Terms) -> None:
        character, rules = self.character, self.rules
        for name in terms.locked_by or ():
            if name in rules.pack.procedures:
                first = f"the {name}" if self.sheet.done(name) else None
            elif name in rules.pack.traits:
                others = (t for t, _ in character.paid if t != key and t in rules.traits)
                first = next((rules.label(t) for t in others if rules.traits[t].family == name), None)
            else:
                first = f"a {name}" if self.sheet.bought(name) else None
            if first:
                why = f"{rules.label(key)} is settled first, and {first} is already on the sheet."
                self.object(terms.rule or "locked", why, self.in_log("Amend or undo that entry."))

    def number(
        self, source: Formula, owner: str | None = None, given: Given = NOTHING, bare: bool = False
    ) -> int:
        return int(self.amount(source, "", owner, given, bare))

    def amount(
        self, source: Formula, pool: str, owner: str | None = None, given: Given = NOTHING, bare: bool = False
    ) -> Amount:
        sheet = self.bare if bare and type(source) is str else self.sheet
        result = sheet.amount(source, pool, owner, given)
        if result is None:
            raise self.no("not-yet", f"{sheet.cause(source, owner, given)}.")
        return result

    def spare(self, pool: str) -> Amount:
        """What can be paid from a pool: its balance, and any debt that the rules allow."""
        if pool in self.rules.gauges:
            left: Amount = self.sheet.value(pool)
            return left
        spec, balance = self.rules.pack.pools.get(pool), self.character.pools.get(pool, 0)
        return balance - (self.sheet.amount(spec.min, pool) or 0) if spec and spec.min else balance

    def afford(self, amounts: Amounts) -> Amounts:
        for pool, amount in amounts.items():
            if amount < 0 and (spare := self.spare(pool)) + amount < 0:
                raise self.short(pool, -amount, spare)
        return amounts

    def short(self, pool: str, cost: Amount, spare: Amount) -> Refusal:
        rules, balance = self.rules, self.character.pools.get(pool, 0)
        has = f"{self.character.name} has {rules.figure(spare, pool)}"
        if spare != balance and pool not in rules.gauges:
            has = f"{self.character.name} has {rules.figure(balance, pool)}"
            has += f", and may not go below {rules.figure(balance - spare, pool)}"
        why = f"it costs {rules.quantity(cost, pool)} and {has}."
        hint = self.suggest("options") if isinstance(self.event, Raise | Take) else self.suggest("why", pool)
        return self._own(Shortfall(self._message(why), hint, why, pool, cost - spare))

    def dice(self, rolled: Dice | None, purpose: str, count: int, sides: int, again: int = 0) -> Dice:
        """The dice on record, when an entry is judged again; otherwise a throw."""
        if rolled is None and self.dice_source:
            return self.dice_source.throw(self.character.id, purpose, count, sides, again)
        if rolled is None or (len(rolled.faces), rolled.sides) != (count, sides):
            had = counted(len(rolled.faces) if rolled else 0, "die", "dice")
            raise self.no("other-dice", f"it would take {count}d{sides}, and was rolled with {had}.")
        return rolled
