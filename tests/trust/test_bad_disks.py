"""A full disk, a read-only folder, a damaged file and a newer release's: exit 3, and no further harm."""

import resource
import sqlite3
from contextlib import closing
from random import Random

import pytest

from ledger.service import Ledger
from tests.trust.processes import ledger
from tests.trust.tampering import rewrite, stored


def head_of(store):
    with Ledger.open(store) as campaign:
        return campaign.verify()


@pytest.mark.parametrize("room", [0, 40_000])
def test_a_full_disk_loses_nothing_and_the_write_works_once_there_is_room(played, tmp_path, room):
    before = head_of(played)
    (script := tmp_path / "long.txt").write_text("award Ann 1\n" * 500)
    full = ledger(played, f"run {script}", caps={resource.RLIMIT_FSIZE: room})
    assert full.code == 3
    assert "full" in full.err
    assert head_of(played) == before
    assert ledger(played, f"run {script}").code == 0


@pytest.mark.parametrize("locked", ["folder", "file"])
def test_a_read_only_place_is_named_and_left_alone(played, locked):
    before, place = played.read_bytes(), played.parent if locked == "folder" else played
    place.chmod(0o555)
    refused = ledger(played, "award Ann 1", obeying_permissions=True)
    read = ledger(played, "expect Ann experience=70", obeying_permissions=True)
    place.chmod(0o755)
    assert read.code == 0
    assert refused.code == 3
    assert "read-only" in refused.err
    assert played.read_bytes() == before
    assert ledger(played, "award Ann 1", obeying_permissions=True).code == 0


def test_a_missing_store_is_not_created(cli, tmp_path):
    for line in ("party", "new Ann", "verify", "undo"):
        assert cli(f"{line} --json", 3).json["error"]["rule"] == "no-store"
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("line", ["party", "new Ann", "init Again --rules freeform", "demo"])
@pytest.mark.parametrize("kind", ["text", "database"])
def test_a_file_that_is_no_ledger_is_left_alone(cli, tmp_path, line, kind):
    path = tmp_path / "notes.ledger"
    if kind == "text":
        path.write_text("Ann owes Bo 3 gold.\n" * 50)
    else:
        with closing(sqlite3.connect(path)) as other:
            other.execute("CREATE TABLE recipes (name)")
    before = path.read_bytes()
    assert cli(f"--store {path} {line} --json", 3).json["error"]["rule"] == "not-a-ledger"
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [before]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"format":2', b'"format":3'),
        (b'"points-awarded"', b'"points-doubled"'),
        (b'"pool"', b'"taxed":true,"pool"'),
        (b'"author"', b'"witness":"Cy","author"'),
    ],
)
def test_an_entry_from_a_newer_release_stops_reads_and_writes(cli, played, old, new):
    rewrite(played, 10, stored(played, 10).replace(old, new), reseal=True)
    before = played.read_bytes()
    for line in ("sheet Bo", "verify", "award Ann 1"):
        assert cli(f"--store {played} {line} --json", 3).json["error"]["rule"] == "newer-release"
    assert played.read_bytes() == before


def test_a_file_from_a_newer_release_is_not_touched(cli, played):
    with closing(sqlite3.connect(played)) as file:
        file.execute("PRAGMA user_version = 2")
    before = played.read_bytes()
    assert "newer release" in cli(f"--store {played} award Ann 1", 3).err
    assert played.read_bytes() == before


@pytest.fixture
def thick(played):
    with Ledger.open(played) as campaign:
        campaign.run("award everyone 1\n" * 150)
    return played


def test_the_sound_entries_of_a_cut_off_file_are_exported_and_restored(cli, thick):
    whole = [stored(thick, number) for number in range(1, 311)]
    thick.write_bytes(cut := thick.read_bytes()[: thick.stat().st_size * 2 // 3])
    for line in ("verify", "award Ann 1", "party"):
        assert cli(f"--store {thick} {line} --json", 3).json["error"]["rule"] == "damaged"
    saved = cli(f"--store {thick} export saved.jsonl --salvage --json").json["entries"]
    assert saved > 150
    assert thick.read_bytes() == cut
    cli("--store mended.ledger import saved.jsonl")
    assert [stored("mended.ledger", number) for number in range(1, saved + 1)] == whole[:saved]


def test_random_damage_gives_the_right_answer_or_a_message(cli, thick, long):
    sound, rng = thick.read_bytes(), Random(3)
    lines = ["log Ann", "log Bo", "audit", "verify"]
    right = {line: cli(f"--store {thick} {line} --json").json for line in lines}
    noticed = 0
    for _ in range(3000 if long else 40):
        at = rng.randrange(len(sound))
        scar = rng.choice([rng.randbytes(1), rng.randbytes(1), rng.randbytes(64), bytes(4096)])
        thick.write_bytes((sound[:at] + scar + sound[at + len(scar) :])[: len(sound)])
        answers = {line: cli(f"--store {thick} {line} --json", None) for line in lines}
        assert {answer.code for answer in answers.values()} <= {0, 3}, at
        for line, answer in answers.items():
            if answer.code == 0 and answer.json != right[line]:
                # The one thing that a read cannot see is that a character's newest entries are missing.
                assert line.startswith("log") and answers["verify"].code == 3, at
                assert answer.json["entries"] == right[line]["entries"][: len(answer.json["entries"])], at
        noticed += answers["verify"].code == 3
    assert noticed
