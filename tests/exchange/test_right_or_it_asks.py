"""A log gives its true balances. Where it could be read in two ways, the import stops and offers both."""

from datetime import date

import pytest

from ledger.errors import Refusal
from tests.exchange.files import answer, balances, bring, remarks, rows, workbook

PLUS_AND_MINUS = "Date,Job,Gold +,Gold -,DTD +,DTD -\n2025-03-14,Ford,300,,10,\n2025-03-15,Boots,,45,,3\n"
BOTH = {"money": 255, "downtime": 7}

RIGHT = {
    "a pair of columns for each pool": (PLUS_AND_MINUS, {}, BOTH),
    "a named column, with its sign": (
        PLUS_AND_MINUS,
        {"earned_column": "Gold +", "spent_column": "gold -"},
        {"money": 255},
    ),
    "one pool asked for": (PLUS_AND_MINUS, {"pool": "money"}, {"money": 255}),
    "a pool asked for by a usual name": (PLUS_AND_MINUS, {"pool": "dtd"}, {"downtime": 7}),
    "one column left out": (PLUS_AND_MINUS, {"column": ["DTD -=ignored"]}, {"money": 255, "downtime": 10}),
    "pools over their signs": (
        "Date,Gold,,Downtime,\n,Earned,Spent,Earned,Spent\n2025-03-14,300,,10,\n2025-03-15,,45,,3\n",
        {},
        BOTH,
    ),
    "a number beside the header": (
        "Date,Job,Gold +,Gold -,Notes,,Rope,2\n2025-03-14,Ford,300,,,,,\n,Mill,,,Bought a note,,,\n"
        "2025-03-15,Boots,,45,,,,\n",
        {},
        {"money": 255},
    ),
    "a type that names the pool": (
        "Date,Amount,Type\n2025-03-14,300,Nuyen\n2025-03-14,4,Karma\n2025-03-15,-45,Nuyen\n",
        {},
        {"money": 255, "experience": 4},
    ),
    "a pool and a direction under any heading": (
        "Category,Amount\nGold earned,300\nXP award,4\nGold spent,45\n",
        {},
        {"money": 255, "experience": 4},
    ),
    "units": (
        "Reward\tNote\n1,300 gp\tA\n-$45\tB\n4 XP\tC\n1 week\tD\n15,000¥\tE\n",
        {},
        {"money": 16255, "experience": 4, "downtime": 7},
    ),
    "a row of dashes under the header": ("Note,XP,Gold\n-,-,-\nFord,4,9\n", {}, {"experience": 4, "money": 9}),
    "a column of signs": ("+/-,Amount\n+,100\n-,30\n", {}, {"experience": 70}),
    "a column of in and out": ("In/Out,Gold\nIn,100\nOut,30\n", {}, {"money": 70}),
    "notes that are all kinds": ("Amount,For\n100,Earned\n30,Spent\n", {}, {"experience": 70}),
    "a verdict in a phrase": ("XP,Result\n9,Approved\n4,Rejected by the GM\n", {}, {"experience": 9}),
    "a column of what is void": ("XP,Void\n9,\n4,yes\n", {}, {"experience": 9}),
    "a reward in words": ("Reward,XP\n+1 sword,30\n2 potions,10\n", {}, {"experience": 40}),
    "a refund": ("Type,XP\nAward,50\nSpent,20\nSpent,-20\n", {}, {"experience": 50}),
    "spending that has its own sign": ("Type,XP\nAward,50\nSpent,-20\nTraining,-5\n", {}, {"experience": 25}),
    "a grant under cost": ("Action,Cost\ngranted,60\npurchased,35\n", {}, {"experience": 25}),
    "denied rows": ("XP,Status\n20,Approved\n9,Denied\n5,Pending\n1,\n", {}, {"experience": 21}),
    "a column of yes and no": ("XP,Approved\n20,Yes\n9,No\n", {}, {"experience": 20}),
    "a bare Spent beside one pool": ("Note,Gold,Spent\nFord,300,45\n", {}, {"money": 255}),
    "a balance that names the pool": ("Note,In,Out,Gold total\nFord,300,45,255\n", {}, {"money": 255}),
    "a total and a target beside the amount": (
        "Note,XP,XP (total),XP to next level\nFord,5,5,295\nMill,7,12,288\n",
        {},
        {"experience": 12},
    ),
    "a sign in the heading of an amount": ("Note,Amount (+),Amount (-)\nFord,9,4\n", {}, {"experience": 5}),
    "a column that fills late": ("XP,Gold\n" + "1,\n" * 300 + "1,8\n", {}, {"experience": 301, "money": 8}),
    "a row left out": ("Note,XP\nFord,5\nMill,lots\n", {"skip_row": ["3"]}, {"experience": 5}),
    "a header that is pointed to": (
        "Date,XP,Gold\nWhat,Päivä\nFord,5\n",
        {"header_row": ["2"], "column": ["B=xp"]},
        {"experience": 5},
    ),
    "a table that begins at B3": (
        workbook(
            Odo=[[], [], [None, "Date", "Note", "Bank", "Fee"], [None, date(2025, 3, 14), "Ford", 300, 7]]
        ),
        {"amount_column": "D", "pool": "money"},
        {"money": 300},
    ),
    "a tab for each pool": (
        workbook(XP=[["Note", "Amount"], ["Ford", 4]], Gold=[["Note", "Amount"], ["Ford", 300]]),
        {},
        {"experience": 4, "money": 300},
    ),
}


