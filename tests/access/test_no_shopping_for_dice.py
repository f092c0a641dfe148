"""Whatever a player is told before the ledger rolls is the same for every seed."""

import pytest

from ledger.errors import Refusal
from ledger.rulebook.loading import load_text
from ledger.service import Ledger
from tests.access.conftest import Table
from tests.access.tables import RULES, SCRIPT
from tests.stores import fixed_clock

TRAINED = 'each.swords.play.training = { days = "roll", dice = "1d6", teacher = { lead = 1, days = 1 } }'
GAME = RULES.replace(TRAINED, "\n".join(TRAINED.replace("swords", key) for key in ("swords", "bows", "axes")))


def told(table, name, line):
    try:
        answer = table.do(name, line)
    except Refusal as refusal:
        return str(refusal.as_json())
    return answer.model_dump_json(exclude={"entries": {"__all__": {"command"}}})


def test_no_preview_refusal_or_proposal_depends_on_the_seed(tmp_path):
    lines = [
        ("GM", "raise Mira swords --dry-run"),
        ("Ann", "raise Mira swords --dry-run"),
        ("Ann", "raise Mira swords"),
        ("Ann", "raise Mira swords bows --dry-run"),
        ("Ann", "train Mira swords 2d --dry-run"),
        ("Ann", "raise Mira swords --reroll=yes --dry-run"),
        ("Ann", "roll Pip purse --dry-run"),
        ("Ann", "roll Pip purse --reroll"),
        ("Bo", "raise Tam bows --dry-run"),
        ("Bo", "raise Tam bows --for s1"),
    ]
    answers, faces = set(), set()
    for seed in range(6):
        pack = load_text(GAME, "x.toml")
        with Ledger.start(tmp_path / f"{seed}.ledger", "T", pack, clock=fixed_clock, seed=str(seed)) as ledger:
            ledger.run(f"{SCRIPT}\nlose Mira 11d downtime\nsession")
            table = Table(ledger)
            table.do("Ann", "new Pip")
            answers.add(tuple(told(table, *line) for line in lines))
            faces.add(table.do("Ann", "train Mira swords 1d").entries[0].details["length"])
    assert len(answers) == 1
    assert min(faces) <= 3 < max(faces)  # Mira's three days would have done for some seeds, and not for others


def test_a_player_who_may_lack_the_time_is_told_to_train_first(table):
    table.do("GM", "lose Mira 11d downtime")
    with pytest.raises(Refusal) as refused:
        table.do("Ann", "raise Mira swords")
    assert refused.value.rule == "training-time" and "Train for part" in refused.value.hint
    assert "as the dice fall" in table.do("GM", "raise Mira swords --dry-run").remark


@pytest.mark.parametrize("discard", ["", "Ann: finish Pip;", "Ann: finish Pip; Ann: retire Pip; GM: session;"])
def test_rolling_again_for_a_spare_character_needs_the_gm(table, discard):
    answer, _ = table.play(f"Ann: new Pip; Ann: roll Pip purse; {discard} Ann: new Kit; Ann: roll Kit purse")
    assert answer.proposal.reasons == ["Ann has had that roll already, for Pip"]
    assert "3 to 18" in answer.proposal.summary[0]


def test_the_successor_of_a_character_who_was_played_rolls_at_once(table):
    table.play("Ann: new Pip; Ann: roll Pip purse; Ann: finish Pip; GM: session; Ann: retire Pip --died")
    assert table.play("Ann: new Kit; Ann: roll Kit purse")[1] == 1


def test_one_change_of_mind_about_a_course_is_free_and_a_second_is_not(start):
    table = Table(start(load_text(GAME, "x.toml"), SCRIPT))
    assert table.play("Ann: train Mira swords 1d; Ann: undo; Ann: train Mira bows 1d")[1]
    answer, _ = table.play("Ann: amend LAST train Mira axes 1d")
    assert "seen and taken back" in answer.proposal.reasons[0]
    assert table.play("Ann: undo; Ann: train Mira swords 1d")[1]  # the same dice again are no new throw


def test_commands_done_together_cannot_show_a_roll_and_keep_nothing(table):
    table.do("Ann", "new Pip")
    with pytest.raises(Refusal, match="by itself"):
        table.access("Ann").do_all([table.ledger.parse(x) for x in ("roll Pip purse", "spend Pip 99 money")])
