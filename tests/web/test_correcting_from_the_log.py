"""A GM repairs the books from the Log, on a phone."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web.browsing import press, recorded


def on_a_phone(gm, ledger, place):
    gm.set_viewport_size({"width": 390, "height": 800})
    gm.goto(f"{gm.url.partition('/c/')[0]}/c/{ledger.about().id}{place}")
    assert [one["id"] for one in Axe().run(gm).response["violations"]] == []
    assert gm.evaluate("document.documentElement.scrollWidth") == 390


def confirm(gm):
    recorded(gm, lambda: press(gm.locator("#panel"), "Confirm"))


def test_a_missed_session_is_inserted_and_removed_again(table):
    ledger, gm, _ = table
    ledger.do("session Two --date 2040-02-01")
    on_a_phone(gm, ledger, "/log/sessions")
    press(gm, "Insert before session 2")
    gm.locator("#panel [name=title]").fill("Missed")
    gm.locator("#panel [name=date]").fill("2040-01-01")
    recorded(gm, lambda: press(gm.locator("#panel"), "Record"))
    expect(gm.locator("#session-2")).to_contain_text("Missed")
    press(gm, "Remove session 2")
    confirm(gm)
    assert [one.title for one in ledger.sessions()[2:]] == ["Two"]


def test_an_undo_is_redone_and_a_note_withheld(table):
    ledger, gm, ann = table
    [award] = ledger.do('award Mira 4 --note "For the poisoning"').entries
    [undo] = ledger.do("undo").entries
    on_a_phone(gm, ledger, "/log?seen=1")
    press(gm, f"Redo all that #{undo.number} took back")
    confirm(gm)
    assert ledger.sheet("Mira").values["points"] == 9

    gm.get_by_label(f"More for #{award.number}").click()
    press(gm.locator(f"#entry-{award.number}"), "Withhold its text from players")
    confirm(gm)
    on_a_phone(ann, ledger, "/log")
    expect(ann.locator(f"#entry-{award.number}")).to_contain_text("Withheld by the GM")
    assert "poisoning" not in ann.content()
    on_a_phone(ann, ledger, "/timeline?at=1")


def test_an_entry_is_moved_to_another_session(table):
    ledger, gm, _ = table
    ledger.do("session Two")
    [award] = ledger.do("award Mira 4").entries
    on_a_phone(gm, ledger, "/log")
    gm.get_by_label(f"More for #{award.number}").click()
    press(gm.locator(f"#entry-{award.number}"), "Move to another session")
    gm.locator("#panel [name=for_session]").select_option("s1")
    press(gm.locator("#panel"), "Preview")
    confirm(gm)
    assert ledger.sheet("Mira", "s1", corrected=True).values["points"] == 9
