"""What lies between two points, and why an entry rests on another."""

from tests.steps.acting import READY_MADE

PLAYED = f"""
new Wyl
{READY_MADE["chronicle"].format(who="Wyl")}
finish Wyl
session One --date 2001-05-01
award Wyl 10
session Two --date 2001-05-08
spend Wyl 2 destiny
refresh Wyl
"""


def test_a_day_cuts_the_log_where_it_cuts_the_sheet_when_sessions_are_backdated(start, cli):
    start("chronicle", PLAYED)
    for line in ("log Wyl --from", "log Wyl --to", "log --from", "log --to", "replay --from", "replay --to"):
        assert cli(f"{line} 2001-05-01").out == cli(f"{line} s1").out, line


def test_an_empty_stretch_says_how_to_include_its_first_point(start, cli):
    start("chronicle", PLAYED)
    for verb in ("log", "replay"):
        assert '--from "before s1"' in cli(f"{verb} --from s1 --to s1").err
    assert "10 experience" in cli("log --from 'before s1' --to s1").out


def test_a_newcomer_is_told_as_new(start, cli):
    start("chronicle", PLAYED)
    assert "Wyl: new, in play" in cli("replay --to s0").out


def test_a_dependent_tells_what_it_costs_from_what_it_gives(start, cli):
    start("chronicle", PLAYED)
    spent = cli("log --json").json["entries"][-2]["number"]
    assert "and give 0 destiny, not 2 destiny" in cli(f"undo {spent} --json", 1).json["error"]["message"]
