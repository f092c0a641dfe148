"""A form for each command, drawn from the pack, so that a new game needs no new screen."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import get_args

from ledger.domain import commands as c
from ledger.domain.character import Character
from ledger.domain.judge.procedures import picks_of
from ledger.domain.sheet import Sheet, holding_label, item_label
from ledger.rulebook.amounts import DOWNTIME
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Phase
from ledger.text import slug, title
from ledger.views.context import ViewContext

MOST_LISTED = 40  # names in a form, past which they are typed
Choices = list[tuple[str, str]]  # each value, with its label

TITLES = {
    "new": "New character", "set": "Edit details", "raise": "Raise a rank", "train": "Train", "take": "Take",
    "drop": "Lose in the story", "buy": "Buy gear", "sell": "Sell gear", "give": "Add gear",
    "downtime": "Give downtime", "note": "Write a note", "catch-up": "Catch up", "finish": "Finish creation",
    "return": "Bring back", "transfer": "Hand over",
}  # fmt: skip


@dataclass
class Field:
    """One field. A dotted name, such as `fields.age`, adds `age=VALUE` to the command's list."""

    name: str
    label: str
    kind: str = "text"  # or long, number, date, select, checks
    options: Choices = field(default_factory=list)  # for text, suggestions
    hint: str = ""
    value: str = ""
    required: bool = False


def title_of(verb: str) -> str:
    return TITLES.get(verb) or title(verb)


def units_of(key: str, rules: Rules) -> Choices:
    pool = rules.pack.pools[key]
    return [(coin, title(spec.plural or f"{coin}s")) for coin, spec in pool.coins.items()] or [
        (key, rules.label(key))
    ]


def setting(key: str, character: Character) -> Field:
    rules, name = character.rules, f"fields.{key}"
    if key in rules.notes:
        return Field(name, rules.label(key), "long", hint=rules.notes[key], value=character.notes.get(key, ""))
    told = rules.pack.choices[key].options
    options = [(one, f"{title(one)}: {words}" if words else title(one)) for one, words in (told or {}).items()]
    value = str(character.choices.get(key, ""))
    return Field(name, rules.label(key), "select" if told else "number", options, rules.about(key), value)


def _choose(name: str, label: str, options: Choices) -> Field:
    return Field(name, label, "select", options, required=True)


