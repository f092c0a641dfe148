"""Starting a campaign, doing things in it, and being refused."""

import re
from dataclasses import dataclass

import pytest
from pytest_bdd import given, parsers, step, then

from ledger.errors import Refusal
from ledger.service import Ledger
from ledger.views.writes.receipt import Receipt
from tests.steps.sentences import command_for

_SIXTEEN = """
    set {who} age=16 background-event=5
    roll {who} coin --dice 1,1
    buy {who} pavilion --price "2 dragons"
"""
# features/README.md describes these.
READY_MADE = {
    "milestone": "raise {who} endurance=2 intellect=1 vigor=3 melee=1",
    "talent": """
        set {who} heritage=human
        assign {who} str=15 agi=14 con=13 int=12 res=10 poi=8
        mark {who} athletics stealth riding awareness survival persuasion swords bows
        take {who} light-sleeper
    """,
    "chronicle": _SIXTEEN,
    "sifrp": _SIXTEEN,
    "fate": """
        set {who} high-concept=Bodyguard trouble=Debts
        raise {who} fight=4 shoot=3 athletics=3 physique=2 notice=2 drive=2 lore will stealth crafts
    """,
    "blades": """
        raise {who} hunt prowl skirmish=2 attune=2 command
        take {who} scout
        set {who} vice=gambling
    """,
}


@dataclass
class Table:
    """The campaign of a scenario, and what its last deed came to."""

    ledger: Ledger
    game: str
    receipt: Receipt | None = None
    refusal: Refusal | None = None

    def do(self, command):
        self.receipt = self.ledger.do(command)

    def refused(self, command, rule):
        before = self.ledger.about().entries
        with pytest.raises(Refusal) as raised:
            self.ledger.do(command)
        self.refusal = raised.value
        assert self.refusal.rule == rule, self.refusal.message
        assert self.ledger.about().entries == before


class Deed(parsers.StepParser):
    """Matches every sentence that stands for a command. It may end in `, 3 times`."""

    def is_matching(self, name):
        return self.parse_arguments(name)["command"] is not None

    def parse_arguments(self, name):
        sentence, times = re.fullmatch(r"(.*?)(?:, (\d+) times)?", name).groups(default=1)
        return {"command": command_for(sentence), "times": int(times)}


@given(parsers.re(r"an? (?P<game>\w+) campaign"), target_fixture="table")
def a_campaign(start, game):
    return Table(start(game), game)


@given(parsers.re(r"(?P<who>\w+) is a ready-made character"))
def a_ready_made_character(table, who):
    table.ledger.run(f"new {who}\n{READY_MADE[table.game].format(who=who)}\nfinish {who}")


@step(Deed("a deed"))
def a_deed(table, command, times):
    for _ in range(times):
        table.do(command)


def _command(subject, deed):
    command = command_for(f"{subject} {deed}")
    assert command, f"No command is known for: {subject} {deed}"
    return command


@then(parsers.re(r"(?P<subject>the GM|\w+) can (?P<deed>.+)"))
def it_is_allowed(table, subject, deed):
    assert table.ledger.do(f"{_command(subject, deed)} --dry-run").entries


@then(parsers.re(r"(?P<subject>the GM|\w+) cannot (?P<deed>.+) \[(?P<rule>[\w-]+)\]"))
def it_is_refused_and_writes_nothing(table, subject, deed, rule):
    table.refused(_command(subject, deed), rule)


@then(parsers.re(r'the refusal mentions "(?P<words>.+)"'))
def the_refusal_mentions(table, words):
    assert words.lower() in f"{table.refusal.message} {table.refusal.hint}".lower()
