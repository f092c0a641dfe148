"""A player at a game whose procedures roll dice, and whose traits can be named."""

from pathlib import Path

import pytest

from ledger.rulebook.loading import load_pack
from ledger.service import Ledger
from tests.access.conftest import Table
from tests.access.test_no_shopping_for_dice import told
from tests.stores import fixed_clock

VIGIL = str(Path(__file__).parents[2] / "docs/examples/vigil.toml")
MAKE = "roll-up {0} brawn grace learning resolve; Ann: set {0} occupation=scholar"


@pytest.fixture
def table(start):
    return Table(start(load_pack(VIGIL), "session\nnew Mira\nnew Tam"))


def test_a_player_rolls_and_names_a_trait_at_once(table):
    answer, _ = table.play(f"Ann: {MAKE.format('Mira')}; Ann: raise Mira science:botany=5; Ann: finish Mira")
    assert answer.entries
    assert table.play("Ann: tick Mira spot; Ann: improve Mira spot")[1]


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("Ann: undo", "sets aside a roll"),
        ("Ann: amend LAST roll-up Mira grace", "sets aside a roll"),
        ("Ann: roll-up Mira grace --reroll", "reroll"),
        ("Ann: new Pip; Ann: roll-up Pip brawn", "had that roll already"),
    ],
)
def test_a_procedures_dice_are_not_thrown_again_without_the_gm(table, lines, reason):
    answer, _ = table.play(f"Ann: roll-up Mira brawn; {lines}")
    assert reason in "; ".join(answer.proposal.reasons)
    assert table.access("GM").approve(answer.proposal.id).entries


def test_a_proposal_for_a_trait_not_yet_named_is_approved(table):
    table.play(f"Ann: {MAKE.format('Mira')}")
    asked = table.do("Ann", "raise Mira science:botany --waive at-cap --note Please").proposal
    table.access("GM").approve(asked.id)
    assert table.value("science-botany") == 2


def test_its_preview_is_the_same_for_every_seed(tmp_path):
    answers = set()
    for seed in "abcd":
        with Ledger.start(tmp_path / f"{seed}.ledger", "T", VIGIL, clock=fixed_clock, seed=seed) as ledger:
            ledger.run("new Mira\nnew Tam")
            answers.add(told(Table(ledger), "Ann", "roll-up Mira brawn learning --dry-run"))
    [answer] = answers
    assert "3d6" in answer and '"after":90' not in answer
