"""The ledger's dice cannot be fished for."""

import pytest

from ledger.errors import Refusal

DRAFT = "new Bo"


def faces(receipt):
    return receipt.entries[-1].details["dice"]["faces"]


def test_an_undo_a_rename_and_a_refusal_leave_the_faces_alone(start):
    ledger = start("talent", DRAFT)
    first = faces(ledger.do("roll Bo attributes"))
    ledger.run("undo\nset Bo name=Cy\n! roll Cy attributes --for s9")
    assert faces(ledger.do("roll Cy attributes")) == first


def test_a_preview_shows_no_faces_and_no_result(start):
    ledger = start("talent", DRAFT)
    [entry] = ledger.do("roll Bo attributes --dry-run").entries
    assert set(entry.details) == {"range"}
    assert "3 to 18" in entry.summary


def test_a_reroll_is_on_the_record_and_undoing_it_does_not_shake_the_dice_again(start):
    ledger = start("talent", DRAFT)
    first = faces(ledger.do("roll Bo attributes"))
    second = faces(ledger.do("roll Bo attributes --reroll"))
    assert second != first
    assert [one.kind for one in ledger.audit().exceptions] == ["correction", "reroll"]
    ledger.run("undo\nundo")
    assert faces(ledger.do("roll Bo attributes")) == second


@pytest.mark.parametrize("dice", ["1,2,3", ",".join("7" * 24), ",".join("0" * 24), "a,b", "1.5"])
def test_impossible_dice_are_refused(start, dice):
    with pytest.raises(Refusal) as refused:
        start("talent", DRAFT).do(f"roll Bo attributes --dice {dice}")
    assert refused.value.rule == "bad-dice"
