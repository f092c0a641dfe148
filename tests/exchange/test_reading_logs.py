"""A log as people keep it gives the clean file's rows, or a message that names the cause."""

import gzip
from datetime import date, datetime

import pytest

from ledger.errors import Refusal
from tests.exchange.files import bring, remarks, rows, workbook

CLEAN = "Date,Character,XP,Note\n2025-03-14,Inès,10,Ford\n2025-03-21,Inès,-4,Lore\n2025-03-21,Odo,2.5,Mill\n"
ROWS = [("Inès", "2025-03-14", 10), ("Inès", "2025-03-21", -4), ("Odo", "2025-03-21", 2.5)]


def dated(first, second):
    return CLEAN.replace("2025-03-14", first).replace("2025-03-21", second)


SAME = {
    "clean": CLEAN,
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "cp1252")},
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "semicolons": CLEAN.replace(",", ";").replace("2.5", "2,5"),
    "tabs": CLEAN.replace(",", "\t"),
    "a comma in a heading": CLEAN.replace(",", ";").replace("Note", "Note, if any"),
    "a separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "a title": "Our points, since spring\n\n" + CLEAN,
    "padding": CLEAN.replace("Ford", "Ford\0\0"),
    "other headings": CLEAN.replace("Date,Character,XP,Note", "WHEN,PC Name,Exp. (+/-),Reason"),
    "signs": CLEAN.replace(",10,", ",+10,").replace("-4", "−4"),
    "brackets and units": CLEAN.replace(",10,", ",10 XP,").replace("-4", "(4)"),
    "an exponent": CLEAN.replace(",10,", ",1.000E+01,"),
    "a blank row and a total": CLEAN + ",,,\n,Total,8.5,\n",
    "a total with no word": CLEAN + ",,8.5,\n",
    "a total in a phrase": CLEAN + ",,8.5,Total so far\n",
    "a repeated header": CLEAN.replace("Lore\n", "Lore\nDate,Character,XP,Note\n"),
    "a name left to the row above": CLEAN.replace("21,Inès", "21,"),
    "letter case": CLEAN.replace("21,Inès", "21,INÈS"),
    "day first": dated("14/03/2025", "21/03/2025"),
    "month first": dated("3/14/25", "3/21/25"),
    "dots": dated("14.03.2025", "21.03.2025"),
    "month names": dated('"March 14, 2025"', "21st Mar 2025"),
    "times": dated("2025-03-14T23:30:00-05:00", "2025-03-21 6:00 PM"),
    "serial numbers": dated("45730", "45737"),
    "newest first": "Date,Name,XP\n2025-03-21,Odo,2.5\n2025-03-21,Inès,-4\n2025-03-14,Inès,10\n",
    "earned and spent": "Date,Name,Earned,Spent\n2025-03-14,Inès,10,0\n2025-03-21,Inès,,4\n"
    "2025-03-21,Odo,2.5,\n",
    "spent as negative": "Date,Name,Gain,Cost\n2025-03-14,Inès,10,\n2025-03-21,Inès,,-4\n2025-03-21,Odo,2.5,\n",
    "a column of kinds": "Date,Name,Type,XP\n2025-03-14,Inès,Award,10\n2025-03-21,Inès,Spend,4\n"
    "2025-03-21,Odo,Award,2.5\n",
    "a grid": "Date,Inès,Odo,Total\n2025-03-14,10,,10\n2025-03-21,-4,2.5,-1.5\nTotal,6,2.5,8.5\n",
    "a grid with tallies": "Date,Inès,Odo\n2025-03-14,10,\n2025-03-21,-4,2.5\nEarned,6,2.5\n",
    "a form's questions": CLEAN.replace("Date,Character,XP", "Timestamp,Which character?,How much XP?"),
    "a formula filled down": CLEAN + ",,0,\n",
    "a grid with pairs": "Date,Inès earned,Inès spent,Odo XP\n2025-03-14,10,0,\n2025-03-21,0,4,2.5\n",
    "a grid with two headers": "Date,Inès,,Odo,\n,Earned,Spent,Earned,Spent\n2025-03-14,10,,,\n"
    "2025-03-21,,4,2.5,\n",
    "a grid on its side": "Name,2025-03-14,2025-03-21,Total\nInès,10,-4,6\nOdo,,2.5,2.5\n",
    "a block each": "Character: Inès\nDate,XP\n2025-03-14,10\n2025-03-21,-4\n\nCharacter: Odo\nDate,XP\n"
    "2025-03-21,2.5\n",
    "a wiki's table": "| Date | Name | XP |\n|---|---|---|\n| 2025-03-14 | Inès | 10 |\n"
    "| 2025-03-21 | Inès | -4 |\n| 2025-03-21 | Odo | 2.5 |\n",
    "a tab each": workbook(
        Summary=[["Name", "XP"], ["Inès", 6]],
        Inès=[["Log"], [], ["Date", "XP"], [date(2025, 3, 14), 10], [datetime(2025, 3, 21, 18), -4]],
        Odo=[["Date", "XP"], [date(2025, 3, 21), 2.4 + 0.1], ["Total", "=B2"]],
        Prices=[["Skill", "Cost"], ["Lore", 4]],
    ),
}


