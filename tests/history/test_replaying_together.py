"""The whole party is replayed in one pass over the store, and comes out as each would alone."""

import pytest

from ledger.errors import StoreError
from ledger.service import Ledger
from ledger.service.demo import demo_of
from scripts.simulation import house_rules
from tests.stores import BOTH_STORES

pytestmark = BOTH_STORES


def test_with_undos_amends_and_a_change_of_rules(start, address):
    played = start("chronicle", (demo := demo_of("chronicle")).script)
    [award] = played.do(f"award {demo.who} 5 --note 'Not entries-corrected\", nor a place\":['").entries
    played.adopt(house_rules("chronicle"))
    played.do(f"amend {award.number} award {demo.who} 7")
    with Ledger.open(address) as together, Ledger.open(address) as alone:
        names = [one.name for one in together.party(retired=True).characters]
        assert [together.sheet(name) for name in names] == [alone.sheet(name) for name in names]
        assert together.sheet(demo.who) == played.sheet(demo.who)


def test_an_undone_reroll_still_counts(start, address):
    played = start("chronicle", "new Wyl\nset Wyl age=16\nroll Wyl coin")
    [again] = played.do("roll Wyl coin --reroll").entries[-1:]
    played.do(f"undo {again.number}")
    with Ledger.open(address) as cold:
        cold.party()
        assert cold.repository.rerolls(cold.character("Wyl").id, again.details["dice"]["purpose"]) == 1


def test_a_correction_that_the_index_has_lost_stops_the_read(start, address, monkeypatch):
    start("freeform", "new Ann\naward Ann 5\nundo")
    with Ledger.open(address) as cold, pytest.raises(StoreError, match="damaged at entry 4"):
        monkeypatch.setattr(type(cold.repository.journal), "revisions", lambda journal: [])
        cold.party()
