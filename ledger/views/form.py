"""A command's fields as controls, by their kinds, so that a new command or game needs no new screen."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from ledger.commands.command import Command, Personal
from ledger.commands.fields import Parameter, parameters
from ledger.commands.table import COMMANDS
from ledger.domain.character import Character
from ledger.domain.judge.procedures import picks_of
from ledger.domain.sheet import Sheet
from ledger.rulebook.amounts import DOWNTIME
from ledger.text import slug, title
from ledger.views.context import ViewContext
from ledger.views.form_choices import Choices, choices, labelled

MOST_LISTED = 40  # names in a form, past which they are typed
TITLES = {
    "new": "New character", "set": "Edit details", "raise": "Raise a rank", "drop": "Lose in the story",
    "buy": "Buy gear", "sell": "Sell gear", "give": "Add gear", "downtime": "Give downtime",
    "note": "Write a note", "catch-up": "Catch up", "finish": "Finish creation", "return": "Bring back",
    "transfer": "Hand over",
}  # fmt: skip
_CONTROLS = {"amount": "number", "number": "number", "day": "date"}
_HINTS = {
    "time": "Days or weeks, as in 3d or 2w", "dice": "As in 3,4,6; the ledger rolls otherwise",
    "point": "An entry (42), a session's end (s3) or a day", "session": "As in s3",
    "rule": "The rule that a refusal names; needs a note",
}  # fmt: skip
_SET_BY_THE_PAGE = ("key", "dry_run", "cascade", "entries", "procedure")
_TRAINING = ("teacher", "teacher_rank")


@dataclass
class Field:
    """One control. A dotted name, such as `fields.age`, adds `age=VALUE` to the command's list."""

    name: str
    label: str
    kind: str = "text"  # or long, number, date, select, checks
    options: Choices = field(default_factory=list)  # for text, suggestions
    hint: str = ""
    value: str = ""
    required: bool = False


def title_of(verb: str) -> str:
    return TITLES.get(verb) or title(verb)


def model_of(verb: str) -> type[Command]:
    """Any other verb is one of the pack's procedures."""
    return COMMANDS.get(verb, COMMANDS["perform"])


def setting(key: str, character: Character) -> Field:
    rules, name = character.rules, f"fields.{key}"
    if key in rules.notes:
        return Field(name, rules.label(key), "long", hint=rules.notes[key], value=character.notes.get(key, ""))
    told = rules.pack.choices[key].options
    options = [(one, f"{title(one)}: {words}" if words else title(one)) for one, words in (told or {}).items()]
    value = str(character.choices.get(key, ""))
    return Field(name, rules.label(key), "select" if told else "number", options, rules.about(key), value)


class Fields:
    """For one character, or with none for the commands that need none."""

    def __init__(self, context: ViewContext, character: Character | None = None) -> None:
        self.rules, names = context.campaign.rules, islice(context.campaign.roster.values(), MOST_LISTED + 1)
        self.character, self.party = character or Character(0, self.rules), [(slug(x), x) for x in names]

    def offered(self, verb: str) -> bool:
        """Whether these rules, and this character, give it anything to act on."""
        if procedure := self.rules.pack.procedures.get(verb):
            return procedure.phase in (None, self.character.phase)
        needs = {"time": DOWNTIME in self.rules.pack.pools, "item": bool(self.rules.pack.items)}
        fits = all(needs.get(one.mark.kind, True) for one in parameters(model_of(verb)).values())
        return fits and all(one.options for one in self.asked(verb) if one.kind == "select" and one.required)

    def asked(self, verb: str) -> list[Field]:
        own = (x for x in self._parameters(verb) if x.field not in (*Command.model_fields, *_TRAINING))
        found = [control for one in own for control in self._controls(one, verb)]
        if verb == "grant" or "pool" in model_of(verb).model_fields:
            found.append(Field("note", "Why" if verb == "grant" else "What for", required=verb == "grant"))
        return found

    def extras(self, verb: str) -> list[Field]:
        """What is seldom needed."""
        model, asked = model_of(verb), {one.name for one in self.asked(verb)}
        trains = DOWNTIME in self.rules.pack.pools and self.character.phase == "play"
        rolls = verb == "roll" or (verb in ("raise", "train", "take") and trains)
        wanted = [
            *_TRAINING * trains,
            *("dice", "reroll") * rolls,
            *["note"] * asked.isdisjoint({"note", "text"}),
        ]
        wanted += ["secret", *("for_session", "waive") * issubclass(model, Personal)]
        known = parameters(model)
        return [control for name in wanted if name in known for control in self._controls(known[name], verb)]

    def _parameters(self, verb: str) -> Iterator[Parameter]:
        known = parameters(model_of(verb)).values()
        return (one for one in known if not one.mark.acts and one.field not in _SET_BY_THE_PAGE)

    def _controls(self, one: Parameter, verb: str) -> list[Field]:
        name, kind, label, rules = one.field, one.mark.kind, one.mark.label, self.rules
        if (options := choices(kind, verb, self.character)) is not None:
            found = [Field(name, title(kind) if kind == "trait" else "What", "select", options, required=True)]
            if one.many and kind in ("trait", "goal"):
                found.append(Field("rank", "To rank", "number", hint="One step, if left empty"))
            if kind == "holding" or (kind, verb) == ("goal", "grant"):
                found.append(Field("choice", "Its choice", hint="If it asks for one"))
            return found
        match kind:
            case "who" | "party" | "attendance" if len(self.party) <= MOST_LISTED:
                others = [other for other in self.party if other[1] != self.character.name]
                return [
                    Field(name, label, "select" if kind == "who" else "checks", others, required=one.required)
                ]
            case "item":
                return [
                    Field(
                        name, "Item", options=[(x, x) for _, x in labelled(rules.items, rules)], required=True
                    )
                ]
            case "field":
                keys = [key for key, x in rules.pack.choices.items() if x.phase in (None, self.character.phase)]
                called = Field("fields.name", "Name", value=self.character.name, required=True)
                return [called, *(setting(key, self.character) for key in (*keys, *rules.notes))]
            case "property":
                return list(self._properties(name))
            case "pick":
                return self.picks(verb) if verb in rules.pack.procedures else []
            case "switch":
                return [Field(name, label, "checks", [("yes", one.help.rstrip("."))])]
        control = "long" if kind == "text" and one.required else _CONTROLS.get(kind, "text")
        return [Field(name, label, control, hint=_HINTS.get(kind, ""), required=one.required)]

    def _properties(self, name: str) -> Iterator[Field]:
        families = self.rules.pack.items
        yield Field(f"{name}.kind", "Kind", "select", labelled(families, self.rules))
        for key, default in {
            k: v for family in families.values() for k, v in family.properties.items()
        }.items():
            kinds = ", ".join(kind for kind, family in families.items() if key in family.properties)
            options = [("yes", "Yes"), ("no", "No")] if isinstance(default, bool) else []
            control = "select" if options else "number" if isinstance(default, int) else "text"
            yield Field(f"{name}.{key}", title(key), control, options, f"For {kinds}")

    def picks(self, verb: str) -> list[Field]:
        rules, procedure = self.rules, self.rules.pack.procedures[verb]
        if procedure.assigns:
            ranks = self.character.ranks if Sheet(self.character).done(verb) else {}
            return [
                Field(f"picks.{key}", rules.label(key), "number", value=str(ranks.get(key, "")), required=True)
                for key in rules.members(procedure.assigns.family)
            ]
        told = procedure.options or {}
        options = [(key, told.get(key) or rules.label(key)) for key in picks_of(procedure, rules)]
        return [Field("picks", "Which", "checks", options)] if options else []
