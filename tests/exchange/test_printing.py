"""The sheet and the log, to take away."""

import csv
import shutil
import subprocess
from html.parser import HTMLParser

import pytest

from ledger.exchange.printable import printed
from ledger.exchange.spreadsheet import log_csv
from tests.exchange.files import bring

MARKUP = "<script>x</script> #panic() *a* | [b](c) $d$"
PLAY = f"""new "Дарья 李"
raise Дарья endurance=3 lore=2 stealth=2
set Дарья concept='{MARKUP}'
finish Дарья
session "The ford" --date 2026-01-03
session "The mill" --date 2026-01-10
milestone Дарья
"""


def text_of(pdf):
    if not shutil.which("pdftotext"):
        pytest.skip("Poppler is not installed")
    done = subprocess.run(["pdftotext", "-raw", "-", "-"], input=pdf, capture_output=True, check=True)
    return done.stdout.decode()


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(html.decode())

    def handle_starttag(self, tag, attributes):
        self.tags |= {tag, *dict(attributes)}

    def handle_data(self, text):
        self.texts.append(text)


def test_in_every_form_text_stays_text(start):
    sheet = start("milestone", PLAY).sheet("Дарья")
    page = Page(printed(sheet, "html"))
    assert {"Дарья 李", MARKUP, "7/8"} <= set(page.texts)
    assert not page.tags & {"script", "link", "src", "href"}
    assert r"\<script\>x\</script\> \#panic() \*a\* \| \[b\](c) \$d\$" in printed(sheet, "md").decode()
    words = " ".join(text_of(printed(sheet, "pdf")).split())
    assert all(said in words for said in ("Дарья", "#panic()", "<script>x</script>", "Health 7/8"))


@pytest.mark.parametrize("game", ["milestone", "talent", "chronicle", "sifrp", "freeform"])
def test_a_played_sheet_is_one_page_with_every_row_on_it(cli, tmp_path, game):
    cli(f"--store campaign.ledger demo --rules {game}")
    name = cli("party --json").json["characters"][0]["name"]
    cli(["sheet", name, "-o", "sheet.pdf"])
    text = text_of((tmp_path / "sheet.pdf").read_bytes())
    labels = [row["label"] for part in cli(["sheet", name, "--json"]).json["sections"] for row in part["rows"]]
    assert text.count("\f") == 1
    assert [label for label in labels if label not in " ".join(text.split())] == []


def test_a_long_sheet_runs_on_and_loses_nothing(start):
    story = " ".join(f"word{n}" for n in range(1100))
    script = f"new Odo\nset Odo concept='{story}'\n" + "".join(f"give Odo thing{n}\n" for n in range(150))
    text = text_of(printed(start("freeform", script).sheet("Odo"), "pdf"))
    assert text.count("\f") > 1
    assert {*story.split(), *(f"thing{n}" for n in range(150))} <= set(text.split())


def test_a_letter_that_no_font_has_is_owned_up_to(start):
    sheet = start("freeform", "new Odo").sheet("Odo")
    sheet.name = "Odo \U0003fffd"
    assert "no font on this machine" in text_of(printed(sheet, "pdf"))


def test_a_sheet_from_the_past_in_the_form_that_its_file_names(cli, tmp_path):
    (tmp_path / "play.txt").write_text(PLAY, "utf-8")
    cli("init Test --rules milestone")
    cli("run play.txt")
    cli("sheet Дарья --at s1 -o then.md")
    then = (tmp_path / "then.md").read_text("utf-8")
    assert "At s1" in then
    assert "| Level | **1** |" in then
    assert "| Level | **2** |" in cli("sheet Дарья --format md").out
    cli("sheet Дарья -o now.txt")
    assert (tmp_path / "now.txt").read_text("utf-8") == cli("sheet Дарья").out


def table(ledger, **filters):
    return list(csv.DictReader(b"".join(log_csv(ledger.log(**filters))).decode("utf-8-sig").splitlines(True)))


@pytest.mark.parametrize("note", ["=1+1", "+1", "-2 for lore", "@SUM(A1)", " =1"])
def test_a_note_is_never_a_formula_in_a_spreadsheet(start, note):
    ledger = start("freeform", f"new Odo\naward Odo 5 --note='{note}'")
    assert table(ledger)[-1]["Note"].replace(" ", "") == f"'{note}".replace(" ", "")


def test_the_logs_amounts_are_numbers_that_add_up_to_the_balance(start):
    ledger = start(
        "freeform", "new Zoë\naward Zoë 5.5\naward Zoë 9\nundo\nspend Zoë 2 xp --note 'One, \"two\"'"
    )
    lines = table(ledger, everything=True)
    assert sum(float(line["Experience"] or 0) for line in lines) == 3.5
    assert [lines[-1][key] for key in ("Character", "Experience balance", "Note")] == [
        "Zoë",
        "3.5",
        'One, "two"',
    ]


def test_our_own_log_can_be_imported(start, tmp_path):
    ledger = start("freeform", "new Zoë\naward Zoë 5.5 --note '=Total'\naward Zoë 7 money\nspend Zoë 2 xp")
    other = start("freeform", at=tmp_path / "other.ledger")
    bring(other, b"".join(log_csv(ledger.log())))
    assert other.sheet("Zoë").values["experience"] == 3.5
