"""Bad input names its rule and a way forward, and writes nothing."""

import pytest

from tests.steps.acting import READY_MADE


@pytest.fixture
def table(start, cli):
    names = ('"Ann Reed"', '"Ann Stone"', "Wyl")
    party = (f"new {who}\n{READY_MADE['chronicle'].format(who=who)}\nfinish {who}" for who in names)
    return start("chronicle", "\n".join(party))


@pytest.mark.parametrize(
    ("line", "rule", "words"),
    [
        ("award Wil 5", "unknown-character", "Did you mean Wyl?"),
        ("award Ann 5", "ambiguous-name", "Ann Reed or Ann Stone"),
        ("new wyl", "name-taken", "Wyl"),
        ("raise Wyl figthing", "unknown-trait", "Did you mean fighting"),
        ("raise Wyl heir", "unknown-trait", "ledger take"),
        ("raise Wyl fighting=two", "bad-number", "whole number"),
        ("raise Wyl fighting", "training-time", "ledger downtime Wyl"),
        ("award Wyl -5", "bad-amount", "use lose"),
        ("award Wyl 1.5", "bad-amount", "whole numbers"),
        ("award Wyl 1e30", "bad-amount", "digits"),
        ("award Wyl 99999999999", "bad-amount", "1,000,000,000"),
        ("award everyone 10 --split", "uneven-split", "3 each, with 1 over"),
        ("spend Wyl 241", "cannot-afford", "costs 241 experience and Wyl has 240"),
        ("transfer Wyl Reed 5 experience", "not-transferable", "only money and items"),
        ("downtime Wyl soon", "bad-amount", "digits"),
        ("session --date 2026-02-30", "bad-date", "2026-05-01"),
        ("award Wyl 5 --for s4", "unknown-session", "s0"),
        ("award Wyl 5 --dice 3", "bad-dice", "no dice"),
        ("sheet Wyl --at 999", "unknown-entry", "999"),
        ("sheet Wyl --at 2", "not-yet-created", "did not exist yet"),
        ("sheet Wyl --at yesterday", "bad-point", "s3"),
        ("note Wyl", "bad-input", "The note on Wyl is empty"),
        ("burn Wyl Reed", "bad-input", "commas"),
        ("undo 1", "not-undoable", "first entry"),
    ],
)
def test_a_refusal(table, cli, line, rule, words):
    before, said = table.verify(), cli(line, 1)
    assert (said.out, f"[{rule}]" in said.err, words in said.err) == ("", True, True), said.err
    error = cli(f"{line} --json", 1).json["error"]
    assert (error["rule"], bool(error["hint"])) == (rule, True)
    assert table.verify() == before


@pytest.mark.parametrize("line", ["rase Wyl fighting", "raise Wyl", "award Wyl 5 --spilt", "sheet", "log -n x"])
def test_wrong_usage_exits_2_with_a_way_forward(table, cli, line):
    assert cli(f"{line} --json", 2).json["error"]["hint"]


def test_keys_and_names_are_read_however_they_are_typed(table, cli):
    for who, key in [("reed", "Fighting Long Blades"), ("ANN-REED", "fighting_long_blades")]:
        cli(["raise", who, key])
    cli("expect Reed fighting-long-blades=2")


def test_init_never_overwrites_a_campaign(table, cli):
    before = table.verify()
    for line in ("init Other --rules freeform", "--store campaign.ledger demo"):
        assert cli(f"{line} --json", 1).json["error"]["rule"] == "campaign-exists"
    assert table.verify() == before
