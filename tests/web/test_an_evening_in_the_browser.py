"""A GM and a player, each in a browser of their own, on a real server."""

import re

import pytest
from playwright.sync_api import expect

from ledger.access import SharedCampaign
from ledger.service import Ledger
from tests.access.tables import RULES
from tests.web.browsing import press, recorded

CHRONICLE_LIKE = (
    "Age=28 > Raise Status; Raise Agility; Raise Will; Take back Will > Culture=Dorne > "
    "Take Nemesis{benefit} > Your own dice=3,4; Roll > Your own dice=1,1,1; Roll; Buy Mail"
)
# How a character is made, step by step; what the GM gives; and what is then bought, from which rank to which.
EVENINGS = {
    "milestone": (
        "Concept=A ferry guard > " + "Raise Vigor; Raise Lore; " * 3 + "Raise Craft",
        "Gain a level",
        ("Stealth", "+0", "+1"),
    ),
    "talent": (
        "Concept=A ferry guard > Human: > STR=15; AGI=14; CON=13; INT=12; RES=10; POI=8; Assign > "
        + "; ".join(
            f"Mark {x}"
            for x in ["Athletics", "Riding", "Stealth", "Healing", "Nature", "Survival", "Axes", "Bows"]
        )
        + " > Take Tough",
        "Took part; Explored; Downtime=7",
        ("Swords", "+0", "+1"),
    ),
    "chronicle": (
        CHRONICLE_LIKE.format(benefit="; Take Fast"),
        "Experience=30; Downtime=28",
        ("Will", "2", "3"),
    ),
    "sifrp": (CHRONICLE_LIKE.format(benefit=""), "Experience=30; Downtime=28", ("Will", "2", "3")),
    "freeform": (None, "Experience=30", None),
}


@pytest.fixture
def founder(window, server, folder):
    """A GM's link: the server's own while it is empty, and afterwards one to any campaign."""
    for file in folder.glob("*.ledger"):
        with Ledger.open(file) as ledger:
            return window(SharedCampaign(ledger).invite("GM", gm=True, url=server.url).link)
    return window(server.link)


def make(page, steps):
    for number, step in enumerate(steps.split(" > ")):
        if number:
            page.get_by_role("link", name="Next:").click()
            expect(page.locator("[aria-current=step] i")).to_have_text(str(number + 1))
        for action in step.split("; "):
            label, typed, text = action.partition("=")
            if typed:
                (field := page.get_by_role("textbox", name=re.compile(f"^{label}"))).fill(text)
                if field.get_attribute("name").startswith("fields."):  # it saves itself on being left
                    recorded(page, field.blur)
            elif action.endswith(":"):
                recorded(page, page.get_by_label(action).check)
            else:
                recorded(page, lambda action=action: press(page, action))
    expect(page.get_by_role("heading", name="Ready to play")).to_be_visible()
    press(page, "Finish Mira")


def invite(gm, name):
    press(gm, "Desk")
    press(gm, "Members")
    gm.get_by_label("Their name").fill(name)
    press(gm, "Make their link")
    link = gm.get_by_role("dialog").get_by_label("Link", exact=True).input_value()
    gm.keyboard.press("Escape")
    return link


def give(gm, gifts):
    gm.get_by_label("Begin session").check()
    gm.get_by_label("Title").fill("The ford")
    for gift in gifts.split("; "):
        label, typed, text = gift.partition("=")
        gm.get_by_label(label, exact=True).fill(text) if typed else gm.get_by_label(label).check()
    recorded(gm, lambda: press(gm, "Record the evening"))
    expect(gm.get_by_label("Add to session 1")).to_be_checked()  # or a second press would give it all again
    expect(gm.get_by_label("Title")).to_have_value("")


