"""The Desk's house rules: previewed, confirmed, added up, and told to the players."""

import html
import re

import pytest


@pytest.fixture
def gm(served):
    return served.browser("GM")


def confirmed(gm, address, fields):
    """Sends a form, then the preview's own. Gives the preview's text."""
    preview = gm.post(address, data=fields)
    assert preview.status_code == 200, preview.text
    sent = {}
    for name, value in re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', preview.text):
        sent.setdefault(name, []).append(html.unescape(value))
    assert gm.post(address, data=sent).status_code == 200
    return preview.text


def maximum(was, now):
    return {"set:pools.health.max": now, "was:pools.health.max": was}


def test_rules_from_two_forms_add_up_and_the_editor_opens_on_both(served, gm):
    desk = f"{served.home}/desk/rules"
    assert "5 + Lore → 9 + Lore" in confirmed(gm, f"{desk}/set", maximum("5 + lore", "9 + lore"))
    assert "New pool: Renown" in confirmed(gm, f"{desk}/add", {"family": "pool", "name": "Renown"})
    assert served.ledger.sheet("Mira").values["health-max"] == 9
    text = html.unescape(re.search(r'<textarea name="rules"[^>]*>(.*?)</textarea>', gm.get(desk).text, re.S)[1])
    assert "9 + lore" in text and "pools.renown" in text
    assert "Nothing would change" in gm.post(desk, data={"rules": text}).text


def test_a_form_that_was_left_open_reverts_nothing(served, gm):
    served.ledger.do('rules set "pools.health.max=9 + lore"')
    confirmed(gm, f"{served.home}/desk/rules/set", maximum("5 + lore", "5 + lore") | {"set:title": "Fords"})
    assert served.ledger.sheet("Mira").values["health-max"] == 9


def test_a_player_reads_the_change_and_cannot_make_one(served):
    assert served.do("Ann", "rules add pool Renown").status_code == 403
    assert served.do("GM", 'rules set "pools.health.max=9 + lore"').status_code == 200
    log = served.browser("Ann").get(f"{served.home}/log").text
    assert "5 + Lore → 9 + Lore" in log
    assert "9 + lore" not in log + served.client("Ann").get(f"{served.api}/log").text


def test_a_program_sets_and_adds_by_typed_routes(served):
    gm, commands = served.client("GM"), f"{served.api}/commands/rules"
    assert gm.post(f"{commands}/set", json={"rules": ["health.max=7"]}).status_code == 200
    assert gm.post(f"{commands}/add", json={"family": "pool", "name": "Renown"}).status_code == 200
    assert served.ledger.sheet("Mira").values.items() >= {"health-max": 7, "renown": 0}.items()
