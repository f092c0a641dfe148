"""Forks over the API and at the Desk. Whatever is uploaded may have come from anyone."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from ledger.access import CampaignDirectory
from ledger.exchange import forks
from ledger.service import Ledger
from tests.web.conftest import browser  # noqa: F401


@pytest.fixture
def api(table):
    token = table.invitations["GM"].token
    address = f"{table.server.url}/api/campaigns/{token.rpartition('_')[0]}"
    with httpx.Client(
        base_url=address, headers={"Authorization": f"Bearer {token}"}, trust_env=False
    ) as client:
        yield client


def play_apart(table, file):
    """Gives the number that the conflict has in the fork."""
    table.ledger.do("award Tam 10 money")
    forks.fork(table.ledger, file)
    purse = table.ledger.sheet("Tam").values["money"]
    with Ledger.open(file) as fork:
        spent = fork.do(f"spend Tam {purse} money").entries[0].number
        fork.do("new Rue")
    table.ledger.do("spend Tam 1 money")
    return spent


def test_a_fork_is_downloaded_compared_and_merged(table, api, tmp_path):
    (early := tmp_path / "early.ledger").write_bytes(api.get("/fork", params={"at": "3"}).content)
    with Ledger.open(early) as fork:
        assert (fork.count(), fork.origin[:2]) == (3, (table.server.url, 3))
    spent = play_apart(table, file := tmp_path / "laptop.ledger")
    differing = api.post("/compare", content=file.read_bytes()).json()["characters"]
    assert [one["character"] for one in differing] == ["Tam", "Rue"]
    assert api.post("/merge", content=file.read_bytes()).json()["error"]["entries"] == [spent]
    for entries in (2, 0):
        assert (
            len(api.post("/merge", content=file.read_bytes(), params={"skip": spent}).json()["entries"])
            == entries
        )
    assert "Rue" in table.ledger.about().characters


@pytest.mark.parametrize(
    "change",
    [
        "ALTER TABLE stored_events RENAME TO moved; CREATE VIEW stored_events AS SELECT * FROM moved",
        "CREATE TRIGGER spy AFTER INSERT ON stored_events BEGIN SELECT 1; END",
        "UPDATE stored_events SET state = CAST(replace(state, 'Rue', 'Roo') AS BLOB)",
        "DELETE FROM stored_events WHERE originator_version = 4",
        "DROP TABLE stored_events",
        b"",
        b"Date,XP\n",
        b"SQLite format 3\0" + b"\xff" * 5000,
    ],
    ids=lambda change: str(change[:12]),
)
def test_an_upload_that_is_no_sound_fork_is_refused_by_its_own_name(table, api, tmp_path, change):
    play_apart(table, file := tmp_path / "laptop.ledger")
    if isinstance(change, bytes):
        file.write_bytes(change)
    else:
        with closing(sqlite3.connect(file)) as connection:
            connection.executescript(change)
    before = table.ledger.verify()
    for route in ("/compare", "/merge"):
        answer = api.post(route, content=file.read_bytes(), params={"filename": "mine.ledger"})
        assert (answer.status_code, answer.json()["error"]["rule"]) == (422, "bad-fork")
        assert "sent.ledger" not in answer.text
    assert table.ledger.verify() == before


def test_a_fork_in_a_served_folder_never_takes_the_campaigns_place(table, caplog):
    original = Path(table.ledger.where)
    forks.fork(table.ledger, original.with_name("a.ledger"))
    with CampaignDirectory(original.parent) as directory:
        assert [one.ledger.where for one in directory.campaigns()] == [str(original)]
    assert f"It is a fork of {original}" in caplog.text


def test_a_fork_says_what_it_is(table, cli, monkeypatch):
    shutil.copy(table.ledger.where, "campaign.ledger")
    cli("fork laptop.ledger")
    assert "is itself a fork" in cli("merge campaign.ledger --store laptop.ledger").err
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    assert f"a fork of {Path('campaign.ledger').resolve()}" in cli("party --store laptop.ledger").err
    assert cli("party").err == ""


def test_the_gm_looks_through_a_fork_and_merges_it_on_a_phone(table, browser, tmp_path):  # noqa: F811
    play_apart(table, file := tmp_path / "laptop.ledger")
    with browser.new_context(viewport={"width": 390, "height": 800}) as context:
        page = context.new_page()
        page.goto(table.invitations["GM"].link)
        page.goto(f"{table.server.url}/c/{table.ledger.about().id}/desk/forks")
        with page.expect_download() as download:
            page.get_by_role("button", name="Download a fork").click()
        assert Path(download.value.path()).read_bytes().startswith(b"SQLite")
        page.get_by_label("The fork").set_input_files(file)
        page.get_by_role("button", name="Look through it").click()
        page.get_by_label("Leave out #").check()
        page.get_by_role("button", name="Tam", exact=True).click()
        page.get_by_role("button", name="Back to the merge").click()
        page.get_by_role("button", name="Merge it").wait_for()
        assert "Rue" not in table.ledger.about().characters
        page.get_by_role("button", name="Merge it").click()
        page.get_by_role("heading", name="It is merged").wait_for()
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert "Rue" in table.ledger.about().characters


def test_what_is_suggested_on_a_fork_is_for_the_fork(cli):
    for line in ("init Ours --rules freeform", "fork laptop.ledger"):
        cli(line)
    Path("xp.csv").write_text("Date,Character,XP\n2026-01-02,Kit,4\n")
    assert "ledger undo 2 --store laptop.ledger" in cli("import xp.csv --store laptop.ledger").out
    assert "ledger log --store laptop.ledger" in cli("undo 99 --store laptop.ledger", 1).err
    assert "--store" not in cli("undo 99", 1).err