@pytest.mark.parametrize("way", RIGHT)
def test_it_is_right(start, way):
    ledger, (content, options, expected) = start("freeform"), RIGHT[way]
    bring(ledger, content, character="Odo", **options)
    assert balances(ledger) == {"Odo": expected}


ASKS = {
    "a kind that says neither": (
        "Name,Type,XP\nOdo,Award,50\nOdo,Training,20\n",
        {"as spending": {"experience": 30}, "as earning": {"experience": 70}, "rows out": {"experience": 50}},
    ),
    "spending of both signs": (
        "Name,Earned,Spent\nOdo,50,\nOdo,,-10\nOdo,,-20\nOdo,,5\n",
        {"positive ones": {"experience": 25}, "negative ones": {"experience": 75}},
    ),
    "a bonus that may be counted already": (
        "Name,XP,Bonus XP\nOdo,50,5\n",
        {"Book": {"experience": 55}, "Leave": {"experience": 50}},
    ),
    "a cost beside two pools": (
        "Name,XP,Gold,Cost\nOdo,50,30,5\n",
        {"to Money": {"experience": 50, "money": 25}, "to Experience": {"experience": 45, "money": 30}},
    ),
    "a price list beside the log": ("Name,XP,,Item,Cost\nOdo,50,,Rope,5\n", {"Leave": {"experience": 50}}),
    "silver beside gold": ("Name,GP,SP\nOdo,50,5\n", {"Leave": {"money": 50}}),
    "a bare number among units": (
        "Name,Amount\nOdo,50 gp\nOdo,5\n",
        {"to Money": {"money": 55}, "to Experience": {"money": 50, "experience": 5}},
    ),
    "a type that is no pool here": (
        "Name,Type,Amount\nOdo,Karma,5\nOdo,Street Cred,2\n",
        {"Leave them out": {"experience": 5}},
    ),
    "a label under the dates": (
        "Character: Odo\nDate,XP\n2025-03-14,10\nNext level,300\n",
        {"Leave": {"experience": 10}, "Book": {"experience": 310}},
    ),
    "loot in gold": (
        "Name,Loot,XP\nOdo,90 gp,5\n",
        {"Book": {"experience": 5, "money": 90}, "Leave": {"experience": 5}},
    ),
    "two logs side by side": ("Name,XP,Name,Gold\nOdo,5,Pia,9\n", {"Leave": {"experience": 5}}),
    "an unknown status": (
        "Name,XP,Status\nOdo,5,Approved\nOdo,2,Maybe\n",
        {"Book": {"experience": 7}, "Leave": {"experience": 5}},
    ),
    "a balance with no amount": (
        "Name,Note,XP,Balance\nOdo,So far,,40\nOdo,Ford,5,45\n",
        {"brought forward": {"experience": 45}, "only the rows": {"experience": 5}},
    ),
    "a tab unlike the others": (
        workbook(Odo=[["Date", "XP"], [date(2025, 3, 14), 5]], Hoard=[["Item", "Value"], ["Cup", 90]]),
        {"Leave the tab out": {"experience": 5}},
    ),
}


