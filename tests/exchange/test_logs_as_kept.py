"""Logs as tables keep them: with sub-headings, subtotals, markup, and struck or merged cells."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook
from openpyxl.styles import Font

from ledger.errors import Refusal
from tests.exchange.files import answer, balances, bring, workbook


def xp(**each):
    return {name: {"experience": amount} if amount else {} for name, amount in each.items()}


def styled(lines, strike=None, merge=None):
    book, saved = load_workbook(BytesIO(workbook(Log=lines))), BytesIO()
    if strike:
        book.active[strike].font = Font(strike=True)
    if merge:
        book.active.merge_cells(merge)
    book.save(saved)
    return saved.getvalue()


def ods(*lines):
    """Each line is a row's attributes and its cells. A cell is a value, or is written out."""

    def cell(value):
        if isinstance(value, int):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        return value if "<" in value else f"<table:table-cell><text:p>{value}</text:p></table:table-cell>"

    parts = ("office", "table", "text", "style")
    names = " ".join(f'xmlns:{one}="urn:oasis:names:tc:opendocument:xmlns:{one}:1.0"' for one in parts)
    rows = "".join(
        f"<table:table-row {how}>{''.join(map(cell, cells))}</table:table-row>" for how, *cells in lines
    )
    line = '<style:text-properties style:text-line-through-style="solid"/>'
    style = f'<style:style style:name="out">{line}</style:style>'
    with ZipFile(saved := BytesIO(), "w") as archive:
        table = f'<table:table table:name="Sheet1">{rows}</table:table>'
        archive.writestr("content.xml", f"<office:document {names}>{style}{table}</office:document>")
    return saved.getvalue()


TRUE = xp(Odo=30, Pia=25)
ODS_ROWS = ("", "Name", "XP"), ('table:number-rows-repeated="2"', "Odo", 15), ("", "Pia", 25)
RIGHT = {
    "a spreadsheet's subtotals": "Session,Name,XP\n1,Odo,10\n1,Pia,25\n1 Total,,35\n2,Odo,20\n2 Total,,20\n",
    "subtotals by date": "Date,Name,XP\n2025-03-01,Odo,30\n2025-03-01,Pia,25\n2025-03-01 Total,,55\n",
    "session sub-headings": "Name,XP\nSession 1,\nOdo,30\nThe old mill,\nPia,25\n",
    "a name on a row with no amount": "Name,Note,XP\nOdo,Ford,30\nPia,Ford,\n,Mill,25\n",
    "ditto marks": "Name,XP\nOdo,10\n〃,20\nPia,5\nditto,20\n",
    "names as sub-headings": "Date,XP\nOdo,\n2025-03-01,30\nPia,\n2025-03-01,25\n",
    "a table for each": "Odo\nDate,XP\n2025-03-01,30\n\nPia\nDate,XP\n2025-03-01,25\n",
    "the party's running balance": "Name,XP,Balance\nOdo,10,10\nPia,25,35\nOdo,20,55\n",
    "a total of what was earned": "Name,XP\nOdo,40\nOdo,-10\nPia,25\nTotal earned,65\n",
    "a grid that gives levels": "Session,Odo,Pia\nPlayer,Sue,Tom\n1,30,25\nLevel,2,1\nTo next level,70,75\n",
    "a grid with the session's whole": "Date,Players,Encounter XP,Odo,Pia\n2025-03-01,2,55,30,25\n",
    "a running total of all that was earned": "Name,XP,Total XP\nOdo,40,40\nOdo,-10,40\nPia,25,25\n",
    "a balance that was not filled down": "Name,XP,Balance\nOdo,10,10\nOdo,20,\nPia,25,25\n",
    "a note among the rows": "Name,Note,XP\nOdo,Ford,30\n,Bought rope,\nPia,Mill,25\n",
    "thousands as k": "Name,XP\nOdo,1.2k\nOdo,-1170\nPia,25\n",
    "Markdown": "# XP\n\n| Name | XP |\n|:--|--:|\n| [[Odo Reed\\|Odo]] | **30** |\n"
    "| [Pia](pia.md) | 25 |\n| **Total** | 55 |\n",
    "a grid in Markdown": "| Session | Odo | Pia |\n|---|---|---|\n| 1 | 30 | 25 |\n",
    "a wiki's table": '{| class="wikitable"\n! Name !! XP\n|-\n| Odo || 30\n'
    '|-\n| Pia\n| align="right" | 25\n|}\n',
    "an ODS file with a far cell": ods(
        *ODS_ROWS,
        ('table:number-rows-repeated="1000000"', "<table:table-cell/>"),
        ("", '<table:table-cell table:number-columns-repeated="16000"/>', 7),
    ),
}


