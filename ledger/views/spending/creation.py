"""The pack's steps of creation as questions, and a person's answers as commands."""

import re

from msgspec import Struct

from ledger.commands import grammar
from ledger.domain import events as e
from ledger.domain.character import Character
from ledger.domain.judge.context import RuleContext
from ledger.domain.judge.procedures import scores_at_hand
from ledger.domain.keys import takes_free_text
from ledger.domain.sheet import Sheet
from ledger.errors import Refusal
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import STEP_VERBS
from ledger.text import listed, slug
from ledger.views.sheet import shown
from ledger.views.spending.allowances import AllowanceView, allowance_views
from ledger.views.spending.options import options


class Question(Struct, frozen=True):
    step: str
    verb: str
    what: str

    def answered(self, character: Character) -> bool:
        rules, sheet = character.rules, Sheet(character)
        match self.verb:
            case "set":
                return self.what in character.choices or self.what in character.notes
            case "roll":
                return self.what in character.rolls
            case "raise":
                return any(trait in self._traits(rules) for trait, _ in character.paid)
            case "take":
                return bool(sheet.bought(self.what))
            case "buy" | "give":
                return sum(1 for _ in sheet.items()) > len(rules.pack.gear.start) and (
                    self.verb == "give" or any(owned.paid is not None for owned in sheet.items())
                )
        return bool(sheet.done(self.verb))

    def closed(self, character: Character) -> bool:
        """Answered, and not open to a second answer."""
        procedure = character.rules.pack.procedures.get(self.verb)
        once = self.verb == "roll" or (procedure is not None and procedure.limit == "once")
        if self._from_allowances(character.rules):
            return not self._allowances(character)
        return (once and self.answered(character)) or self._ruled_out(character)

    def _ruled_out(self, character: Character) -> bool:
        """By an earlier answer, as rolling for scores is once they are placed."""
        rules = character.rules
        if self.verb == "roll":
            return not self.offers(character)
        if self.verb == "raise":
            return self.what not in rules.traits and not (self.answered(character) or self.offers(character))
        procedure = rules.pack.procedures.get(self.verb)
        levels = procedure is not None and "pick" in procedure.gives
        return levels and self.answered(character) and not self.offers(character)

    def _from_allowances(self, rules: Rules) -> bool:
        members = rules.members(self.what) if self.verb == "take" and rules.pack.allowances else ()
        return bool(members) and all(key in rules.allowances_for or key in rules.automatic for key in members)

    def _allowances(self, character: Character) -> list[AllowanceView]:
        """Those with room for something of this family."""
        on_offer = options(character, 0, False, character.rules.members(self.what)).options
        return [one for one in allowance_views(Sheet(character), on_offer) if one.candidates]

    def repeats(self, rules: Rules) -> bool:
        return self.verb != "set" and self.what not in rules.traits

    def _traits(self, rules: Rules) -> list[str]:
        return [self.what] if self.what in rules.traits else rules.members(self.what)

    def prompt(self, character: Character) -> tuple[str, str]:
        """What to ask, and how to answer it."""
        rules, sheet, what = character.rules, Sheet(character), self.what
        has_value = what in rules.traits or (self.verb == "set" and self.answered(character))
        now = f" [{shown(sheet, what)}]" if has_value else ""
        match self.verb:
            case "set":
                return rules.label(what) + now, rules.notes.get(what, "")
            case "roll":
                roll = rules.pack.rolls[what]
                count = (sheet.number(roll.dice) or 0) * roll.times
                dice = f"{count}d{sheet.number(roll.sides)}"
                return (
                    f"Roll {what}",
                    f"{roll.about} Type r for the ledger to roll, or the faces of your {dice}.",
                )
            case "raise" if what in rules.traits:
                return rules.label(what) + now, "The rank that you want."
            case "raise":
                first = rules.traits[self._traits(rules)[0]]
                return f"Raise {what}", f"Names and ranks, as in: {first.key} {first.start + 1}"
            case "take" if own := self._own_words(rules):
                return rules.label(own), "One at a time, in your own words."
            case "take" if self._from_allowances(rules):
                left = listed(f"{one.left} for {one.label}" for one in self._allowances(character))
                return f"Take {left}", "Names, with commas between them. Type ? to list them."
            case "take" | "buy":
                return f"{self.verb.capitalize()} {what}".strip(), "Names, with commas between them."
            case "give":
                kinds = [
                    f"kind={kind}" + "".join(f" {key}=…" for key in family.properties)
                    for kind, family in rules.pack.items.items()
                ]
                return "Item", f"Its name, then perhaps {listed(kinds, 'or')}."
        procedure = rules.pack.procedures[self.verb]
        if procedure.assigns:
            members = listed(map(rules.label, rules.members(procedure.assigns.family)))
            return (
                self.verb.capitalize(),
                f"Type {_scores(character, self.verb)} in the order that you want them on {members}.",
            )
        how = "" if procedure.pick or procedure.options else " Type y."
        return self.verb.capitalize(), procedure.about + how

    def offers(self, character: Character) -> list[tuple[str, str]]:
        """What could be answered now: each key, with its price or its meaning."""
        rules = character.rules
        if self.verb == "set":
            choice = rules.pack.choices.get(self.what)
            return list((choice.options or {}).items()) if choice else []
        if self._from_allowances(rules):
            found = (candidate for one in self._allowances(character) for candidate in one.candidates)
            about = {one.word + (f":{one.choice.upper()}" if one.choice else ""): one.about for one in found}
            return list(about.items())
        wanted = None
        if self.verb == "raise":
            wanted = self._traits(rules)
        elif self.verb == "roll":
            wanted = [self.what]
        elif self.what:
            wanted = rules.members(self.what)
        on_offer = options(character, 0, gear=self.verb == "buy").options
        return [
            (
                one.key + (f":{one.choice.upper()}" if one.choice else ""),
                one.shown_price if one.price else rules.about(one.key) or _tags(one.key, rules),
            )
            for one in on_offer
            if one.verb == self.verb and (wanted is None or one.key in wanted)
        ]

    def command(self, character: Character, answer: str) -> list[str]:
        rules, start = character.rules, [self.verb, "--", character.name]
        if procedure := None if self.verb in STEP_VERBS else rules.pack.procedures.get(self.verb):
            start.insert(0, "perform")
        if self.verb == "set":
            return [*start, f"{self.what}={answer}"]
        if self.verb == "roll":
            dice = [] if answer.lower() in ("r", "roll", "y", "yes") else ["--dice", answer]
            return ["roll", *dice, *start[1:], self.what]
        if own := self._own_words(rules):
            return [*start, f"{own}:{answer.removeprefix(f'{own}:')}"]
        if self.verb == "give":
            name, *properties = re.split(r"\s+(?=[\w-]+=)", answer)
            return [*start, *(word.replace('"', "") for word in (name, *properties))]
        if re.fullmatch(r"[\d\s,+]+", answer) and (
            self.what in rules.traits or (procedure and procedure.assigns)
        ):
            keys = rules.members(procedure.assigns.family) if procedure and procedure.assigns else [self.what]
            return [*start, *(f"{key}={n}" for key, n in zip(keys, re.findall(r"\d+", answer), strict=False))]
        if procedure and not (procedure.pick or procedure.options or procedure.assigns):
            return start
        words = (word for part in answer.split(",") for word in _keys_in(part.strip(), rules))
        if self._from_allowances(rules):
            return [*start, *(self._candidate(word, character) for word in words)]
        return [*start, *(self._in_full(word, rules) if self.verb == "raise" else word for word in words)]

    def _own_words(self, rules: Rules) -> str | None:
        """The holding to take, where the family has only one and the player words it."""
        members = rules.members(self.what) if self.verb == "take" and self.what else []
        return members[0] if len(members) == 1 and takes_free_text(members[0], rules) else None

    def _candidate(self, word: str, character: Character) -> str:
        """`stealth` will do for `trained:stealth`, where only one thing on offer chooses it."""
        meant = slug(word), character.rules.spelt(word, character.rules.holdings)
        fitting = [key for key, _ in self.offers(character) if key.partition(":")[2] in meant]
        return (
            fitting[0]
            if len(fitting) == 1 and not character.rules.spelt(word, character.rules.members(self.what))
            else word
        )

    def _in_full(self, word: str, rules: Rules) -> str:
        """Within one family, a member's short name will do where no other shares it."""
        name, equals, rank = word.partition("=")
        fitting = [key for key in self._traits(rules) if slug(rules.short_label(key)) == slug(name)]
        return fitting[0] + equals + rank if len(fitting) == 1 else word