@pytest.mark.parametrize("way", ASKS)
def test_it_asks_and_each_answer_gives_its_balances(start, way):
    ledger, (content, outcomes) = start("freeform"), ASKS[way]
    with pytest.raises(Refusal) as refused:
        bring(ledger, content)
    assert refused.value.rule.startswith("ambiguous")
    for label, expected in outcomes.items():
        with ledger.together(dry_run=True):
            answer(ledger, content, refused.value, label)
            assert balances(ledger) == {"Odo": expected}


@pytest.mark.parametrize(
    ("content", "options", "rule"),
    [
        ("Name,XP\nOdo,5\n", {"pool": "money"}, "no-amounts"),
        ("Name,XP\nOdo,5 gp\n", {}, "bad-amount"),
        ("Name,Money\nOdo,5 gp\nOdo,5 sp\n", {}, "bad-amount"),
        ("Name,Gold +\nOdo,5\n", {"spent_column": "Gold -"}, "no-column"),
        ("Name,XP\nOdo,5\n", {"column": ["Gold=ignored"]}, "no-column"),
        ("Name,XP\nOdo,5\n", {"owner": ["Oda=Pia"]}, "unknown-name-in-the-log"),
        ("Name,XP,Note\nOdo,5,\nXP,,Name\n7,,Odo\n", {}, "second-header"),
        ("Date,Name,XP\n14 March,Odo,5\n", {}, "no-year"),
        (",Ford,Mill\nOdo,1,2\nPia,3,4\n", {}, "which-way"),
    ],
)
def test_what_would_be_wrong_is_refused(start, content, options, rule):
    with pytest.raises(Refusal) as refused:
        bring(start("freeform"), content, **options)
    assert refused.value.rule == rule


def test_a_files_name_casts_doubt_on_a_bare_amount(start):
    with pytest.raises(Refusal, match="which pool"):
        bring(start("freeform"), "Name,Amount\nOdo,5\n", "party gold.csv")


def test_a_heading_that_names_a_coin_counts_in_it(start):
    ledger = start("chronicle")
    bring(ledger, "Odo\nFighting 3", "odo.txt")
    bring(ledger, "Name,Gold,Silver\nOdo,2,3\n")
    assert ledger.sheet("Odo").values["coin"] == 2 * 210 * 7 + 3 * 7


@pytest.mark.parametrize("mark", ",\t")
def test_a_grid_with_a_blank_corner_has_its_names_down(start, mark):
    ledger = start("freeform")
    bring(ledger, ",Session 1,Session 2\nOdo,1,2\nPia,3,4\n".replace(",", mark), "pasted.txt")
    assert balances(ledger) == {"Odo": {"experience": 3}, "Pia": {"experience": 7}}


def test_a_grid_may_have_a_column_for_each_characters_pools(start):
    ledger = start("freeform")
    bring(ledger, "Date,Odo XP,Odo gold,Pia XP\n2025-03-14,1,20,3\n")
    assert balances(ledger) == {"Odo": {"experience": 1, "money": 20}, "Pia": {"experience": 3}}