class Fields:
    """For one character, or with none for the commands that need none."""

    def __init__(self, context: ViewContext, character: Character | None = None) -> None:
        self.rules, party = context.campaign.rules, context.campaign.roster.values()
        self.character = character or Character(0, self.rules)
        self.party = [(slug(name), name) for name in islice(party, MOST_LISTED + 1)]

    def _someone(self, name: str, label: str, required: bool = True) -> Field:
        if len(self.party) > MOST_LISTED:
            return Field(name, label, hint="A character's name", required=required)
        others = [one for one in self.party if one[1] != self.character.name]
        return Field(name, label, "select", others, required=required)

    def _attendance(self) -> Field:
        if len(self.party) > MOST_LISTED:
            return Field("present", "Who attended", hint="Their names, with commas between them")
        return Field("present", "Who attended", "checks", self.party)

    def offered(self, verb: str) -> bool:
        """Whether these rules, and this character, give it anything to act on."""
        if procedure := self.rules.pack.procedures.get(verb):
            return procedure.phase in (None, self.character.phase)
        if verb in ("downtime", "train") and DOWNTIME not in self.rules.pack.pools:
            return False
        if verb in ("buy", "give") and not self.rules.pack.items:
            return False
        return all(one.options for one in self.asked(verb) if one.kind == "select" and one.required)

    def _labelled(self, keys: Iterable[str]) -> Choices:
        return [(key, self.rules.label(key)) for key in keys]

    def _for_sale(self) -> list[str]:
        rules, phases = self.rules, get_args(Phase)
        return [key for key in rules.traits if any(rules.terms(key, one).price is not None for one in phases)]

    def _pools(self, gauges: bool, balances: bool, money: bool = False) -> Choices:
        rules = self.rules
        keys = sorted(rules.pack.pools, key=lambda key: key != rules.pack.award.pool)
        pools = ((key, rules.pack.pools[key]) for key in keys if key != DOWNTIME)
        return [
            unit
            for key, pool in pools
            if (balances and not pool.closed and (pool.money or not money) if pool.max is None else gauges)
            for unit in units_of(key, rules)
        ]

    def _items(self) -> Choices:
        return [
            (key, item_label(some[0].item, self.rules)) for key, some in self.character.items.items() if some
        ]

    def _kept(self) -> Choices:
        held = (one for some in self.character.holdings.values() for one in some)
        return [
            (
                f"{x.key}:{x.choice}" if x.choice else x.key,
                x.label or holding_label(x.key, x.choice, self.rules),
            )
            for x in held
        ] + self._items()

    def asked(self, verb: str) -> list[Field]:
        rules, character = self.rules, self.character
        amount = Field("amount", "Amount", "number", required=True)
        time = Field("time", "Time", hint="Days or weeks, as in 3d or 2w", required=True)
        count, choice = (
            Field("count", "How many", "number"),
            Field("choice", "Its choice", hint="If it asks for one"),
        )
        price = Field("price", "Price", hint="Only if it is not the list's")
        match verb:
            case "new":
                return [Field("name", "Name", required=True)]
            case "session":
                return [
                    Field("title", "Title"),
                    Field("date", "Played on", "date"),
                    Field("game_date", "Date in the story"),
                    self._attendance(),
                ]
            case "set":
                choices = [
                    key for key, one in rules.pack.choices.items() if one.phase in (None, character.phase)
                ]
                name = Field("fields.name", "Name", value=character.name, required=True)
                return [name, *(setting(key, character) for key in (*choices, *rules.notes))]
            case "roll":
                rolls = [key for key, roll in rules.pack.rolls.items() if roll.phase == character.phase]
                return [_choose("roll", "Roll", self._labelled(rolls))]
            case "raise":
                rank = Field("rank", "To rank", "number", hint="The next, otherwise")
                return [_choose("traits", "Trait", self._labelled(self._for_sale())), rank]
            case "train":
                goals = [key for key in (*rules.traits, *rules.holdings) if rules.terms(key, "play").training]
                return [_choose("goal", "Toward", self._labelled(goals)), time]
            case "take":
                return [_choose("holdings", "What", self._labelled(rules.holdings)), choice]
            case "drop":
                return [_choose("holdings", "What", self._kept())]
            case "buy":
                listed = [(label, label) for _, label in self._labelled(rules.items)]
                return [Field("items", "Item", options=listed, required=True), count, price]
            case "sell":
                return [_choose("items", "Item", self._items()), count, price]
            case "equip" | "unequip" | "stow" | "carry":
                return [_choose("items", "Item", self._items())]
            case "give":
                return self._made_up()
            case "transfer":
                what = _choose("what", "What", self._pools(False, True, money=True) + self._items())
                return [self._someone("taker", "To"), Field("amount", "Amount", "number"), what]
            case "award" | "spend" | "lose" | "regain":
                pool = _choose("pool", "Of", self._pools(verb != "award", verb != "regain"))
                return [amount, pool, Field("note", "What for")]
            case "downtime":
                return [time]
            case "grant":
                what = _choose("grants", "What", self._labelled([*rules.traits, *rules.holdings]))
                rank = Field("rank", "Rank", "number", hint="For a trait")
                return [what, rank, choice, Field("note", "Why", required=True)]
            case "refund":
                bought = self._labelled(dict.fromkeys(trait for trait, _ in character.paid))
                rank = Field("rank", "Down to rank", "number", hint="For a trait; one step otherwise")
                return [_choose("refunds", "What", bought + self._kept()), rank]
            case "catch-up":
                return [self._someone("like", "Draw level with")]
            case "note":
                return [Field("text", "Note", "long", required=True)]
            case "rewind":
                return [
                    Field(
                        "point", "Back to", hint="An entry (42), a session's end (s3) or a day", required=True
                    )
                ]
        return self.picks(verb) if verb in rules.pack.procedures else []

    def _made_up(self) -> list[Field]:
        families = self.rules.pack.items
        found = [
            Field("item", "Name", options=[(x, x) for _, x in self._labelled(self.rules.items)], required=True)
        ]
        found.append(Field("properties.kind", "Kind", "select", self._labelled(families)))
        defaults = {key: value for family in families.values() for key, value in family.properties.items()}
        for key, default in defaults.items():
            kinds = ", ".join(kind for kind, family in families.items() if key in family.properties)
            options = [("yes", "Yes"), ("no", "No")] if isinstance(default, bool) else []
            kind = "select" if options else "number" if isinstance(default, int) else "text"
            found.append(Field(f"properties.{key}", title(key), kind, options, f"For {kinds}"))
        return [*found, Field("count", "How many", "number")]

    def picks(self, verb: str) -> list[Field]:
        rules, procedure = self.rules, self.rules.pack.procedures[verb]
        if procedure.assigns:
            keys, ranks = rules.members(procedure.assigns.family), self.character.ranks
            placed = Sheet(self.character).done(verb)
            return [
                Field(
                    f"picks.{key}",
                    rules.label(key),
                    "number",
                    value=str(ranks[key]) * bool(placed),
                    required=True,
                )
                for key in keys
            ]
        told = procedure.options or {}
        options = [(key, told.get(key) or rules.label(key)) for key in picks_of(procedure, rules)]
        return [Field("picks", "Which", "checks", options)] if options else []

    def extras(self, verb: str) -> list[Field]:
        """What is seldom needed."""
        found, model = [], c.COMMANDS.get(verb, c.Perform)
        trains = DOWNTIME in self.rules.pack.pools and self.character.phase == "play"
        if "teacher" in model.model_fields and trains:
            found.append(self._someone("teacher", "Teacher in the party", required=False))
            found.append(Field("teacher_rank", "Or an outside teacher's rank", "number"))
        if verb == "roll" or (verb in ("raise", "train", "take") and trains):
            found.append(
                Field("dice", "Dice rolled at the table", hint="As in 3,4,6; the ledger rolls otherwise")
            )
            found.append(Field("reroll", "Reroll", "checks", [("yes", "Roll again, on the record")]))
        if all(one.name not in ("note", "text") for one in self.asked(verb)):
            found.append(Field("note", "Note"))
        found.append(Field("secret", "Secret", "checks", [("yes", "Only the GM sees the note")]))
        if issubclass(model, c.Personal):
            found.append(Field("for_session", "Book it to an earlier session", hint="As in s3"))
            found.append(Field("waive", "Set a rule aside", hint="The rule that a refusal names; needs a note"))
        return found
