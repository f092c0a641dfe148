import socket
from urllib.parse import urlsplit

import httpx
import pytest

from ledger.service import Ledger
from ledger.web.guards import MAX_BODY, Site
from ledger.web.rate_limit import BURST, RateLimiter
from tests.access.tables import RULES
from tests.web.routes import ROUTES, STREAM

AWARD = {"verb": "award", "who": "mira", "amount": "1"}


def test_serve_listens_on_loopback_asks_for_a_token_and_logs_none(serve, tmp_path):
    Ledger.start(store := tmp_path / "one.ledger", "One", "freeform").close()
    server = serve(store)
    assert urlsplit(server.url).hostname == "127.0.0.1"
    with httpx.Client(base_url=server.url, follow_redirects=True, trust_env=False) as browser:
        assert browser.get("/").status_code == 401
        assert "The party" in browser.get(server.link).text
        assert browser.post("/campaigns", data={"name": "Two", "rules": "freeform"}).status_code == 409
    assert server.stop() == ""
    assert server.process.returncode == 0
    assert [file.name for file in tmp_path.iterdir()] == ["one.ledger"]  # so that a copy of it is whole


def test_a_port_that_is_taken_is_a_clear_refusal(cli):
    cli("init One --rules freeform")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "[cannot-listen]" in cli(f"serve --port {taken.getsockname()[1]}", code=1).err


@pytest.mark.parametrize(
    ("site", "host", "answers"),
    [
        (Site("http://127.0.0.1:8420"), "localhost:8420", True),
        (Site("http://127.0.0.1:8420"), "stranger.example", False),
        (Site("http://127.0.0.1:8420"), "localhost.stranger.example", False),
        (Site("http://127.0.0.1:8420"), "192.0.2.7:8420", False),
        (Site("http://127.0.0.1:8420"), "", False),
        (Site("http://den:8420", open=True), "192.0.2.7:8420", True),
        (Site("https://ledger.example", stated=True), "Ledger.example", True),
    ],
)
def test_the_names_that_a_server_answers_to(site, host, answers):
    assert site.answers_to(host) == answers


def test_a_foreign_host_header_is_refused_even_with_a_token(served):
    response = served.client("GM").get(served.api, headers={"Host": "stranger.example"})
    assert (response.status_code, response.json()["error"]["rule"]) == (400, "foreign-host")


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://stranger.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:9999"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_cannot_write_with_a_members_cookie(served, headers):
    gm = served.browser("GM")
    assert gm.post(f"{served.home}/do", data=AWARD, headers=headers).status_code == 403
    assert gm.post(f"{served.api}/commands", json={"line": "award Mira 1"}).status_code == 401
    assert gm.post(f"{served.home}/do", data=AWARD, headers={"Origin": str(gm.base_url)}).status_code == 200
    assert served.ledger.sheet("Mira").values["points"] == 6


def test_following_a_link_writes_nothing(served):
    head = served.ledger.about().entries
    for more in ({}, {"preview": "1"}, {"line": "award Mira 1", "preview": "1"}):
        assert served.browser("GM").get(f"{served.home}/do", params=AWARD | more).status_code == 200
    assert served.ledger.about().entries == head


def test_the_cookie_is_out_of_reach_of_scripts_and_other_sites(served):
    cookie = served.client().get(f"/join/{served.tokens['Ann']}").headers["set-cookie"].lower()
    assert "httponly" in cookie and "samesite=lax" in cookie


def test_users_text_stays_text_on_every_page(served):
    text, gm = '<img src=x onerror="alert(1)">', served.client("GM")
    for verb, body in (
        ("session", {"title": text, "game_date": text}),
        ("set", {"who": "Mira", "fields": [f"name=Mira {text}", f"concept={text}"]}),
        ("give", {"who": "Mira", "item": text, "note": text}),
        ("award", {"who": "Mira", "amount": 1, "note": text}),
    ):
        assert gm.post(f"{served.api}/commands/{verb}", json=body).status_code == 200
    gm.post(f"{served.api}/members", json={"name": text})
    served.do("Ann", f"award Mira 1 --note '{text}'")
    pages = [x for x in ROUTES if x.method == "GET" and x.path.startswith("/c/") and x != STREAM]
    shown = [route.send(gm, served.id) for route in pages] + [gm.get(f"{served.home}/timeline?at={text}")]
    assert sum("&lt;img" in page.text for page in shown) > 8
    downloads = [page for page in shown if page.headers.get("content-disposition", "").startswith("attachment")]
    assert not [page.url for page in downloads if "html" in page.headers["content-type"]]
    assert not [page.url for page in shown if "<img src=x" in page.text and page not in downloads]
    assert all("default-src 'self'" in page.headers["content-security-policy"] for page in shown)


def test_a_large_request_is_refused_whether_or_not_it_says_its_size(served):
    for content in (b" " * (MAX_BODY + 1), iter([b" " * MAX_BODY] * 2)):
        response = served.client("GM").post(f"{served.api}/commands", content=content)
        assert (response.status_code, response.json()["error"]["rule"]) == (413, "too-large")


def test_one_members_flood_is_refused_and_holds_up_nobody_else(served):
    now = [0.0]
    served.app.state.rate_limiter = RateLimiter(1, lambda: now[0])
    ann, stranger = served.client("Ann"), served.client()
    assert [ann.get(served.api).status_code for _ in range(BURST + 1)] == [200] * BURST + [429]
    assert [stranger.get(served.api).status_code for _ in range(2)] == [401, 429]
    assert served.client("Bo").get(served.api).status_code == 200
    now[0] += 1
    assert ann.get(served.api).status_code == 200


def test_no_request_can_name_a_file_on_the_server(served, tmp_path, monkeypatch):
    (file := tmp_path / "house.toml").write_text(RULES.replace("5 + lore", "9"))
    monkeypatch.chdir(tmp_path)
    gm, head = served.client("GM"), served.ledger.about().entries
    for name in (str(file), file.name):
        for rules in (name, f'extends = "{name}"'):
            for path in (f"{served.api}/rules/adopt", f"{served.api}/audit"):
                assert gm.post(path, json={"rules": rules}).is_client_error
            assert gm.post("/api/campaigns", json={"name": "New", "rules": rules}).is_client_error
        assert gm.post(f"{served.api}/run", json={"script": f"rules adopt {name}"}).status_code == 422
    assert served.ledger.about().entries == head


def test_a_campaigns_name_cannot_put_its_file_outside_the_folder(served, tmp_path):
    assert served.client("GM").post("/api/campaigns", json={"name": "../Up", "rules": "freeform"}).is_success
    assert (tmp_path / "up.ledger").exists()