@pytest.mark.parametrize(
    ("here", "there"), [("Kit the Elder", "Kit"), ("Kit", "Kit Marsh"), ("Annika", "Anika")]
)
def test_a_doubtful_name_is_refused_until_it_is_settled(start, here, there):
    ledger, log = start("freeform", f'new "{here}"'), f"Name,XP\n{there},5\n"
    with pytest.raises(Refusal, match="someone new") as refused:
        bring(ledger, log)
    with ledger.together(dry_run=True):
        answer(ledger, log, refused.value, "new character")
        assert balances(ledger) == {here: {}, there: {"experience": 5}}
    answer(ledger, log, refused.value, "Book it to")
    assert bring(ledger, log).added == 0
    assert balances(ledger) == {here: {"experience": 5}}


def test_a_rare_spelling_of_a_name_in_the_same_log_is_doubtful(start):
    with pytest.raises(Refusal, match='line 5: "Anika" may be Annika'):
        bring(start("freeform"), "Name,XP\n" + "Annika,1\n" * 3 + "Anika,1\n")


def test_two_tabs_with_alike_names_are_two_characters(start):
    ledger, log = start("freeform", 'new "Kit the Elder"'), [["Note", "XP"], ["Ford", 5]]
    bring(ledger, workbook(**{"Kit": log, "Kit the Elder": log}))
    assert balances(ledger) == {"Kit": {"experience": 5}, "Kit the Elder": {"experience": 5}}


@pytest.mark.parametrize("order", [1, -1])
def test_dates_with_no_year_run_on_from_the_year_that_is_given(start, order):
    ledger, lines = start("freeform"), ["Nov 30,Odo,1\n", "Dec 28,Odo,2\n", "Jan 4,Odo,3\n"]
    bring(ledger, "Date,Name,XP\n" + "".join(lines[::order]), year=2024)
    assert rows(ledger) == [("Odo", "2024-11-30", 1), ("Odo", "2024-12-28", 2), ("Odo", "2025-01-04", 3)]


def test_one_mistyped_year_does_not_reverse_a_short_log(start):
    ledger = start("freeform")
    bring(ledger, "Date,Name,XP\n2024-12-28,Odo,9\n2024-01-04,Odo,-4\n")
    assert [amount for *_, amount in rows(ledger)] == [9, -4]


def test_every_row_and_column_of_numbers_is_accounted_for(start):
    log = (
        "Odo's log\nGold:,260\nDate,Gold,Hours,Status\n2025-03-14,300,4,OK\n2025-03-15,,2,OK\n"
        "2025-03-16,9,1,Denied\n2025-03-17,-45,3,OK\nTotal,255,,\n"
    )
    report = bring(start("freeform"), log, character="Odo", trust="rows")
    (tab,) = report.reading.tabs
    assert (tab.header_row, tab.owner, tab.rows, tab.booked) == (3, "Odo", 7, 2)
    assert {one.reason: one.shown for one in tab.left_out} == {
        "above the header": "1–2",
        "no amount": "5",
        'marked "Denied"': "6",
        "a total": "8",
    }
    assert [(one.letter, one.role, one.pool, one.sign) for one in tab.columns if one.numbers] == [
        ("B", "amount", "money", 1),
        ("C", "ignored", None, 0),
    ]
    assert [(one.value, one.agrees) for one in report.characters[0].stated] == [(260, False)]
    assert remarks(report, "total-differs") == [": Odo's rows come to 255 money, and the file says 260 money."]


def test_each_puzzling_tab_has_its_question_and_can_be_left_out(start):
    ledger, header = start("freeform"), ["Date", "XP"]
    tabs = {
        name: [header, ["2025-03-14", amount]] for name, amount in (("Odo", 5), ("Pia", "lots"), ("Rolf", "?"))
    }
    with pytest.raises(Refusal, match=r'Pia row 2.*also questions about "Rolf"') as refused:
        bring(ledger, workbook(**tabs))
    assert [bool(tab["question"]) for tab in refused.value.as_json()["reading"]["tabs"]] == [False, True, True]
    bring(ledger, workbook(**tabs), skip_tab=["Pia"], skip_row=["Rolf!2"])
    assert balances(ledger) == {"Odo": {"experience": 5}}