@pytest.mark.parametrize("way", SAME)
def test_each_way_of_keeping_a_log_gives_the_same_rows(start, way):
    ledger = start("freeform")
    report = bring(ledger, SAME[way])
    assert rows(ledger) == ROWS
    assert not remarks(report, "total-differs")


def test_cyrillic_in_a_windows_code_page(start):
    ledger = start("freeform")
    bring(ledger, "Name;XP;Note\nДарья;5;Награда за игру\n".encode("cp1251"))
    assert ledger.about().characters == ["Дарья"]


@pytest.mark.parametrize(
    ("text", "rule", "said"),
    [
        (CLEAN.replace("-4", "lots"), "bad-amount", 'line 3: "lots"'),
        (CLEAN.replace("-4", "#REF!"), "bad-amount", "#REF!"),
        (CLEAN.replace("-4", "0.125"), "bad-amount", "cannot be kept exactly"),
        (CLEAN.replace("-4", "1,250"), "bad-row", "line 3"),
        (CLEAN.replace("Lore", '"Lore'), "bad-row", "quotation mark"),
        (CLEAN.replace("Odo", "Everyone"), "whole-party", "line 4"),
        (dated("3/4/2025", "5/4/2025"), "ambiguous-date", "--day-first"),
        ("Name;XP\nOdo;1,250\n", "ambiguous-number", "--decimal-mark"),
        ('Name,XP\nOdo,"2,5"\nOdo,"1,250"\n', "ambiguous-number", "--decimal-mark"),
        ("Name,XP,Points\nOdo,1,2\n", "ambiguous-column", "--amount-column"),
        ("Päivä,Hahmo,Pisteet\n2025-03-14,Odo,5\n", "no-amounts", '"Pisteet"'),
        ("Name,Amount,Spent,Type\nOdo,25,25,spent\n", "ambiguous-column", "line 2"),
        ("Date,XP\n2025-03-14,5\n", "no-name", "--character"),
        ("", "empty-file", "empty"),
        (gzip.compress(CLEAN.encode(), mtime=0), "not-importable", "compressed"),
        (b"PK\x03\x04 and no more", "bad-workbook", "workbook"),
    ],
)
def test_what_cannot_be_read_is_named_and_nothing_is_written(start, text, rule, said):
    ledger = start("freeform")
    with pytest.raises(Refusal) as refused:
        bring(ledger, text)
    assert refused.value.rule == rule
    assert said in f"{refused.value.message} {refused.value.hint}"
    assert ledger.about().entries == 1


