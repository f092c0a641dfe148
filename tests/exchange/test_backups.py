"""A backup holds everything, comes back with the same head, and never replaces what it does not contain."""

import json
import sqlite3
from contextlib import closing
from hashlib import sha256

import pytest

from ledger.errors import Conflict, Refusal
from ledger.exchange.backup.format import backup_lines, restore
from ledger.service import Ledger
from tests.stores import BOTH_STORES

PLAY = """new "Zoë Reed"
raise Zoë endurance=3 lore=2 stealth=2
finish Zoë
session "The ford"
award Zoë 5 money --key toll --note "A bribe" --secret
milestone Zoë
undo
"""


def backup(ledger):
    return b"".join(backup_lines(ledger))


@BOTH_STORES
def test_a_campaign_moves_with_its_head_its_sheets_and_its_keys(start, address, tmp_path):
    first = start("milestone", PLAY, at=tmp_path / "first.ledger")
    assert restore(address, backup(first), "backup.jsonl").head == first.verify().head
    with Ledger.open(address) as moved:
        assert moved.sheet("Zoë") == first.sheet("Zoë")
        moved.do('award Zoë 5 money --key toll --note "A bribe" --secret')
        assert backup(moved) == backup(first)


def test_the_format_is_as_documented(start):
    *lines, last = backup(start("milestone", PLAY)).splitlines()
    head = None
    for number, line in enumerate(lines, 1):
        entry = json.loads(line)
        assert (entry["number"], entry.get("follows")) == (number, head)
        assert entry["hash"] == (head := sha256(line[75:]).hexdigest())
    assert json.loads(last) == {"backup": "campaign-ledger", "entries": len(lines), "head": head}


@pytest.mark.parametrize(
    ("harm", "line"),
    [
        (lambda lines: lines[:6], 7),
        (lambda lines: [*lines[:5], lines[5][:90]], 6),
        (lambda lines: lines[:3] + lines[4:], 4),
        (lambda lines: [*lines[:2], lines[3], lines[2], *lines[4:]], 3),
        (lambda lines: [line.replace(b"Reed", b"Reid") for line in lines], 2),
        (lambda lines: lines[:5] + lines[-1:], 6),
        (lambda lines: [], 1),
    ],
)
def test_a_damaged_backup_is_refused_with_its_line_and_leaves_no_store(start, tmp_path, harm, line):
    harmed = b"".join(harm(list(backup_lines(start("milestone", PLAY)))))
    with pytest.raises(Refusal, match=f"damaged at line {line}:"):
        restore(tmp_path / "new.ledger", harmed, "backup.jsonl")
    assert not list(tmp_path.glob("new.ledger*"))


def test_an_editors_line_ends_do_no_harm_and_a_dry_run_makes_no_store(start, tmp_path):
    ledger = start("milestone", PLAY)
    saved = b"\xef\xbb\xbf" + backup(ledger).replace(b"\n", b"\r\n")
    assert restore(tmp_path / "new.ledger", saved, "backup.jsonl", dry_run=True).head == ledger.verify().head
    assert not (tmp_path / "new.ledger").exists()


@BOTH_STORES
def test_it_only_ever_adds_to_a_campaign(start, address, tmp_path):
    first = start("milestone", PLAY, at=tmp_path / "first.ledger")
    restore(address, older := backup(first), "older.jsonl")
    assert restore(address, older, "older.jsonl").added == 0
    first.do("milestone Zoë")
    assert restore(address, backup(first), "newer.jsonl").added == 1
    with Ledger.open(address) as second:
        second.do("lose Zoë 1 health")
        first.do("lose Zoë 2 health")
        head = second.verify().head
        other = start("freeform", at=tmp_path / "other.ledger")
        for saved, said in [
            (older, "made since"),
            (backup(first), "diverged"),
            (backup(other), "already holds"),
        ]:
            with pytest.raises(Conflict, match=said):
                restore(address, saved, "backup.jsonl")
        assert second.verify().head == head


@pytest.fixture
def played(cli, tmp_path):
    (tmp_path / "play.txt").write_text(PLAY + 'note "A long and quiet evening"\n' * 400, "utf-8")
    cli("init Test --rules milestone")
    cli("run play.txt")
    return cli("verify --json").json


def test_export_replaces_only_an_earlier_backup_of_the_same_history(cli, played, tmp_path):
    cli("export saved.jsonl")
    cli("--store copy.ledger import saved.jsonl")
    assert cli("--store copy.ledger verify --json").json == played
    cli("milestone Zoë")
    cli("export saved.jsonl")
    newest = (tmp_path / "saved.jsonl").read_bytes()
    for line, rule in [
        ("--store copy.ledger export saved.jsonl", "backup-differs"),
        ("export play.txt", "file-exists"),
        ("export campaign.ledger --force", "is-a-ledger"),
        ("sheet Zoë -o copy.ledger", "is-a-ledger"),
    ]:
        assert cli(f"{line} --json", 1).json["error"]["rule"] == rule
    assert (tmp_path / "saved.jsonl").read_bytes() == newest == cli("export -").out.encode()


def test_the_entries_before_an_edited_one_are_salvaged(cli, played, tmp_path):
    cli("export saved.jsonl")
    whole = (tmp_path / "saved.jsonl").read_bytes()
    with closing(sqlite3.connect(tmp_path / "campaign.ledger")) as file, file:
        file.execute("UPDATE stored_events SET state = x'7b7d' WHERE originator_version = 100")
    cli("export other.jsonl", 3)
    result = cli("export --salvage saved.jsonl --json").json
    assert (result["entries"], result["remnants"]) == (99, played["entries"] - 100)
    assert (tmp_path / "saved.jsonl").read_bytes() == whole
    assert "salvaged" in cli(f"--store new.ledger import {result['file']}").out
    assert cli("--store new.ledger verify --json").json["entries"] == 99


def test_the_start_of_a_file_that_is_cut_short_is_salvaged(cli, played, tmp_path):
    store = tmp_path / "campaign.ledger"
    store.write_bytes(store.read_bytes()[: store.stat().st_size // 2 + 100])
    assert "--salvage" in cli("verify", 3).err
    assert 100 < cli("export --salvage saved.jsonl --json").json["entries"] < played["entries"]
    cli("--store new.ledger import saved.jsonl")
    assert cli("--store new.ledger sheet Zoë --json").json["values"]["money"] == 5
