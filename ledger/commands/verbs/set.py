from functools import partial
from typing import Annotated

from ledger.commands import fields as f
from ledger.commands.command import Personal
from ledger.commands.decision import Decision, in_a_legal_order
from ledger.domain import events as e
from ledger.domain import keys
from ledger.domain.names import free_name
from ledger.errors import Refusal
from ledger.hints import suggest


class Set(Personal):
    """Fill in descriptions and choices, or change a name."""

    verb, usage, arguments = "set", "WHO FIELD=VALUE...", ("who", "fields")
    group, example = "Starting", 'Mira concept="A ferry guard"'
    fields: Annotated[f.Texts, f.Is("field", "Fields")]

    def decide_for(self, who: int, decision: Decision) -> None:
        set_fields(self.fields, who, decision)


def set_fields(words: list[str], who: int, decision: Decision) -> None:
    character, rules = decision.character(who), decision.rules
    fields = dict.fromkeys(["name", *rules.pack.choices, *rules.notes])
    events: list[e.Record] = []
    for word, text in keys.pairs(words, "FIELD=VALUE").items():
        if not rules.spelt(word, fields) and (key := rules.spelt(word, rules.readable)):
            verb = "raise" if key in rules.traits else "why"
            message = f"{rules.label(key)} follows from the ledger's entries, so it cannot simply be set."
            raise Refusal("unknown-field", message, suggest(verb, character.name, key))
        key = rules.find(word, fields, "field")
        if key == "name":
            name = free_name(text, decision.campaign, who)
            events += [e.CharacterRenamed(name=name)] if name != character.name else []
        elif key in rules.notes:
            events += [e.Described(field=key, text=text)] if text != character.notes.get(key, "") else []
        elif (value := keys.choice_value(key, text, rules)) != character.choices.get(key):
            # One that sets others goes first, so that they are checked against it.
            events.insert(
                0 if rules.terms(key, character.phase).sets else len(events),
                e.Choose(choice=key, value=value),
            )
    in_a_legal_order([[partial(decision.enter, who, event)] for event in events])
