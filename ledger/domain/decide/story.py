"""Sessions, notes, the making of a character, and the pack's own procedures."""

import re
from datetime import date
from functools import partial

from ledger.domain import commands as c
from ledger.domain import events as e
from ledger.domain.decide import words
from ledger.domain.decision import Decision
from ledger.domain.judge.procedures import picks_of
from ledger.domain.names import free_name, several
from ledger.errors import Refusal, Unknown
from ledger.hints import hint_of
from ledger.rulebook import dice
from ledger.rulebook.amounts import parse_whole
from ledger.rulebook.rules import Rules
from ledger.text import listed, quoted, slug


def parse_day(text: str) -> str:
    try:
        if parts := re.fullmatch(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})", text.strip()):
            return date(*map(int, parts.groups())).isoformat()
    except ValueError:
        pass
    raise Refusal(
        "bad-date", f'"{text[:40]}" is not a day of the calendar.', "Write the year first: 2026-05-01."
    )


def session_event(command: c.BeginSession, decision: Decision, was: e.SessionBegun) -> e.SessionBegun:
    """`was`, with whatever the command states."""
    present = command.present and tuple(several(command.present, decision.campaign, decision.character, 0))
    return e.SessionBegun(
        session=was.session,
        date=was.date if command.date is None else parse_day(command.date),
        title=was.title if command.title is None else command.title.strip() or None,
        game_date=was.game_date if command.game_date is None else command.game_date.strip() or None,
        present=was.present if command.present is None else present or None,
    )


def begin_session(command: c.BeginSession, decision: Decision) -> None:
    event = session_event(
        command, decision, e.SessionBegun(session=len(decision.campaign.sessions) + 1, date=decision.today)
    )
    decision.stamp |= {"session": event.session, "day": event.date}
    decision.record(None, event)


def new(command: c.New, decision: Decision) -> None:
    decision.enter(decision.next_number, e.CharacterCreated(name=free_name(command.name, decision.campaign)))


def note(command: c.Note, decision: Decision) -> None:
    if not command.text.strip():
        raise Refusal("bad-input", "The note is empty.", 'ledger note "TEXT"')
    decision.stamp["note"] = f"{command.text}\n{command.note}".strip()
    if command.who is None:
        if named := decision.campaign.by_name.get(slug(command.text)):
            name = decision.campaign.roster[named]
            raise Refusal("bad-input", f"The note on {name} is empty.", f'ledger note {quoted(name)} "TEXT"')
        decision.record(None, e.Noted())
        return
    try:
        party = words.people(command.who, decision)
    except Unknown as nobody:
        nobody.help = hint_of(nobody.help.advice, "A note for the whole table goes in quotes.")
        raise
    for who in party:
        decision.enter(who, e.Noted())


def choice_value(key: str, text: str, rules: Rules) -> int | str:
    options = rules.pack.choices[key].options
    if options is None:
        return parse_whole(text, rules.label(key))
    option = rules.find(text, options, rules.label(key).lower())
    if text.strip().startswith("-"):
        raise Refusal(
            "bad-choice", f"{rules.label(key)} cannot be negative.", f"Choose {listed(options, 'or')}."
        )
    return int(option) if option.isascii() and option.isdigit() else option


def set_fields(command: c.Set, decision: Decision, who: int) -> None:
    character, rules = decision.character(who), decision.rules
    fields = dict.fromkeys(["name", *rules.pack.choices, *rules.notes])
    events: list[e.Event] = []
    for word, text in words.pairs(command.fields, "FIELD=VALUE").items():
        if not rules.spelt(word, fields) and (key := rules.spelt(word, rules.readable)):
            verb = "raise" if key in rules.traits else "why"
            message = f"{rules.label(key)} follows from the ledger's entries, so it cannot simply be set."
            raise Refusal("unknown-field", message, f"ledger {verb} {quoted(character.name)} {key}")
        key = rules.find(word, fields, "field")
        if key == "name":
            name = free_name(text, decision.campaign, who)
            events += [e.CharacterRenamed(name=name)] if name != character.name else []
        elif key in rules.notes:
            events += [e.Described(field=key, text=text)] if text != character.notes.get(key, "") else []
        elif (value := choice_value(key, text, rules)) != character.choices.get(key):
            # One that sets others goes first, so that they are checked against it.
            events.insert(
                0 if rules.terms(key, character.phase).sets else len(events),
                e.ChoiceMade(choice=key, value=value),
            )
    words.in_a_legal_order([[partial(decision.enter, who, event)] for event in events])


def roll(command: c.Roll, decision: Decision, who: int) -> None:
    key = decision.rules.find(command.roll, decision.rules.pack.rolls, "roll")
    spec, context = decision.rules.pack.rolls[key], decision.context(who, e.Rolled(roll=key))
    drop, plus = (context.sheet.number(source) or 0 for source in (spec.drop, spec.plus))
    entry = decision.enter(who, context.event)
    if (
        decision.preview
        and isinstance(entry.event, e.Rolled)
        and entry.event.dice
        and entry.event.dice.by == "ledger"
    ):
        count = len(entry.event.dice.faces) // spec.times
        low, high = (dice.sums((face,) * count, 1, max(drop, 0), plus)[0] for face in (1, spec.sides))
        decision.ranges[entry.number] = f"{low} to {high}" + (f", {spec.times} times" if spec.times > 1 else "")


def finish(command: c.Finish, decision: Decision, who: int) -> None:
    decision.enter(who, e.Finished())


def retire(command: c.Retire | c.Return, decision: Decision, who: int) -> None:
    decision.enter(who, e.Retired() if isinstance(command, c.Retire) else e.Returned())


def perform(command: c.Perform, decision: Decision, who: int) -> None:
    rules = decision.rules
    key = rules.find(command.procedure, rules.pack.procedures, "procedure")
    procedure = rules.pack.procedures[key]
    events = [e.ProcedureDone(procedure=key)]
    if procedure.assigns:
        members = rules.members(procedure.assigns.family)
        for word, score in words.pairs(command.picks, "TRAIT=SCORE").items():
            trait = rules.find(word, members, procedure.assigns.family)
            events[0].ranks[trait] = 0, parse_whole(score, rules.label(trait))
    elif procedure.pick or procedure.options:
        picks, what = picks_of(procedure, rules), procedure.pick or "option"
        asked = [part for word in command.picks for part in word.split(",") if slug(part)]
        if not asked:
            raise Refusal(
                "bad-input", f"Name at least one {what} to {key}.", f"Choose from {listed(picks, 'or')}."
            )
        events = [e.ProcedureDone(procedure=key, pick=rules.find(word, picks, what)) for word in asked]
    elif command.picks:
        message = f"{key} takes nothing after the name."
        raise Refusal("bad-input", message, "Join several names with commas and no spaces, or say all.")
    if not procedure.only_refills:
        words.in_a_legal_order([[partial(decision.enter, who, event)] for event in events])
    if procedure.refills:
        decision.enter(who, e.GaugesRefilled(procedure=key))
