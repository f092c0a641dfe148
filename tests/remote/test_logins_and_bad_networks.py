"""Where a token is kept and sent, and what happens when the other end is not what it should be."""

import http.client
import os
import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from ledger.access import SharedCampaign
from ledger.errors import StoreError
from ledger.remote import logins
from ledger.remote.connection import Connection, _Lost
from ledger.service import Ledger


@contextmanager
def impostor(status, body=b"", **headers):
    """A server on loopback that gives one answer to everything. Yields its address and what it was sent."""
    heard = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            heard.append(str(self.headers))
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", heard
        server.shutdown()


def test_a_login_is_kept_privately_used_and_forgotten(table, cli):
    assert "as Ann, a player" in cli(["login", table.invitations["Ann"].link]).out
    (file,) = Path(os.environ["XDG_CONFIG_HOME"]).rglob("*.json")
    assert (file.stat().st_mode | file.parent.stat().st_mode) & 0o077 == 0
    assert cli("note hello --json").json["entries"][0]["author"] == "Ann"
    assert table.invitations["Ann"].token not in cli("login --json").out
    with Ledger.open(table.server.url + "/") as ledger:
        assert ledger.sheet("Mira") == table.ledger.sheet("Mira")
    cli("logout")
    assert not file.exists()
    assert "[no-store]" in cli("party", 3).err
    assert "ledger login LINK" in cli(f"party --store {table.server.url}", 1).err


def test_a_campaign_in_the_folder_comes_before_a_login(table, cli):
    cli(["login", table.invitations["GM"].link])
    cli("init Mine --rules freeform")
    assert "Mira" not in cli("party").out
    assert "Mira" in cli(f"party --store {table.server.url}").out


def test_the_author_and_the_campaign_choose_among_logins(table, cli):
    for name in ("GM", "Ann", "Bo"):
        cli(["login", table.invitations[name].link])
    assert cli("note hello --as ann --json").json["entries"][0]["author"] == "Ann"
    cli("logout")
    cli("logout")
    cli(f"init Second --rules freeform --store {table.server.url}")
    assert "Mira" not in cli("party").out
    assert "Mira" in cli("party --campaign the-ford").out
    assert "[no-campaign]" in cli(f"party --campaign Third --store {table.server.url}", 3).err


def test_a_backup_of_another_campaign_becomes_a_new_one_there(table, cli):
    for line in ("init Other --rules freeform", "new Kit", "export other.jsonl"):
        cli(line)
    cli(["login", table.invitations["GM"].link])
    cli(f"import other.jsonl --dry-run --store {table.server.url}")
    assert len(table.server.directory.campaigns()) == 1
    assert "logged in to Other" in cli(f"import other.jsonl --store {table.server.url}").out
    assert "Kit" in cli(f"party --store {table.server.url}").out


def test_a_link_that_runs_out_gives_a_login_that_lasts(table, cli):
    printed = SharedCampaign(Ledger.open(table.ledger.where)).invite(
        "GM", True, url=table.server.url, brief=True
    )
    cli(["login", printed.link])
    shared = SharedCampaign(table.ledger)
    assert shared.invitation_of(logins.kept()[0].token, shared.memberships.read()).expires is None


def test_a_bad_or_revoked_link_is_not_kept(table, cli):
    link = table.invitations["Ann"].link
    SharedCampaign(table.ledger).revoke("Ann")
    assert "revoked" in cli(["login", link], 1).err
    for wrong in (table.server.url, "ftp://127.0.0.1/join/x", "nonsense", f"{table.server.url}/join/a%0Ab"):
        assert cli(["login", wrong], None).code in (1, 2)
    assert logins.kept() == []
    assert link.rpartition("/")[2] not in cli(["party", "--store", link], 2).err


def test_a_token_goes_to_no_other_port_redirect_or_proxy(table, cli, monkeypatch):
    cli(["login", table.invitations["Ann"].link])
    with impostor(200) as (elsewhere, heard), impostor(307, Location=elsewhere) as (redirecting, _):
        assert "[not-signed-in]" in cli(f"party --store {elsewhere}", 1).err
        for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
            monkeypatch.setenv(name, elsewhere)
        monkeypatch.setenv("no_proxy", "")
        cli("party")
        monkeypatch.setenv("LEDGER_TOKEN", "a_b")
        assert "[not-a-ledger]" in cli(f"party --store {redirecting}", 3).err
    assert heard == []


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("HTTP://Host:80/", "http://host", True),
        ("https://host", "http://host", False),
        ("http://a:1", "http://a", False),
    ],
)
def test_a_server_is_its_scheme_host_and_port(first, second, same):
    assert (logins.server_of(first) == logins.server_of(second)) == same


