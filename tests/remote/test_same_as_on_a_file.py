"""Two copies of one campaign are given the same lines, one as a file and one through a server."""

import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from PIL import Image

from ledger.access import SharedCampaign
from ledger.service.demo import demo_of, demos

# What differs between any two writes of the same thing: ids, hashes, tokens and times.
_CHANCE = re.compile(r"[0-9a-f]{16,}|\d\d:\d\d:\d\d")


@pytest.fixture
def both(cli, start, loopback, tmp_path, monkeypatch):
    """Gives a function that types a line on each side, in a folder of its own, and compares what they say."""
    sides = {tmp_path / "near": tmp_path / "near.ledger", tmp_path / "far": loopback.url}

    def begin(pack, script, files=None):
        ledger = start(pack, script, at=tmp_path / "near.ledger")
        SharedCampaign(ledger).served_at(loopback.url)
        monkeypatch.setenv("LEDGER_TOKEN", loopback.invite(ledger.where).token)
        ledger.close()
        loopback.hold(shutil.copy(ledger.where, tmp_path / "far.ledger"))
        for folder in sides:
            folder.mkdir()
            Image.new("RGB", (9, 9), "red").save(folder / "face.png")
            for name, text in (files or {}).items():
                (folder / name).write_text(text)
        return typed

    def typed(line, code=0):
        said = []
        for folder, store in sides.items():
            monkeypatch.chdir(folder)
            monkeypatch.setenv("LEDGER_STORE", str(store))
            answer = cli(line, code)
            said.append((answer.code, _CHANCE.sub("", answer.out), _CHANCE.sub("", answer.err)))
        assert said[1] == said[0], line
        return answer

    return begin


@pytest.mark.parametrize("pack", demos())
def test_every_reading_of_every_demo(both, pack):
    who, key = (demo := demo_of(pack)).who, demo.key
    typed = both(pack, demo.script)
    lines = [
        f"sheet {who}",
        f"sheet {who} --at s1",
        "party --retired",
        "log --all",
        "log --from s1",
        "sessions",
    ]
    lines += [f"why {who} {key}", "diff --from s1", "replay", "audit", f"options {who} --all --gear", "verify"]
    for line in (*lines, "rules show", "undo --dry-run", f"expect {who} {key}=999"):
        typed(line, None)
        typed(f"{line} --json", None)
    for line in ("log --format csv", "replay --format md", f"sheet {who} --format html", "--help"):
        typed(line)


def test_writes_and_refusals(both):
    typed = both("milestone", "new Mira\nraise Mira vigor=3 lore=3 craft\nfinish Mira")
    for line in ("session One --date 2026-02-01", "milestone Mira", "award Mira 5 money --key once --json"):
        typed(line, None)
    typed("award Mira 5 money --key once")
    typed("award Mira 6 money --key once --json", 1)
    typed("spend Mira 5 money --note 'a hat' --secret")
    assert "--cascade" in typed("undo 3", 1).err
    for line in ("undo 3 --json", "sheet Nobody", "rase Mira", "plan Mira lore=4", "undo 3 --cascade --json"):
        typed(line, None)
    typed("award Mira 1 --for s0", None)
    typed("amend 2 new Mirabel --note renamed")
    typed("log --all --json")


def test_files_are_read_and_written_where_the_command_is_typed(both):
    files = {
        "base.toml": 'extends = "freeform"\n[pools.luck]\n',
        "house.toml": 'extends = "base.toml"\n[pools.fame]\n',
        "bad.toml": 'extends = "freeform"\nnonsense = 1\n',
        "xp.csv": "Date,Character,XP,Note\n2026-01-02,Kit,4,Wolves\n2026-01-03,Kit,x,Odd\n",
        "good.csv": "Date,Character,XP,Note\n2026-01-02,Kit,4,Wolves\n",
        "night.txt": "! [bad-pack] rules adopt bad.toml\nrules adopt house.toml\nportrait Kit face.png\n"
        "award Kit 2 fame --key fame\n",
        "broken.txt": "award Kit 1\nportrait Kit nowhere.png\n",
    }
    typed = both("freeform", "new Kit", files)
    typed("audit --under house.toml")
    typed("rules adopt bad.toml", 1)
    typed("rules adopt base.toml --json")
    typed("portrait Kit face.png")
    typed("run night.txt")
    assert "Line 2" in typed("run broken.txt", 1).err
    for line in ("import xp.csv", "import good.csv --dry-run", "import good.csv --json", "import good.csv"):
        typed(line, None)
    typed("expect Kit fame=2 experience=4")
    typed("sheet Kit -o kit.html")
    assert "data:image/jpeg" in Path("kit.html").read_text()
    typed("rules new mine.toml")


