"""A GM cannot be locked out, and every way in needs a token."""

import re
from datetime import timedelta
from types import SimpleNamespace
from urllib.parse import quote

import pytest

from ledger.access import CampaignDirectory
from ledger.cli import network
from ledger.web.guards import Site
from tests.web.conftest import URL, app, served  # noqa: F401

# ruff: noqa: F811


def who(browser, served):
    answer = browser.get(f"{served.api}/me")
    return answer.json()["name"] if answer.status_code == 200 else None


def test_a_gm_who_tries_players_links_goes_back(served):
    browser = served.browser("GM")
    for name in ("Ann", "Bo"):
        browser.get(f"/join/{served.tokens[name]}")
        assert who(browser, served) == name
    assert "/as-gm" in browser.get(served.home).text
    browser.post(f"{served.home}/as-gm")
    assert who(browser, served) == "GM"


def test_a_player_cannot_go_back_to_a_gm_that_they_never_were(served):
    browser = served.browser("Ann")
    assert "/as-gm" not in browser.get(served.home).text
    browser.post(f"{served.home}/as-gm")
    assert who(browser, served) == "Ann"
    assert browser.post(f"{served.home}/leaving").status_code == 303
    assert who(browser, served) is None


def test_a_gm_is_shown_their_link_and_then_signed_out_as_everyone(served):
    browser = served.browser("GM")
    browser.get(f"/join/{served.tokens['Ann']}")
    [link] = re.findall(r'value="(http[^"]+)"', browser.post(f"{served.home}/leaving").text)
    browser.post(f"{served.home}/leave")
    assert who(browser, served) is None
    browser.get(link)
    assert who(browser, served) == "GM"


def test_the_printed_link_that_started_a_campaign_signs_its_gm_in_for_a_day(served, tmp_path_factory):
    with CampaignDirectory(tmp_path_factory.mktemp("empty")) as directory:
        served.app.state.directory, printed = directory, f"/join/{directory.opening_key}"
        browser = served.client()
        browser.get(printed)
        home = browser.post("/campaigns", data={"name": "New", "rules": "freeform"}).headers["location"]
        browser.post(f"{home}/leave")
        assert browser.get(f"{home}/desk").status_code == 401
        browser.get(printed)
        assert browser.get(f"{home}/desk").status_code == 200

        [shared] = directory.campaigns()
        tomorrow = shared.ledger.clock() + timedelta(days=1)
        shared.ledger.clock = lambda: tomorrow
        assert served.client().get(printed).status_code == 401


def test_restoring_on_another_port_leaves_the_gm_signed_in_to_both(served, tmp_path_factory):
    browser, original = served.browser("GM"), served.app.state.directory
    backup = browser.get(f"{served.api}/export").content
    with CampaignDirectory(tmp_path_factory.mktemp("other")) as other:
        served.app.state.directory = other  # the same cookies reach it, as they do another port
        browser.get(f"/join/{other.opening_key}")
        assert "restored" in browser.post("/campaigns/restore", files={"file": ("x.jsonl", backup)}).text
        for directory in (other, original):
            served.app.state.directory = directory
            assert browser.get(f"{served.home}/desk").status_code == 200


def test_a_link_that_does_not_work_says_why(served):
    whole = f"/join/{served.tokens['Ann']}"
    for browser in (served.client(), served.browser("Bo")):
        for link, why in (
            (whole[:-9], "cut off"),
            (f"/join/{served.tokens['revoked']}", "no longer works here"),
        ):
            for answer in (browser.get(link), browser.post("/join", data={"link": URL + link})):
                assert (answer.status_code, why in answer.text) == (401, True)
    assert served.client().get(f"{whole}).").status_code == 303


def test_a_shared_address_survives_signing_in(served):
    address, link = f"{served.home}/timeline?at=s1&who=Mira%20R", f"/join/{served.tokens['Ann']}"
    browser = served.client()
    browser.get(address)
    browser.post("/join", data={"link": link[:-3]})
    assert browser.post("/join", data={"link": link}).headers["location"] == address

    browser = served.client()
    browser.get(address)
    browser.get(f"{served.home}/revision")
    assert [browser.get(link).headers["location"] for _ in range(2)] == [address, served.home]


@pytest.mark.parametrize("wanted", ["//elsewhere.example", "/c/other", "HOME.example", "HOME/\r\nx: y"])
def test_signing_in_leads_only_to_the_campaigns_own_pages(served, wanted):
    cookie = {"Cookie": f"wanted={quote(wanted.replace('HOME', served.home), safe='')}"}
    assert (
        served.client().get(f"/join/{served.tokens['Ann']}", headers=cookie).headers["location"] == served.home
    )


def test_links_carry_the_wifi_address_though_the_gm_uses_loopback(served, monkeypatch):
    monkeypatch.setitem(served.app.state._state, "site", Site("http://192.0.2.7:8420", open=True))
    made = served.client("GM").post(f"{served.api}/members", json={"name": "Di", "characters": ["Mira"]}).json()
    assert made["link"].startswith("http://192.0.2.7:8420/join/")
    assert made["remarks"] == ["Ann plays Mira too."]


def test_the_wifi_address_is_a_real_adapters(monkeypatch):
    adapters = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "vboxnet0": "192.168.56.1",
        "eth0": "169.254.3.4",
        "wlan0": "10.0.0.8",
    }
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, is_IPv4=True)])
        for name, ip in adapters.items()
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: found)
    assert network.local_addresses() == ["10.0.0.8", "192.168.56.1", "172.17.0.1"]


def test_a_new_gms_link_is_made_for_a_served_folder_with_its_port(served, cli, tmp_path):
    served.app.state.directory.shared(served.id).served_at("http://127.0.0.1:9000")
    assert "Elsewhere" in cli(f"--store {tmp_path} invite GM --gm", code=3).err
    printed = cli(f"--store {tmp_path} --campaign the-ford invite GM --gm").out
    [path] = re.findall(r"http://127.0.0.1:9000(/join/\w+)", printed)
    browser = served.client()
    browser.get(path)
    assert who(browser, served) == "GM"
