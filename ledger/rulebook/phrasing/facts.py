"""What one part of a pack states, key by key, in words."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, get_args

from pydantic import StrictBool

from ledger.rulebook.phrasing import check_in_words, condition_in_words, in_words, price_in_words
from ledger.rulebook.phrasing.phraser import figure
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Check, Part
from ledger.text import listed, title


def facts(part: Part, rules: Rules, owner: str | None = None, keys: bool = False) -> Iterator[str]:
    """With `keys`, each check is followed by the name that waives it."""
    return _Facts(rules, owner, keys).of(part)


class _Facts:
    def __init__(self, rules: Rules, owner: str | None, keys: bool) -> None:
        self.rules, self.owner, self.keys = rules, owner, keys

    def of(self, part: Part) -> Iterator[str]:
        kind, fields = type(part).__name__, type(part).model_fields
        for name in sorted(fields, key=lambda name: name not in _FIRST):
            value, default = getattr(part, name), fields[name].get_default(call_default_factory=True)
            if value is None or (value == default and (kind, name) not in _ALWAYS):
                continue
            row = ROWS.get(f"{kind}.{name}", ROWS.get(name, _general(name, fields[name].annotation)))
            if row and (words := row[1](self, value)):
                yield row[0].format(words)

    def plain(self, value: Any) -> str:
        """Anything at all, by its shape."""
        if isinstance(value, Part):
            return "; ".join(self.of(value)).replace("; Only if", "; only if")
        if isinstance(value, Mapping):
            return ", ".join(f"{self.rules.label(key)} {self.plain(one)}" for key, one in value.items())
        return listed(map(self.plain, value)) if isinstance(value, tuple) else figure(value)

    def held_while(self, value: Any) -> str:
        return "never taken by itself" if value is False else f"held while {self.condition(value)}"

    def text(self, value: object) -> str:
        return (
            str(value).rstrip(".").replace("once-", "once ").replace("per-", "per ") if value != "gm" else "GM"
        )

    def turning(self, becomes: Mapping[str, str]) -> str:
        return listed(f"{self.rules.label(old)} into {self.rules.label(new)}" for old, new in becomes.items())

    def prose(self, text: str) -> str:
        return text.rstrip(".")

    def formula(self, source: Any) -> str:
        if isinstance(source, Mapping):
            return listed(f"{self.rules.label(key)} {self.formula(one)}" for key, one in source.items())
        return in_words(source, self.rules, self.owner) if isinstance(source, str | int) else self.plain(source)

    def condition(self, source: Any) -> str:
        return condition_in_words(source, self.rules, self.owner)

    def amounts(self, amounts: Any) -> str:
        return price_in_words(amounts, self.rules, self.owner) if amounts else ""

    def settings(self, sets: Mapping[str, Any]) -> str:
        return listed(
            f"{'it' if key == 'pick' else self.rules.label(key)} to {self.formula(to)}"
            for key, to in sets.items()
        )

    def labels(self, keys: Any, last: str = "and") -> str:
        """A holding may come with its choice, after a colon."""
        pairs = (key.partition(":")[::2] for key in ([keys] if isinstance(keys, str) else keys))
        named = {"pick": "the one chosen", "choice": "the same choice"}
        words = ([named.get(key) or self.rules.label(key) for key in pair if key] for pair in pairs)
        return listed((f"{one[0]} ({one[1]})" if one[1:] else "".join(one) for one in words), last)

    def prices(self, prices: Any) -> str:
        return ", then ".join(map(self.amounts, prices))

    def each(self, parts: Mapping[str, Part]) -> str:
        told = {name: self.plain(part) for name, part in parts.items()}
        return listed(f"{title(name)} ({words})" if words else title(name) for name, words in told.items())

    def names(self, names: Any) -> str:
        return ", ".join(names)

    def any_label(self, keys: Any) -> str:
        return self.labels(keys, "or")

    def ranks(self, wanted: Mapping[str, int], last: str = "and") -> str:
        held, label = self.rules.holdings, self.rules.label
        told = (label(key) if key in held and n == 1 else f"{label(key)} {n}" for key, n in wanted.items())
        return listed(told, last)

    def any_rank(self, wanted: Mapping[str, int]) -> str:
        return self.ranks(wanted, "or")

    def checks(self, checks: Mapping[str, Check]) -> str:
        said = {rule: check_in_words(one, self.rules, self.owner).rstrip(".") for rule, one in checks.items()}
        return ". ".join(f"{words} [{rule}]" if self.keys else words for rule, words in said.items())

    def coins(self, coins: Mapping[str, Any]) -> str:
        return ", ".join(f"a {name} is worth {coin.worth}" for name, coin in coins.items())

    def refunds(self, allowed: bool) -> str:
        return "can be refunded" if allowed else "cannot be refunded"

    def choice(self, choice: Any) -> str:
        return self.rules.label(choice.of) if choice.of and choice.label == "choice" else str(choice.label)


Row = tuple[str, Callable[[_Facts, Any], str]]
_FIRST = ("about", "start")
_ALWAYS = {("Roll", "sides"), ("Throw", "sides")}
_UNSAID = (
    "label aliases each values hidden rule signed nested told catch_up unit burden "
    "Choice.options Choice.phase Kind.award Kind.steps Kind.sheet "
    "climbs shown shows boxes mark"
)

# By key, or by "Part.key" where it has a meaning of its own there. None: it is no rule, or is shown elsewhere.
ROWS: dict[str, Row | None] = dict.fromkeys(_UNSAID.split()) | {
    "about": ("{}", _Facts.prose),
    "formula": ("{}", _Facts.formula),
    "start": ("starts at {}", _Facts.formula),
    "min": ("at least {}", _Facts.formula),
    "max": ("at most {}", _Facts.formula),
    "price": ("costs {}", _Facts.amounts),
    "then": ("when that runs out, {}", _Facts.prices),
    "Trait.values": ("{}", _Facts.formula),
    "named": ("the player names it", _Facts.text),
    "rank_names": ("its ranks are {}", _Facts.names),
    "marked": ("starts empty, and is marked as it is used", _Facts.text),
    "becomes": ("turns {}", _Facts.turning),
    "grows": ("gains whatever its maximum gains", _Facts.text),
    "Holding.properties": ("{}", _Facts.plain),
    "HoldingFamily.properties": ("properties: {}", _Facts.labels),
    "held": ("only one that they have", _Facts.text),
    "asks": ("asks for {}", _Facts.each),
    "rolls": ("rolls {}", _Facts.each),
    "some": ("some are left without a score", _Facts.text),
    "of": ("a {}", _Facts.any_label),
    "Ask.options": ("{}", _Facts.any_label),
    "default": ("otherwise {}", _Facts.formula),
    "Allowance.of": ("choose from {}", _Facts.labels),
    "among": ("only {}", _Facts.any_label),
    "where": ("only if {}", _Facts.condition),
    "count": ("how many: {}", _Facts.formula),
    "optional": ("it may be left open", _Facts.text),
    "gives": ("gives {}", _Facts.amounts),
    "adds": ("adds {}", _Facts.amounts),
    "sets": ("sets {}", _Facts.settings),
    "brings": ("brings {}", _Facts.labels),
    "removes": ("ends {}", _Facts.labels),
    "locked_by": ("comes before any {}", _Facts.any_label),
    "by": ("decided by the {}", _Facts.text),
    "refundable": ("{}", _Facts.refunds),
    "attendance": ("only for those who came to the session", _Facts.text),
    "needs": ("{}", _Facts.checks),
    "creation": ("at creation: {}", _Facts.plain),
    "play": ("in play: {}", _Facts.plain),
    "phase": ("in {} only", _Facts.text),
    "training": ("{}", _Facts.plain),
    "Training.days": ("days of training: {}", _Facts.formula),
    "Training.dice": ("the roll is {}", _Facts.text),
    "teacher": ("{}", _Facts.plain),
    "lead": ("a teacher must be {} above the pupil", _Facts.formula),
    "Teacher.days": ("days with a teacher: {}", _Facts.formula),
    "parent": ("under {}", _Facts.labels),
    "tags": ("tags: {}", _Facts.labels),
    "requires": ("requires {}", _Facts.ranks),
    "requires_one": ("requires {}", _Facts.any_rank),
    "choice": ("choose the {}", _Facts.choice),
    "repeat": ("repeatable {}", _Facts.text),
    "when": ("{}", _Facts.held_while),
    "fills": ("slots filled: {}", _Facts.formula),
    "Pool.max": ("its maximum is {}", _Facts.formula),
    "decimals": ("counted to {} decimal places", _Facts.text),
    "money": ("can change hands", _Facts.text),
    "coins": ("{}", _Facts.coins),
    "closed": ("only the rules change it", _Facts.text),
    "awarded_to": ("awards are counted in {}", _Facts.labels),
    "spent_to": ("spends are counted in {}", _Facts.labels),
    "ItemFamily.properties": ("properties: {}", _Facts.labels),
    "equip_limit": ("at most {} equipped", _Facts.text),
    "carried": ("not carried", _Facts.text),
    "dice": ("dice: {}", _Facts.formula),
    "sides": ("each has {} sides", _Facts.formula),
    "drop": ("lowest dice dropped: {}", _Facts.formula),
    "again": ("dice are rolled again up to: {}", _Facts.formula),
    "plus": ("add {}", _Facts.formula),
    "times": ("{} results", _Facts.text),
    "Roll.limit": ("times it may be rolled: {}", _Facts.formula),
    "fixes": ("once rolled, it fixes {}", _Facts.labels),
    "pick": ("choose one {}", _Facts.labels),
    "Procedure.options": ("one of {}", _Facts.any_label),
    "Procedure.limit": ("{}", _Facts.text),
    "has": ("has {}", _Facts.labels),
    "shares": ("like a character, has {}", _Facts.labels),
    "finish": ("to finish creation: {}", _Facts.plain),
    "refills": ("refills {}", _Facts.labels),
    "assigns": ("{}", _Facts.plain),
    "Scores.family": ("places a score on each {}", _Facts.labels),
    "Scores.array": ("the fixed scores are the {}", _Facts.labels),
    "Scores.roll": ("rolled scores come from the roll for {}", _Facts.labels),
}


def _general(name: str, annotation: Any) -> Row:
    """A key that has no row is said by its name."""
    words = name.replace("_", " ")
    if annotation is bool:
        return "{}", lambda _, value: words if value else f"not {words}"
    return f"{words}: {{}}", _Facts.formula if _takes_formulas(annotation) else _Facts.plain


def _takes_formulas(annotation: Any) -> bool:
    return annotation == StrictBool or any(map(_takes_formulas, get_args(annotation)))
