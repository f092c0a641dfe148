"""Correcting a crew finds the entries of its members that rested on it."""

import pytest

from ledger.errors import Refusal

PLAYED = """
    new Owls --kind crew
    grant Owls mastery --note Inherited
    new Vey
    set Vey vice=gambling
    raise Vey prowl=2 finesse=2 survey skirmish consort
    take Vey shadow
    finish Vey
    grant Vey prowl=3 --note Veteran
    join Vey Owls
    award Vey 6 prowess-xp
    raise Vey prowl
"""


@pytest.fixture
def ledger(start):
    return start("blades", PLAYED)


def number_of(ledger, kind):
    return next(ledger.log(kind=kind)).number


@pytest.mark.parametrize("kind", ["holding-granted", "character-joined", "character-created"])
def test_a_fourth_dot_rests_on_the_crew_its_mastery_and_the_joining(ledger, kind):
    number = number_of(ledger, kind)
    with pytest.raises(Refusal, match="would no longer stand"):
        ledger.do(f"undo {number}")
    ledger.do(f"undo {number} --cascade")
    sheet = ledger.sheet("Vey")
    assert (sheet.values["prowl"], sheet.values["prowess-xp"]) == (3, 6)
    assert bool(sheet.belongs_to) == (kind == "holding-granted")
    ledger.do("redo")
    assert ledger.sheet("Vey").values["prowl"] == 4
    assert ledger.audit().problems == []


def test_what_was_kept_does_not_stop_the_next_correction(ledger):
    [kept] = ledger.do(f"undo {number_of(ledger, 'holding-granted')} --keep").kept
    assert kept.kind == "trait-raised"
    [award] = ledger.do("note Owls Quiet").entries
    assert ledger.do(f"undo {award.number}").dependents == []
    assert ledger.sheet("Vey").values["prowl"] == 4


def test_nobody_joins_a_crew_that_is_gone(ledger):
    crew, joining = number_of(ledger, "character-created"), number_of(ledger, "character-joined")
    with pytest.raises(Refusal, match="cannot be kept"):
        ledger.do(f"undo {crew} --keep")
    ledger.do(f"undo {crew} --cascade")
    with pytest.raises(Refusal, match="whose creation has been undone"):
        ledger.do(f"redo {joining}")
