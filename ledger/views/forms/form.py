"""A command's fields as controls, by their kinds, so that a new command or game needs no new screen."""

from collections.abc import Iterator
from dataclasses import dataclass

from ledger.commands.command import Command, Correction
from ledger.commands.fields import Parameter, parameters
from ledger.commands.table import COMMANDS
from ledger.domain.character import Character
from ledger.domain.judge.procedures import picks_now
from ledger.domain.sheet import Sheet
from ledger.rulebook.amounts import DOWNTIME
from ledger.rulebook.rules import Rules
from ledger.text import slug, title
from ledger.views.context import ViewContext
from ledger.views.forms.form_choices import Choices, choices, labelled, named_ranks, people, sessions

TITLES = {
    "new": "New character", "set": "Edit details", "raise": "Raise a rank", "drop": "Lose in the story",
    "buy": "Buy gear", "sell": "Sell gear", "give": "Add gear", "downtime": "Give downtime",
    "note": "Write a note", "catch-up": "Catch up", "finish": "Finish creation", "return": "Bring back",
    "transfer": "Hand over", "session": "Add a session", "join": "Join", "leave": "Leave",
    "close": "Close to players", "reopen": "Open to players", "redact": "Withhold the text",
}  # fmt: skip
_CONTROLS = {"amount": "number", "number": "number", "day": "date"}
_HINTS = {"time": "As in 3 days, or 2 weeks"}
_OR_THE_LEDGER = "with spaces between. Leave it empty, and the ledger rolls."
_SET_BY_THE_PAGE = ("key", "dry_run", "cascade", "keep", "entries", "procedure", "waive")
_TRAINING = ("teacher", "teacher_rank")


@dataclass
class Field:
    """One control. A dotted name, such as `fields.age`, adds `age=VALUE` to the command's list."""

    name: str
    label: str
    kind: str = "text"  # or long, number, date, select, checks
    options: Choices = ()  # for text, suggestions
    hint: str = ""
    value: str = ""
    required: bool = False
    when: tuple[str, list[str]] | None = None  # it is shown while that field has one of these values


def title_of(verb: str) -> str:
    return TITLES.get(verb) or title(verb)


def model_of(verb: str) -> type[Command]:
    """Any other verb is one of the pack's procedures."""
    return COMMANDS.get(verb, COMMANDS["perform"])


def is_guided(verb: str, rules: Rules) -> bool:
    """Whether it is a procedure whose questions depend on its answers."""
    if not (procedure := rules.pack.procedures.get(verb)):
        return False
    opens_choices = rules.pack.allowances and not procedure.gives.keys().isdisjoint({"pick", *rules.traits})
    return bool(procedure.asks or opens_choices)


def setting(key: str, character: Character) -> Field:
    rules, name = character.rules, f"fields.{key}"
    if key in rules.notes:
        return Field(name, rules.label(key), "long", hint=rules.notes[key], value=character.notes.get(key, ""))
    told = rules.pack.choices[key].options
    options = [
        (one, ": ".join(filter(None, [rules.option_label(key, one), words])))
        for one, words in (told or {}).items()
    ]
    value = str(character.choices.get(key, ""))
    return Field(name, rules.label(key), "select" if told else "number", options, rules.about(key), value)


def dice_hint(roll: str, character: Character) -> str:
    if not (found := character.rules.pack.rolls.get(roll)):
        return f"Each die's face, {_OR_THE_LEDGER}"
    sheet = Sheet(character)
    count = (sheet.number(found.dice) or 0) * found.times
    order = f", {count // found.times} at a time" if found.times > 1 else ""
    return f"The faces of your {count}d{sheet.number(found.sides)}{order}, {_OR_THE_LEDGER}"


def offered(verb: str, character: Character) -> bool:
    """Whether these rules, and this character, give it anything to act on."""
    pack = character.rules.pack
    if procedure := pack.procedures.get(verb):
        return procedure.phase in (None, character.phase)
    needs = {"time": DOWNTIME in pack.pools, "item": bool(pack.items)}
    for one in parameters(model_of(verb)).values():
        options = choices(one.mark.kind, verb, character)
        if not needs.get(one.mark.kind, True) or (options and next(options, None) is None):
            return False
    return True


