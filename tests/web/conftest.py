"""A served table: in this process for most tests, and as `ledger serve` where that matters."""

import json
import shutil
import subprocess
import sys
from dataclasses import dataclass

import pytest
from starlette.testclient import TestClient

from ledger.access import CampaignDirectory, SharedCampaign
from ledger.service import Ledger
from ledger.text import slug
from ledger.web.app import create_app
from ledger.web.guards import Site
from ledger.web.rate_limit import RateLimiter
from tests.access.tables import SCRIPT, game
from tests.stores import fixed_clock

URL = "http://127.0.0.1:8420"
SEED = "5eed" * 8


@dataclass
class Served:
    """Ann plays Mira, and Bo plays Tam. The outsider is the GM of another campaign on the same server."""

    app: object
    ledger: Ledger  # opened apart from the server, as the command line would
    tokens: dict

    def __post_init__(self):
        self.id = self.ledger.about().id
        self.api, self.home = f"/api/campaigns/{self.id}", f"/c/{self.id}"

    def client(self, name=None):
        headers = {"Authorization": f"Bearer {self.tokens[name]}"} if name else {}
        return TestClient(self.app, URL, headers=headers, follow_redirects=False)

    def browser(self, name):
        client = self.client()
        assert client.get(f"/join/{self.tokens[name]}").status_code == 303
        return client

    def do(self, name, line, **more):
        return self.client(name).post(f"{self.api}/commands", json={"line": line}, **more)


@pytest.fixture(scope="session")
def app():
    """Building the routes is the slow part, so each test puts its own directory behind the same ones."""
    return create_app(None, Site(URL))


@pytest.fixture
def served(app, address, store_kind, tmp_path):
    shared = store_kind == "postgres"
    with (
        Ledger.start(address, "The Ford", game(), clock=fixed_clock, seed=SEED) as ledger,
        Ledger.start(address if shared else tmp_path / "other.ledger", "Elsewhere", game()) as other,
        CampaignDirectory(address if shared else tmp_path) as directory,
    ):
        ledger.run(SCRIPT)
        campaign = SharedCampaign(ledger)
        tokens = {
            "GM": campaign.invite("GM", gm=True).token,
            "Ann": campaign.invite("Ann", characters=["Mira"]).token,
            "Bo": campaign.invite("Bo", characters=["Tam"]).token,
            "revoked": campaign.invite("Cy", gm=True).token,
            "outsider": SharedCampaign(other).invite("GM", gm=True).token,
        }
        campaign.revoke("Cy")
        app.state.directory, app.state.rate_limiter = directory, RateLimiter(0)
        yield Served(app, ledger, tokens)


@dataclass
class Server:
    process: subprocess.Popen
    url: str
    link: str

    def stop(self):
        """What it wrote to stderr."""
        self.process.terminate()
        return self.process.communicate(timeout=30)[1]


@pytest.fixture(scope="module")
def serve():
    started = []

    def serve(store, *words):
        command = [
            sys.executable,
            "-m",
            "ledger",
            "--store",
            str(store),
            "serve",
            "--port",
            "0",
            "--json",
            *words,
        ]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        started.append(process)
        said = json.loads(process.stdout.readline() or pytest.fail(process.stderr.read()))
        return Server(process, said["url"], said["link"])

    yield serve
    for process in started:
        process.kill()
        process.communicate()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("campaigns")


@pytest.fixture(scope="module")
def server(serve, folder):
    return serve(folder)


@pytest.fixture
def window(browser, server):
    """Opens a link in a browser of its own. No page may fail, or ask anything of another site."""
    faults, contexts = [], []

    def window(link, width=1280):
        contexts.append(context := browser.new_context(viewport={"width": width, "height": 800}))
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: request.url.startswith(server.url) or faults.append(request.url))
        page.on("response", lambda response: response.status < 500 or faults.append(response.url))
        page.goto(link)
        return page

    yield window
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def table(request, folder, window, server):
    """The GM and Ann, who plays Mira, in a campaign under way."""
    with Ledger.start(folder / f"{slug(request.node.name)}.ledger", "The Ford", game()) as ledger:
        ledger.run(SCRIPT)
        shared = SharedCampaign(ledger)
        links = shared.invite("GM", True, url=server.url), shared.invite("Ann", False, ["Mira"], server.url)
        yield ledger, *(window(one.link) for one in links)
