"""Every write from a page happens once, or visibly not at all, whatever the network drops."""

from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from ledger.access import SharedCampaign
from tests.access.tables import RULES
from tests.web.browsing import press, recorded


class Network:
    """Until it is mended, each post is lost on its way there, or its answer on the way back."""

    def __init__(self, page, loses):
        self.loses, self.notice = loses, page.locator(".delivery:visible")
        page.route("**/*", self.carry)

    def carry(self, route):
        if route.request.method != "POST" or not self.loses:
            return route.continue_()
        if self.loses != "requests":
            route.fetch()
        return route.fulfill(body="Sign in to the Wi-Fi") if self.loses == "proxy" else route.abort()

    def mend(self):
        self.loses = None
        expect(self.notice).to_have_count(0)


def settings(ledger):
    return SharedCampaign(ledger).memberships.read().settings


@pytest.mark.parametrize("loses", ["requests", "answers", "proxy"])
def test_an_evening_is_recorded_once_however_often_it_is_pressed(table, loses):
    ledger, gm, _ = table
    press(gm, "Desk")
    gm.get_by_label("Begin session").check()
    gm.get_by_label("Points", exact=True).fill("3")
    network = Network(gm, loses)
    press(gm, "Record the evening")
    expect(network.notice).to_contain_text("Not confirmed yet: Record the evening")

    ledger.do("note Meanwhile")
    expect(gm.locator("#page")).to_have_attribute("data-revision", SharedCampaign(ledger).revision())
    press(gm, "Record the evening")
    gm.reload()
    expect(gm.get_by_label("Points", exact=True)).to_have_value("3")
    expect(network.notice).to_be_visible()
    press(gm, "Record the evening")
    network.mend()

    expect(gm.get_by_label("Points", exact=True)).to_have_value("")
    assert (ledger.about().sessions, ledger.sheet("Mira").values["points"]) == (2, 8)


def test_a_setting_that_is_not_saved_is_not_ticked(table):
    ledger, gm, _ = table
    gm.goto(gm.url + "/desk/members")
    network, private = Network(gm, "requests"), gm.locator("[name=private_sheets]")
    private.click()
    expect(network.notice).to_contain_text("Private Sheets")
    expect(private).not_to_be_checked()
    assert not settings(ledger).private_sheets

    network.mend()
    expect(private).to_be_checked()
    assert settings(ledger).private_sheets


def test_text_typed_in_creation_outlasts_a_lost_signal_and_a_reload(table):
    ledger, _, ann = table
    ledger.by("Ann").do("new Kit")
    ann.goto(ann.url + "/characters/Kit/create")
    network, concept = Network(ann, "requests"), ann.get_by_label("Concept")
    concept.fill("A ferry guard")
    concept.blur()
    expect(network.notice).to_contain_text("Concept")
    recorded(ann, network.mend)
    assert ledger.sheet("Kit").notes["concept"] == "A ferry guard"

    concept.fill("A ferry guard, retired")
    ann.reload()
    expect(ann.get_by_role("status")).to_contain_text("Kit")
    expect(concept).to_have_value("A ferry guard, retired")
    assert ledger.sheet("Kit").notes["concept"] == "A ferry guard, retired"


def test_a_write_that_is_found_much_later_is_sent_only_if_it_is_still_wanted(table):
    ledger, _, ann = table
    network = Network(ann, "requests")
    press(ann, "Write a note")
    ann.locator("textarea").fill("Last week")
    press(ann, "Record")
    expect(network.notice).to_be_visible()
    ann.clock.set_fixed_time(datetime.now() + timedelta(days=7))
    ann.reload()
    network.loses = None
    expect(network.notice).to_contain_text("It was pressed on")
    assert not list(ledger.log(kind="note-made"))
    recorded(ann, lambda: press(ann, "Send it now"))
    assert [entry.note for entry in ledger.log(kind="note-made")] == ["Last week"]


def test_a_late_answer_leaves_alone_the_panel_that_has_been_opened_since(table):
    ledger, _, ann = table
    panel, network = ann.get_by_role("dialog"), Network(ann, "requests")
    press(ann, "Write a note")
    panel.locator("textarea").fill("The first")
    press(panel, "Record")
    expect(network.notice).to_be_visible()
    ann.keyboard.press("Escape")
    press(ann, "Write a note")
    expect(panel.locator("textarea")).to_have_value("")
    panel.locator("textarea").fill("The second")
    recorded(ann, network.mend)
    recorded(ann, lambda: press(panel, "Record"))
    assert [entry.note for entry in ledger.log(kind="note-made")] == ["The first", "The second"]


def test_what_was_typed_for_a_preview_is_cleared_once_that_is_confirmed(table):
    _, gm, _ = table
    gm.goto(gm.url + "/desk/rules")
    gm.get_by_label("The rules").fill(RULES.replace("5 + lore", "3 + lore"))
    press(gm.locator("#adopt"), "Preview")
    recorded(gm, lambda: press(gm, "Adopt these rules"))
    assert gm.evaluate("Object.values(sessionStorage).join()").count("3 + lore") == 0


def test_an_open_panel_outlasts_a_reload_and_says_that_it_is_trying(table):
    ledger, _, ann = table
    panel = ann.get_by_role("dialog")
    press(ann, "Write a note")
    panel.locator("textarea").fill("The ferryman lied")
    ann.reload()
    expect(panel.locator("textarea")).to_have_value("The ferryman lied")

    network = Network(ann, "answers")
    press(panel, "Record")
    expect(panel.locator(".delivery")).to_be_visible()
    network.mend()
    expect(panel).to_be_hidden()
    assert [entry.note for entry in ledger.log(kind="note-made")] == ["The ferryman lied"]