def _tags(key: str, rules: Rules) -> str:
    return ", ".join(rules.traits[key].tags) if key in rules.traits else ""


def _keys_in(part: str, rules: Rules) -> list[str]:
    """`animal handling 3` is one key with its rank, and `lore craft` is two keys."""
    if (
        ranked := re.findall(r"([^\d=]*?[^\d=\s])\s*[=\s]\s*\+?(\d+)|(\D+)", part)
        if re.search(r"\d", part)
        else []
    ):
        return [
            word
            for name, rank, rest in ranked
            for word in (_ranked(name, rank, rules) if rank else _keys_in(rest.strip(), rules))
        ]
    known = {**rules.traits, **rules.holdings, **rules.items}
    words = grammar.split(part.replace("'", ""))
    trait = rules.spelt(" ".join(words[:-1]), rules.traits) if len(words) > 1 else None
    if trait and slug(words[-1]) in map(slug, rules.pack.traits[rules.traits[trait].family].rank_names):
        return [f"{trait}={words[-1]}"]
    holding = rules.holdings.get(rules.spelt(words[0], rules.holdings) or "") if len(words) > 1 else None
    if (
        holding
        and holding.spec.choice
        and not any(rules.spelt(word, rules.holdings) for word in (part, words[1]))
    ):
        return [f"{holding.key}:{' '.join(words[1:])}"]
    apart = all(rules.spelt(word.partition(":")[0], known) for word in words)
    return words if apart and not rules.spelt(part, known) else [part]


