"""Stashes, NPCs, houses, deaths, and the corrections that are the GM's."""

import pytest

from ledger.access import policy
from ledger.errors import Forbidden
from ledger.rulebook.loading import load_text
from tests.access.conftest import Table
from tests.access.tables import RULES, SCRIPT

MORE = """
new Purse --kind stash
new Chest --kind stash
award Purse 20 money
new Oswin --kind npc
grant Oswin swords=4 --note Master
new Reed --kind house
award Reed 9 money
"""
SPARE = "Ann: new Pip; Ann: finish Pip"


@pytest.fixture
def table(start):
    return Table(start(load_text(f'{RULES}\n[kinds.house]\nlabel = "House"', "x.toml"), SCRIPT + MORE))


@pytest.mark.parametrize(
    "lines",
    [
        "Ann: transfer Mira Purse 5 money",
        "Ann: transfer Purse Mira 5 money",
        "Ann: transfer Purse everyone 10 money --split",
        "Ann: transfer Purse Mira 5 money; Ann: undo",
        "Ann: transfer Mira Purse 5 money; Ann: transfer Purse Mira 5 money",
        "Bo: transfer Tam Purse 5 money; Ann: transfer Purse Mira 25 money",
        f"{SPARE}; Ann: transfer Pip Purse 5 money; Ann: transfer Purse Pip 5 money;"
        "Ann: transfer Purse Mira 1 money",
        "GM: close Purse; GM: reopen Purse; Ann: transfer Purse Mira 5 money",
        "Ann: transfer Mira Reed 5 money",
        "Ann: transfer Mira Oswin 5 money",
        "GM: join Mira Reed; Ann: leave Mira",
        "Ann: retire Mira --died; Ann: transfer Mira Purse everything",
    ],
)
def test_a_player_does_these_at_once(table, lines):
    answer, written = table.play(lines)
    assert written and not answer.proposal


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("GM: close Purse; Ann: transfer Purse Mira 5 money", "closed"),
        ("GM: close Purse; Ann: transfer Mira Purse 5 money", "closed"),
        ("Ann: transfer Mira Purse 5 money; GM: close Purse; Ann: undo", "someone else's"),
        (f"{SPARE}; Ann: transfer Pip Purse 5 money; Ann: transfer Purse Mira 5 money", "through Purse"),
        (f"{SPARE}; Ann: transfer Purse Mira 5 money; Ann: transfer Pip Purse 5 money", "through Purse"),
        (f"{SPARE}; Ann: buy Pip rope; Ann: transfer Pip Purse rope; Ann: transfer Purse Mira rope", "through"),
        ("Ann: transfer Purse Chest 5 money", "one stash to another"),
        ("Ann: spend Purse 5 money", "whole party's"),
        ("Ann: set Purse name=Mine", "whole party's"),
        ("Ann: new Hoard --kind stash", "whole table"),
        ("Ann: join Mira Reed", "member of Reed"),
        ("GM: join Mira Reed; Ann: transfer Reed Mira 5 money", "shared with others"),
        ("Ann: raise Mira swords --teacher Oswin", "NPC"),
        (f"{SPARE}; Ann: retire Mira --died; Ann: transfer Mira Pip everything", "two characters"),
        ("Ann: raise Mira lore; Ann: raise Mira lore; Ann: undo FIRST --keep", "keeps later entries"),
        ("GM: session; Ann: note Mira Earlier --for s1", "earlier session"),
        ("GM: session; Ann: raise Mira lore; Ann: amend LAST --for s1", "earlier session"),
        ("GM: session; Ann: raise Mira lore; Ann: amend LAST raise Mira stealth --for s1", "earlier session"),
    ],
)
def test_these_wait_for_the_gm(table, lines, reason):
    answer, written = table.play(lines)
    assert not written
    assert reason in "; ".join(answer.proposal.reasons)
    assert table.access("GM").approve(answer.proposal.id).entries


@pytest.mark.parametrize(
    "lines",
    [
        "Ann: new Spy --kind npc",
        "Ann: grant Oswin lore=1 --note x",
        "Ann: transfer Reed Mira 5 money",
        "Ann: close Purse",
        "Ann: raise Mira lore; Ann: amend LAST close Purse",
        "Ann: note Mira Oops; Ann: redact LAST",
        "Ann: note Mira Oops; GM: redact LAST; Ann: undo LAST",
        "GM: session; Ann: undo s2",
        "Ann: session Missed --after s0 --date 2026-01-01",
        "Ann: rules set traits.skill.max=9",
        "Ann: rules add skill Riding",
    ],
)
def test_these_cannot_even_be_asked_for(table, lines):
    with pytest.raises(Forbidden):
        table.play(lines)


def test_an_npc_is_the_gms_even_when_an_invitation_names_it(table):
    table.shared.invite("Ann", characters=["Oswin"])
    with pytest.raises(Forbidden):
        table.do("Ann", "note Oswin Mine")


def test_commands_done_together_are_all_kept_or_none(table):
    ann, lines = table.access("Ann"), ["retire Mira --died", "transfer Mira Purse everything", "new Kit"]
    head = table.head
    with pytest.raises(Forbidden):
        ann.do_all([table.ledger.parse(line) for line in [*lines, "retire Tam"]])
    assert table.head == head
    ann.do_all([table.ledger.parse(line) for line in lines])
    assert table.value("money", "Purse") == 30


def test_a_long_redo_reads_the_corrections_once_and_takes_no_lock_to_preview(table, monkeypatch):
    first = table.head + 1
    table.ledger.by("Ann").run("note Mira x\n" * 200 + f"undo {first}-{first + 199}")
    passes, removed_by = [], policy.removed_by
    monkeypatch.setattr(policy, "removed_by", lambda entries: passes.append(1) or removed_by(entries))
    monkeypatch.setattr(table.ledger.repository, "writing", None)
    assert len(table.do("Ann", "redo --dry-run").restored) == 200
    assert len(passes) == 1
