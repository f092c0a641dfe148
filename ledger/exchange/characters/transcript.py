"""What a sheet states, gathered piece by piece. Every reader writes into one of these."""

import re
from fractions import Fraction
from typing import Any

from ledger.commands.fields import MAX_NAME, MAX_TEXT, MAX_WORDS
from ledger.domain import events as e
from ledger.domain.character import Whereabouts
from ledger.domain.judge.holdings import choices_for
from ledger.domain.judge.traits import MAX_RANK
from ledger.domain.keys import choice_value
from ledger.domain.sheet import stated_properties
from ledger.errors import Refusal, unknown
from ledger.exchange.characters.lexicon import Lexicon, spaced
from ledger.exchange.logs.figures import Figures, is_blank
from ledger.exchange.logs.pools import Pools
from ledger.exchange.remarks import Remarks
from ledger.exchange.report import Outside
from ledger.rulebook.amounts import Amount, denominations
from ledger.rulebook.rules import Rules
from ledger.text import listed, slug, title

MAX_THINGS = 1000  # holdings and items on one sheet
MAX_RANKS = 5000  # all of its ranks together


class Transcript:
    def __init__(self, rules: Rules, remarks: Remarks) -> None:
        self.rules, self.remarks, self.words = rules, remarks, Lexicon(rules)
        self.outside, self.where = Outside(), ""
        self.opening = self.outside.opening
        self._figures = Figures(Pools(rules))

    def remark(self, rule: str, message: str) -> None:
        self.remarks.add(rule, message, self.where)

    def unread(self, text: str, where: str = "") -> None:
        message = f"Not understood, and left out: {' '.join(text.split())[:100]}"
        self.remarks.add("not-understood", message, where or self.where)

    def _once(self, table: dict[str, Any], key: str, value: Any) -> None:
        if table.setdefault(key, value) != value:
            message = f"{self.rules.label(key)} is given twice, as {table[key]} and as {value}."
            raise Refusal("given-twice", message, "Keep one. A file holds one character.")

    # Fields

    def state(self, key: str, text: str) -> None:
        rules, text = self.rules, text.strip()
        if key in rules.notes:
            self.note(key, text)
        elif is_blank(text):
            return
        elif key in rules.traits:
            self.rank(key, text)
        elif key in rules.pack.choices:
            self._choose(key, text)
        elif key in rules.gauges:
            now, _, most = text.partition("/")
            least = 0 if rules.pack.pools[key].min is None else -MAX_RANK
            self._once(self.opening.gauges, key, max(least, self.amount(now, key)))
            self.state(f"{key}-max", most)
        elif key in rules.pack.pools:
            self._once(self.opening.amounts, key, self.amount(text, key))
        else:
            self.outside.printed[key] = text[:80]

    def amount(self, text: str, pool: str) -> Amount:
        return self._figures.amount(text.strip(), pool) or 0

    def coins(self, pool: str, counts: dict[str, str]) -> None:
        """A purse by denomination. Small change that makes no whole unit cannot be kept."""
        worth = denominations(self.rules.pack.pools[pool])
        total = sum(worth[coin] * Fraction(self.amount(count, pool)) for coin, count in counts.items())
        if total != int(total):
            self.remark("small-change", f"Change worth less than {self.rules.quantity(1, pool)} is left out.")
        self._once(self.opening.amounts, pool, int(total))

    def note(self, key: str, text: str) -> None:
        """Under its own heading, if the pack has no field for it."""
        notes = self.opening.notes
        if not (text and key):
            return
        if key not in self.rules.notes and key not in notes:
            self.remark("kept-as-text", f'The rules have no field "{title(key)}". Its text is kept.')
        notes[key] = f"{notes[key]}\n{text}" if key in notes else text
        if len(notes[key]) > MAX_TEXT:
            raise Refusal("too-large", f"{title(key)} has more than {MAX_TEXT:,} characters.", "Shorten it.")

    def _choose(self, key: str, text: str) -> None:
        """An age may be given in years, by its group, or both."""
        choices = self.rules.pack.choices
        sets = self.rules.terms(key, "creation").sets or {}
        related = [key, *sets, *(k for k in choices if key in (self.rules.terms(k, "creation").sets or {}))]
        found = {}
        for part in re.split(r"[(),;/]| [-–—] ", spaced(text[:200])):
            word = re.sub(r"(?i)\s+(years?|yrs?)( old)?$|(?<=age)d$", "", part.strip())
            for one in related:
                if slug(word) in (choices[one].options or ()) or (
                    choices[one].options is None and re.fullmatch("[0-9]{1,6}", word)
                ):
                    found[one] = choice_value(one, word, self.rules)
                    break
        for one, value in found.items():
            self._once(self.opening.choices, one, value)
        if not found:
            self.remark(
                "bad-choice", f'The rules know no {self.rules.label(key)} "{text[:60]}", so it is left out.'
            )

    # Traits

    def rank(self, key: str, text: str) -> None:
        trait = self.rules.traits.get(self.rules.stem_of(key) or key)
        family = self.rules.pack.traits[trait.family] if trait else None
        least, names = min(0, family.min if family else 0), list(map(slug, family.rank_names if family else ()))
        found = re.fullmatch(
            r"(?:[^\W\d][\w ]*\()?([-+]?[0-9]{1,4})(?:\.0+)?\s*[BbDd%]?\)?", text.strip().replace("−", "-")
        )
        rank = (
            int(found[1])
            if found
            else names.index(slug(text)) + family.min
            if family and slug(text) in names
            else None
        )
        if rank is None or not least <= rank <= MAX_RANK:
            message = f'{self.rules.label(key)} is "{text[:40]}", which is not a rank.'
            raise Refusal("bad-number", message, f"Write a whole number from {least} to {MAX_RANK}.")
        self._once(self.opening.ranks, key, rank)
        if sum(self.opening.ranks.values()) > MAX_RANKS:
            raise Refusal("too-large", f"A sheet has at most {MAX_RANKS:,} ranks in all.", "Check the numbers.")

    def child(self, parent: str, word: str, text: str) -> None:
        if key := self.words.child(parent, word):
            return self.rank(key, text)
        if self.rules.stem_of(named := f"{parent}-{slug(word)}") and slug(word):
            return self.rank(named, text)
        traits = self.rules.traits
        kin = [key for key in self.words.nested if traits[key].parent == parent] or self.words.nested
        if not kin or parent not in traits:
            return self.unread(f"{word} {text}")
        return self._keep(f"{parent}-{slug(word)}", word, text, traits[kin[0]].family, parent)

    def orphan(self, word: str, text: str, family: str | None) -> None:
        """A trait that is not the pack's by that name, and stands under no other."""
        if self.rules.stem_of(slug(word)):
            return self.rank(slug(word), text)
        fitting = self.words.children(word)
        if len(fitting) == 1:
            return self.rank(fitting[0], text)
        if fitting:
            message = f'"{word}" could be {listed(map(self.rules.label, fitting), "or")}.'
            raise Refusal("ambiguous-key", message, "Write it as one of those.")
        self.refuse_a_slip(word)
        if family not in self.rules.pack.traits:
            return self.unread(f"{word} {text}")
        return self._keep(slug(word), word, text, None, None)

    def refuse_a_slip(self, word: str) -> None:
        """Leaving out a misspelt or shortened trait would put a wrong sheet on the record."""
        from difflib import get_close_matches

        keys, key = [*self.rules.traits, *self.rules.pack.pools], slug(word)[:80]
        shortened = [
            one for one in keys if len(key) > 2 and one.startswith(key) and one not in self.words.nested
        ]
        if close := shortened or get_close_matches(key, keys, 3, 0.82):
            raise unknown("trait or pool", word, close)

    def _keep(self, key: str, word: str, text: str, family: str | None, parent: str | None) -> None:
        if key in self.rules.readable or key in self.rules.holdings or not slug(word) or len(word) > MAX_NAME:
            return self.unread(f"{word} {text}")
        self.rank(key, text)
        if not self.opening.ranks[key]:
            del self.opening.ranks[key]
            return None
        if family:
            self.outside.unlisted[key] = family, parent
        return self._by_name(f"{self.rules.label(parent)} ({word})" if parent else word)

    def _by_name(self, label: str) -> None:
        self.remark("kept-by-name", f"{label} is not in the rules, and is kept by name.")

    def pick(self, procedure: str, word: str) -> None:
        family = self.rules.pack.procedures[procedure].pick or ""
        pick = self.rules.find(word, self.rules.members(family), family)
        self.opening.picks[procedure] = tuple(dict.fromkeys([*self.opening.picks.get(procedure, ()), pick]))

    # Holdings and gear

    def hold(self, name: str, detail: str = "", kind: str | None = None, several: bool = True) -> None:
        """`detail` is what follows the name: a choice, several, or a description."""
        rules, key = self.rules, self.words.holding(name)
        if key is None:
            label = " ".join((f"{name} ({detail})" if 0 < len(detail) < 30 else name).split())[:MAX_NAME]
            if not kind or not slug(name) or slug(name) in rules.readable:
                return self.unread(label)
            self._by_name(label)
            return self._add(e.OpeningHolding(key=slug(name)[:MAX_NAME], kind=kind, label=label))
        for choice in self._choices(key, detail, several):
            self.hold_exactly(key, choice, detail if slug(detail)[:MAX_NAME] == choice != detail else "")
        return None

    def hold_exactly(self, key: str, choice: str | None, written: str = "") -> None:
        """A choice in free text keeps the words that it was `written` in."""
        rule = self.rules.holdings[key]
        free = rule.spec.choice and choices_for(rule.spec.choice, self.rules) is None
        own = free and choice and slug(written).startswith(choice)
        text = written[:MAX_TEXT] if own else None
        self._add(e.OpeningHolding(key=key, kind=rule.family, choice=choice, text=text))

    def _choices(self, key: str, detail: str, several: bool) -> list[str | None]:
        rules, spec = self.rules, self.rules.holdings[key].spec
        if spec.choice is None:
            return [None]
        allowed = choices_for(spec.choice, rules)
        detail = re.sub(r"[-–−+]\s*\d\s*[DdBb]?\b", "", detail).strip(" ,")  # the effect, as in "Will –1D"

        def choice(word: str) -> str | None:
            if allowed is None:
                return slug(word)[:MAX_NAME] or None
            under = [one for one in self.words.children(word) if one in allowed]
            item = self.words.item(word)
            return self.words.among(word, allowed) or (
                under[0] if len(under) == 1 else item if item in allowed else None
            )

        # Where any words will do, "Ships and Harbours" is one choice.
        apart = r"\s*[,;]\s*" if allowed is None else r"\s*[,;&]\s*|\s+and\s+"
        parts = re.split(apart, detail) if spec.repeat != "never" and (several or allowed) else [detail]
        if (whole := choice(detail)) and (allowed or len(parts) == 1):
            return [whole]
        if all(found := [choice(part) for part in parts]):
            return found
        if slug(detail):
            self._by_name(f"The {spec.choice.label} of {rules.label(key)}, {detail[:MAX_NAME]},")
        elif not spec.choice.optional:
            self.remark("no-choice", f"{rules.label(key)} does not name its {spec.choice.label}.")
        return [slug(detail)[:MAX_NAME] or None]

    def own(
        self,
        name: str,
        kind: str | None = None,
        where: Whereabouts = "carried",
        count: int = 1,
        stated: dict[str, Any] | None = None,
    ) -> None:
        rules, families, key = self.rules, self.rules.pack.items, self.words.item(name)
        if key:
            item = e.Item(key=key, kind=rules.items[key])
        elif slug(name):
            label = " ".join(name.split())[:MAX_NAME]
            kind = kind if kind in families else rules.pack.gear.made_up
            item = e.Item(key=slug(label), kind=kind or "item", label=label)
            if rules.items:
                self._by_name(label)
        else:
            return self.unread(name)
        item.properties = self._properties(item, stated or {}) or None
        if count > MAX_WORDS:
            self.remark("too-many", f"Only {MAX_WORDS} of the {count:,} {name[:MAX_NAME]} are kept.")
        for copy in range(min(count, MAX_WORDS)):
            self._add((item, "carried" if copy and where == "equipped" else where))
        return None

    def _properties(self, item: e.Item, stated: dict[str, Any]) -> dict[str, e.Property]:
        """Those of its kind that differ from the catalogue's."""
        if not (family := self.rules.pack.items.get(item.kind)):
            return {}
        usual = {"notes": ""} | stated_properties(item, self.rules)
        found: dict[str, e.Property] = {}
        for key, value in ((slug(word), value) for word, value in stated.items()):
            if key not in ("notes", *family.properties):
                continue
            if type(usual[key]) is int and re.fullmatch(r"[+-]?[0-9]{1,9}", str(value).strip()):
                # Some sheets write a penalty as negative, where the catalogue never does.
                signs = {str(one[key]).startswith("-") for one in family.each.values() if key in one}
                found[key] = abs(int(value)) if signs == {False} else int(value)
            elif type(value) is type(usual[key]) and type(value) is not int:
                found[key] = value[:MAX_TEXT] if isinstance(value, str) else value
        return {key: value for key, value in found.items() if value != usual[key]}

    def _add(self, thing: e.OpeningHolding | tuple[e.Item, Whereabouts]) -> None:
        if len(self.opening.holdings) + len(self.opening.items) >= MAX_THINGS:
            raise Refusal(
                "too-large", f"A sheet has at most {MAX_THINGS:,} holdings and items.", "Leave some out."
            )
        if isinstance(thing, e.OpeningHolding):
            self.opening.holdings += (thing,)
        else:
            self.opening.items += (thing,)

    def finished(self) -> Outside:
        """A draft's unspent budget goes where finishing would put it."""
        opening, finish = self.opening, self.rules.pack.finish
        for source, target in finish.moves.items() if finish else ():
            if left := opening.amounts.pop(source, 0):
                opening.amounts[target] = opening.amounts.get(target, 0) + left
        return self.outside