class Fields:
    """For one character, or with none for the commands that need none."""

    def __init__(self, context: ViewContext, character: Character | None = None) -> None:
        self.context, self.character = context, character or Character(0, context.campaign.rules)
        self.rules = self.character.rules

    def asked(self, verb: str) -> list[Field]:
        model, skipped = model_of(verb), (*Command.model_fields, *_TRAINING, *_SET_BY_THE_PAGE)
        skipped += ("succeeds", "share") if verb == "new" else ()  # the form for a death asks for these
        own = (one for one in parameters(model).values() if one.field not in skipped and not one.mark.acts)
        found = [control for one in own for control in self.controls(one, verb)]
        if verb == "grant" or "pool" in model.model_fields:
            found.append(Field("note", "Why" if verb == "grant" else "What for", required=verb == "grant"))
        return found

    def extras(self, verb: str) -> list[Field]:
        """What is seldom needed."""
        model, known = model_of(verb), parameters(model_of(verb))
        trains = DOWNTIME in self.rules.pack.pools and self.character.phase == "play"
        wanted = [*_TRAINING] if trains else []
        if verb == "roll" or (trains and verb in ("raise", "train", "take")):
            wanted += ["dice", "reroll"]
        if {"note", "text"}.isdisjoint(one.name for one in self.asked(verb)):
            wanted.append("note")
        wanted.append("secret")
        if self.context.campaign.sessions and verb != "session" and not issubclass(model, Correction):
            wanted.append("for_session")
        return [control for name in wanted if name in known for control in self.controls(known[name], verb)]

    def subject(self, verb: str) -> list[Field]:
        """Whom it is done as, where the page has not said."""
        for one in parameters(model_of(verb)).values():
            if one.mark.acts and one.required:
                options = people(self.context, verb)
                return [
                    Field(
                        "who",
                        one.mark.label,
                        "text" if options is None else "select",
                        options or (),
                        required=True,
                    )
                ]
        return []

    def controls(self, one: Parameter, verb: str) -> list[Field]:
        name, kind, label, rules = one.field, one.mark.kind, one.mark.label, self.rules
        if (options := choices(kind, verb, self.character)) is not None:
            return self._chosen(one, verb, list(options))
        match kind:
            case "who" | "party" | "attendance":
                if (names := people(self.context, verb, name)) is None:
                    return [
                        Field(name, label, hint="By name, with commas between several", required=one.required)
                    ]
                others = [other for other in names if other[1] != self.character.name]
                return [
                    Field(name, label, "select" if kind == "who" else "checks", others, required=one.required)
                ]
            case "session" | "point":
                return [Field(name, label, "select", sessions(self.context), required=one.required)]
            case "item":
                listed = [(rules.label(key),) * 2 for key in rules.items]
                return [Field(name, "Item", options=listed, required=True)]
            case "field":
                keys = [
                    key
                    for key, x in rules.pack.choices.items()
                    if x.phase in (None, self.character.phase) and not x.closed
                ]
                called = Field("fields.name", "Name", value=self.character.name, required=True)
                return [called, *(setting(key, self.character) for key in (*keys, *rules.notes))]
            case "property":
                return list(self._properties(name))
            case "pick":
                return self.picks(verb) if verb in rules.pack.procedures else []
            case "switch":
                return [Field(name, label, "checks", [("yes", one.help.rstrip("."))])]
            case "dice":
                return [Field(name, label, hint=dice_hint("", self.character))]
            case "sheet":
                return []  # each kind has a link of its own
        if name == "price":
            return [self._price(name, label)]
        control = "long" if kind == "text" and one.required else _CONTROLS.get(kind, "text")
        return [Field(name, label, control, hint=_HINTS.get(kind, ""), required=one.required)]

    def _chosen(self, one: Parameter, verb: str, options: Choices) -> list[Field]:
        """With a rank where it is a trait that is chosen, and with its own choice where it is a holding."""
        rules, kind, keys = self.rules, one.mark.kind, [option[0] for option in options]
        first = keys[0] if keys and (kind == "pool" or len(keys) == 1) else ""
        label = {"trait": "Trait", "pool": "Of", "roll": "Roll"}.get(kind, "What")
        found = [Field(one.field, label, "select", options, value=first, required=True)]
        if one.many and kind in ("trait", "goal"):
            traits, hint = (
                [key for key in keys if key in rules.traits],
                "One step, if left empty" * (verb != "grant"),
            )
            found.append(Field("rank", "To rank", "number", hint=hint, when=(one.field, traits)))
        if kind in ("holding", "goal") or (kind == "trait" and rules.stems):
            asking = [
                key
                for key in keys
                if key in rules.stems or (key in rules.holdings and rules.holdings[key].spec.choice)
            ]
            found.append(Field("choice", "Of what, or in what", when=(one.field, asking)))
        return found

    def _price(self, name: str, label: str) -> Field:
        rules = self.rules
        coins = list(rules.pack.pools[rules.pack.gear.pool].coins) if rules.pack.gear.pool else []
        hints = [
            "Leave it empty for the list's." if rules.items else "",
            *(f"As in 5 {x}s." for x in coins[1:2] or coins),
        ]
        return Field(name, label, "text" if coins else "number", hint=" ".join(hints).strip())

    def _properties(self, name: str) -> Iterator[Field]:
        families, kind = self.rules.pack.items, f"{name}.kind"
        hint = "Only for something that is not in the list" if self.rules.items else ""
        yield Field(kind, "Kind", "select", [(key, self.rules.label(key)) for key in families], hint)
        for key, default in {
            k: v for family in families.values() for k, v in family.properties.items()
        }.items():
            kinds = [kind for kind, family in families.items() if key in family.properties]
            options = [("yes", "Yes"), ("no", "No")] if isinstance(default, bool) else []
            control = "select" if options else "number" if isinstance(default, int) else "text"
            usual = f"{default}, if left empty" if default and control == "number" else ""
            yield Field(f"{name}.{key}", title(slug(key)), control, options, usual, when=(kind, kinds))

    def picks(self, verb: str) -> list[Field]:
        rules, procedure = self.rules, self.rules.pack.procedures[verb]
        if procedure.assigns:
            ranks = self.character.ranks if Sheet(self.character).done(verb) else {}
            named, required = named_ranks(procedure.assigns.family, rules), not procedure.assigns.some
            placed = {
                key: str(rank)
                for key, rank in ranks.items()
                if required or rank != rules.starting_ranks.get(key)
            }
            control = "select" if named else "number"
            return [
                Field(f"picks.{key}", rules.label(key), control, named, "", placed.get(key, ""), required)
                for key in rules.members(procedure.assigns.family)
            ]
        told = procedure.options or {}
        options = [
            (x[0], told[x[0]]) if told.get(x[0]) else x
            for x in labelled(picks_now(procedure, Sheet(self.character)), rules)
        ]
        asks = [
            Field(f"picks.{name}", ask.label or title(name), hint=ask.about)
            for name, ask in procedure.asks.items()
        ]
        return [Field("picks", "Which", "checks", options), *asks] if options else asks
