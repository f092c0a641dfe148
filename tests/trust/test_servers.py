"""A real server, among bad files, waiting writers, stalled clients and signals."""

import shutil
import signal
import socket
import sqlite3
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlsplit

import httpx

from ledger.access import CampaignDirectory
from ledger.service import Ledger
from tests.trust.conftest import EVENING
from tests.trust.serving import api, gm_token, serving
from tests.trust.tampering import execute, rewrite


def experience(client, who="Ann"):
    return client.get(f"/characters/{who}/sheet").json()["values"]["experience"]


def test_bad_files_are_named_and_the_other_campaigns_are_served(played, start):
    folder = played.parent
    for name in ("edited", "memberless", "cut"):
        start("freeform", EVENING, name, folder / f"{name}.ledger").close()
    tokens = [gm_token(played), gm_token(folder / "edited.ledger"), gm_token(folder / "memberless.ledger")]
    rewrite(folder / "edited.ledger", 2, b"{}")
    execute(
        folder / "memberless.ledger",
        "UPDATE stored_events SET state = x'00' WHERE originator_id LIKE '%/access'",
    )
    (folder / "cut.ledger").write_bytes((folder / "cut.ledger").read_bytes()[:9000])
    (folder / "notes.ledger").write_text("Ann owes Bo 3 gold.\n" * 50)
    with serving(folder) as server, api(server, tokens[0]) as gm, api(server, tokens[1]) as unlucky:
        assert experience(gm) == 70
        assert "damaged at entry 2" in unlucky.get("/export").json()["error"]["message"]
        cookies = {f"ledger-{token.rpartition('_')[0]}": token for token in tokens}
        listed = httpx.get(f"{server.said['url']}/api/campaigns", cookies=cookies, trust_env=False)
        assert [campaign["name"] for campaign in listed.json()] == ["Played"]
        server.terminate()
        complaints = server.stderr.read()
    assert all(
        f"{name}.ledger cannot be served" in complaints for name in ("edited", "memberless", "cut", "notes")
    )
    assert "Traceback" not in complaints


def test_a_folders_campaign_is_followed_when_its_file_is_renamed_or_replaced(played, start, tmp_path):
    token = gm_token(played)
    start("freeform", name="Other", at=tmp_path / "other.ledger").close()
    other = gm_token(tmp_path / "other.ledger")
    with CampaignDirectory(played.parent) as directory:
        assert directory.access(token).gm
        renamed = played.rename(played.with_name("renamed.ledger"))
        assert directory.access(token).ledger.do("award Ann 1").entries[0].number == 11
        (tmp_path / "other.ledger").replace(renamed)
        assert directory.access(other).ledger.about().name == "Other"
        assert directory.access(token) is None


def test_a_sync_tool_loses_nothing_and_a_hangup_leaves_one_whole_file(played, tmp_path):
    with serving(played) as server, api(server, gm_token(played)) as gm:
        for _ in range(3):
            for _ in range(7):
                gm.post("/commands", json={"line": "award Ann 1"}).raise_for_status()
            shutil.copy(played, tmp_path / "synced").replace(played)
        server.send_signal(signal.SIGHUP)
        assert server.wait(60) == 0
    with Ledger.open(shutil.copy(played, tmp_path)) as campaign:
        assert campaign.verify().entries == 31


def test_waiting_writers_stall_no_reader_and_are_refused_when_the_server_stops(played):
    """There are more of them than the server has threads, and one client never finishes its request."""
    token = gm_token(played)
    with (
        serving(played) as server,
        api(server, token) as gm,
        closing(sqlite3.connect(played)) as holder,
        socket.create_connection(("127.0.0.1", urlsplit(server.said["url"]).port)) as stalled,
        ThreadPoolExecutor(60) as threads,
    ):
        holder.execute("BEGIN IMMEDIATE")
        headers = f"Host: 127.0.0.1\r\nAuthorization: Bearer {token}\r\nContent-Length: 99"
        stalled.sendall(f"POST {gm.base_url.path}commands HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        sent = threading.Semaphore(0)
        noted = {"trace": lambda step, _: step == "http11.send_request_body.complete" and sent.release()}
        award = {"json": {"line": "award Ann 1"}, "extensions": noted}
        writes = [threads.submit(gm.post, "/commands", **award) for _ in range(60)]
        assert all(sent.acquire(timeout=60) for _ in writes)
        for _ in range(20):
            assert len(gm.get("/log", timeout=30).json()["entries"]) == 10
        assert not any(write.done() for write in writes)
        server.terminate()
        assert {write.result().json()["error"]["rule"] for write in writes} == {"closing"}
        assert (server.stderr.read(), server.wait()) == ("", 0)
    with Ledger.open(played) as campaign:
        assert campaign.verify().entries == 10


def test_a_long_import_is_made_apart_and_answers_as_a_short_one_does(played):
    rows = "".join(f"2026-06-01,Ann,1,Deed number {n} of the long evening\n" for n in range(1500))
    log = f"Date,Character,XP,Note\n{rows}"
    with serving(played) as server, api(server, gm_token(played)) as gm:
        refused = gm.post("/import?filename=log.csv&pool=nonesuch", content=log)
        assert refused.json()["error"]["rule"] == "unknown-pool"
        assert gm.post("/import?filename=log.csv", content=log).json()["added"] == 1500
        assert experience(gm) == 1570


def test_scripts_are_served_as_scripts_whatever_the_system_calls_them(played):
    program = "import mimetypes, ledger.cli.main as m; mimetypes.add_type('text/plain', '.js'); m.main()"
    with serving(played, command=[sys.executable, "-c", program]) as server:
        script = httpx.get(f"{server.said['url']}/static/ledger.js", trust_env=False)
    assert (script.status_code, script.headers["content-type"].partition(";")[0]) == (200, "text/javascript")
