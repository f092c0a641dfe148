"""The proxy of docs/service.md, with real TLS, in front of two servers on one PostgreSQL database."""

import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import pytest

from tests.trust.conftest import EVENING
from tests.trust.serving import events, free_port, serving

NAME = "ledger.example.org"
SITE = f"https://{NAME}"
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
MANUAL = Path(__file__).parents[2] / "docs/service.md"
AROUND = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    add_header X-Server $upstream_addr always;
    upstream ledgers {{ server 127.0.0.1:{0}; server 127.0.0.1:{1}; }}
    {2}
}}
"""

pytestmark = pytest.mark.skipif(not NGINX, reason="nginx is not installed")


class ToProxy(httpx.HTTPTransport):
    """Sends everything to the proxy on loopback, and checks its certificate against the site's name."""

    def __init__(self, port, certificate):
        super().__init__(verify=ssl.create_default_context(cafile=certificate))
        self.port = port

    def handle_request(self, request):
        url = request.url.copy_with(host="127.0.0.1", port=self.port)
        extensions = request.extensions | {"sni_hostname": NAME}
        sent = httpx.Request(
            request.method, url, headers=request.headers, stream=request.stream, extensions=extensions
        )
        return super().handle_request(sent)


@contextmanager
def proxy(folder, servers):
    """Only the addresses and the certificate's folder differ from the manual's."""
    subject = ["-subj", f"/CN={NAME}", "-addext", f"subjectAltName=DNS:{NAME}"]
    files = ["-keyout", folder / "privkey.pem", "-out", folder / "fullchain.pem"]
    subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *subject, *files], check=True)
    port, documented = free_port(), re.search(r"```nginx\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    ours = {"listen 443": f"listen 127.0.0.1:{port}", "/etc/ssl/ledger": folder, "127.0.0.1:8420": "ledgers"}
    for theirs, here in ours.items():
        assert theirs in documented
        documented = documented.replace(theirs, str(here))
    (folder / "nginx.conf").write_text(AROUND.format(*servers, documented))
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            while nginx.poll() is None:
                with socket.socket() as probe:
                    if not probe.connect_ex(("127.0.0.1", port)):
                        break
                time.sleep(0.05)
            yield port
        finally:
            nginx.kill()


@pytest.fixture
def site(postgres, tmp_path):
    """A maker of clients, and the database."""
    database, ports = postgres.database(), (free_port(), free_port())
    with ExitStack() as running:
        for port in ports:
            running.enter_context(serving(database, "--url", SITE, port=port))
        port = running.enter_context(proxy(tmp_path, ports))

        def client(token=None):
            headers = {"Authorization": f"Bearer {token}"} if token else {"Origin": SITE}
            transport = ToProxy(port, tmp_path / "fullchain.pem")
            return running.enter_context(
                httpx.Client(base_url=SITE, headers=headers, transport=transport, timeout=60, trust_env=False)
            )

        yield client, database


def from_both(client, path):
    """The proxy takes the servers in turn."""
    answers = [client.get(path) for _ in range(2)]
    assert len({answer.headers["x-server"] for answer in answers}) == 2
    return answers


def test_sign_in_the_stream_a_revocation_and_a_restore(site, start, cli, tmp_path):
    client, database = site
    start("freeform", EVENING, name="The Ford", at=database)
    gm = client(token := cli(f"--store {database} invite GM --gm --json").json["token"])
    api, home = f"/api/campaigns/{token.rpartition('_')[0]}", f"/c/{token.rpartition('_')[0]}"

    invited = gm.post(f"{api}/members", json={"name": "Sam", "characters": ["Ann"]}).json()
    assert invited["link"].startswith(f"{SITE}/join/")
    joined = (browser := client()).get(invited["link"])
    assert joined.headers["location"].removeprefix(SITE) == home
    assert {"secure", "httponly"} <= set(joined.headers["set-cookie"].lower().split("; "))
    assert all("Ann" in page.text for page in from_both(browser, home))
    assert browser.post(f"{home}/leave", headers={"Origin": "https://elsewhere.example"}).status_code == 403

    with browser.stream("GET", f"{api}/stream?since=10") as stream:
        news = events(stream)
        for number in (11, 12):  # one through each server
            gm.post(f"{api}/commands", json={"line": "award Ann 1"}).raise_for_status()
            assert next(news)["number"] == number
        gm.delete(f"{api}/members/Sam").raise_for_status()
        gm.post(f"{api}/commands", json={"line": "award Ann 1"}).raise_for_status()
        assert list(news) == []
    assert [page.status_code for page in from_both(browser, home)] == [401, 401]

    # Past nginx's own limit on a body, and long enough to be restored in a process of its own.
    other = start("freeform", EVENING + f"note Ann {'x' * 9000}\n" * 150, "The Mill", tmp_path / "mill.ledger")
    cli("--store mill.ledger invite Pat --character Bo")
    cli("--store mill.ledger export mill.jsonl")
    restored = gm.post("/api/campaigns/restore", content=(tmp_path / "mill.jsonl").read_bytes()).json()
    mill, api = client(restored["invitation"]["token"]), f"/api/campaigns/{restored['campaign']['id']}"
    assert [answer.json()["head"] for answer in from_both(mill, f"{api}/verify")] == [other.verify().head] * 2
    assert "Pat" in mill.get(f"{api}/members").text
    assert gm.post("/api/campaigns/restore", content=mill.get(f"{api}/export").content).status_code == 409