def _ranked(name: str, rank: str, rules: Rules) -> list[str]:
    *others, last = _keys_in(name.strip(), rules)
    return [*others, f"{last}={rank}"]


def _scores(character: Character, procedure: str) -> str:
    scores = character.rules.pack.procedures[procedure].assigns
    try:
        context = RuleContext(character, e.Perform(procedure=procedure), 0)
        return " ".join(map(str, scores_at_hand(context, scores)[1])) if scores else ""
    except Refusal:
        return "your scores"


class Introduction(Struct):
    title: str
    say: str
    left: list[tuple[str, str]]


def introduction(character: Character, key: str) -> Introduction | None:
    steps, sheet = character.rules.pack.steps, Sheet(character)
    if not (step := steps.get(key)):
        return None
    keys = step.show if any(map(sheet.value, step.show)) or character.paid else ()
    title = f"Step {list(steps).index(key) + 1} of {len(steps)}: {step.title}"
    return Introduction(title, sheet.say(step.say), [(character.rules.label(x), shown(sheet, x)) for x in keys])


def questions(rules: Rules) -> list[Question]:
    """A pack with no steps is asked for its choices and descriptions."""
    asked = [
        Question(key, *words.partition(" ")[::2]) for key, step in rules.pack.steps.items() for words in step.do
    ]
    return asked or [Question("", "set", key) for key in (*rules.pack.choices, *rules.notes)]


def resume_at(character: Character) -> int:
    """The last question that has an answer if it can take more, and otherwise the one after it."""
    asked = questions(character.rules)
    last = max((n for n, question in enumerate(asked) if question.answered(character)), default=-1)
    return last if last >= 0 and asked[last].repeats(character.rules) else last + 1