def test_backups(both):
    typed = both("freeform", "new Kit\nnote 'a slip'", {"notes.txt": "mine"})
    typed("export first.jsonl")
    assert Path("first.jsonl").stat().st_mode & 0o077 == 0
    typed("import first.jsonl")
    typed("redact 3")
    typed("import first.jsonl", 1)
    typed("export first.jsonl --scrub --json")
    assert "a slip" not in Path("first.jsonl").read_text()
    typed("export notes.txt", 1)
    typed("fork other.ledger")
    typed("award Kit 1 --store other.ledger")
    typed("export other.jsonl --store other.ledger")
    typed("award Kit 2")
    assert "[backup-differs]" in typed("export other.jsonl", 1).err
    assert "ledger merge other.jsonl" in typed("import other.jsonl", 1).err
    typed("merge other.jsonl")
    typed("expect Kit experience=3")


def test_salvaging_a_damaged_store(both, tmp_path):
    typed = both("freeform", "new Kit\nnote torn\naward Kit 1")
    for side in ("near", "far"):
        with closing(sqlite3.connect(tmp_path / f"{side}.ledger")) as connection, connection:
            connection.execute("UPDATE stored_events SET state = CAST(replace(state, 'torn', 'worn') AS BLOB)")
    typed("verify", 3)
    typed("export all.jsonl --salvage")
    typed("import all.jsonl --store new.ledger")
    assert Path("all.remnants.jsonl").read_bytes() == (tmp_path / "near/all.remnants.jsonl").read_bytes()


def test_members(both):
    typed = both("freeform", "new Kit")
    for line in ("invite Ann --character Kit", "invite Bo --json", "members --hand Kit Bo", "proposals --all"):
        typed(line)
    typed("members --revoke Ann --json")
    for line in ("members --revoke Nobody", "approve 1", "decline 1", "invite GM"):
        typed(line, 1)


def test_forks(both):
    typed = both("freeform", "new Kit\nsession One --date 2026-01-01\naward Kit 10")
    typed("fork laptop.ledger")
    typed("fork laptop.ledger", 1)
    typed("fork early.ledger --at 2 --json")
    typed("fork never.ledger --at 99", 1)
    assert not Path("never.ledger").exists()
    for line in ("spend Kit 10 --store laptop.ledger", "new Rue --store laptop.ledger", "spend Kit 9"):
        typed(line)
    assert "Rue" in typed("diff --against laptop.ledger").out
    assert "--skip 5" in typed("merge laptop.ledger", 1).err
    typed("merge laptop.ledger --json", 1)
    typed("merge laptop.ledger --keep --dry-run")
    typed("merge laptop.ledger --skip 5")
    assert "nothing that is not here" in typed("merge laptop.ledger").out
    typed("merge nowhere.ledger", 1)


def test_a_script_merges_and_forks_all_or_nothing(both):
    files = {
        "fails.txt": "merge laptop.ledger\nfork next.ledger\nspend Kit 99\n",
        "holds.txt": "! [no-file] merge none.ledger\nmerge laptop.ledger\nexpect Kit experience=3\n"
        "fork next.ledger\naward Kit 1\n",
    }
    typed = both("freeform", "new Kit", files)
    typed("fork laptop.ledger")
    typed("award Kit 3 --store laptop.ledger")
    typed("run fails.txt", 1)
    typed("run holds.txt --key k", 1)
    typed("run holds.txt --dry-run")
    typed("expect Kit experience=0")
    assert not Path("next.ledger").exists()
    assert "next.ledger is a fork" in typed("run holds.txt").out
    typed("expect Kit experience=4")
    typed("expect Kit experience=3 --store next.ledger")
