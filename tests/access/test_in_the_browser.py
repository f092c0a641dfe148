"""Signing in and asking the GM, through the pages' own forms."""

from playwright.sync_api import expect

from ledger.access import MemberAccess, SharedCampaign
from tests.web.browsing import press
from tests.web.conftest import browser, folder, serve, server, table, window  # noqa: F401

# ruff: noqa: F811


def from_menu(page, name, choice):
    page.locator(".masthead summary", has_text=name).click()
    press(page, choice)


def test_a_gm_tries_a_link_signs_out_and_comes_back_to_the_page_that_they_wanted(table, server):
    ledger, gm, _ = table
    home = gm.url
    gm.goto(SharedCampaign(ledger).invite("Ann", url=server.url).link)
    from_menu(gm, "Ann", "Back to being the GM")
    from_menu(gm, "GM", "Sign out")
    link = gm.get_by_label("Your link").input_value()
    press(gm, "Sign out now")
    expect(gm.get_by_role("heading", name="Come in by invitation")).to_be_visible()

    gm.goto(f"{home}/desk/members")
    gm.get_by_label("Your link or token").fill(link[:-5])
    press(gm, "Sign in")
    expect(gm.get_by_role("alert").filter(has_text="cut off")).to_be_visible()
    gm.get_by_label("Your link or token").fill(link)
    press(gm, "Sign in")
    expect(gm).to_have_url(f"{home}/desk/members")


def test_an_undo_that_reaches_a_private_sheet_is_asked_for_and_its_fate_is_shown(table):
    ledger, gm, ann = table
    MemberAccess.holding(ledger).configure({"private_sheets": True})
    sent = ledger.by("Ann").do("transfer Mira Tam 5 money").entries[0].number
    ledger.do("spend Tam 15 money")
    press(ann, "Log")
    press(ann, f"Undo #{sent}")
    press(ann, "Ask the GM")
    expect(ann.get_by_role("status")).to_contain_text("Sent to the GM")

    SharedCampaign(ledger).hand("Mira", "GM")
    press(gm, "Desk 1")
    press(gm, "Approve anyway")
    expect(gm.get_by_role("button", name="Approve anyway")).to_have_count(0)
    SharedCampaign(ledger).hand("Mira", "Ann")
    ledger.do("redo")
    press(ann, "Party")
    press(ann, "Mira")
    expect(ann.locator(".requests")).to_contain_text("undone", ignore_case=True)