@pytest.mark.parametrize(
    ("text", "options", "row"),
    [
        ("Date,Name,XP\n3/4/2025,Odo,1\n", {"dates": "day-first"}, ("Odo", "2025-04-03", 1)),
        ("Date,Name,XP\n3/4/2025,Odo,1\n", {"dates": "month-first"}, ("Odo", "2025-03-04", 1)),
        ("Date;Name;XP\n2025-03-14;Odo;1,250\n", {"decimal_mark": ","}, ("Odo", "2025-03-14", 1.25)),
        ("Date;Name;XP\n2025-03-14;Odo;1,250\n", {"decimal_mark": "."}, ("Odo", "2025-03-14", 1250)),
        ("Date,XP\n2025-03-14,5\n", {"character": "Odo"}, ("Odo", "2025-03-14", 5)),
        ("Date,Name,XP,Money\n2025-03-14,Odo,5,20\n", {"pool": "money"}, ("Odo", "2025-03-14", 20)),
        ("2025-03-14,Odo,5\n", {"character_column": "2", "amount_column": "C"}, ("Odo", "2025-03-14", 5)),
        (
            "Päivä,Hahmo,Pisteet\n2025-03-14,Odo,5\n",
            {"character_column": "hahmo", "amount_column": "Pisteet"},
            ("Odo", "2025-03-14", 5),
        ),
        (
            "Date,Name,XP\n2025-03-14,Łucja,5\n".encode("cp1250"),
            {"encoding": "cp1250"},
            ("Łucja", "2025-03-14", 5),
        ),
    ],
)
def test_an_option_settles_it(start, text, options, row):
    ledger = start("freeform")
    bring(ledger, text, **options)
    assert rows(ledger) == [row]


def test_a_slip_in_the_year_moves_no_row_and_drags_none_after_it(start):
    ledger, days = start("freeform"), ["2024-12-20", "2024-01-03", "2025-01-10", "2052-01-17", "2025-01-24"]
    report = bring(ledger, "Date,Name,XP\n" + "".join(f"{day},Odo,{n}\n" for n, day in enumerate([*days, ""])))
    booked = ["2024-12-20", "2024-12-20", "2025-01-10", "2025-01-10", "2025-01-24", "2025-01-24"]
    assert rows(ledger) == [("Odo", day, n) for n, day in enumerate(booked)]
    assert [remark[:6] for remark in remarks(report, "date-out-of-order")] == ["line 3", "line 5"]
    assert [entry.details.get("written") for entry in report.entries[1:]] == [*days, None]


def test_a_note_that_mentions_a_total_is_a_real_row(start):
    ledger = start("freeform")
    bring(ledger, "Name,XP,Note\nOdo,50,Starting total\nOdo,-2,Total recall\nOdo,48,Total earned\n")
    assert [amount for *_, amount in rows(ledger)] == [50, -2]


@pytest.mark.parametrize("day", ["2025-03-21", "Mar 21 2025", "Fri 21/03/2025"])
@pytest.mark.parametrize("note", ["Balance", "Current", "Total"])
def test_a_dated_row_is_real_however_its_date_is_spelt(start, day, note):
    ledger = start("freeform")
    bring(ledger, f"Date,Name,XP,Note\n2025-03-14,Odo,10,Ford\n{day},Odo,3,{note}\n")
    assert rows(ledger) == [("Odo", "2025-03-14", 10), ("Odo", "2025-03-21", 3)]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Earned,Spent,Note\nOdo,10,,Ford\nOdo,,4,Balance\nOdo,,6,Remaining\n",
        "Name,XP,Note\nOdo,10,Ford\nOdo,-4,Balance\nOdo,6,Balance\n",
    ],
)
def test_a_skill_called_balance_is_bought_and_the_closing_balance_is_left_out(start, text):
    ledger = start("freeform")
    bring(ledger, text)
    assert [amount for *_, amount in rows(ledger)] == [10, -4]


def test_dates_that_do_not_show_the_order_are_reported(start):
    text = "Date,Name,XP\n2026-01-09,Odo,-2\n2025-01-02,Odo,2\n2025-12-19,Odo,3\n"
    (remark,) = (one for one in bring(start("freeform"), text).remarks if one.rule == "unclear-order")
    assert "--oldest-first" in str(remark.help)


@pytest.mark.parametrize("text", [CLEAN + ",Total,9,\n", "Name,XP,Balance\nOdo,10,60\nOdo,5,65\n"])
def test_the_logs_own_arithmetic_is_checked(start, text):
    ledger = start("freeform")
    with pytest.raises(Refusal, match="rows come to"):
        bring(ledger, text)
    assert len(remarks(bring(ledger, text, trust="rows"), "total-differs")) == 1


def test_what_is_left_out_is_reported(start):
    report = bring(start("freeform"), "Name,XP,Mood\nOdo,1,Grim\nOdo,,Absent\n")
    assert remarks(report, "column-left-out") == [': Not read: "Mood".']
    assert remarks(report, "no-amount") == ["line 3: Left out, having no amount: Odo · Absent"]
