"""The terminal, a script and the API's line read the same words in the same way."""

import shlex
from pathlib import Path

import pytest

from ledger.errors import LedgerError


@pytest.mark.parametrize(
    "line",
    [
        "award Ann 5 --NOTE=Loot --secret",
        "award --note --json Ann 5",
        "award Ann 5 --note --store",
        "award Ann -5",
        "award Ann 5 --nite Loot",
        "award Ann 5 --note",
        "note Ann -- --dry-run",
        "note Ann -ish",
        "note Ann Hello -dry-run",
        "amend 3 buy Ann rope --price 2 --note Cheap",
    ],
)
def test_a_line_does_the_same_at_the_terminal(cli, start, line):
    here, _ = (start("freeform", "new Ann\naward Ann 1\n", at=file) for file in ("here", "campaign.ledger"))
    try:
        expected = [(x.summary, x.note) for x in here.do(line).entries]
    except LedgerError as error:
        expected = error.message
    answer = cli(["--json", *shlex.split(line)], None).json
    assert expected == (
        answer["error"]["message"]
        if "error" in answer
        else [(x["summary"], x["note"]) for x in answer["entries"]]
    )


def test_a_script_can_expect_at_a_point(start):
    ledger = start("freeform", "new Ann\naward Ann 5\nexpect Ann experience=0 --at 2")
    with pytest.raises(LedgerError, match="expected 5"):
        ledger.run("expect Ann experience=5 --at 2 --corrected")


def test_a_script_can_say_why_it_adopts_rules_but_a_bare_line_reads_no_file(start, tmp_path):
    Path(tmp_path, "house.toml").write_text('name = "house"\nextends = "freeform"\n[pools.luck]\n')
    ledger = start("freeform")
    with pytest.raises(LedgerError, match="reads a file"):
        ledger.do(f"rules adopt {tmp_path}/house.toml")
    [entry] = ledger.run("rules adopt house.toml --note Luck", folder=tmp_path).entries
    assert (entry.kind, entry.note) == ("rules-adopted", "Luck")
