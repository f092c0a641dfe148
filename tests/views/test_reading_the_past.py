"""What the log, a diff, the story and the audit say of books that were kept late, and corrected."""

import pytest

from ledger.domain import events as e
from ledger.domain.entry import Entry
from ledger.service import Author, Ledger
from ledger.views.past.log import totals
from ledger.views.past.timeline import timeline
from tests.steps.acting import READY_MADE

LATE = """
new Kit
session One --date 2026-01-01
award Kit 10
session Two --date 2026-02-01
award Kit 20
award Kit 5 --for s1
"""


def balances(entries):
    return [entry.balances[0].value for entry in entries if entry.balances]


def exceptions(ledger, kind):
    return [one for one in ledger.audit().exceptions if one.kind == kind]


def test_a_late_award_stands_in_its_session_and_by_number_where_it_was_written(start):
    ledger = start("freeform", LATE)
    assert balances(ledger.log(kind="award")) == [10, 15, 35]
    assert balances(ledger.log(kind="award", everything=True)) == [10, 30, 35]
    [late] = [entry for entry in ledger.log() if entry.late]
    assert (late.session, late.day, late.marks) == (1, "2026-01-01", ["booked late, in session 2"])


def test_each_view_of_the_past_says_when_the_other_clock_differs(start, cli):
    start("freeform", LATE)
    for line in ("sheet Kit --at s1", "party --at s1", "diff --from s1"):
        said = " ".join(cli(line).out.split())
        assert "Kit's Experience at s1 from 10 to 15. Add --corrected" in said, line
    assert "the table saw Kit's Experience as 10, not 15" in cli("log --to s1").out
    assert "table" not in cli("sheet Kit --at s2").out + cli("log --to s2").out


def test_a_diff_with_a_day_at_one_end_is_all_in_story_time(start):
    [kit] = start("freeform", LATE).diff("s1", "2026-02-01").characters
    assert (kit.changes[0].before, kit.changes[0].after) == (15, 35)


def test_an_undo_moves_the_balance_that_the_table_saw(start):
    ledger = start("freeform", f"{LATE}undo 4")
    *_, undo = entries = list(ledger.log("Kit", everything=True))
    assert (undo.balances[0].change, undo.balances[0].value) == (-10, 25)
    assert [(entry.number, entry.undone_by) for entry in entries if entry.undone] == [(4, undo.number)]


def test_a_refund_takes_back_what_was_spent_and_earns_nothing(start):
    ledger = start("milestone", "new Mira\nraise Mira lore=3 vigor=2 endurance=2\nfinish Mira\nsession")
    ledger.run("milestone Mira\nraise Mira stealth=2\nrefund Mira stealth=1")
    [total] = ledger.view(totals, "Mira", session="s1").totals
    assert (total.earned, total.spent) == (2, 1)
    earned, spent = ledger.view(timeline, [2], pool="skill-points").plots["pool"].series
    assert (earned.here, spent.here) == (9, 8)


def test_the_log_is_searched_and_totalled(start, cli):
    start("freeform", f'{LATE}spend Kit 4 experience --note "Bribe for the Ferryman"')
    found = cli("log --search ferryman --json").json
    assert [entry["number"] for entry in found["entries"]] == [8]
    assert "Kit: Experience 20 earned, 4 spent" in cli("log --from s1").out


def test_a_renaming_says_both_names(start):
    ledger = start("freeform", "new Hob\nset Hob name=Hobb\nset Hobb name=Hobbe")
    said = [entry.summary for entry in ledger.log(kind="character-renamed")]
    assert said == ["Hob is now called Hobb", "Hobb is now called Hobbe"]


def test_the_story_leads_with_what_happened_and_gives_each_one_line(start):
    ledger = start(
        "freeform", f'{LATE}new Jo\nnote "The bridge falls"\nspend Kit 4 experience\nretire Kit --died'
    )
    chapter = list(ledger.replay())[-1]
    assert chapter.story == ["Jo joins the party", "The bridge falls", "Kit dies"]
    assert chapter.accounts[0].phrases == ["Experience 15 → 31 (+20, −4)"]


def test_the_audit_puts_the_most_telling_first_and_says_who_and_when(start, cli):
    ledger = start("freeform", f"{LATE}spend Kit 30 experience")
    ledger.by("Sam").do("amend 6 award Kit 2 --keep")
    assert [one.kind for one in ledger.audit().sections] == ["kept", "correction", "late"]
    [amend] = exceptions(ledger, "correction")
    assert "(was: is awarded 20 experience; now: is awarded 2 experience)" in amend.words
    assert amend.byline.startswith("by Sam, in session 2, on ")
    assert "All hold, but for what was kept" in " ".join(cli("audit").out.split())


