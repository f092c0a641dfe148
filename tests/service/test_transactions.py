"""Scripts and blocks are all or nothing, and a warm ledger follows what others write."""

import pytest

from ledger.commands.command import Command
from ledger.errors import Refusal
from ledger.service import Ledger
from tests.stores import BOTH_STORES

pytestmark = BOTH_STORES


def experience(ledger):
    return {one.name: one.values["experience"] for one in ledger.party().characters}


def test_a_refused_line_is_named_and_nothing_of_its_script_is_kept(start):
    ledger = start("freeform", "new Ann")
    with pytest.raises(Refusal) as refused:
        ledger.run("session\nnew Bo\n# a comment\n" + "award Ann 1\n" * 1500 + "spend Bo 1")
    assert (refused.value.rule, refused.value.details["line"]) == ("cannot-afford", 1504)
    assert (experience(ledger), ledger.about().sessions) == ({"Ann": 0}, 0)
    assert ledger.do("new Bo").entries[0].number == ledger.verify().entries == 3


def test_an_inner_block_that_fails_or_is_a_dry_run_leaves_the_outer_one_whole(start):
    ledger = start("freeform", "new Ann")
    with ledger.together():
        ledger.do("award Ann 1")
        ledger.run("new Bo\naward Ann 10", Command(dry_run=True))
        with pytest.raises(Refusal):
            ledger.run("new Cy\naward Ann 100\nspend Ann 5000")
        ledger.do("award Ann 1000")
    assert experience(ledger) == {"Ann": 1001}
    assert ledger.verify().entries == 4


def test_a_warm_ledger_sees_anothers_entries_corrections_and_rules(start, address):
    warm = start("freeform", "new Ann\naward Ann 5")
    with Ledger.open(address) as other:
        for line, expected in [("award Ann 2", 7), ("undo 3", 2), ("amend 4 award Ann 9", 9), ("undo", 2)]:
            other.do(line)
            assert experience(warm) == {"Ann": expected}


def test_a_key_belongs_to_its_author_and_gives_the_first_answer(start):
    ledger = start("freeform", "new Ann")
    first = ledger.do("award Ann 5 --key k")
    ledger.do("award Ann 1")
    assert ledger.do("award Ann 5 --key k") == first
    ledger.by("Bo").do("award Ann 5 --key k")
    assert experience(ledger) == {"Ann": 11}


def test_refusals_and_dry_runs_use_up_no_key(start):
    ledger = start("freeform", "new Ann")
    ledger.do("award Ann 7 --key k --dry-run")
    with pytest.raises(Refusal):
        ledger.do("spend Ann 1 --key k")
    ledger.do("award Ann 5 --key k")
    assert experience(ledger) == {"Ann": 5}


def test_a_scripts_key_covers_all_of_it(start):
    ledger = start("freeform", "new Ann")
    receipts = [ledger.run("award Ann 1\naward Ann 2", Command(key="evening")) for _ in range(2)]
    assert receipts[0].entries == receipts[1].entries
    assert experience(ledger) == {"Ann": 3}
