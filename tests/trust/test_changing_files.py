"""Acknowledged means stored, and refused means not, whatever is done to the file or the process."""

import os
import resource
import shutil
import signal
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import pytest

from ledger.errors import StoreError
from ledger.service import Ledger
from tests.stores import BOTH_STORES
from tests.trust.conftest import EVENING
from tests.trust.processes import COMMAND, ledger
from tests.trust.tampering import delete


def experience(store, who="Ann"):
    with Ledger.open(store) as campaign:
        campaign.verify()
        return campaign.sheet(who).values["experience"]


def test_a_copy_made_between_writes_is_whole_while_others_have_the_file_open(played, tmp_path):
    with Ledger.open(played) as campaign, closing(sqlite3.connect(played)) as other:
        other.execute("SELECT count(*) FROM stored_events").fetchall()
        campaign.do("award Ann 1")
        assert ledger(played, "award Ann 2").code == 0
        subprocess.run(["cp", played, tmp_path / "copy.ledger"], check=True)
    assert experience(tmp_path / "copy.ledger") == 73


@pytest.mark.parametrize("put", [os.replace, shutil.copyfile])
@pytest.mark.parametrize(("there", "expected"), [("", 90), ("award Ann 1\n" * 300, 390)])
def test_writes_go_to_the_file_that_has_taken_the_others_place(played, tmp_path, put, there, expected):
    with Ledger.open(other := shutil.copy(played, tmp_path / "other.ledger")) as campaign:
        campaign.run(there)
    with Ledger.open(played) as campaign:
        campaign.run("award Ann 2\n" * 100)
        put(other, played)
        for _ in range(20):
            campaign.do("award Ann 1")
        assert campaign.sheet("Ann").values["experience"] == expected
    assert experience(played) == expected


@pytest.mark.parametrize("put", [os.replace, shutil.copyfile])
def test_a_write_during_which_the_file_is_replaced_is_refused(played, tmp_path, put):
    copy = shutil.copy(played, tmp_path / "copy.ledger")
    os.utime(played, (0, 0))
    with Ledger.open(played) as campaign:
        with pytest.raises(StoreError, match="replaced"), campaign.together():
            campaign.do("award Ann 100")
            put(copy, played)
        campaign.do("award Ann 1")
    assert experience(played) == 71


def test_a_file_that_has_been_at_rest_is_seen_to_change(played):
    os.utime(played, (0, 0))
    with Ledger.open(played) as campaign, Ledger.open(played) as another:
        assert [campaign.about().entries for _ in range(2)] == [10, 10]
        another.do("award Ann 1")
        assert campaign.about().entries == 11
        another.do("award Ann 1")
        os.utime(played, (1, 1))
        assert campaign.about().entries == 12


def test_writes_are_refused_while_the_file_is_away(played, tmp_path):
    with Ledger.open(played) as campaign:
        campaign.do("award Ann 1")
        played.rename(tmp_path / "away")
        with pytest.raises(StoreError, match="moved or removed"):
            campaign.do("award Ann 100")
        assert not played.exists()
        (tmp_path / "away").rename(played)
        campaign.do("award Ann 1")
    assert experience(played) == 72


def test_on_a_full_disk_each_answer_is_true_and_the_campaign_can_be_read(played):
    """A cap on a file's size leaves room for the write-ahead log, and none for the file to grow."""
    with Ledger.open(played) as campaign:
        campaign.run("award Bo 1\n" * 200)
    room = {resource.RLIMIT_FSIZE: played.stat().st_size}
    answers = [ledger(played, ["award", "Ann", "1", "--note", "雪" * 9000], caps=room) for _ in range(5)]
    stored = [answer for answer in answers if answer.code == 0]
    assert 0 < len(stored) < 5
    assert all("This is stored, but in" in answer.err for answer in stored)
    assert all("othing was written" in answer.err for answer in answers if answer.code)
    for _ in ("with entries in the log", "and once they are folded in"):
        exported = ledger(played, "export -", caps={resource.RLIMIT_FSIZE: 0})
        assert f'"entries":{210 + len(stored)},' in exported.out
        assert experience(played) == 70 + len(stored)
    assert list(played.parent.iterdir()) == [played]


SIGNALLED = """
import os, sys
from ledger.cli.main import main
from ledger.store.sqlite import FileRecorder

number, step = int(sys.argv.pop()), sys.argv.pop()
unsignalled = getattr(FileRecorder, step)

def signalled(*arguments):
    os.kill(os.getpid(), number)
    return unsignalled(*arguments)

setattr(FileRecorder, step, signalled)
main()
"""


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
@pytest.mark.parametrize(("step", "code", "expected"), [("_insert", 130, 70), ("_fold_in", 0, 71)])
def test_a_signal_stops_a_command_before_its_commit_or_not_at_all(played, stop, step, code, expected):
    words = [sys.executable, "-c", SIGNALLED, "--store", played, "award", "Ann", "1", step, str(int(stop))]
    done = subprocess.run(words, capture_output=True, preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL))
    assert done.returncode == code
    assert list(played.parent.iterdir()) == [played]
    assert experience(played) == expected


@pytest.mark.parametrize("since", [0, 600])
def test_points_cannot_be_spent_again_by_deleting_a_characters_newest_entry(played, since):
    with Ledger.open(played) as running:
        running.run("award Bo 1\n" * since + "award Bo 1")
    with Ledger.open(played) as running:
        running.do("award Bo 1")
        delete(played, 9)
        with pytest.raises(StoreError, match="entry 9: it is missing"):
            running.do("spend Ann 90")
    assert ledger(played, "award Bo 1").code == 3


@BOTH_STORES
def test_nothing_is_written_on_a_history_with_a_gap(start, address, store_kind):
    campaign = start("freeform", EVENING)
    if store_kind == "sqlite":
        delete(address, 9)
    else:
        import psycopg

        with psycopg.connect(address) as database:
            database.execute("DELETE FROM stored_events WHERE originator_version = 9")
    with pytest.raises(StoreError, match="entry 9: it is missing"):
        campaign.do("award Bo 1")
    assert campaign.repository.journal.count() == 10


def test_files_that_hold_secrets_are_their_owners_alone(played, tmp_path):
    def mode(path):
        return stat.S_IMODE(path.stat().st_mode)

    assert mode(played) == 0o600
    played.chmod(0o644)  # as release 0.1.0 made it
    with Ledger.open(played) as campaign, campaign.together():
        campaign.do("award Ann 1")
        campaign.repository.journal.count()
        assert [mode(file) for file in played.parent.iterdir()] == [0o600] * 3
    with (tmp_path / "piped.jsonl").open("wb") as piped:
        subprocess.run([*COMMAND, "--store", played, "export"], stdout=piped, check=True)
    delete(played, 5)
    assert ledger(played, f"export --salvage {tmp_path / 'saved.jsonl'}").code == 0
    assert [mode(file) for file in tmp_path.glob("*.jsonl")] == [0o600] * 3
