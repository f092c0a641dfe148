"""verify names the first entry that was meddled with, and no sheet is built on one."""

import pytest

from tests.trust.tampering import ENTRY, delete, execute, renumber, rewrite, sealed, stored


def edited(path):
    rewrite(path, 7, stored(path, 7).replace(b"-10", b"-1"))


def edited_and_resealed(path):
    rewrite(path, 7, stored(path, 7).replace(b"-10", b"-1"), reseal=True)


def removed(path):
    delete(path, 7)


def removed_and_closed_up(path):
    delete(path, 7)
    for number in (8, 9, 10):
        renumber(path, number, number - 1)


def reordered(path):
    for number, to in ((7, 99), (9, 7), (99, 9)):
        renumber(path, number, to)


def inserted(path):
    for number in (10, 9, 8, 7):
        renumber(path, number, number + 1)
    copy = f"INSERT INTO stored_events SELECT originator_id, 7, topic, ? FROM stored_events WHERE {ENTRY} = 5"
    execute(path, copy, sealed(stored(path, 5).replace(b'"number":5', b'"number":7')))


def handed_to_another(path):
    execute(path, f"UPDATE stored_events SET topic = '3' WHERE {ENTRY} = 7")


MEDDLING = [edited, edited_and_resealed, removed, removed_and_closed_up, reordered, inserted, handed_to_another]


@pytest.mark.parametrize("meddle", MEDDLING)
def test_verify_names_the_entry_and_the_sheet_is_withheld(cli, played, meddle):
    meddle(played)
    assert 7 in cli(f"--store {played} verify --json", 3).json["error"]["entries"]
    for line in ("sheet Ann", "why Ann experience", "audit", "spend Ann 1"):
        assert cli(f"--store {played} {line} --json", 3).json["error"]["rule"] == "damaged"


def test_another_characters_sheet_is_still_shown(cli, played):
    edited(played)
    assert cli(f"--store {played} sheet Bo --json").json["values"]["experience"] == 112


def test_a_head_kept_elsewhere_holds_as_the_campaign_grows(cli, played):
    head = cli(f"--store {played} verify --json").json["head"]
    cli(f"--store {played} award Ann 1")
    assert cli(f"--store {played} verify --head {head[:12].upper()} --json").json["entries"] == 11


@pytest.mark.parametrize("rebuilt", [False, True])
def test_only_a_head_finds_a_history_cut_short_or_rebuilt(cli, played, rebuilt):
    head = cli(f"--store {played} verify --json").json["head"]
    delete(played, 10)
    if rebuilt:
        cli(f"--store {played} award Bo 700")
    cli(f"--store {played} verify")
    assert cli(f"--store {played} verify --head {head} --json", 1).json["error"]["rule"] == "head-not-found"


def test_the_audit_reports_every_forged_entry_in_one_pass(cli, played):
    """Someone who can write the file can seal their own entries, but cannot make them legal."""
    for number, old, new in ((9, b"-20", b"-2"), (10, b'"experience":7', b'"experience":70')):
        state = stored(played, number).replace(old, new)
        if number == 10:
            state = state.replace(state.partition(b'"follows":"')[2][:64], stored(played, 9)[9:73])
        rewrite(played, number, state, reseal=True)
    cli(f"--store {played} verify")
    assert cli(f"--store {played} audit --json", 1).json["error"]["entries"] == [9, 10]
