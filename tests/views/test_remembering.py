"""What is kept between questions gives the same answers as a fresh reading."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from ledger.errors import StoreError
from ledger.service import Ledger
from ledger.service.author import Author
from ledger.store import histories
from ledger.views.past.log import page_of_log
from ledger.views.sheets.party import party

EVENING = "new Ann\nnew Bo\nsession\naward Ann 10\naward Bo 5\nsession\nspend Ann 3"


def told(ledger, who="Ann"):
    return [(line.number, line.summary, line.balances) for line in ledger.log(who, everything=True)]


def afresh(ledger, ask):
    with Ledger.open(ledger.where) as other:
        return ask(other)


def test_a_history_that_was_rolled_back_is_not_remembered(start):
    ledger = start("freeform", EVENING)
    with ledger.together(dry_run=True):
        ledger.do("award Ann 777")
        assert "777" in told(ledger)[-1][1]
    ledger.run("award Bo 1\naward Ann 2")
    assert told(ledger) == afresh(ledger, told)


def test_a_history_is_read_again_once_its_file_is_replaced(start, tmp_path):
    ledger = start("freeform", EVENING)
    other = shutil.copy(ledger.where, tmp_path / "other.ledger")
    ledger.do("award Ann 777")
    told(ledger)
    with Ledger.open(other) as fork:
        fork.run("award Ann 1\naward Ann 2")
        expected = told(fork)
    other.replace(ledger.where)
    assert told(ledger) == expected


def test_only_so_many_entries_are_held(start, monkeypatch):
    monkeypatch.setattr(histories, "MOST", 4)
    with (ledger := start("freeform", EVENING)).repository.reading():
        ann, bo = map(ledger.repository.journal.entries_of, (2, 3))
    held = histories.Histories()
    held.keep(2, ann)
    held.keep(3, bo)
    assert (held.of(2), held.of(3)) == ((), tuple(bo))


@pytest.mark.parametrize("everything", [False, True])
def test_a_page_of_the_log_follows_every_change(start, everything):
    ledger = start("freeform", EVENING)
    player = ledger.by(Author("Sam", gm=False))
    changes = "note Ann Cursed --secret", "award Ann 4 --for s1", "set Ann name=Anna", "undo 6", "redo"
    for line in (*changes, "award Bo 1 --note Bribe", "redact 14", "amend 5 award Anna 20", "session"):
        ledger.do(line)
        for reader in (ledger, player):
            page = reader.view(page_of_log, last=50, everything=everything)
            assert page == list(reader.log(last=50, everything=everything)), line


def test_the_party_tells_its_progress_through_the_whole_campaign(start):
    done = []
    afresh(start("freeform", EVENING), lambda ledger: ledger.view(party, progress=done.append))
    assert sum(done) == 8


def test_a_held_history_whose_last_entry_was_overwritten_is_refused(start):
    ledger = start("freeform", EVENING + "\naward Bo 1")
    told(ledger)
    with closing(sqlite3.connect(ledger.where)) as database, database:
        database.execute("UPDATE stored_events SET state = 'text' WHERE originator_version = 8")
    with pytest.raises(StoreError, match="entry 8"):
        told(ledger)