@pytest.mark.parametrize("way", RIGHT)
def test_it_is_right(start, way):
    ledger = start("freeform", "new Odo\nnew Pia")
    bring(ledger, RIGHT[way], "pasted.txt")
    assert balances(ledger) == TRUE


ROWS = [["Name", "XP"], ["Odo", 30], ["Odo", 5], ["Pia", 25]]
EITHER = {"Leave": TRUE, "Book": xp(Odo=35, Pia=25)}
ASKS = {
    "a struck amount": (styled(ROWS, strike="B3"), EITHER),
    "a struck name": (styled(ROWS, strike="A3"), EITHER),
    "struck in Markdown": ("|Name|XP|\n|--|--|\n|Odo|30|\n|Odo|~~5~~|\n|Pia|25|\n", EITHER),
    "struck in ODS": (
        ods(*ODS_ROWS, ("", "Odo", '<table:table-cell table:style-name="out" office:value="5"/>')),
        EITHER,
    ),
    "an amount merged down": (
        styled([["Name", "XP"], ["Odo", 25], ["Pia"], ["Odo", 5]], merge="B2:B3"),
        {"Book": TRUE, "Leave": xp(Odo=30, Pia=0)},
    ),
    "an amount merged across": (
        styled([["Session", "Odo", "Pia"], [1, 25], [2, 5]], merge="B2:C2"),
        {"Book": TRUE, "Leave": xp(Odo=30, Pia=0)},
    ),
    "a session's sum in its heading": ("Name,XP\nSession 1,55\nOdo,30\nPia,25\n", {"Leave": TRUE}),
    "totals under a heading": ("Name,XP\nOdo,30\nPia,25\nTotals,\nOdo,30\nPia,25\n", {"Leave": TRUE}),
    "totals after a gap": ("Name,XP\nOdo,10\nOdo,20\nPia,25\n\nOdo,30\nPia,25\n", {"Leave": TRUE}),
    "a balance carried forward": (
        "Name,Note,XP\nOdo,Ford,10\nOdo,Carried forward,10\nOdo,Mill,20\nPia,Mill,25\n",
        {"Leave": TRUE},
    ),
    "a tab of spending": (
        workbook(Awards=[["Name", "XP"], ["Odo", 40], ["Pia", 25]], Purchases=[["Name", "XP"], ["Odo", 10]]),
        {"as spending": TRUE},
    ),
    "a copy of a tab": (workbook(Log=ROWS, **{"Copy of Log": ROWS}), {"Leave": xp(Odo=35, Pia=25)}),
    "a title that names a pool": (
        "Gold log\nName,Amount\nOdo,30\n",
        {"to Money": {"Odo": {"money": 30}, "Pia": {}}},
    ),
    "a sum with no label": ("Odo,Pia\n10,5\n20,20\n30,25\n", {"Leave": TRUE}),
    "an average": ("Name,XP\nOdo,30\nPia,25\nAverage,27.5\n", {"Leave": TRUE}),
    "a table of spending": ("Name,XP\nOdo,40\nPia,25\nSpent,\nName,XP\nOdo,10\n", {"as spending": TRUE}),
    "a table of gold": (
        "Name,Amount\nOdo,30\nGold,\nPia,25\n",
        {"to Money": {"Odo": {"experience": 30}, "Pia": {"money": 25}}},
    ),
    "a stranger's table": (
        "Odo\nDate,XP\n2025-03-01,30\nRolf\nDate,XP\n2025-03-01,25\n",
        {"to Rolf": xp(Odo=30, Pia=0, Rolf=25), "as they stand": xp(Odo=55, Pia=0)},
    ),
    "the whole party": ("Name,XP\nAll PCs,20\nOdo,10\nPia,5\n", {"Give each": TRUE}),
    "a stranger in a list": ('Name,XP\n"Odo, Rolf",5\n', {"Give each": xp(Odo=5, Pia=0, Rolf=5)}),
    "a column before the party's": ("Session,Monsters,Odo,Pia\n1,4,30,25\n", {"Leave": TRUE}),
    "a grid's column for the party": ("Session,Party,Odo,Pia\n1,9,,\n2,,30,25\n", {"Leave": TRUE}),
    "spending that only the note tells": (
        "Name,Note,XP\nOdo,Ford,40\nOdo,Bought Lore 2,10\nPia,Ford,25\n",
        {"as spending": TRUE, "as earning": xp(Odo=50, Pia=25)},
    ),
    "a price for each": (
        "Name,Qty,Earned,Cost\nOdo,1,45,\nOdo,3,,5\nPia,,25,\n",
        {"Multiply": TRUE, "as they stand": xp(Odo=40, Pia=25)},
    ),
    "a balance that the rows do not reach": (
        "Name,XP,Balance\nOdo,5,30\nPia,25,25\n",
        {"brought forward": TRUE, "only the rows": xp(Odo=5, Pia=25)},
    ),
}


