"""The two packs carry their licence's words and a line for each choice, and print truly."""

import pytest

from ledger.exchange.printable.layout import _boxes
from ledger.rulebook.loading import load_pack
from ledger.rulebook.rules import Rules

AUTHORS = {"fate": "PK Sullivan, Ed Turner, Leonard Balsera", "blades": "developed and authored by John Harper"}


@pytest.mark.parametrize("game", AUTHORS)
def test_the_rules_carry_the_attribution(cli, game):
    shown = " ".join(cli(f"rules show {game}").out.split())
    assert AUTHORS[game] in shown
    assert "Creative Commons Attribution 3.0 Unported license" in shown


@pytest.mark.parametrize(("game", "worded_by_players"), [("fate", ["stunt"]), ("blades", [])])
def test_everything_that_can_be_chosen_is_described(game, worded_by_players):
    rules = Rules(load_pack(game))
    assert [key for key in (*rules.traits, *rules.holdings) if not rules.about(key)] == worded_by_players
    assert all(one.about for one in rules.pack.procedures.values())


def test_the_printed_sheet_strikes_the_stress_that_is_marked(start):
    ledger = start(
        "blades", "new Vey\nfinish Vey --waive dots,primary-action,ability,vice --note Test\npush Vey"
    )
    [row] = [row for section in ledger.sheet("Vey").sections for row in section.rows if row.key == "stress"]
    assert _boxes(row) == [True] * 2 + [False] * 7
