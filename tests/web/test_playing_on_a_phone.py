"""A player at the table, with a narrow screen and quick thumbs; and the same pages with only a keyboard."""

import pytest
from playwright.sync_api import expect

from ledger.access import SharedCampaign
from ledger.service import Ledger
from tests.web.browsing import press, recorded

BRYNNA = """
new Brynna
set Brynna age=26
take Brynna nemesis fast
roll Brynna background-event
roll Brynna coin --dice 2,2
buy Brynna mail
finish Brynna
new Purse --kind stash
session
award Brynna 30
"""


@pytest.fixture
def phone(request, folder, window, server):
    with Ledger.start(folder / f"{request.node.name[:60]}.ledger", "The Toll", "chronicle") as ledger:
        ledger.run(BRYNNA)
        page = window(SharedCampaign(ledger).invite("Ann", False, ["Brynna"], server.url).link, width=390)
        yield ledger, page, page.get_by_role("dialog")


def tap_quickly(button, times):
    box = (button.scroll_into_view_if_needed(), button.bounding_box())[1]
    button.page.mouse.click(box["x"] + 8, box["y"] + 8, click_count=times)


def test_what_changes_in_play_is_in_view_and_damage_is_two_taps(phone):
    ledger, ann, panel = phone
    press(ann, "Brynna")
    for key in ("health", "composure", "experience", "coin"):
        expect(ann.locator(f"[data-key={key}]")).to_be_in_viewport(ratio=1)
    press(ann, "Lose Health")
    press(panel, "4")
    expect(ann.locator("[data-key=health]")).to_have_text("2/6")

    ann.locator("summary", has_text="Record").click()
    press(ann, "Lose")
    expect(panel.locator("[name=pool]")).to_have_value("health")
    assert ledger.sheet("Brynna").values["experience"] > 30


def test_an_item_is_tapped_to_equip_it_or_hand_it_over(phone):
    ledger, ann, panel = phone
    press(ann, "Brynna")
    ann.locator("a[data-key=mail]").click()
    press(panel, "Equip")
    expect(ann.locator("[data-key=armor-rating]")).to_have_text("5")
    ann.locator("a[data-key=dagger]").click()
    recorded(ann, lambda: press(panel, "Purse"))
    assert [one.label for one in ledger.sheet("Purse").holdings] == ["Dagger"]


def test_the_shop_is_searched_and_shows_the_numbers(phone):
    _, ann, _ = phone
    ann.goto(ann.url + "/characters/Brynna/options?family=weapon")
    ann.get_by_role("searchbox").fill("longsw")
    expect(ann.locator(".offer:visible")).to_have_count(1)
    expect(ann.locator(".offer:visible")).to_contain_text("Damage 3")


def test_creation_counts_every_tap_and_says_what_a_step_fixes(phone):
    ledger, ann, panel = phone
    ledger.by("Ann").do("new Kit")
    ann.goto((home := ann.url) + "/characters/Kit/create?step=qualities")
    expect(ann.locator(".lead")).not_to_contain_text("?")

    ledger.by("Ann").do("set Kit age=26")
    ann.goto(home + "/characters/Kit/create?step=abilities")
    expect(ann.get_by_text("Settle Age and Status first")).to_be_visible()
    tap_quickly(ann.get_by_role("button", name="Raise Agility", exact=True), 3)
    expect(ann.locator("#raise-agility b")).to_have_text("5")
    tap_quickly(ann.get_by_role("button", name="Take back Agility", exact=True), 2)
    expect(ann.locator("#raise-agility b")).to_have_text("3")
    expect(ann.get_by_text("Status is fixed")).to_be_visible()

    ann.goto(home + "/characters/Kit/create?step=age")
    press(ann, "Change Age, keeping the rest")
    panel.locator("[name='fields.age']").fill("40")
    press(panel, "Preview")
    recorded(ann, lambda: press(panel, "Confirm"))
    assert [ledger.sheet("Kit").values[key] for key in ("age-group", "agility")] == ["middle-age", 3]


def reach(page, name):
    """Tabs to a control, which must show that it has the focus, and presses Enter."""
    for _ in range(120):
        focused = page.evaluate("""() => {
            const one = document.activeElement;
            return [one.ariaLabel ?? one.innerText.trim(), getComputedStyle(one).outlineStyle];
        }""")
        if focused[0].startswith(name):
            assert focused[1] != "none"
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    pytest.fail(f"The keyboard does not reach {name}.")


def test_a_turn_is_played_by_keyboard_alone(phone):
    ledger, ann, panel = phone
    reach(ann, "Brynna")
    ann.wait_for_url("**/characters/*")
    reach(ann, "Lose Health")
    expect(panel).to_be_visible()
    reach(ann, "2")
    expect(ann.locator("[data-key=health]")).to_have_text("4/6")
    expect(ann.get_by_role("link", name="Lose Health")).to_be_focused()

    reach(ann, "Mail")
    expect(panel).to_be_visible()
    recorded(ann, lambda: reach(ann, "Equip"))
    reach(ann, "Record")
    reach(ann, "Write a note")
    expect(panel.locator("textarea")).to_be_focused()
    ann.keyboard.type("By keyboard")
    recorded(ann, lambda: reach(ann, "Record"))
    assert [entry.note for entry in ledger.log(kind="note-made")] == ["By keyboard"]