@pytest.mark.parametrize("pack", EVENINGS)
def test_an_evening(pack, founder, window, server):
    steps, gifts, purchase = EVENINGS[pack]
    gm = founder
    gm.goto(f"{server.url}/campaigns")
    gm.get_by_label("Its name").fill(f"An evening of {pack}")
    gm.locator(f"[name=rules][value={pack}]").check()
    press(gm, "Start")
    ann = window(invite(gm, "Ann"), width=390)
    panel = ann.get_by_role("dialog")
    press(gm, "Tonight")

    press(ann, "New character")
    panel.get_by_label("Name").fill("Mira")
    ann.keyboard.press("Enter")
    if steps:
        make(ann, steps)
    expect(ann.locator(".sheet h1")).to_have_text("Mira")

    expect(gm.get_by_role("checkbox", name="Mira")).to_be_checked()  # with no reload
    give(gm, gifts)

    label, before, after = purchase or ("Experience", "30", "18")
    number = ann.locator(f"[data-key={label.lower()}]")
    expect(number).to_have_text(before)
    if purchase:
        ann.locator(f"a.buy:not(.closed)[title^='Raise {label} to']").click()
        expect(panel.locator(".terms")).to_contain_text("Price")
        panel.get_by_role("button", name="Confirm").dblclick()
    else:
        press(ann, "Spend")
        panel.get_by_label("Amount").fill("12")
        panel.get_by_role("button", name="Record").dblclick()
    expect(number).to_have_text(after)

    number.click()
    expect(panel.locator(".entries li").last).to_contain_text("Session 1 · Ann")
    ann.keyboard.press("Escape")
    assert ann.evaluate("document.documentElement.scrollWidth") <= 390

    press(gm, "Timeline")
    marked = gm.locator(f".changed [data-key={label.lower()}]")
    expect(marked).to_have_text(after)

    press(ann, "Log")
    ann.get_by_role("link", name="Undo #").first.click()
    expect(panel.get_by_role("row", name=f"{label} {after} {before}", exact=True)).to_be_visible()
    recorded(ann, lambda: press(panel, "Confirm"))
    expect(marked.filter(has_text=after)).to_have_count(0)

    gm.get_by_role("slider").drag_to(gm.get_by_role("slider"), target_position={"x": 1, "y": 10})
    expect(gm.get_by_role("heading", level=1)).to_have_text("Before the first session")
    assert "?at=s0" in gm.url
    gm.get_by_role("slider").press("ArrowRight")
    expect(gm.get_by_role("heading", level=1)).to_have_text("The ford")
    press(ann, "Story")
    expect(ann.locator(".chapter").first).to_contain_text("The ford")


def test_a_confirmation_made_stale_is_asked_again_with_what_now_rests_on_it(table):
    ledger, gm, _ = table
    award = ledger.do("award Mira 1").entries[0].number
    press(gm, "Log")
    press(gm, f"Undo #{award}")
    panel = gm.get_by_role("dialog")
    expect(panel).to_contain_text("Taken back")

    ledger.do("raise Mira lore=5 stealth")
    press(panel, "Confirm")
    expect(panel).to_contain_text("changed since you looked")
    expect(panel).to_contain_text("1 later entry cannot stand")
    assert ledger.sheet("Mira").values["points"] == 0

    recorded(gm, lambda: press(panel, "Confirm"))
    expect(gm.locator(f"#entry-{award}")).to_have_count(0)


def test_a_proposal_reaches_the_desk_without_disturbing_what_the_gm_is_typing(table):
    ledger, gm, ann = table
    press(gm, "Desk")
    gm.get_by_label("What for").fill("Half a thought")
    gm.get_by_label("Tam", exact=True).uncheck()

    press(ann, "Mira")
    ann.locator("summary", has_text="Record").click()
    press(ann, "Award")
    ann.get_by_label("Amount").fill("3")
    ann.keyboard.press("Enter")
    expect(ann.get_by_role("status")).to_contain_text("Sent to the GM")

    press(gm, "Approve")
    expect(ann.locator("[data-key=points]")).to_have_text("8")
    expect(gm.get_by_label("What for")).to_have_value("Half a thought")
    expect(gm.get_by_label("Tam", exact=True)).not_to_be_checked()

    SharedCampaign(ledger).revoke("Ann")
    expect(ann.get_by_role("heading", name="Come in by invitation")).to_be_visible()


def test_an_entry_is_amended_from_the_log(table):
    ledger, _, ann = table
    raised = ledger.by("Ann").do("raise Mira lore").entries[0].number
    press(ann, "Log")
    press(ann, f"Amend #{raised}")
    ann.get_by_label("Trait").select_option("stealth")
    press(ann, "Preview")
    recorded(ann, lambda: press(ann, "Confirm"))
    assert [ledger.sheet("Mira").values[key] for key in ("lore", "stealth")] == [0, 1]


def test_the_gm_previews_and_imports_a_log_and_house_rules(table):
    ledger, gm, _ = table
    press(gm, "Desk")
    press(gm, "Import and export")
    log = "Date;Character;Points;Note\n2026-01-03;Mira;4;Café\n".encode("cp1252")
    gm.get_by_label("A file").set_input_files({"name": "log.csv", "mimeType": "text/csv", "buffer": log})
    press(gm, "Preview")
    expect(gm.get_by_role("dialog")).to_contain_text("What would come in")
    assert ledger.sheet("Mira").values["points"] == 5
    recorded(gm, lambda: press(gm, "Import it"))
    assert ledger.sheet("Mira").values["points"] == 9

    gm.keyboard.press("Escape")
    press(gm, "House rules")
    gm.get_by_label("The rules").fill(RULES.replace("5 + lore", "3 + lore"))
    press(gm.locator("#adopt"), "Preview")
    expect(gm.get_by_role("row", name="Health 5 3", exact=True).first).to_be_visible()
    recorded(gm, lambda: press(gm, "Adopt these rules"))
    assert ledger.sheet("Mira").values["health-max"] == 3