def test_only_a_price_that_differs_from_the_list_is_off_it(start):
    ledger = start("chronicle", f"new Wyl\n{READY_MADE['chronicle'].format(who='Wyl')}\nfinish Wyl")
    before = exceptions(ledger, "off-list-price")
    ledger.run('award Wyl "1 dragon"\nbuy Wyl harp --price "18 stags"\nbuy Wyl harp --price "1 stag"')
    assert [one.message for one in exceptions(ledger, "off-list-price") if one not in before] == [
        "by the list it would be 18 stags"
    ]


def test_a_kept_entry_is_marked_until_it_passes(start):
    ledger = start("freeform", f"{LATE}spend Kit 30 experience\nundo 6 --keep")
    assert ledger.sheet("Kit").kept == [entry.number for entry in ledger.log() if entry.kept] == [8]
    ledger.do("award Kit 20 --for s1")
    assert ledger.sheet("Kit").kept == [entry.number for entry in ledger.log() if entry.kept] == []
    assert exceptions(ledger, "kept") == []


def test_a_players_second_character_is_spare_unless_the_first_has_left(start):
    ledger = start("freeform", "new Kit\nnew Jo")
    ledger.by("Ann").run("new One\nretire One\nnew Two\nnew Three")
    assert [(one.character, one.message) for one in exceptions(ledger, "spare-character")] == [
        ("Three", "Ann had already made Two")
    ]


@pytest.mark.parametrize("corrected", [False, True])
def test_withheld_text_is_in_no_view_on_either_clock(start, corrected):
    ledger = start(
        "milestone", 'new Mira\nsession "Zebra one"\nset Mira concept="Zebra two"\nnote "Zebra three"'
    )
    ledger.run('give Mira rope --note "Zebra four"\nsession\nundo 5\nredact 3 4 5 6')

    def everything_read_by(reader):
        found = [reader.sheet("Mira", at, corrected) for at in (None, "s1", "6")]
        found += [reader.diff("2", "6", corrected=corrected), reader.audit(), reader.sessions()]
        found += [*reader.log(everything=not corrected), *reader.replay(seen=not corrected)]
        found += [reader.why("Mira", "concept", "6", corrected), reader.view(timeline, [2], "1", "", corrected)]
        return str(found)

    player = ledger.by(Author("Ann", gm=False))
    assert "Zebra two" in everything_read_by(ledger)
    assert "Zebra" not in everything_read_by(player) + str(list(ledger.replay(secrets=False)))
    assert list(player.log(search="zebra", everything=not corrected)) == []


def test_sheets_that_are_no_player_characters_stand_apart(start):
    ledger = start("freeform", "new Chest --kind stash\nnew Kit\naward Kit 9 money\ntransfer Kit Chest 5 money")
    party, [chapter] = ledger.party(), ledger.replay()
    assert [one.name for one in party.characters] == ["Kit"]
    assert [(group.kind, group.characters[0].shown) for group in party.others] == [("stash", {"money": "5"})]
    assert [one.character for one in chapter.accounts] == ["Kit", "Chest"]


def write_in_format_1(ledger, event, session, day="2026-02-01"):
    with ledger.repository.writing():
        number = ledger.about().entries + 1
        stamp = {"author": "GM", "command": f"old{number}", "recorded": "2026-02-01T20:00:00Z"}
        entry = Entry(format=1, number=number, character=2, event=event, session=session, day=day, **stamp)
        ledger.repository.journal.append([entry])


def test_what_an_earlier_release_booked_out_of_place_comes_with_the_command_that_mends_it(start, address):
    old = start("freeform", LATE.removesuffix("award Kit 5 --for s1\n"), at=address)
    write_in_format_1(old, e.Awarded(pool="experience", amount=5, amounts={"experience": 5}), 1)
    write_in_format_1(
        old, e.RowImported(pool="experience", amount=1, amounts={"experience": 1}), 2, "2025-12-01"
    )
    with Ledger.open(address) as ledger:
        assert balances(ledger.log("Kit")) == [10, 30, 35, 36]
        for found in exceptions(ledger, "out-of-place"):
            ledger.do(" ".join(found.mend))
        assert balances(ledger.log("Kit")) == [1, 11, 16, 36]
        assert exceptions(ledger, "out-of-place") == []


def test_a_price_that_an_earlier_release_got_wrong_is_an_exception_and_no_problem(start, address):
    old = start("milestone", "new Mira", at=address)
    write_in_format_1(old, e.TraitRaised(trait="lore", rank=1, amounts={"skill-points": -2}), 0)
    with Ledger.open(address) as ledger:
        assert ledger.audit().problems == []
        assert [one.number for one in exceptions(ledger, "old-price")] == [3]