@pytest.mark.parametrize("way", ASKS)
def test_it_asks_and_each_answer_gives_its_balances(start, way):
    ledger, (content, outcomes) = start("freeform", "new Odo\nnew Pia"), ASKS[way]
    with pytest.raises(Refusal) as refused:
        bring(ledger, content)
    assert balances(ledger) == xp(Odo=0, Pia=0)
    for label, expected in outcomes.items():
        with ledger.together(dry_run=True):
            answer(ledger, content, refused.value, label)
            assert balances(ledger) == expected


def test_a_difference_that_the_ledger_explains_is_not_asked_about(start):
    ledger, log = start("freeform", "new Odo\naward Odo 25\nnew Pia"), "Name,XP,Balance\nOdo,5,30\n"
    bring(ledger, log)
    bring(ledger, log := log + "Pia,5,20\n", trust="rows")
    assert bring(ledger, log).added == 0
    assert balances(ledger) == xp(Odo=30, Pia=5)


@pytest.mark.parametrize(
    ("game", "log", "expected"),
    [
        ("srd5e", "Name,Gold\nOdo,3g 5s\nOdo,$-\n", {"money": 3.5}),
        ("srd5e", "Name,Money,Coin\nOdo,3,gp\nOdo,5,sp\n", {"money": 3.5}),
        ("blades", "Name,Playbook,Insight\nOdo,3,1\n", {"playbook-xp": 3, "insight-xp": 1}),
        ("blades", "Name,Playbook,Coin\nOdo,Cutter,2\n", {"coin": 2}),
        ("freeform", "Name,Downtime (weeks)\nOdo,2\n", {"downtime": 14}),
        ("freeform", "Name;EP;Gold\nOdo;12;2,5\n", {"experience": 12, "money": 2.5}),
        ("freeform", ",Odo,,Pia,\nSession,XP,Gold,XP,Gold\n1,3,5,4,6\n", {"experience": 3, "money": 5}),
    ],
)
def test_each_games_own_words_and_units_are_read(start, game, log, expected):
    ledger = start(game)
    bring(ledger, 'name = "Odo"', "odo.toml")
    before = balances(ledger)["Odo"]
    bring(ledger, log)
    assert balances(ledger)["Odo"] == before | expected


@pytest.mark.parametrize(
    ("game", "content", "said"),
    [
        ("freeform", workbook(Log=[["Name", "XP"], ["Odo", "=4/2"], ["Pia", 5]]), "without its value"),
        ("freeform", "Date,XP,Odo,Pia\n2025-03-01,250,1,1\n", "no one character's"),
        ("freeform", "Name,Gold (k)\nOdo,2\n", "in thousands"),
        ("freeform", "Odo: 30 xp\nPia: 25 xp\n", "not read as a sheet"),
        ("fate", "Name,XP\nOdo,2\n", "No column of amounts"),
    ],
    ids=["a formula", "attendance", "thousands", "a chat message", "a game with no experience"],
)
def test_what_cannot_be_read_rightly_is_refused(start, game, content, said):
    with pytest.raises(Refusal, match=said):
        bring(start(game, "new Odo"), content, "pasted.txt")


@pytest.mark.parametrize("order", [1, -1], ids=["oldest first", "newest first"])
def test_amounts_that_may_be_running_totals_are_not_summed_unasked(start, order):
    ledger, rows = start("freeform"), ["1,10,10", "2,25,20", "3,25,45", "4,40,60", "5,70,65"]
    log = "\n".join(["Session,Odo,Pia", *rows[::order]])
    with pytest.raises(Refusal, match="running totals"):
        bring(ledger, log)
    bring(ledger, log, trust="rows")
    assert balances(ledger) == xp(Odo=170, Pia=200)
