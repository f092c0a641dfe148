"""A backup made by 0.1.0, with entries booked late, and a session and a row dated backwards."""

from pathlib import Path

import pytest

from ledger.errors import Refusal
from ledger.exchange.backup.format import restore
from ledger.service import Ledger

BACKUP = Path(__file__).with_name("late-books-format-1.jsonl")


@pytest.fixture
def ledger(address):
    with BACKUP.open("rb") as backup:
        restore(address, backup, BACKUP.name)
    with Ledger.open(address) as ledger:
        yield ledger


def points(ledger, *at):
    return [ledger.sheet("Bo", one, corrected=True).values["advancement-points"] for one in at]


def test_everything_keeps_its_place_and_counts_from_its_predecessors_day(ledger):
    assert points(ledger, "s0", "s1", "s2", "s3") == [0, 10, 37, 1137]
    assert points(ledger, "2026-03-31", "2026-04-01") == [10, 1137]


def test_the_audit_lists_each_and_an_amend_mends_it(ledger):
    assert {one.number for one in ledger.audit().exceptions} == {19, 21, 22, 24}
    ledger.run("amend 19,21 --for s1\namend 24 --for s0")
    assert points(ledger, "2026-01-05", "s1", "s2", "s3") == [1000, 1016, 1037, 1137]
    assert ledger.audit().problems == []


def test_a_stored_number_means_the_session_that_had_it_then(ledger):
    ledger.do("session Prologue --date 2026-02-01 --after s0")
    assert ledger.audit().problems == []
    assert ledger.do("answer Bo explored --for s1").entries
    for taken in ("s2", "s3"):
        with pytest.raises(Refusal):
            ledger.do(f"answer Bo explored --for {taken}")


def test_removing_a_session_judges_what_was_booked_for_it_again(ledger):
    assert [entry.number for entry in ledger.do("undo s2 --keep").kept] == [20]
    assert ledger.audit().problems == []