@pytest.mark.parametrize(
    ("status", "body", "rule"),
    [
        (200, b"<html>Welcome to the hotel's Wi-Fi", "not-a-ledger"),
        (404, b'{"error": "nope"}', "not-a-ledger"),
        (502, b"Bad Gateway", "unreachable"),
        (404, b'{"error": {"rule": "not-found", "message": "", "hint": "", "entries": []}}', "other-version"),
    ],
)
def test_what_is_not_this_ledger_is_named(cli, monkeypatch, status, body, rule):
    monkeypatch.setenv("LEDGER_TOKEN", "a_b")
    with impostor(status, body) as (address, _):
        assert cli(f"party --json --store {address}", 3).json["error"]["rule"] == rule


def test_a_server_that_is_not_running_or_of_another_release(table, cli, monkeypatch):
    table.be("GM")
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        assert "cannot be reached" in cli(f"party --store http://127.0.0.1:{unheard.getsockname()[1]}", 3).err
    releases = iter(["9.0/9"])
    monkeypatch.setattr("ledger.remote.wire.release", lambda: next(releases, "1.0/1"))
    assert "runs Campaign Ledger 1.0/1, and this is 9.0/9" in cli("party", 3).err


@pytest.fixture
def lose(monkeypatch):
    """The next so many answers are lost, after the server has done the work and forgotten that it did."""
    send, left = Connection._send, [0]

    def losing(self, name, line, source, key, wait):
        response = send(self, name, line, source, None, wait)
        if key and left[0]:
            left[0] -= 1
            response.read()
            raise _Lost("Connection reset", sent=True)
        return response

    monkeypatch.setattr(Connection, "_send", losing)
    return lambda count: left.__setitem__(0, count)


def test_a_write_whose_answer_is_lost_is_sent_again_and_counts_once(table, lose):
    gm, ann, before = table.open("GM"), table.open("Ann"), table.ledger.count()
    for write in (lambda: gm.do("award Mira 1"), lambda: gm.run("award Mira 1")):
        lose(2)
        assert len(write().entries) == 1
    lose(2)
    assert ann.do("award Mira 1").proposal.id == 1
    assert table.ledger.count() == before + 2


def test_a_connection_that_drops_after_the_write_gets_the_first_answer(table, monkeypatch):
    gm, before, respond = table.open("GM"), table.ledger.count(), http.client.HTTPConnection.getresponse

    def dropping(connection):
        monkeypatch.setattr(http.client.HTTPConnection, "getresponse", respond)
        respond(connection).read()
        raise http.client.RemoteDisconnected("closed")

    monkeypatch.setattr(http.client.HTTPConnection, "getresponse", dropping)
    assert gm.do("award Mira 1").entries[0].number == before + 1 == table.ledger.count()


def test_a_file_past_the_limit_is_not_sent(table, cli, monkeypatch):
    table.be("GM")
    cli("fork laptop.ledger")
    monkeypatch.setattr("ledger.remote.wire.MAX_CALL", 500)
    assert "[too-large]" in cli("merge laptop.ledger", 1).err


def test_a_write_that_is_never_confirmed_says_so(table, lose):
    gm, before = table.open("GM"), table.ledger.count()
    for count, script in ((9, "award Mira 1"), (1, "award Mira 1\naward Mira 1 --key own")):
        lose(count)
        with pytest.raises(StoreError, match="may or may not be stored"):
            gm.run(script)
    assert table.ledger.count() == before + 3


def test_a_download_that_is_cut_off_leaves_no_file(table, cli, monkeypatch):
    table.be("GM")
    monkeypatch.setattr(http.client.HTTPResponse, "read", lambda *_: b"")
    for line in ("export all.jsonl", "fork laptop.ledger"):
        assert "cut off" in cli(line, 3).err
    assert [file.name for file in Path().iterdir()] == ["served"]


def test_with_no_store_the_ledgers_in_the_folder_are_offered(cli):
    assert "ledger --store salt.ledger create" in cli("init Salt --rules freeform --store salt.ledger").out
    for line in ("party", "party --store ."):
        assert "Add --store salt.ledger." in cli(line, 3).err
