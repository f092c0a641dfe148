"""`why` says which of its entries were amended, booked late or kept."""

from ledger.service.author import Author
from tests.rules.houses import house

BOOKS = """
new Kit
session One --date 2026-01-01
award Kit 10
session Two --date 2026-02-01
award Kit 20
"""


def test_an_amended_award_says_what_it_replaced(cli, start):
    ledger = start("freeform", BOOKS)
    first = ledger.why("Kit", "experience").entries[0].number
    cli(f"amend {first} award Kit 1000")
    assert f"amended from #{first}: is awarded 10 experience" in cli("why Kit experience").out


def test_a_late_award_stands_in_its_session_with_its_day(start):
    lines = start("freeform", BOOKS + "award Kit 5 --for s1").why("Kit", "experience").entries
    assert [(line.balance, line.session, line.day, line.marks) for line in lines] == [
        (10, 1, "2026-01-01", []),
        (15, 1, "2026-01-01", ["booked late, in session 2"]),
        (35, 2, "2026-02-01", []),
    ]


def test_it_says_when_the_other_clock_gives_another_number(start):
    ledger = start("freeform", BOOKS + "award Kit 5 --for s1")
    seen, story = ledger.why("Kit", "experience", "s1"), ledger.why("Kit", "experience", "s1", True)
    assert (seen.value, story.value) == (10, 15)
    assert "from 10 to 15" in seen.other_clock
    assert ledger.why("Kit", "experience").other_clock is None


def test_a_kept_entry_is_marked(cli, start):
    ledger = start("freeform", BOOKS + "spend Kit 25 experience")
    cli(f"undo {ledger.why('Kit', 'experience').entries[0].number} --keep")
    assert "kept, though" in cli("why Kit experience").out


def test_what_came_before_the_first_session_is_dated_no_later_than_it(start):
    ledger = start("freeform", "new Kit\naward Kit 1\nsession One --date 2020-01-01\naward Kit 2")
    assert [line.day for line in ledger.why("Kit", "experience").entries] == ["2020-01-01", "2020-01-01"]


def test_a_player_is_not_shown_redacted_text(start):
    ledger = start("milestone", 'new Kit\nset Kit concept="A turncoat"')
    ledger.run(f"redact {ledger.why('Kit', 'concept').entries[0].number}")
    assert "turncoat" in ledger.why("Kit", "concept").model_dump_json()
    assert "turncoat" not in ledger.by(Author("Ann", gm=False)).why("Kit", "concept").model_dump_json()


def test_an_entry_behind_two_inputs_is_told_once(cli, start):
    start(house("chronicle", 'values.both = "age + groups(age_group).cap"'), "new Hob\nset Hob age=16")
    said = cli("why Hob both").out
    assert (said.count("sets Age"), said.count(", above")) == (1, 1)
