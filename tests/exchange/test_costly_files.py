"""Cost follows the cells that hold something. A file that asks for more is refused within the limits."""

from io import BytesIO

import pytest
from openpyxl import Workbook

from ledger.errors import Refusal
from tests.exchange.files import balances, bring


def with_cell(place, value, shown_as=None):
    book, saved = Workbook(), BytesIO()
    book.active.append(["Name", "XP"])
    book.active.append(["Odo", 5])
    book.active[place] = value
    book.active[place].number_format = shown_as or "General"
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize("place", ["AMJ65536", "Z1048576", "XFD1048576"])
def test_a_stray_far_cell_is_left_out(start, place):
    ledger = start("freeform")
    (tab,) = bring(ledger, with_cell(place, 7), "log.xlsx").reading.tabs
    assert balances(ledger) == {"Odo": {"experience": 5}}
    assert (tab.columns[-1].letter + tab.left_out[0].shown, tab.columns[-1].role) == (place, "ignored")


def test_an_endless_duration_is_no_amount(start):
    with pytest.raises(Refusal, match="row 2"):
        bring(start("freeform"), with_cell("B2", 1e18, "[h]:mm:ss"), "log.xlsx")


LAUGHS = '<?xml version="1.0"?><!DOCTYPE c [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><character>&b;</character>'


@pytest.mark.parametrize(
    ("content", "name", "said"),
    [
        ("Name,XP," * 200_000, "log.csv", "limit of 100,000 characters"),
        ("Name,XP\n" + '"a\nb",' * 50_000, "log.csv", "limit of 100,000 characters"),
        (LAUGHS, "wick.chum5", "entities"),
        ("<character>" + "<a>" * 10_000, "wick.chum5", "nested 100 deep"),
        ('{"points_record": ' + "[" * 100_000, "odo.gcs", "nested too deeply"),
    ],
    ids=["one line", "one row", "entities", "deep XML", "deep JSON"],
)
def test_a_file_past_a_limit_is_refused(start, content, name, said):
    with pytest.raises(Refusal, match=said):
        bring(start("freeform"), content, name)
