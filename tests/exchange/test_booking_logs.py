"""An imported row is an entry like any other, and is booked once."""

import shutil
from pathlib import Path

import pytest

from ledger.errors import Conflict, Refusal
from ledger.exchange.backup.format import backup_lines, restore
from ledger.service import Ledger
from tests.exchange.files import bring, remarks, rows
from tests.stores import BOTH_STORES

HEADER = "Date,Character,XP,Note\n"
LOG = HEADER + "2025-03-14,Odo,5,Ford\n2025-03-14,Odo,5,Ford\n2025-03-21,Odo,-12,Lore\n2025-03-28,Odo,0,Ill\n"


def experience(ledger, who="Odo", **point):
    return ledger.sheet(who, **point).values["experience"]


@BOTH_STORES
def test_identical_rows_and_noughts_are_real_and_a_dip_is_flagged(start):
    ledger = start("freeform")
    report = bring(ledger, LOG)
    assert [amount for *_, amount in rows(ledger)] == [5, 5, -12, 0]
    assert remarks(report, "below-zero") == ["line 4: Odo dips below zero, to -2 experience."]
    assert (experience(ledger, at="2025-03-20"), experience(ledger)) == (10, -2)


@BOTH_STORES
def test_a_dry_run_says_the_same_and_writes_nothing(start):
    ledger = start("freeform")
    trial = bring(ledger, LOG, dry_run=True)
    assert (ledger.about().entries, ledger.about().characters) == (1, [])
    real = bring(ledger, LOG)
    assert (trial.summary, trial.characters, trial.remarks) == (real.summary, real.characters, real.remarks)


@BOTH_STORES
def test_a_refusal_late_in_a_long_file_keeps_none_of_it(start):
    ledger = start("freeform")
    with pytest.raises(Refusal, match="line 2502"):
        bring(ledger, HEADER + "2025-03-14,Odo,1,\n" * 2500 + "2025-03-14,All,1,\n")
    assert ledger.verify().entries == 1


def test_a_repeat_changes_nothing_whoever_makes_it(start, tmp_path):
    ledger = start("freeform")
    bring(ledger, LOG)
    ledger.do('set Odo name="Odo the Grey"')
    assert bring(ledger.by("Sam"), LOG.replace(",", ";").encode("utf-16"), "copy.csv").added == 0
    restore(tmp_path / "moved.ledger", b"".join(backup_lines(ledger)), "backup.jsonl")
    with Ledger.open(tmp_path / "moved.ledger") as moved:
        report = bring(moved, LOG)
        assert (report.added, report.already) == (0, 4)


def test_a_log_that_has_grown_adds_only_its_new_rows(start):
    ledger = start("freeform")
    bring(ledger, LOG)
    report = bring(ledger, LOG + "2025-03-28,Odo,0,Ill\n2025-04-04,Odo,9,Mill\n")
    assert (report.added, report.already, experience(ledger)) == (2, 4, 7)


def test_an_edited_row_points_to_the_entry_that_it_replaces(start):
    ledger = start("freeform")
    bring(ledger, LOG)
    edited, before = LOG.replace("-12", "-10"), experience(ledger)
    with pytest.raises(Refusal, match="#6"):
        bring(ledger, edited)
    with ledger.together(dry_run=True):
        assert "#6" in remarks(bring(ledger, edited, trust="rows"), "row-gone")[0]
    ledger.run("undo 6")
    bring(ledger, edited)
    assert experience(ledger) == before + 2


def test_a_row_is_undone_alone_and_stays_undone(start):
    ledger = start("freeform")
    bring(ledger, LOG)
    ledger.do("undo 6")
    assert bring(ledger, LOG).added == 0
    assert experience(ledger) == 10


def test_a_key_cannot_be_used_for_another_file(start):
    ledger = start("freeform")
    first = bring(ledger, LOG, key="one")
    assert bring(ledger, LOG, key="one").entries == first.entries
    with pytest.raises(Conflict, match="another request"):
        bring(ledger, LOG.replace("Ford", "Mill"), key="one")


def test_a_cell_that_names_several_gives_each_the_amount(start):
    ledger = start("freeform", "new Odo\nnew Pia")
    bring(ledger, 'Name,XP\nOdo & Pia,3\n"Rolf, the Red",1\n')
    assert [(name, amount) for name, _, amount in rows(ledger)] == [
        ("Odo", 3),
        ("Pia", 3),
        ("Rolf, the Red", 1),
    ]


def test_a_name_like_another_is_pointed_out(start):
    assert remarks(bring(start("freeform"), "Name,XP\nAnnika,1\nAnika,1\n"), "similar-name")


def test_other_packs_need_the_characters_to_exist(start):
    ledger = start("chronicle")
    with pytest.raises(Refusal, match='no character called "Odo"'):
        bring(ledger, LOG)
    bring(ledger, "Odo Marsh\nFighting 3", "odo.txt")
    bring(ledger, LOG)
    assert (ledger.about().characters, experience(ledger)) == (["Odo Marsh"], -2)


