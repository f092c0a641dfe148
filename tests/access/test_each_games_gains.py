"""The packs mark what is the GM's to give, so a player of any of them has to ask."""

import pytest

from ledger.access import MemberAccess, SharedCampaign
from ledger.service.demo import demo_of


@pytest.mark.parametrize(
    ("pack", "first", "then"),
    [
        ("milestone", "rest WHO", "milestone WHO"),
        ("talent", "lose WHO 1 strain", "answer WHO explored"),
        ("chronicle", "spend WHO 1 destiny", "refresh WHO"),
        ("chronicle", "burn WHO", "undo"),
        ("chronicle", "note WHO Ready", "drop WHO DRAWBACK"),
        ("sifrp", "burn WHO", "undo"),
        ("sifrp", "note WHO Ready", "drop WHO DRAWBACK"),
        ("freeform", "spend WHO 1", "award WHO 1"),
    ],
)
def test_a_player_does_the_first_and_proposes_the_second(start, pack, first, then):
    demo = demo_of(pack)
    shared = SharedCampaign(ledger := start(pack, f"{demo.script}\nsession"))
    token = shared.invite("Ann", characters=[demo.who]).token
    access = MemberAccess.taken(shared, shared.memberships.read(), token)
    drawback = next((one.key for one in ledger.sheet(demo.who).holdings if one.kind == "drawback"), "")
    done, asked = (
        access.do(ledger.parse(line.replace("WHO", demo.who).replace("DRAWBACK", drawback)))
        for line in (first, then)
    )
    assert done.entries and not done.proposal
    assert asked.proposal and not asked.entries
