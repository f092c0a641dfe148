"""The GM sees a file as a table, and changes how it is read, before anything is written."""

from playwright.sync_api import expect

from tests.exchange.files import workbook
from tests.web.browsing import press, recorded


def files_page(gm):
    press(gm, "Desk")
    press(gm, "Import and export")
    return gm.get_by_role("dialog")


def test_menus_and_answers_change_the_balances_before_anything_is_written(table):
    ledger, gm, _ = table
    panel, head = files_page(gm), ledger.about().entries
    book = workbook(
        Mira=[
            ["Date", "Type", "Points", "Tips"],
            ["2026-01-03", "Award", 4, 20],
            ["2026-01-04", "Odd job", 1, 7],
        ],
        Scraps=[["Date", "Points"], ["2026-01-03", "lots"]],
    )
    gm.get_by_label("A file").set_input_files({"name": "log.xlsx", "mimeType": "text/plain", "buffer": book})
    press(gm, "Preview")
    expect(panel).to_contain_text('"lots" is not an amount')
    panel.locator("#tab-2").get_by_label("Leave this tab out").check()
    expect(panel.locator("#tab-2")).to_contain_text("Left out: as asked")
    press(panel, "Take it as spending")
    expect(panel.get_by_role("status")).to_contain_text("Points 8")
    panel.get_by_label('What "Points" holds').select_option(label="Left out")
    panel.get_by_label('What "Tips" holds').select_option(label="Points (+/−)")
    expect(panel.get_by_role("status")).to_contain_text("Points 18")
    assert ledger.about().entries == head

    recorded(gm, lambda: press(gm, "Import it"))
    assert ledger.sheet("Mira").values["points"] == 18


def test_a_pasted_grid_keeps_its_blank_corner_and_a_misspelt_name_is_offered_its_match(table):
    ledger, gm, _ = table
    panel = files_page(gm)
    gm.get_by_label("A file").set_input_files({"name": "old.csv", "mimeType": "text/csv", "buffer": b"x"})
    gm.get_by_label("Or paste it").fill("\tSession 1\tSession 2\nMirra\t1\t2\n")
    press(gm, "Preview")
    press(panel, "Book it to Mira")
    expect(panel.get_by_role("status")).to_contain_text("Points 8")
    recorded(gm, lambda: press(gm, "Import it"))
    assert ledger.sheet("Mira").values["points"] == 8