def test_from_the_command_line(cli, tmp_path):
    (tmp_path / "log.csv").write_text(LOG.replace("2025-03-14", "3/4/2025"))
    cli("init Test --rules freeform")
    assert "--day-first or --month-first" in cli("import log.csv", 1).err
    assert "dips below zero" in cli("import log.csv --month-first").out
    assert cli("import log.csv --month-first --json").json["entries"] == []
    assert cli(["import", "log.csv", "--json", "--name", "x" * 200], 1).json["error"]["option"] == "character"
    assert cli("import missing.csv --json", 1).json["error"]["rule"] == "no-file"
    assert cli("import campaign.ledger --json", 1).json["error"]["rule"] == "not-importable"


@BOTH_STORES
def test_a_whole_import_is_undone_as_one_act_and_can_be_made_again(start):
    ledger, log = start("freeform", "new Pia\naward Pia 2"), LOG + "2025-04-04,Pia,1,Mill\n" * 1200
    ledger.do(f"undo {bring(ledger, log).begun}")
    assert (ledger.about().characters, experience(ledger, "Pia")) == (["Pia"], 2)
    assert bring(ledger, log).already == 0
    assert (experience(ledger), experience(ledger, "Pia")) == (-2, 1202)
    assert bring(ledger, log).added == 0


def test_a_row_is_known_under_its_pools_new_name(start, tmp_path):
    ledger, house = start("freeform"), tmp_path / "house.toml"
    bring(ledger, LOG)
    for name in ("Renown", "Glory"):
        house.write_text(f'extends = "freeform"\nrename.experience = "{name}"\n')
        ledger.adopt(str(house))
        assert bring(ledger, LOG).added == bring(ledger, LOG.replace("XP", "Experience")).added == 0
    assert ledger.sheet("Odo").values["glory"] == -2


def test_a_row_is_known_when_its_owners_name_has_gone_to_another(start):
    ledger = start("freeform")
    bring(ledger, LOG)
    ledger.run('set Odo name="Grey"\nnew Odo')
    assert bring(ledger, LOG).added == 0


def test_a_second_pool_goes_in_among_the_rows_of_the_first(start):
    ledger, log = start("freeform"), "Date,Name,XP,Gold\n2025-03-14,Odo,1,10\n2025-03-21,Odo,2,20\n"
    bring(ledger, log, pool="experience")
    assert bring(ledger, log).already == 2
    assert ledger.sheet("Odo", at="2025-03-15").values["money"] == 10


def test_old_rows_go_before_later_sessions_and_what_then_fails_is_kept(start):
    ledger = start("freeform", "new Odo\nsession One --date 2025-05-01\naward Odo 10\nspend Odo 10 --note Lore")
    bring(ledger, HEADER + "2025-01-05,Odo,3,Ford\n2025-01-12,Odo,-7,Debt\n")
    assert (experience(ledger, at="2025-01-06"), experience(ledger)) == (3, -4)
    assert not ledger.audit().problems


def test_a_late_retry_does_not_bring_back_an_undone_import(start):
    ledger = start("freeform")
    ledger.do(f"undo {bring(ledger, LOG, key='one').begun}")
    assert (bring(ledger, LOG, key="one").added, ledger.about().characters) == (0, [])


def test_a_row_that_the_first_release_imported_is_known_again(tmp_path):
    frozen = Path(__file__).parents[1] / "trust/frozen/format-1/freeform.ledger"
    with Ledger.open(shutil.copy(frozen, tmp_path)) as ledger:
        report = bring(ledger, "Date,Character,Gold\n2026-01-05,Veteran,3\n")
        assert (report.added, report.already) == (0, 1)


@pytest.mark.parametrize("change", ["--note Bridge", "--for s1", "award Odo 6"])
def test_an_amended_row_is_still_one_row_of_its_file(start, change):
    ledger, row = start("freeform", "new Odo\nsession One --date 2025-05-01"), "2025-03-14,Odo,5,Ford\n"
    begun = bring(ledger, HEADER + row).begun
    ledger.do(f"amend {begun + 1} {change}")
    again = bring(ledger, HEADER + row)
    assert (again.added, again.remarks) == (0, [])
    assert bring(ledger, HEADER + row + row).added == 1


def test_an_undone_import_comes_in_whole_again_though_a_row_was_moved(start):
    ledger, log = (
        start("freeform", "new Odo\nsession One --date 2025-05-01"),
        HEADER + "2025-03-14,Odo,5,Ford\n",
    )
    begun = bring(ledger, log).begun
    ledger.run(f"amend {begun + 1} --for s1\nundo {begun}")
    assert (bring(ledger, log).added, experience(ledger)) == (1, 5)


def test_a_character_that_an_old_log_brings_in_is_no_late_booking(start):
    ledger = start("freeform", "session One --date 2025-05-01")
    bring(ledger, LOG)
    assert [mark for entry in ledger.log() for mark in entry.marks] == []
    assert "for session 0" not in ledger.audit().model_dump_json()


def test_a_row_whose_note_was_scrubbed_is_known_again(cli, tmp_path):
    (tmp_path / "log.csv").write_text(LOG)
    for line in ("init Old --rules freeform", "import log.csv", "redact 4", "export saved.jsonl --scrub"):
        cli(f"--store old.ledger {line}")
    cli("--store new.ledger import saved.jsonl")
    with Ledger.open(tmp_path / "new.ledger") as ledger:
        assert [entry.note for entry in ledger.log() if entry.number == 4] == [None]
        assert (bring(ledger, LOG).added, experience(ledger)) == (0, -2)
